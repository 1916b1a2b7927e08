//! The fields of an object, or the cells of a table's row, that say something about its position. None is ignored: a
//! field that contradicts the position refuses it.

use std::borrow::Cow;

use crate::error::{Error, cause};
use crate::game::marks::{Mark, Side, Stated};
use crate::game::{Notation, Spec, number, plain, whole_number};
use crate::info::{BoardKind, GameInfo};
use crate::position::{Position, Rules};
use crate::value::Player;

/// What a field holds, to judge by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    /// The position. This and the next three come in the order in which they are trusted to hold it.
    Position,
    /// The moves, or just their count.
    Moves,
    /// Some first moves, or just their title.
    Opening,
    /// A board, or just its number.
    Board,
    /// The rules, or just the game's title or number.
    Game,
    /// As in `7x6`.
    Size,
    /// The number of columns.
    Columns,
    /// The number of rows.
    Rows,
    /// Kalah's number of pits.
    Pits,
    /// Kalah's seeds in each pit.
    Seeds,
    /// An option of the rules, by its key.
    Rule(&'static str),
    /// The side to move.
    Mover,
    /// A side, which beside a board is the one to move. It may also be somebody's name, or a count.
    LikelyMover,
    /// Whom Kaggle shows the board to.
    Observer,
    /// The side that moved last.
    LastMover,
    /// The side that began.
    Began,
    /// Only OpenSpiel's states have `is_terminal`.
    OpenSpiel,
    /// Our own drawing of the position.
    Diagram,
}

/// A name as it is compared: without case, spaces, signs or accented letters, which files encode in many ways.
pub fn folded(name: &str) -> String {
    let kept: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    if kept.is_empty() { name.trim_matches([' ', '#']).to_lowercase() } else { kept.to_ascii_lowercase() }
}

impl Field {
    /// What the field with a [`folded`] name holds, if it bears on the position.
    pub fn of(name: &str) -> Option<Self> {
        let after = |prefixes: &[&str]| prefixes.iter().find_map(|prefix| name.strip_prefix(prefix));
        let is_side = |noun: &str| ["player", "side", "colo", "mark", "piece"].iter().any(|it| noun.starts_with(it));
        let dimension = after(&["board", "grid", "numberof", "num", "n"]).unwrap_or(name).trim_end_matches("count");
        Some(match (name, dimension) {
            ("position" | "positions" | "pos" | "stellung" | "fen", _) => Self::Position,
            // `Züge` folds in three ways.
            ("moves" | "zge" | "zuge" | "zuege" | "sequence" | "history" | "movehistory", _) => Self::Moves,
            ("opening", _) => Self::Opening,
            ("board" | "grid", _) => Self::Board,
            ("game" | "rules" | "variant", _) => Self::Game,
            ("swap" | "swaprule" | "pierule", _) => Self::Rule("swap"),
            ("capture", _) => Self::Rule("capture"),
            ("sowing", _) => Self::Rule("sowing"),
            ("sweep", _) => Self::Rule("sweep"),
            ("mark", _) => Self::Observer,
            ("isterminal", _) => Self::OpenSpiel,
            ("diagram", _) => Self::Diagram,
            ("began" | "starter", _) => Self::Began,
            ("player" | "side" | "color" | "colour" | "turn" | "next" | "current", _) => Self::LikelyMover,
            ("mover" | "amzug" | "turnplayer", _) => Self::Mover,
            ("rowcount", _) | (_, "rows" | "height" | "zeilen") => Self::Rows,
            ("columncount" | "colcount", _) | (_, "columns" | "cols" | "width" | "spalten") => Self::Columns,
            (_, "size" | "dimensions") => Self::Size,
            (_, "pits" | "houses") => Self::Pits,
            (_, "seeds" | "stones") => Self::Seeds,
            (_, "connect" | "connectn" | "inarow" | "inrow" | "xinrow" | "winlength" | "towin") => {
                Self::Rule("connect")
            }
            _ if after(&["current", "next", "active"]).is_some_and(is_side) => Self::Mover,
            _ if ["tomove", "toplay", "isnext", "turn"].iter().any(|end| name.ends_with(end)) => {
                return (!name.ends_with("return")).then_some(Self::Mover);
            }
            _ if after(&["last", "previous"]).is_some_and(is_side) => Self::LastMover,
            _ if after(&["first", "starting"]).is_some_and(is_side) => Self::Began,
            _ => return None,
        })
    }

    /// Whether the name is one for the position itself.
    pub fn holds_position(self) -> bool {
        self <= Self::Board
    }
}

/// The fields beside a position, with their texts.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    /// The field that the position itself came from.
    pub source: Option<Field>,
    /// The others that are not empty.
    pub others: Vec<(Field, String)>,
}

