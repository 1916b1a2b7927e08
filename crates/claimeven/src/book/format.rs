//! The bytes of a book, in version 5. Numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 16 | `claimeven book\r\n` |
//! | 2 | The version |
//! | 4 | The length of the rules and the facts |
//! | 1 | 0 in a finished book, 1 in the checkpoint of scores, and 2 in that of a strategy |
//! | 1 | 1 if everything is proven, else 0 |
//! | 4, 4 | The number of entries, and of their bytes |
//! | the rules | As `--game` takes them, and a line feed |
//! | 5 for each distinct *fact*, the commonest first | A lower and an upper bound of 2 bytes each, with ±32000 for none; and 0, or the number of a strategy's move |
//! | 20 for each 128 entries | The block's first key (16 bytes), and the offset of its entries (4) |
//! | the entries | In order of key: as LEB128, 16 times the gap from the block's previous key plus the fact's place in the list, from 0. For 15 or more it has 15, and the place follows as LEB128 |
//! | 4 | The CRC-32 of everything before |
//!
//! Bounds are for the side to move, and leave out the seeds in the stores. In PopOut a win in *p* plies is 1000 - *p*, and in 3D
//! 66 - *p*. Moves are numbered from 1 in the order of the keys that they lead to, without twins or moves that
//! end the game.
//!
//! A key is, from its top bit: a 1; each column's or peg's height as that many 1s and a 0; then each one's pieces from the top,
//! with a 1 for the mover's. Of a position's symmetric images, the smallest key is used. In Kalah it is a 1, and then each pit's seeds
//! as that many 1s and a 0, the mover's row first.
//!
//! In a checkpoint, each entry goes on with a byte of effort: 1 plus four times the base-2 logarithm of nodes + 1, rounded down,
//! or 0 if unknown. For scores, a byte follows that is 1 if the score is proven. For a strategy, four bytes of its plan follow.
//!
//! Version 4 differs only in [its scores of 3D](super::near_wins).
//!
//! Versions 1 to 3 are read too. They hold only the scores of Connect Four. In place of the length they have a 1 and the columns, rows and
//! line length. Codes 0 to 14 are the scores -7 to 7, and after code 15 the score is a signed byte. Versions 1 and 2 say nothing
//! about proof, and version 1 has the plain gap and always the score's byte.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use claimeven_core::{Bounds, Error, Rules, cause};

use super::keys::Keys;
use super::near_wins;
use super::record::{BookRecord, Fact, Outlook};

const MAGIC: &[u8; 16] = b"claimeven book\r\n";
const VERSION: u16 = 5;
/// Earlier versions do not tell a score that was proven from one that was imported.
const FIRST_WITH_PROOF: u16 = 3;
/// Earlier versions hold only the scores of Connect Four, and have no preamble.
const FIRST_WITH_FACTS: u16 = 4;
/// Earlier versions have no distance for most wins in 3D.
const FIRST_WITH_DISTANCES: u16 = 5;
pub(crate) const HEADER: usize = 32;
const CHECKSUM: usize = 4;
/// A look-up bisects the index, then reads at most this many entries.
const BLOCK: usize = 128;
/// A block's first key and where its entries start.
const INDEX_ENTRY: usize = 20;
/// Two bounds and a move.
const FACT_BYTES: usize = 5;
/// An entry's first byte has four bits for the number of its fact, which serve for the 15 commonest facts. This code
/// says that the number follows in later bytes.
const RARE: u8 = 15;
/// Before version 4, the codes below `RARE` stood for the scores from this one upwards.
const LEAST_CODED_SCORE: i32 = -7;

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Book,
    /// The checkpoint of a build of exact scores.
    ScoresSoFar,
    /// The checkpoint of the search for a strategy.
    StrategySoFar,
}

/// A book's bytes, checked.
pub(crate) struct BookFile {
    bytes: Cow<'static, [u8]>,
    pub version: u16,
    pub keys: Keys,
    /// Each distinct fact, by its number.
    pub facts: Vec<Fact>,
    pub entries: usize,
    pub purpose: Purpose,
    /// Whether every record is proven.
    pub is_proven: bool,
    index_start: usize,
}

