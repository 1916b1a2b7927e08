//! The lines of a stream, with a look ahead. Nothing is read before it is needed, so a caller on a pipe gets each line
//! as it arrives.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use claimeven_core::{Error, cause};
use encoding_rs::{Decoder, UTF_8};
use memchr::{memchr_iter, memchr2};

/// The longest line, in bytes. One that is longer comes in pieces that are each a little longer than this.
pub(super) const LONGEST: usize = 64 << 10;
const CHUNK: usize = 16 << 10;

/// A whole file as text with plain line ends.
pub(crate) fn text(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// A line, or a piece of a long one.
pub(super) struct Piece {
    pub text: String,
    pub ends_line: bool,
}

/// The lines of a stream. It is used as `Text<dyn Read>`, so that the reader is compiled once, with this crate's
/// optimisation.
pub(super) struct Text<R: ?Sized> {
    decoder: Decoder,
    pieces: VecDeque<Piece>,
    /// The line that is still arriving.
    partial: String,
    after_return: bool,
    /// Whether the last piece that was taken left its line unfinished.
    is_within_line: bool,
    /// Whether the last read filled its buffer or ended within a line, so that its writer cannot be waiting for an answer.
    has_more: bool,
    end: Option<Result<(), Error>>,
    /// The number of the last line that was taken.
    pub number: u64,
    source: R,
}

impl<R> Text<R> {
    pub fn new(source: R) -> Self {
        let (pieces, partial, after_return, is_within_line, has_more, end, number) = Default::default();
        Self {
            decoder: UTF_8.new_decoder(),
            pieces,
            partial,
            after_return,
            is_within_line,
            has_more,
            end,
            number,
            source,
        }
    }
}

impl Text<dyn Read + '_> {
    /// The line that is `ahead` lines after the next, unless an overlong line comes before it. If `waits` is false, it
    /// is `None` rather than block on the source.
    pub fn peek(&mut self, ahead: usize, waits: bool) -> Option<&str> {
        while self.is_within_line && self.take_piece().is_ok_and(|piece| piece.is_some()) {}
        self.read_up_to(ahead, waits);
        let is_reached = self.pieces.iter().take(ahead).all(|piece| piece.ends_line);
        Some(&self.pieces.get(ahead).filter(|_| is_reached)?.text)
    }

    /// The next line, or the first piece of a long one, or why the stream failed.
    pub fn take(&mut self) -> Result<Option<String>, Error> {
        self.peek(0, true);
        Ok(self.take_piece()?.map(|piece| piece.text))
    }

    pub fn take_piece(&mut self) -> Result<Option<Piece>, Error> {
        self.read_up_to(0, true);
        let Some(piece) = self.pieces.pop_front() else { return self.end.clone().unwrap_or(Ok(())).map(|()| None) };
        self.number += u64::from(!self.is_within_line);
        self.is_within_line = !piece.ends_line;
        Ok(Some(piece))
    }

    /// Whether the writer may be waiting for an answer before it sends another line.
    pub fn is_drained(&self) -> bool {
        self.pieces.is_empty() && !self.has_more
    }

    fn read_up_to(&mut self, ahead: usize, waits: bool) {
        while self.pieces.len() <= ahead && self.end.is_none() && (waits || self.has_more) {
            self.end = self.fill().transpose();
        }
    }

    /// Reads once. Gives `Some` at the end of the stream.
    fn fill(&mut self) -> Result<Option<()>, Error> {
        let (mut bytes, mut text) = ([0; CHUNK], String::with_capacity(3 * CHUNK + 16));
        let count = match self.source.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(None),
            result => result.map_err(cause::system)?,
        };
        let _ = self.decoder.decode_to_string(&bytes[..count], &mut text, count == 0);
        if memchr_iter(0, text.as_bytes()).nth(3).is_some() {
            return Err(cause::binary_data());
        }
        let mut rest = text.as_str();
        while let Some(at) = memchr2(b'\r', b'\n', rest.as_bytes()) {
            // The line feed of a Windows line end is no line of its own.
            if !(self.after_return && rest.starts_with('\n')) {
                let text = std::mem::take(&mut self.partial) + &rest[..at];
                self.pieces.push_back(Piece { text, ends_line: true });
            }
            (self.after_return, rest) = (rest[at..].starts_with('\r'), &rest[at + 1..]);
        }
        self.after_return &= rest.is_empty();
        self.partial.push_str(rest);
        self.has_more = count == CHUNK || !self.partial.is_empty();
        if self.partial.len() > LONGEST || (count == 0 && !self.partial.is_empty()) {
            self.pieces.push_back(Piece { text: std::mem::take(&mut self.partial), ends_line: count == 0 });
        }
        Ok((count == 0).then_some(()))
    }
}