impl Fields {
    /// What the lines of `text` say about the rules, as `# game: connect4:6x5` does. Prose says nothing.
    pub fn of_captions(text: &str) -> Self {
        let field = |line: &str| {
            let (name, value) = line.split_once(':')?;
            let (field, value) = (Field::of(&folded(name))?, value.trim());
            let is_prose = value.contains(' ') || value.chars().all(char::is_alphabetic);
            let is_rules = (Field::Game..Field::Mover).contains(&field) && !is_prose;
            (is_rules || (field == Field::Game && value.parse::<Rules>().is_ok())).then(|| (field, value.to_owned()))
        };
        Self { source: None, others: text.lines().filter_map(field).collect() }
    }

    fn texts(&self, wanted: Field) -> impl Iterator<Item = &str> {
        self.others.iter().filter(move |(field, _)| *field == wanted).map(|(_, text)| text.as_str())
    }

    /// The rules that the fields name, with what they leave open taken from `base`.
    ///
    /// An unknown word in a field `game` could be a title or the name of some other game. It passes for a title only if
    /// `base` `is_given` by the user.
    pub fn rules(&self, base: &Rules, is_given: bool) -> Result<Option<Rules>, Error> {
        let named = self.texts(Field::Game).find_map(|text| Some((text, named_rules(text, base, is_given)?)));
        let named = named.map(|(text, rules)| rules.map(|rules| (text, rules))).transpose()?;
        let mut rules = Cow::Borrowed(named.as_ref().map_or(base, |(_, rules)| rules));
        let mut is_named = named.is_some();
        for (field, text) in self.others.iter().filter(|(field, _)| (Field::Size..Field::Mover).contains(field)) {
            let Some(changed) = changed_rules(&rules, *field, text) else { continue };
            (rules, is_named) = (Cow::Owned(changed?), true);
        }
        match &named {
            Some((text, own)) if *own != *rules && text.contains([':', ',']) => {
                Err(cause::fields_disagree(own.to_string(), rules.to_string()))
            }
            _ => Ok(is_named.then(|| rules.into_owned())),
        }
    }

    /// The player that `text` names, as in `first`, `Red`, `O` or `2`. A colour counts by who began.
    pub fn player(&self, text: &str, notation: Notation) -> Result<Player, Error> {
        let stated = self.texts(Field::Began).find_map(|text| Side::of(&plain(text))).or(notation.stated.began);
        let began = match stated {
            Some(Side::Mark(mark @ (Mark::Red | Mark::Yellow))) => mark,
            _ => Mark::Red,
        };
        match Side::of(&plain(text)) {
            Some(Side::Order(player)) => Ok(player),
            Some(Side::Mark(Mark::One)) => Ok(Player::First),
            Some(Side::Mark(Mark::Two)) => Ok(Player::Second),
            Some(Side::Mark(mark @ (Mark::Red | Mark::Yellow))) => {
                Ok(if mark == began { Player::First } else { Player::Second })
            }
            _ => Err(cause::unclear_side(text)),
        }
    }

    /// The position in `text`, read as the fields say. It is refused if one of them gives another.
    pub fn position(&self, rules: &Rules, text: &str, mut notation: Notation) -> Result<Position, Error> {
        let is_list = |text: &str| text.starts_with('[');
        let side = |field| self.texts(field).filter_map(|text| Side::of(&plain(text))).reduce(Side::and);
        let movers = self.texts(Field::Mover).map(|text| Side::of(&plain(text)).unwrap_or(Side::Unclear));
        // Kaggle's `mark` is the player who is shown the board. In games whose discs do not tell the turn, that is the
        // mover.
        let observer = self
            .texts(Field::Observer)
            .find_map(|mark| [Player::First, Player::Second].get((number(mark)? as usize).wrapping_sub(1)));
        let observer = observer.filter(|_| rules.info().needs_mover).map(|&player| Side::Order(player));
        let likely = self.texts(Field::LikelyMover).filter(|text| !is_list(text));
        notation.stated = Stated {
            mover: movers.reduce(Side::and),
            likely_mover: likely.filter_map(|text| Side::of(&plain(text))).reduce(Side::and).or(observer),
            last_mover: side(Field::LastMover),
            began: side(Field::Began).or(notation.stated.began),
            mentioned: None,
            is_board: self.source == Some(Field::Board) && is_list(text),
            is_bottom_first: self.texts(Field::OpenSpiel).next().is_some() && text.contains("\".\""),
        };
        let position = rules.read(text, notation)?;
        for (field, other) in &self.others {
            let agrees = match field {
                Field::Diagram => shows(other, &position),
                // Beside the moves to a position, `moves` may be those that were played from it.
                Field::Moves if self.source == Some(Field::Position) && !position.history().is_empty() => true,
                Field::Position | Field::Moves | Field::Board => is_same(other, &position, notation),
                _ => true,
            };
            if !agrees {
                return Err(cause::fields_disagree(text, other));
            }
        }
        Ok(position)
    }
}

