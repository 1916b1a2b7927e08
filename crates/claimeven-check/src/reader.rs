//! A certificate's lines of text, and then its bits.

use std::io::{BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{MAGIC, Result};

const LONGEST_LINE: u64 = 200;
const CUT_SHORT: &str = "it is cut short";

pub struct Reader<R> {
    input: BufReader<R>,
    pub version: u32,
    /// The bytes of bits so far.
    pub read: u64,
    /// The bits of the last byte that are still to come, lowest first, and their number.
    byte: u8,
    left: u32,
}

impl<R: Read> Reader<R> {
    /// Reads the first line.
    pub fn new(input: R) -> Result<Self> {
        let mut reader = Self { input: BufReader::new(input), version: 0, read: 0, byte: 0, left: 0 };
        reader.version = match reader.line().unwrap_or_default().strip_prefix(MAGIC) {
            Some("1") => 1,
            Some("2") => 2,
            Some("3") => 3,
            Some(version) => return Err(format!("it has version {version:?}, and this release reads 1 to 3")),
            None => return Err("it is not a certificate".into()),
        };
        Ok(reader)
    }

    pub fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        self.input.by_ref().take(LONGEST_LINE).read_line(&mut line).map_err(|error| error.to_string())?;
        Ok(line.strip_suffix('\n').ok_or(CUT_SHORT)?.to_owned())
    }

    fn next_byte(&mut self) -> Result<Option<u8>> {
        self.input.by_ref().bytes().next().transpose().map_err(|error| error.to_string())
    }

    pub fn bit(&mut self) -> Result<bool> {
        if self.left == 0 {
            (self.byte, self.left) = (self.next_byte()?.ok_or(CUT_SHORT)?, 8);
            self.read += 1;
        }
        let bit = self.byte & 1 == 1;
        (self.byte, self.left) = (self.byte >> 1, self.left - 1);
        Ok(bit)
    }

    /// A number below `count`, in as few bits as hold them all, lowest first.
    pub fn choice(&mut self, count: usize) -> Result<usize> {
        let mut choice = 0;
        for place in 0..count.next_power_of_two().ilog2() {
            choice |= usize::from(self.bit()?) << place;
        }
        if choice < count { Ok(choice) } else { Err("it names a move or a cell that does not exist".into()) }
    }

    pub fn end(&mut self) -> Result<()> {
        if self.byte == 0 && self.next_byte()?.is_none() { Ok(()) } else { Err("it goes on after its proof".into()) }
    }
}

pub fn number<T: FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Result<T> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| format!("{text:?} is no number in range"))
}
