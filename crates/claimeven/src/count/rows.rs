//! The counts of part-read boards, packed into bytes.
//!
//! A *row* holds all boards with the same [lines](super::lines). It has an *entry* for each state of their
//! [turns](super::turns), and that has a count for each number of the first player's discs. Those discs and the state
//! give the ply.
//!
//! | Part | Bytes |
//! |---|---|
//! | Row | 16 for the lines, 4 for the length of its entries, and the entries |
//! | Entry | 4 for the state, 1 for the fewest discs, 1 for how many counts follow, and each count as signed LEB128 |

use super::lines::LineState;

/// The first player has at most 64 discs.
const DISC_COUNTS: usize = 65;
const NO_SLOT: u32 = u32::MAX;

/// Each row in `bytes`, as its lines and its entries.
pub(super) fn rows(mut bytes: &[u8]) -> impl Iterator<Item = (LineState, &[u8])> {
    std::iter::from_fn(move || {
        let lines = LineState::unpack([u64::from_le_bytes(take(&mut bytes)?), u64::from_le_bytes(take(&mut bytes)?)]);
        let length = u32::from_le_bytes(take(&mut bytes)?);
        Some((lines, bytes.split_off(..length as usize)?))
    })
}

#[inline(always)]
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*first)
}

#[inline(always)]
fn read_count(bytes: &mut &[u8]) -> i128 {
    let (mut count, mut shift) = (0, 0);
    while let Some([byte]) = take(bytes) {
        if byte < 128 {
            // The last seven bits have the sign.
            return count | i128::from((byte << 1) as i8 >> 1) << shift;
        }
        count |= i128::from(byte & 127) << shift;
        shift += 7;
    }
    count
}

#[inline(always)]
fn write_count(bytes: &mut Vec<u8>, mut count: i128) {
    while !(-64..64).contains(&count) {
        bytes.push(count as u8 | 128);
        count >>= 7;
    }
    bytes.push(count as u8 & 127);
}

/// The sums for one state.
struct StateSums {
    state: u32,
    /// The numbers of discs that have a sum. All other sums are 0.
    fewest: usize,
    end: usize,
    sums: [i128; DISC_COUNTS],
}

/// A row that is being added up.
pub(super) struct RowSum {
    slot_of_state: Vec<u32>,
    slots: Vec<StateSums>,
    filled: usize,
}

impl RowSum {
    pub fn new(states: usize) -> Self {
        Self { slot_of_state: vec![NO_SLOT; states], slots: Vec::new(), filled: 0 }
    }

    /// The row of the board of which nothing is read.
    pub fn start() -> Self {
        let mut sum = Self::new(1);
        sum.slot(0, 0, 1)[0] = 1;
        sum
    }

    /// Adds a row's `entries`, each under the state that `next` gives it, with `more_discs`, and perhaps negated.
    #[inline]
    pub fn add(&mut self, mut entries: &[u8], next: impl Fn(u32) -> Option<u32>, more_discs: usize, negates: bool) {
        while let Some([a, b, c, d, fewest, length]) = take(&mut entries) {
            let Some(state) = next(u32::from_le_bytes([a, b, c, d])) else {
                (0..length).for_each(|_| _ = read_count(&mut entries));
                continue;
            };
            for sum in self.slot(state, usize::from(fewest) + more_discs, length.into()) {
                let count = read_count(&mut entries);
                *sum += if negates { -count } else { count };
            }
        }
    }

    #[inline(always)]
    fn slot(&mut self, state: u32, fewest: usize, length: usize) -> &mut [i128] {
        let index = &mut self.slot_of_state[state as usize];
        if *index == NO_SLOT {
            if self.filled == self.slots.len() {
                self.slots.push(StateSums { state, fewest, end: 0, sums: [0; DISC_COUNTS] });
            }
            let slot = &mut self.slots[self.filled];
            (slot.state, slot.fewest, slot.end) = (state, fewest, fewest);
            *index = self.filled as u32;
            self.filled += 1;
        }
        let slot = &mut self.slots[*index as usize];
        (slot.fewest, slot.end) = (slot.fewest.min(fewest), slot.end.max(fewest + length));
        &mut slot.sums[fewest..fewest + length]
    }

    /// Shows `visit` each state with its fewest discs and its sums, and starts a new row.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(u32, usize, &[i128])) {
        for slot in &mut self.slots[..std::mem::take(&mut self.filled)] {
            let sums = &mut slot.sums[slot.fewest..slot.end];
            visit(slot.state, slot.fewest, sums);
            sums.fill(0);
            self.slot_of_state[slot.state as usize] = NO_SLOT;
        }
    }

    /// Appends the row to `bytes` unless it is empty, notes its states as `in_use`, and starts a new row.
    pub fn write(&mut self, lines: LineState, bytes: &mut Vec<u8>, in_use: &mut [bool]) {
        if self.filled == 0 {
            return;
        }
        lines.pack().into_iter().for_each(|word| bytes.extend_from_slice(&word.to_le_bytes()));
        bytes.extend_from_slice(&[0; 4]);
        let start = bytes.len();
        self.drain(|state, fewest, sums| {
            let [a, b, c, d] = state.to_le_bytes();
            bytes.extend_from_slice(&[a, b, c, d, fewest as u8, sums.len() as u8]);
            sums.iter().for_each(|&sum| write_count(bytes, sum));
            in_use[state as usize] = true;
        });
        let length = (bytes.len() - start) as u32;
        bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
    }
}