/// Encodes `records`, which are in order of their keys.
pub(crate) fn encode(
    rules: &Rules,
    records: impl Iterator<Item = (u128, BookRecord)> + Clone,
    purpose: Purpose,
) -> Vec<u8> {
    let facts = commonest_first(records.clone().map(|(_, record)| record.fact));
    let numbers: BTreeMap<_, _> = facts.iter().copied().zip(0_u128..).collect();
    let mut preamble = format!("{rules}\n").into_bytes();
    for fact in facts {
        let Bounds { lower, upper } = fact.bounds();
        preamble.extend([lower as i16, upper as i16].into_iter().flat_map(i16::to_le_bytes));
        preamble.push(fact.strategy_move.map_or(0, |number| number + 1));
    }

    let (mut index, mut body) = (Vec::new(), Vec::new());
    let (mut count, mut previous, mut is_proven) = (0, 0, true);
    for (key, record) in records {
        if count % BLOCK == 0 {
            previous = key;
            index.extend(key.to_le_bytes());
            index.extend((body.len() as u32).to_le_bytes());
        }
        let gap = key - std::mem::replace(&mut previous, key);
        let number = numbers[&record.fact];
        let code = number.min(RARE.into()) as u8;
        write_leb128(&mut body, (gap as u8 & 7) << 4 | code, gap >> 3);
        if code == RARE {
            write_leb128(&mut body, number as u8 & 127, number >> 7);
        }
        let (effort, Outlook { guess, surprise, is_expanded }) = (record.effort.unwrap_or(0), record.outlook);
        let [low, high] = guess.to_le_bytes();
        match purpose {
            Purpose::Book => {}
            Purpose::ScoresSoFar => body.extend([effort, record.is_proven.into()]),
            Purpose::StrategySoFar => body.extend([effort, low, high, surprise, is_expanded.into()]),
        }
        count += 1;
        is_proven &= record.is_proven;
    }

    let mut bytes = Vec::with_capacity(HEADER + preamble.len() + index.len() + body.len() + CHECKSUM);
    bytes.extend(MAGIC);
    bytes.extend(VERSION.to_le_bytes());
    bytes.extend((preamble.len() as u32).to_le_bytes());
    bytes.extend([purpose as u8, is_proven.into()]);
    bytes.extend((count as u32).to_le_bytes());
    bytes.extend((body.len() as u32).to_le_bytes());
    bytes.extend(preamble.into_iter().chain(index).chain(body));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn commonest_first(facts: impl Iterator<Item = Fact>) -> Vec<Fact> {
    let mut counts = BTreeMap::<Fact, u64>::new();
    facts.for_each(|fact| *counts.entry(fact).or_default() += 1);
    let mut distinct: Vec<_> = counts.keys().copied().collect();
    distinct.sort_by_key(|fact| Reverse(counts[fact]));
    distinct
}

/// Appends a number, given as its lowest seven bits and the `rest`.
fn write_leb128(bytes: &mut Vec<u8>, mut lowest: u8, mut rest: u128) {
    while rest != 0 {
        bytes.push(lowest | 128);
        (lowest, rest) = (rest as u8 & 127, rest >> 7);
    }
    bytes.push(lowest);
}

/// Reads a number, and returns its lowest seven bits and the rest.
#[inline]
fn read_leb128(bytes: &mut impl Iterator<Item = u8>) -> Option<(u8, u128)> {
    let first = bytes.next()?;
    let (mut byte, mut rest, mut shift) = (first, 0, 0);
    while byte >= 128 {
        byte = bytes.next()?;
        rest |= u128::from(byte & 127).checked_shl(shift)?;
        shift += 7;
    }
    Some((first & 127, rest))
}

/// The size of the file that begins with `start`, going by its header. It is 0 if there is no whole header of a book.
pub(crate) fn length(start: &[u8]) -> u64 {
    if start.len() < HEADER || !is_book(start) {
        return 0;
    }
    let [entries, body] = [24, 28].map(|at| u64::from(u32::from_le_bytes(number(start, at))));
    let index = entries.div_ceil(BLOCK as u64) * INDEX_ENTRY as u64;
    (HEADER + CHECKSUM) as u64 + u64::from(preamble_length(start)) + index + body
}

fn version(header: &[u8]) -> u16 {
    u16::from_le_bytes(number(header, 16))
}

fn preamble_length(header: &[u8]) -> u32 {
    if version(header) >= FIRST_WITH_FACTS { u32::from_le_bytes(number(header, 18)) } else { 0 }
}

/// Whether `start`, the first bytes of a file, are those of a book.
pub(crate) fn is_book(start: &[u8]) -> bool {
    start.starts_with(&MAGIC[..14]) || (!start.is_empty() && MAGIC.starts_with(start))
}

fn number<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[at + index])
}