/// The rules that a game's field names. `None` if it is only a title or a number, as in other people's tables.
fn named_rules(text: &str, base: &Rules, is_given: bool) -> Option<Result<Rules, Error>> {
    let error = match text.parse() {
        Ok(rules) => return Some(Ok(rules)),
        Err(error) => error,
    };
    let name = folded(text.split([':', ',']).next()?).replace("connectx", "connect4");
    let distance = |game: &&&GameInfo| [game.name, game.title].map(|own| strsim::osa_distance(&folded(own), &name));
    let alike = GameInfo::ALL.iter().find(|game| distance(game).iter().any(|&edits| edits <= game.name.len() / 3));
    if let Some(game) = alike.filter(|game| distance(game).contains(&0) && !text.contains([':', ','])) {
        return Some(game.name.parse());
    }
    // Our own text describes the rules in words.
    let numbers: Vec<_> = text.split([' ', ',']).filter(|word| number(word).is_some()).take(2).collect();
    let specs = |game: &&GameInfo| [format!("{}:{}", game.name, numbers.join("x")), base.to_string()];
    let specs = GameInfo::ALL.iter().flat_map(|game| game.presets.iter().map(|it| (*it).to_owned()).chain(specs(game)));
    let is_described = GameInfo::ALL.iter().any(|game| text.starts_with(game.title));
    let described = specs.take_while(|_| is_described).filter_map(|spec| spec.parse::<Rules>().ok());
    if let Some(rules) = described.into_iter().find(|rules| rules.description() == text) {
        return Some(Ok(rules));
    }
    let has_size = plain(text).split([' ', ':', ',', '_', '-']).any(|word| Spec::size_of(word).is_some());
    if is_described || (!is_given && text.chars().all(char::is_alphabetic) && alike.is_none()) {
        Some(Err(cause::unclear_game(text)))
    } else {
        (alike.is_some() || has_size || text.contains('=')).then_some(Err(error))
    }
}

/// `rules` with the size or the option that a field gives. `None` if it says nothing about this game.
fn changed_rules(rules: &Rules, field: Field, text: &str) -> Option<Result<Rules, Error>> {
    let is_count = whole_number(text).is_some();
    let is_kalah = rules.info().board == BoardKind::Pits || (field == Field::Pits && is_count);
    let full =
        if is_kalah && rules.info().board != BoardKind::Pits { "kalah:6x4".to_owned() } else { rules.to_string() };
    let (spec, is_grid) = (Spec::new(&full), rules.grid().is_some());
    let (across, down) = spec.dimensions((0, 0)).ok()?;
    let value = match plain(text).trim() {
        "true" => "yes".to_owned(),
        "false" => "no".to_owned(),
        value => whole_number(value).map_or_else(|| value.replace(' ', ""), |count| count.to_string()),
    };
    let size = match field {
        Field::Size if !is_count && value.contains(|mark: char| mark.is_ascii_digit()) => value.clone(),
        // A field such as `rows` may also hold the board itself.
        _ if text.starts_with(['[', '{']) => return None,
        Field::Columns if is_grid => format!("{value}x{down}"),
        Field::Rows if is_grid => format!("{across}x{value}"),
        Field::Pits if is_kalah => format!("{value}x{down}"),
        Field::Seeds if is_kalah => format!("{across}x{value}"),
        Field::Rule(_) if is_grid || is_kalah => format!("{across}x{down}"),
        _ => return None,
    };
    let key = if let Field::Rule(key) = field { Some(key) } else { None };
    let kept = full.split(',').skip(1).filter(|option| option.split('=').next() != key).map(str::to_owned);
    let options: String =
        kept.chain(key.map(|key| format!("{key}={value}"))).map(|option| format!(",{option}")).collect();
    Some(format!("{}:{size}{options}", spec.name).parse())
}

/// Whether each line of `text` starts with that of the position's diagram.
fn shows(text: &str, position: &Position) -> bool {
    let mut lines = text.trim_start().lines();
    position.diagram().lines().all(|row| lines.next().is_some_and(|line| line.trim_start().starts_with(row.trim())))
}

/// Whether a second field that could hold the position has the same one, or else none at all.
fn is_same(text: &str, position: &Position, notation: Notation) -> bool {
    let (rules, is_set_up) = (position.rules(), position.history().is_empty() && *position != position.rules().start());
    // A small number is a count of moves or the number of a board. After a board that was set up, it could also be a
    // move.
    if let Some(count) = number(text).filter(|&count| count < 100) {
        let layout = rules.grid().map(|_| position.diagram().matches(['X', 'O']).count());
        return !is_set_up || layout.is_none_or(|discs| discs == count as usize || count > 16);
    }
    let read = |began| rules.read(text, Notation::default().zero_based(notation.zero_based).yellow_began(began));
    match [false, true].map(read) {
        [Ok(one), Ok(other)] => one.layout() == position.layout() || other.layout() == position.layout(),
        _ => !is_set_up || text == "[]" || rules.position(&format!("{position} {text}")).is_err(),
    }
}
