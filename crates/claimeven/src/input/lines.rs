//! Lines of text from a stream, whatever saved it: UTF-8, UTF-16 or Windows-1252, with any line ending.
//!
//! Nothing is read ahead of need, so a caller on a pipe gets each line as it arrives.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::Error;

/// The longest line, in bytes.
pub(crate) const LONGEST: usize = 64 << 10;

pub(super) enum Line {
    Text(String),
    /// The start of a line that is past the limit.
    TooLong(String),
}

pub(super) struct Lines<R> {
    source: R,
    /// Set for UTF-16, which is turned into UTF-8 as it is read.
    decoder: Option<Decoder>,
    buffer: Vec<u8>,
    /// Where in `buffer` the next line starts.
    start: usize,
    /// How much of that line is known to hold no line end.
    scanned: usize,
    started: bool,
    ended: bool,
    /// The last line ended in a carriage return, so a line feed may be still to come.
    after_return: bool,
    /// The rest of the present line is to be dropped.
    skipping: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: None,
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            started: false,
            ended: false,
            after_return: false,
            skipping: false,
        }
    }

    /// The next line. An error ends the stream.
    pub fn next(&mut self) -> Result<Option<Line>, Error> {
        loop {
            if self.after_return && self.start < self.buffer.len() {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_return = false;
            }
            let rest = &self.buffer[self.start..];
            let scanned = std::mem::take(&mut self.scanned);
            let end = rest[scanned..].iter().position(|&byte| byte == b'\n' || byte == b'\r').map(|at| scanned + at);
            let length = end.unwrap_or(rest.len());
            if end.is_some() || length > LONGEST || (self.ended && length > 0) {
                let line = if length > LONGEST {
                    Line::TooLong(decode(&rest[..40]))
                } else {
                    Line::Text(decode(&rest[..length]))
                };
                self.after_return = rest.get(length) == Some(&b'\r');
                self.start += length + usize::from(end.is_some());
                if !std::mem::replace(&mut self.skipping, end.is_none()) {
                    return Ok(Some(line));
                }
            } else if self.ended {
                return Ok(None);
            } else if let Err(error) = self.fill() {
                (self.ended, self.start) = (true, self.buffer.len());
                return Err(error);
            } else {
                self.scanned = length;
            }
        }
    }

    /// Up to `most` of the lines to come, without waiting for any. The last may be incomplete.
    pub fn arrived(&self, most: usize) -> Vec<String> {
        let rest = &self.buffer[self.start..];
        let rest = rest.strip_prefix(b"\n").filter(|_| self.after_return).unwrap_or(rest);
        decode(rest).replace("\r\n", "\n").split_terminator(['\r', '\n']).take(most).map(str::to_owned).collect()
    }

    fn fill(&mut self) -> Result<(), Error> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut chunk = Vec::new();
        self.read(&mut chunk)?;
        if !std::mem::replace(&mut self.started, true) {
            // No line is complete with only a part of a byte order mark, or with one byte that is not its end.
            while !self.ended && matches!(chunk[..], [0xef, 0xbb] | [0..=9 | 11 | 12 | 14..]) {
                self.read(&mut chunk)?;
            }
            let (encoding, mark) = Encoding::for_bom(&chunk).unwrap_or_else(|| (guess(&chunk), 0));
            chunk.drain(..mark);
            self.decoder = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
        }
        if let Some(decoder) = &mut self.decoder {
            let mut text = String::with_capacity(2 * chunk.len() + 16);
            let _ = decoder.decode_to_string(&chunk, &mut text, self.ended);
            chunk = text.into_bytes();
        }
        let controls = chunk.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
        if controls >= 16 && controls * 32 > chunk.len() {
            return Err(Error::io("this is binary data, not text with a position on each line"));
        }
        self.buffer.append(&mut chunk);
        Ok(())
    }

    fn read(&mut self, chunk: &mut Vec<u8>) -> Result<(), Error> {
        let mut bytes = [0; 16 << 10];
        let count = loop {
            match self.source.read(&mut bytes) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => break result.map_err(|error: io::Error| Error::io(error.to_string()))?,
            }
        };
        self.ended = count == 0;
        chunk.extend(&bytes[..count]);
        Ok(())
    }
}

/// Without a byte order mark, UTF-16 shows by a zero beside nearly every character.
fn guess(start: &[u8]) -> &'static Encoding {
    let mostly = |test: fn(&[u8]) -> bool| start.chunks_exact(2).filter(|pair| test(pair)).count() * 3 > start.len();
    if mostly(|pair| pair[0] != 0 && pair[1] == 0) {
        UTF_16LE
    } else if mostly(|pair| pair[0] == 0 && pair[1] != 0) {
        UTF_16BE
    } else {
        UTF_8
    }
}

fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(), str::to_owned)
}

/// A whole file as text with plain line ends, whatever saved it.
pub(crate) fn text(bytes: &[u8]) -> String {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let body = &bytes[mark..];
    let text = if encoding == UTF_8 { decode(body) } else { encoding.decode_without_bom_handling(body).0.into_owned() };
    text.replace("\r\n", "\n").replace('\r', "\n")
}