/// Fails with the reason why `bytes` are not a whole book that this release reads.
fn check_whole(bytes: &[u8]) -> Result<(), Error> {
    if !is_book(bytes) {
        return Err(if bytes.is_empty() { cause::empty_book() } else { cause::not_a_book() });
    }
    if bytes.len() < HEADER {
        return Err(cause::book_header_truncated());
    }
    if !bytes.starts_with(MAGIC) {
        return Err(cause::book_copied_as_text());
    }
    if !(1..=VERSION).contains(&version(bytes)) {
        return Err(cause::newer_book(version(bytes), VERSION));
    }
    let expected = length(bytes);
    if (bytes.len() as u64) < expected {
        return Err(cause::book_truncated(bytes.len(), expected));
    }
    if bytes.len() as u64 > expected {
        return Err(cause::book_too_long(expected));
    }
    let (content, checksum) = bytes.split_at(bytes.len() - CHECKSUM);
    if crc32fast::hash(content).to_le_bytes() != checksum {
        return Err(cause::book_checksum());
    }
    Ok(())
}

/// The rules and the facts.
fn read_preamble(preamble: &[u8]) -> Option<(Rules, Vec<Fact>)> {
    let line_end = preamble.iter().position(|&byte| byte == b'\n')?;
    let rules = str::from_utf8(&preamble[..line_end]).ok()?.parse().ok()?;
    let fact = |bytes: &[u8; FACT_BYTES]| {
        let [lower, upper] = [0, 2].map(|at| i16::from_le_bytes(number(bytes, at)).into());
        (lower <= upper).then(|| Fact::new(Bounds { lower, upper }, bytes[4].checked_sub(1)))
    };
    let facts = preamble[line_end + 1..].as_chunks().0.iter().map(fact).collect::<Option<_>>()?;
    Some((rules, facts))
}

impl BookFile {
    pub fn new(bytes: Cow<'static, [u8]>) -> Result<Self, Error> {
        check_whole(&bytes)?;
        let (version, index_start) = (version(&bytes), HEADER + preamble_length(&bytes) as usize);
        let [game, columns, rows, connect, purpose, proof] = number(&bytes, 18);
        let described = if version >= FIRST_WITH_FACTS {
            read_preamble(&bytes[HEADER..index_start])
        } else {
            let rules = Rules::connect4(columns.into(), rows.into(), connect.into()).ok();
            rules.filter(|_| game == 1).map(|rules| (rules, Vec::new()))
        };
        let purpose = [Purpose::Book, Purpose::ScoresSoFar, Purpose::StrategySoFar].get(usize::from(purpose));
        let ((rules, mut facts), &purpose) = described.zip(purpose).ok_or_else(cause::book_for_unknown_game)?;
        if version < FIRST_WITH_DISTANCES && near_wins::applies_to(&rules) {
            facts.iter_mut().for_each(|fact| *fact = Fact::new(near_wins::bounds(fact.bounds()), fact.strategy_move));
        }
        let keys = Keys::new(&rules).map_err(|_| cause::book_for_unknown_game())?;
        let entries = u32::from_le_bytes(number(&bytes, 24)) as usize;
        let is_proven = version >= FIRST_WITH_PROOF && proof == 1;
        Ok(Self { bytes, version, keys, facts, entries, purpose, is_proven, index_start })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The checksum, which also serves to identify the file.
    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(number(&self.bytes, self.bytes.len() - CHECKSUM))
    }

    /// Whether its unproven scores come from a release that kept no record of proof, and not from imported text. A
    /// checkpoint's always do.
    pub fn predates_proof(&self) -> bool {
        self.version < FIRST_WITH_PROOF || self.is_checkpoint()
    }

    pub fn is_checkpoint(&self) -> bool {
        self.purpose != Purpose::Book
    }

    /// Whether its bytes are part of the program.
    pub fn is_built_in(&self) -> bool {
        matches!(self.bytes, Cow::Borrowed(_))
    }

    fn index(&self) -> &[[u8; INDEX_ENTRY]] {
        &self.bytes[self.index_start..].as_chunks().0[..self.entries.div_ceil(BLOCK)]
    }

