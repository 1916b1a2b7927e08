//! From text to a position, with everything that the text states either used or refused.

use std::borrow::Cow;

use super::{Field, Fields, Position, Rules, folded, named_parts};
use crate::error::{Error, cause};
use crate::game::list::{gaps, undo_number};
use crate::game::marks::Side;
use crate::game::notation::{GameNotation, Notation};
use crate::game::typed::{is_separator, plain};
use crate::value::{Player, Status};
use crate::with_game;

/// The fields of a text that stands alone, and its position if that is only a part of it.
fn parts(text: &str) -> Result<(Fields, Option<String>), Error> {
    let Some(parts) = named_parts(text) else {
        return Ok((if text.contains('\n') { Fields::of_captions(text) } else { Fields::default() }, None));
    };
    let known = parts?.into_iter().filter_map(|(name, text)| Some((Field::of(&folded(&name))?, text)));
    let mut others: Vec<_> = known.filter(|(_, text)| !text.is_empty()).collect();
    // A number beside a board counts its moves.
    others.sort_by_key(|(field, text)| (*field == Field::Moves && text.len() < 3, *field));
    let place = others.iter().position(|(field, _)| field.holds_position()).ok_or_else(cause::no_position_field)?;
    let (source, position) = others.remove(place);
    Ok((Fields { source: Some(source), others }, Some(position)))
}

impl Rules {
    /// The position that `text` describes, usually as moves from the start: `4453`, `4 4 5 3` or `ddec`. `-` is the
    /// start itself. Every [`Form`](crate::Form) is recognised. It is an error if the text names other rules.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        self.position_in(text, Notation::default())
    }

    /// [`Self::position`] in another notation.
    pub fn position_in(&self, text: &str, notation: Notation) -> Result<Position, Error> {
        let (fields, own) = parts(text)?;
        match fields.rules(self, true)? {
            Some(named) if named != *self => Err(cause::other_rules(named.to_string(), self.to_string())),
            _ => fields.position(self, own.as_deref().unwrap_or(text), notation),
        }
    }

    /// What [`Self::position`] makes of a Connect Four board as rows of numbers from the top, many times sooner. It takes
    /// only 0 for empty, 1 and 2. For anything else, and for the reason why a board is no position, read it as text.
    pub fn position_of_rows(&self, rows: &[Vec<u8>]) -> Option<Position> {
        let game = self.as_connect4()?;
        let (state, marks) = game.numbered(rows)?;
        let mut position = Position::begin(self, game, Some(state));
        position.marks.0 = marks.map(Box::new);
        Some(position)
    }

    /// The rules that `text` names beside its position, with what it leaves open taken from these.
    pub fn named_in(&self, text: &str) -> Result<Self, Error> {
        Ok(parts(text)?.0.rules(self, false)?.unwrap_or_else(|| self.clone()))
    }

    /// The position in text that has no fields of its own.
    pub(super) fn read(&self, text: &str, notation: Notation) -> Result<Position, Error> {
        let text = plain(text);
        with_game!(self, game => Position::read(self, game, &undo_number(&text, notation.zero_based)?, notation))
    }
}

impl Position {
    fn read(rules: &Rules, game: &impl GameNotation, text: &str, notation: Notation) -> Result<Self, Error> {
        let script = game.script(text, notation)?;
        if script.setup.is_none() && script.moves.is_empty() && !text.contains(char::is_alphanumeric) {
            // A line of dots or dashes is more likely a piece of a drawing than the start.
            let rest = text.replace(|mark| is_separator(mark) && !matches!(mark, '(' | ')'), "");
            if !matches!(&*rest, "" | "-" | "()") {
                return Err(cause::no_moves(text.trim()));
            }
        }
        // Prose is refused for its words, below, and not for its punctuation.
        let is_word = |name: &Cow<'_, str>| name.contains(char::is_alphabetic) && game.parse_move(name, false).is_err();
        let gaps =
            if script.list.is_empty() || script.moves.iter().any(is_word) { Vec::new() } else { gaps(script.list)? };
        let has_gap_for_each_move = gaps.len() + 1 == script.moves.len();
        // Different gaps divide the moves into groups. Those are accepted only if they are whole turns, which mean
        // nothing more than the moves do.
        let is_grouped = gaps.iter().any(|gap| *gap != gaps[0]);
        if is_grouped && !has_gap_for_each_move {
            return Err(cause::grouped_moves(script.list.trim()));
        }
        let mut position = Self::begin(rules, game, script.setup);
        position.history.reserve(script.moves.len());
        let mut state = position.state.map(|packed| game.unpack(packed));
        let mut gap_between_turns = None;
        for (index, name) in script.moves.iter().enumerate() {
            let mover = position.state.mover;
            let code = position.legal(game, state.position, name, notation.zero_based);
            state = position.advance(game, state, code.map_err(|error| cause::at_move(index + 1, error))?);
            let gap = gaps.get(index).filter(|_| is_grouped && position.state.mover != mover);
            if gap.is_some_and(|gap| *gap_between_turns.get_or_insert(gap) != gap) {
                return Err(cause::grouped_moves(script.list.trim()));
            }
        }
        position.marks.0 = script.marks.map(Box::new);
        if !script.has_read_turn {
            position.check_turn(notation)?;
        }
        Ok(position)
    }

    /// Refuses a stated side to move that the moves contradict. Moves have no colours, so red began unless the text
    /// says otherwise.
    fn check_turn(&self, Notation { stated, .. }: Notation) -> Result<(), Error> {
        let (Status::Ongoing(mover), Some(side)) = (self.status, stated.mover) else { return Ok(()) };
        let colour = |side: Side| side.colour([None; 2]);
        let is_turned = !matches!(side, Side::Order(_)) && stated.began.and_then(colour) == Some(Player::Second);
        match colour(side).map(|colour| if is_turned { colour.other() } else { colour }) {
            Some(said) if said != mover => Err(cause::other_mover(said, mover)),
            _ => Ok(()),
        }
    }
}
