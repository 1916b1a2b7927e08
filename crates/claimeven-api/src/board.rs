//! `/api/position`, with all that a board needs to draw a position and offer its moves, and `/api/picture`.

use claimeven::{DrawnBy, Layout, Limits, Marked, Move, Player, Position, Status, cause};
use serde::Serialize;

use crate::place::question;
use crate::{ApiError, Request, Service};

question! {
    /// Names a position by text, or by its board.
    PositionRequest {
        /// A board to start from, in place of `position`.
        layout: Option<Layout>,
        /// Whose turn it is on `layout`, where the board does not show that.
        to_move: Option<Player>,
    }
}

/// A position, spelled out.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Board {
    /// The rules in full.
    game: String,
    /// The position as text that reads back.
    position: String,
    /// The position before the first move of `history`.
    origin: String,
    history: Vec<Action>,
    /// Null in a finished game.
    to_move: Option<Player>,
    /// How the side to move was marked on the board that was read, if who began was assumed or was not red.
    #[serde(skip_serializing_if = "Option::is_none")]
    mover_mark: Option<String>,
    /// Null in a drawn or unfinished game.
    winner: Option<Player>,
    /// Why the game is drawn. Null in a won or unfinished game.
    ending: Option<DrawnBy>,
    layout: Layout,
    legal: Vec<Action>,
    /// The boards that the last move passed through: in Kalah, one for each seed.
    frames: Vec<Layout>,
}

/// A move, and where on the board it is made.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Action {
    #[serde(rename = "move")]
    name: String,
    by: Player,
    kind: ActionKind,
    /// The column, peg, pit or heap, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    stack: Option<usize>,
    /// The cell that a drop lands in, from 0 at the bottom.
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
    /// The matches taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
enum ActionKind {
    Drop,
    Pop,
    Draw,
    Sow,
    Take,
    Swap,
}

impl Action {
    /// Reads the place of `played` off its name.
    fn new(before: &Layout, played: Move, by: Player) -> Self {
        let name = played.to_string();
        let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        let dropped = |stacks: &[Vec<Option<Player>>], stack: Option<usize>| {
            (ActionKind::Drop, stack, stack.and_then(|stack| stacks.get(stack)?.iter().position(Option::is_none)))
        };
        let (heap, count) = name.split_once(':').unzip();
        let (kind, stack, level) = match (before, name.as_bytes()) {
            (_, b"swap") => (ActionKind::Swap, None, None),
            (Layout::Grid { .. }, b"draw") => (ActionKind::Draw, None, None),
            (Layout::Grid { .. }, [b'p', ..]) => (ActionKind::Pop, index(&name[1..]), None),
            (Layout::Grid { columns, .. }, _) => dropped(columns, index(&name)),
            (Layout::Cube { pegs, .. }, &[file, rank]) => dropped(pegs, Some((4 * (rank - b'1') + file - b'a').into())),
            (Layout::Pits { .. }, _) => (ActionKind::Sow, index(&name), None),
            _ => (ActionKind::Take, heap.and_then(index), None),
        };
        Self { count: count.and_then(|count| count.parse().ok()), name, by, kind, stack, level }
    }
}

fn mover(position: &Position) -> Option<Player> {
    if let Status::Ongoing(mover) = position.status() { Some(mover) } else { None }
}

impl Board {
    fn new(position: &Position) -> Result<Self, ApiError> {
        let mut passed = position.truncated(0);
        let (origin, mut history, mut frames) = (passed.to_string(), Vec::new(), Vec::new());
        for &played in position.history() {
            history.extend(mover(&passed).map(|by| Action::new(&passed.layout(), played, by)));
            if history.len() == position.history().len() {
                frames = passed.frames(played)?;
            }
            passed = passed.play(played)?;
        }
        let (layout, to_move) = (position.layout(), mover(position));
        let legal = position.legal_moves().into_iter().filter_map(|legal| Some(Action::new(&layout, legal, to_move?)));
        let legal = legal.collect();
        let winner = if let Status::Over(winner) = position.status() { winner } else { None };
        let (ending, mover_mark) = (position.drawn_by(), position.mover_mark().map(str::to_owned));
        let (game, position) = (position.rules().to_string(), position.to_string());
        Ok(Self { game, position, origin, history, to_move, mover_mark, winner, ending, layout, legal, frames })
    }
}

impl Request for PositionRequest {
    const PATH: &str = "/api/position";
    const SUMMARY: &str = "Read a position, and get its board and legal moves";
    type Answer = Board;

    fn position(&self) -> Result<Position, ApiError> {
        let place = self.place();
        match &self.layout {
            None => place.read(),
            Some(_) if place.position.is_some() => Err(ApiError::invalid(cause::position_and_layout())),
            Some(layout) => place.play(place.rules()?.arrange(layout, self.to_move)?),
        }
    }

    fn answer(&self, _: &Service, position: &Position, _: &Limits) -> Result<Board, ApiError> {
        Board::new(position)
    }
}

question! {
    /// Names a position to draw.
    PictureRequest {
        /// Cells with a sign each, as a reason's `marks` has them. A `*` is drawn as a ring.
        #[serde(default)]
        marks: Vec<Marked>,
    }
}

/// A picture of a position.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Picture {
    svg: String,
    /// The same as lines of text, in which `X` is the first player.
    text: String,
}

impl Request for PictureRequest {
    const PATH: &str = "/api/picture";
    const SUMMARY: &str = "Draw a position, as `claimeven convert --to svg` does";
    type Answer = Picture;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn answer(&self, _: &Service, position: &Position, _: &Limits) -> Result<Picture, ApiError> {
        Ok(Picture { svg: position.svg(&self.marks), text: position.layout().marked_diagram(&self.marks) })
    }
}