    /// The entries of one block. It ends early at bytes that cannot be decoded.
    fn block(&self, block: usize) -> impl Iterator<Item = (u128, BookRecord)> + Clone {
        let head = &self.index()[block];
        let mut key = u128::from_le_bytes(number(head, 0));
        let body = &self.bytes[self.index_start + self.index().len() * INDEX_ENTRY..];
        let mut bytes = body.get(u32::from_le_bytes(number(head, 16)) as usize..).unwrap_or_default().iter().copied();
        (0..BLOCK.min(self.entries - block * BLOCK)).map_while(move |_| {
            let (lowest, rest) = read_leb128(&mut bytes)?;
            let (gap, code) = if self.version == 1 {
                (rest << 7 | u128::from(lowest), RARE)
            } else {
                (rest << 3 | u128::from(lowest >> 4), lowest & 15)
            };
            key = key.checked_add(gap)?;
            let fact = self.read_fact(code, &mut bytes)?;
            Some((key, self.read_record(fact, &mut bytes)?))
        })
    }

    #[inline]
    fn read_fact(&self, code: u8, bytes: &mut impl Iterator<Item = u8>) -> Option<Fact> {
        if self.version < FIRST_WITH_FACTS {
            let score = if code == RARE { (bytes.next()? as i8).into() } else { LEAST_CODED_SCORE + i32::from(code) };
            return Some(Fact::new(Bounds::exactly(score), None));
        }
        let (lowest, rest) = if code == RARE { read_leb128(bytes)? } else { (code, 0) };
        self.facts.get(usize::try_from(rest << 7 | u128::from(lowest)).ok()?).copied()
    }

    /// Reads what a checkpoint has after the `fact`.
    #[inline]
    fn read_record(&self, fact: Fact, bytes: &mut impl Iterator<Item = u8>) -> Option<BookRecord> {
        let mut record = BookRecord { is_proven: self.is_proven, ..BookRecord::proven(fact) };
        if self.is_checkpoint() {
            record.effort = Some(bytes.next()?).filter(|&effort| effort > 0);
        }
        if self.purpose == Purpose::ScoresSoFar && self.version >= FIRST_WITH_PROOF {
            record.is_proven = bytes.next()? == 1;
        } else if self.purpose == Purpose::StrategySoFar {
            let guess = i16::from_le_bytes([bytes.next()?, bytes.next()?]);
            record.outlook = Outlook { guess, surprise: bytes.next()?, is_expanded: bytes.next()? == 1 };
        }
        Some(record)
    }

    pub fn records(&self) -> impl Iterator<Item = (u128, BookRecord)> + Clone {
        (0..self.index().len()).flat_map(|block| self.block(block))
    }

    /// The lowest key and the highest.
    pub fn outer_keys(&self) -> impl Iterator<Item = u128> {
        let last = self.index().len().checked_sub(1).and_then(|block| self.block(block).last());
        self.records().next().into_iter().chain(last).map(|(key, _)| key)
    }

    pub fn find(&self, key: u128) -> Option<BookRecord> {
        let block = self.index().partition_point(|head| u128::from_le_bytes(number(head, 0)) <= key).checked_sub(1)?;
        self.block(block).find(|&(other, _)| other >= key).filter(|&(other, _)| other == key).map(|(_, record)| record)
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn every_gap_and_record_reads_back() {
        let random = &mut ChaCha8Rng::seed_from_u64(1);
        for purpose in [Purpose::Book, Purpose::ScoresSoFar, Purpose::StrategySoFar] {
            let mut keys: Vec<_> = (0..1000).map(|_| random.random::<u128>() >> random.random_range(0..128)).collect();
            keys.sort_unstable();
            keys.dedup();
            let mut record = || {
                let lower = random.random_range(-1000..1000) >> random.random_range(0..12);
                let upper = if random.random() { lower } else { Bounds::UNKNOWN.upper };
                let strategy_move = random.random_ratio(1, 4).then(|| random.random_range(0..20));
                let outlook = Outlook { guess: random.random(), surprise: random.random(), is_expanded: true };
                BookRecord {
                    fact: Fact::new(Bounds { lower, upper }, strategy_move),
                    is_proven: purpose != Purpose::ScoresSoFar || random.random(),
                    effort: (purpose != Purpose::Book).then(|| random.random_range(1..=255)),
                    outlook: if purpose == Purpose::StrategySoFar { outlook } else { Outlook::default() },
                }
            };
            let records: Vec<_> = keys.into_iter().map(|key| (key, record())).collect();
            let file = BookFile::new(encode(&Rules::default(), records.iter().copied(), purpose).into()).unwrap();
            assert_eq!(file.records().collect::<Vec<_>>(), records);
            assert!(records.iter().all(|&(key, record)| file.find(key) == Some(record)));
        }
    }
}
