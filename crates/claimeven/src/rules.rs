//! Which game is played, and on what board: `NAME[:SIZE][,key=value...]`.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::error::{Error, quoted};
use crate::games::connect4::{Connect4, Size};
use crate::games::typed::plain;
use crate::position::Position;

/// A game with its size and options. Cheap to clone.
///
/// ```
/// use claimeven::Rules;
///
/// let rules: Rules = "connect4:7x9,connect=5".parse()?;
/// assert_eq!(rules.description(), "Connect Four, 7 columns, 9 rows, 5 in a row");
/// assert_eq!(Rules::default().to_string(), "connect4:7x6");
/// # Ok::<(), claimeven::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Connect4>);

/// How to read moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    pub(crate) zero_based: bool,
    pub(crate) scored: bool,
}

impl Notation {
    /// Whether column numbers start at 0. This affects reading only: moves are always written from 1.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// Whether the last field of every line is a recorded score. Only a [`Reader`](crate::Reader) reads scores.
    #[must_use]
    pub fn scored(self, scored: bool) -> Self {
        Self { scored, ..self }
    }
}

impl Rules {
    /// Connect Four with lines of `connect`: up to 16 columns, `columns * (rows + 1) <= 128`, and lines of 2 to 8.
    pub fn connect4(columns: u32, rows: u32, connect: u32) -> Result<Self, Error> {
        Size::new(columns, rows, connect).map(Self::of)
    }

    pub(crate) fn of(size: Size) -> Self {
        Self(Connect4::new(size).into())
    }

    pub(crate) fn game(&self) -> &Connect4 {
        &self.0
    }

    /// The position before any move.
    pub fn start(&self) -> Position {
        Position::new(self.clone(), Vec::new(), Default::default())
    }

    /// The position after the moves in `text`, such as `4453`, `4 4 5 3` or `ddec`. `-` is the start.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        self.position_in(text, Notation::default())
    }

    /// [`Self::position`] in another notation.
    pub fn position_in(&self, text: &str, notation: Notation) -> Result<Position, Error> {
        let (columns, discs) = self.0.read(&plain(text), notation.zero_based)?;
        Ok(Position::new(self.clone(), columns, discs))
    }

    /// The game in words, with its size spelled out.
    pub fn description(&self) -> String {
        let Size { columns, rows, connect } = self.0.size();
        let plural = |count| if count == 1 { "" } else { "s" };
        let line = if connect == 4 { String::new() } else { format!(", {connect} in a row") };
        format!("Connect Four, {columns} column{}, {rows} row{}{line}", plural(columns), plural(rows))
    }
}

impl Default for Rules {
    /// Connect Four with 7 columns and 6 rows.
    fn default() -> Self {
        Self::of(Size::STANDARD)
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.0.size() == other.0.size()
    }
}

impl Eq for Rules {}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Size { columns, rows, connect } = self.0.size();
        write!(out, "connect4:{columns}x{rows}")?;
        if connect == 4 { Ok(()) } else { write!(out, ",connect={connect}") }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Rules({self})")
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = plain(text).replace(' ', "");
        let mut parts = text.split(',');
        let game = parts.next().unwrap_or_default();
        let (name, size) = game.split_once(':').unwrap_or((game, "7x6"));
        if name != "connect4" {
            return Err(Error::rules(format!(
                "unknown game {}: choose connect4, or a size as in connect4:8x8",
                quoted(name)
            )));
        }
        let dimensions = size.split_once(['x', '×']).and_then(|(columns, rows)| number(columns).zip(number(rows)));
        let (columns, rows) = dimensions
            .ok_or_else(|| Error::rules(format!("{} is not a size: write columns x rows, as in 7x6", quoted(size))))?;
        let mut connect = None;
        for option in parts {
            let Some(value) = option.strip_prefix("connect=") else {
                return Err(Error::rules(format!("unknown option {}: connect4 takes connect=N", quoted(option))));
            };
            if connect.replace(number(value).unwrap_or(0)).is_some() {
                return Err(Error::rules("connect is given twice"));
            }
        }
        Self::connect4(columns, rows, connect.unwrap_or(4))
    }
}

/// A run of digits, capped so that a huge one meets the usual limits.
fn number(text: &str) -> Option<u32> {
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u32::MAX))
}
