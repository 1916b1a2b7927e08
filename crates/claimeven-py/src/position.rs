//! Positions.

use std::cell::RefCell;

use claimeven::{Error, Marked, Notation, Rules, Status};
use pyo3::prelude::*;

use crate::errors::Raise;
use crate::{arrays, json};

#[pyclass(frozen, module = "claimeven._native")]
pub struct Position(pub claimeven::Position);

/// The rules that `game` names. The last ones are cached: a program mostly keeps to one game, and rules take longer to
/// make than a position.
fn rules(game: &str) -> Result<Rules, Error> {
    thread_local! {
        static LAST: RefCell<Option<(String, Rules)>> = const { RefCell::new(None) };
    }
    LAST.with_borrow_mut(|last| match last {
        Some((name, rules)) if name == game => Ok(rules.clone()),
        _ => Ok(last.insert((game.to_owned(), game.parse()?)).1.clone()),
    })
}

fn names(moves: &[claimeven::Move]) -> Vec<String> {
    moves.iter().map(ToString::to_string).collect()
}

#[pymethods]
impl Position {
    /// Without a `game`, the rules are those that the text names, or else the usual ones.
    #[new]
    fn new(game: Option<&str>, text: &str, zero_based: bool) -> PyResult<Self> {
        game.map_or_else(|| rules("connect4")?.named_in(text), rules)
            .and_then(|rules| rules.position_in(text, Notation::default().zero_based(zero_based)))
            .map(Self)
            .raise()
    }

    /// `None` unless `rows` are a plain board of `game`.
    #[staticmethod]
    fn of_rows(game: &str, rows: &Bound<'_, PyAny>) -> Option<Self> {
        rules(game).ok()?.position_of_rows(&rows.extract::<Vec<Vec<u8>>>().ok()?).map(Self)
    }

    /// `cells` are as [`Self::cells`] gives them, and `mover` is 1 or 2, or 0 if the board shows it.
    #[staticmethod]
    fn of_cells(game: &str, cells: &[u8], mover: i16) -> PyResult<Self> {
        let (rules, cells) = (rules(game).raise()?, arrays::from_bytes(cells));
        arrays::position(&rules, &rules.start().layout(), &cells, arrays::owner(mover)).map(Self).raise()
    }

    /// The shape of the board's array, and its numbers.
    fn cells(&self) -> (Vec<usize>, Vec<u8>) {
        let (shape, cells) = arrays::cells(&self.0.layout());
        (shape, arrays::to_bytes(&cells))
    }

    fn game(&self) -> String {
        self.0.rules().to_string()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn history(&self) -> Vec<String> {
        names(self.0.history())
    }

    /// Every move that a game from the start may have.
    fn all_moves(&self) -> Vec<String> {
        names(&self.0.rules().moves())
    }

    fn legal_moves(&self) -> Vec<String> {
        names(&self.0.legal_moves())
    }

    /// Whether the game is over, and the winner or else the mover.
    fn status(&self) -> (bool, Option<String>) {
        match self.0.status() {
            Status::Ongoing(mover) => (false, Some(mover.to_string())),
            Status::Over(winner) => (true, winner.map(|winner| winner.to_string())),
        }
    }

    fn mover_mark(&self) -> Option<&str> {
        self.0.mover_mark()
    }

    fn play(&self, name: &str) -> PyResult<Self> {
        self.0.parse_move(name).and_then(|next| self.0.play(next)).map(Self).raise()
    }

    fn truncated(&self, moves: usize) -> Self {
        Self(self.0.truncated(moves))
    }

    fn layout(&self) -> String {
        json(&self.0.layout())
    }

    fn diagram(&self) -> String {
        self.0.diagram()
    }

    fn svg(&self, marks: Vec<Marked>) -> String {
        self.0.svg(&marks)
    }

    fn write(&self, form: &str) -> PyResult<String> {
        form.parse().and_then(|form| self.0.write(form)).raise()
    }
}
