//! A game in progress, whichever game it is, and the rules that it is played under.

mod drawn;
mod fields;
mod form;
mod object;
mod read;
mod rules;

use std::any::TypeId;
use std::collections::HashMap;
use std::fmt;

use serde::{Serialize, Serializer};

use crate::error::{Error, cause};
use crate::game::marks::Words;
use crate::game::notation::{GameNotation, State};
use crate::game::typed::{is_separator, plain};
use crate::game::{Code, Game, Packed};
use crate::games::AnyGame;
use crate::games::custom::{self, CustomGame};
use crate::layout::{Layout, Marked};
use crate::value::{Player, Status};
use crate::with_game;
pub use drawn::DrawnBy;
pub use fields::{Field, Fields, folded};
pub use form::Form;
pub use object::{as_text, members, named_parts, printed_rules};
pub use rules::Rules;

/// One move. It prints as users write it: `4`, `p4`, `draw`, `b3` or `1:2`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
pub struct Move {
    code: Code,
    /// Padded with zeros.
    name: [u8; 8],
}

impl Move {
    #[doc(hidden)]
    pub fn new(game: &impl GameNotation, code: Code) -> Self {
        let name = game.move_name(code).bytes().take(8).rev().fold(0, |name, byte| name << 8 | u64::from(byte));
        Self { code, name: name.to_le_bytes() }
    }

    /// The move as its game numbers it.
    #[doc(hidden)]
    pub fn code(self) -> Code {
        self.code
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(String::from_utf8_lossy(&self.name).trim_end_matches('\0'))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Move({self})")
    }
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A legal position, with its rules and the moves that led to it. It prints as text that [`Rules::position`] reads
/// back: those moves, after the board that they started from if that was not the usual one.
///
/// ```
/// use claimeven_core::{Player, Rules, Status};
///
/// let position = Rules::default().position("4 3 4 3 4 3")?;
/// let won = position.play(position.parse_move("d")?)?;
/// assert_eq!(won.to_string(), "4343434");
/// assert_eq!(won.status(), Status::Over(Some(Player::First)));
/// # Ok::<(), claimeven_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    rules: Rules,
    setup: Option<Box<State<Packed>>>,
    history: Vec<Move>,
    state: State<Packed>,
    status: Status,
    /// How often each position has stood, in a game where they can recur.
    seen: HashMap<State<Packed>, u8>,
    marks: OwnMarks,
}

/// How the user wrote each player's discs. It makes no difference to the position.
#[derive(Clone, Default, Eq)]
struct OwnMarks(Option<Box<Words>>);

impl PartialEq for OwnMarks {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Position {
    fn begin<G: Game>(rules: &Rules, game: &G, setup: Option<State<G::Position>>) -> Self {
        let first = setup.unwrap_or_else(|| State::new(game.start()));
        let state = first.map(|position| game.pack(position));
        let (setup, status) = (setup.map(|_| state.into()), Status::Over(None));
        let (history, seen, marks) = Default::default();
        let mut begun = Self { rules: rules.clone(), setup, history, state, status, seen, marks };
        begun.reach(game, first);
        begun
    }

    /// The position that has `state`, with no history.
    #[doc(hidden)]
    pub fn at<G: Game>(rules: &Rules, game: &G, state: State<G::Position>) -> Self {
        Self::begin(rules, game, Some(state))
    }

    /// The packed position, with the turn and the banked points.
    #[doc(hidden)]
    pub fn state(&self) -> State<Packed> {
        self.state
    }

    /// The position as its own `game` sees it.
    #[doc(hidden)]
    pub fn inner<G: Game>(&self, game: &G) -> G::Position {
        game.unpack(self.state.position)
    }

    /// `game` as it goes on from here, if repetitions so far make that differ from its usual rules.
    #[doc(hidden)]
    pub fn game_from_here<G: Game>(&self, game: &G) -> Option<G> {
        let repeated = self.seen.iter().filter(|&(_, &times)| times > 1).map(|(state, _)| game.unpack(state.position));
        let repeated: Vec<_> = repeated.collect();
        (!repeated.is_empty()).then(|| game.after_repetitions(repeated))
    }

    /// Plays a legal move in place.
    #[doc(hidden)]
    pub fn push(&mut self, game: &impl GameNotation, legal: Code) {
        self.advance(game, self.state.map(|packed| game.unpack(packed)), legal);
    }

    /// [`Self::push`] for a caller that has the `state` unpacked already. Returns the next one.
    fn advance<G: GameNotation>(&mut self, game: &G, state: State<G::Position>, legal: Code) -> State<G::Position> {
        let next = state.after(game, legal);
        self.history.push(Move::new(game, legal));
        self.reach(game, next);
        next
    }

    fn reach<G: Game>(&mut self, game: &G, state: State<G::Position>) {
        self.state = state.map(|position| game.pack(position));
        let is_third_time = G::CYCLIC && *self.seen.entry(self.state).and_modify(|times| *times += 1).or_insert(1) == 3;
        self.status = match game.result(state.position).map(|score| score + state.lead()) {
            None if !is_third_time => Status::Ongoing(state.mover),
            Some(1..) => Status::Over(Some(state.mover)),
            Some(..=-1) => Status::Over(Some(state.mover.other())),
            _ => Status::Over(None),
        };
    }

    /// The move that `name` stands for, or why it cannot be played.
    fn legal<G: GameNotation>(
        &self,
        game: &G,
        board: G::Position,
        name: &str,
        zero_based: bool,
    ) -> Result<Code, Error> {
        let code = game.parse_move(name, zero_based)?;
        let Status::Over(winner) = self.status else { return game.check(board, code, name).map(|()| code) };
        Err(match (self.history.len(), winner) {
            (0, _) => cause::game_over(),
            (moves, Some(winner)) => cause::game_won(winner, moves),
            (moves, None) if game.result(board).is_none() => cause::game_repeated(moves),
            (moves, None) => cause::game_drawn(moves),
        })
    }

    /// The rules that it is played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Fails unless the position is played under `rules`.
    pub fn check_rules(&self, rules: &Rules) -> Result<(), Error> {
        if self.rules != *rules {
            return Err(cause::other_rules(self.rules.to_string(), rules.to_string()));
        }
        Ok(())
    }

    /// The moves played so far.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// The position after only the first `moves` of its [history](Self::history).
    #[must_use]
    pub fn truncated(&self, moves: usize) -> Self {
        with_game!(self.rules, game => {
            let setup = self.setup.as_deref().map(|setup| setup.map(|packed| game.unpack(packed)));
            let mut position = Self::begin(&self.rules, game, setup);
            self.history.iter().take(moves).for_each(|played| position.push(game, played.code));
            position
        })
    }

    /// The side to move. In a finished game it is the side that would have moved next.
    pub fn mover(&self) -> Player {
        self.state.mover
    }

    /// Whose turn it is, or who won.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How the side to move was marked on the board that this was read from, in lower case: `o`, `2` or `🟡`. It is
    /// given where who began had to be assumed, or was not red. Either way it shows which side the answer is for.
    pub fn mover_mark(&self) -> Option<&str> {
        let Status::Ongoing(mover) = self.status else { return None };
        self.marks.0.as_ref()?[mover.index()].as_deref()
    }

    /// The moves that can be played, from left to right. A finished game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        if let Status::Over(_) = self.status {
            return Vec::new();
        }
        with_game!(self.rules, game => game.moves(self.inner(game)).map(|code| Move::new(game, code)).collect())
    }

    /// Under the swap rule: whether the second player's choice is still to come.
    pub fn may_swap(&self) -> bool {
        with_game!(self.rules, game => game.may_swap(self.inner(game)))
    }

    /// The legal move that `text` names.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let name = plain(text);
        with_game!(self.rules, game => {
            let code = self.legal(game, self.inner(game), name.trim_matches(is_separator), false)?;
            Ok(Move::new(game, code))
        })
    }

    /// The position after `next`, or why it cannot be played.
    pub fn play(&self, next: Move) -> Result<Self, Error> {
        // A move may come from another game, so it is parsed again from its name.
        let legal = self.parse_move(&next.to_string())?;
        let mut after = self.clone();
        with_game!(self.rules, game => after.push(game, legal.code));
        Ok(after)
    }

    /// The boards that a legal move passes through before its last, for showing it step by step. In Kalah those are
    /// the emptied pit and then each seed as it falls, before any capture. The other games have none.
    pub fn frames(&self, next: Move) -> Result<Vec<Layout>, Error> {
        let legal = self.parse_move(&next.to_string())?;
        Ok(with_game!(self.rules, game => game.frames(self.state.map(|packed| game.unpack(packed)), legal.code)))
    }

    /// What is on the board.
    pub fn layout(&self) -> Layout {
        with_game!(self.rules, game => game.layout(self.state.map(|packed| game.unpack(packed))))
    }

    /// The board of a position of your own game `G`, or `None` in any other game.
    pub fn board<G: CustomGame>(&self) -> Option<G::Board> {
        let is_own = matches!(self.rules.game(), AnyGame::Custom(game) if game.type_id == TypeId::of::<G>());
        is_own.then(|| custom::unpacked(self.state.position))
    }

    /// The board as lines of text. `X` is the first player and `O` the second.
    pub fn diagram(&self) -> String {
        self.layout().diagram()
    }

    /// The board with `marks` as an [SVG picture](Layout::svg), whose title names the rules and the position.
    pub fn svg(&self, marks: &[Marked]) -> String {
        self.layout().svg(&format!("{}: {self}", self.rules().description()), marks)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let codes: Vec<_> = self.history.iter().map(|played| played.code).collect();
        let text = with_game!(self.rules, game => {
            let moves = game.write_moves(&codes);
            match self.setup.as_deref() {
                Some(setup) => format!("{} {moves}", game.write_origin(setup.map(|packed| game.unpack(packed)))),
                None => moves,
            }
        });
        out.pad(if text.trim().is_empty() { "-" } else { text.trim() })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Position({} {self})", self.rules)
    }
}
