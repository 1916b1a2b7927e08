//! The report on a player's games, the repertoire with its drill, and the course.

use std::sync::Arc;
use std::time::Duration;

use claimeven::coach::{self, Summary, Unit};
use claimeven::repertoire::{Card, Deck, DrillLine, Mastery, Repertoire};
use claimeven::{Limits, Player, Position, Rules, cause};
use serde::{Deserialize, Serialize};

use crate::place::{Place, question};
use crate::service::{MOST_GAMES, Opening};
use crate::{ApiError, Budget, Request, Service};

/// The time for each search in a game of a report.
const SEARCH_TIME: Duration = Duration::from_millis(250);

/// Asks for one report on many games. The server remembers the games that it has judged, so asking again carries on.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SummaryRequest {
    /// The rules of all the games, as `--game` takes them. The default is `connect4`.
    game: Option<String>,
    /// Up to 500, the earliest first.
    games: Vec<PlayedGame>,
    /// The longest to search. The default is 1000.
    time_ms: Option<u64>,
}

/// One of the games of a report.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct PlayedGame {
    /// The game in any notation. The default is the start.
    position: Option<String>,
    /// Moves to play from that position.
    #[serde(default)]
    moves: Vec<String>,
    /// Whose moves count. The default is both sides'.
    side: Option<Player>,
}

impl Request for SummaryRequest {
    const PATH: &str = "/api/summary";
    const SUMMARY: &str = "Sum up games as `claimeven review --summary` does: as many of the first as the time allows";
    type Answer = Summary;

    fn position(&self) -> Result<Position, ApiError> {
        if self.games.len() > MOST_GAMES {
            return Err(ApiError::invalid(cause::too_many_games(MOST_GAMES)));
        }
        Place { game: self.game.as_deref(), ..Place::default() }.read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, start: &Position, limits: &Limits) -> Result<Summary, ApiError> {
        let read = |played: &PlayedGame| {
            let place =
                Place { game: self.game.as_deref(), position: played.position.as_deref(), moves: &played.moves };
            Ok((place.read()?, played.side))
        };
        let games = self.games.iter().map(read).collect::<Result<Vec<_>, ApiError>>()?;
        service.with_engine(start.rules(), |engine| {
            let (began, allowed) = (engine.now(), limits.time_allowed().unwrap_or(Duration::MAX));
            let each_search = limits.clone().time(SEARCH_TIME.min(allowed / 4));
            let mut cards = Vec::new();
            for key in games {
                let card = match service.scorecards.get(&key) {
                    Some(card) => card,
                    None if engine.now() - began >= allowed => break,
                    None => coach::scorecard(engine, &key.0, key.1, &each_search)?,
                };
                if limits.is_cancelled() {
                    break;
                }
                service.scorecards.put(key, card.clone());
                cards.push(card);
            }
            Ok(Summary::of(&cards))
        })
    }
}

question! {
    /// Asks what one side has to remember from a position on, which is usually the start.
    RepertoireRequest {
        side: Player,
        /// How many of its moves, from 1 to 7.
        length: u32,
        /// The longest to search. The default is 1000. The server remembers its proofs, so asking again carries on.
        time_ms: Option<u64>,
    }
}

impl Request for RepertoireRequest {
    const PATH: &str = "/api/repertoire";
    const SUMMARY: &str = "Build an opening to remember, as `claimeven repertoire` does";
    type Answer = Repertoire;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, start: &Position, limits: &Limits) -> Result<Repertoire, ApiError> {
        Ok(Repertoire::clone(&*repertoire(service, (start.clone(), self.side, self.length), &Deck::default(), limits)?))
    }
}

/// The repertoire that was built for this `opening` earlier, if it suits the `deck`, and else a new one.
fn repertoire(service: &Service, opening: Opening, deck: &Deck, limits: &Limits) -> Result<Arc<Repertoire>, ApiError> {
    let key = (opening, deck.cards().next().is_some());
    let for_anyone = (key.0.clone(), false);
    if let Some(kept) =
        [&key, &for_anyone].into_iter().filter_map(|key| service.repertoires.get(key)).find(|it| it.agrees_with(deck))
    {
        return Ok(kept);
    }
    let (start, side, length) = &key.0;
    let build = |engine: &Arc<_>| Ok(Arc::new(Repertoire::build(engine, start, *side, *length, deck, limits)?));
    let built = service.with_engine(start.rules(), build)?;
    service.repertoires.put(key, Arc::clone(&built));
    Ok(built)
}

question! {
    /// Asks for the next line of a repertoire to play. The learner keeps his own cards, and sends them each time.
    DrillRequest {
        side: Player,
        /// How many of its moves, from 1 to 7.
        length: u32,
        #[serde(default)]
        cards: Vec<Card>,
        /// The time, in milliseconds since 1970.
        now: u64,
        /// As in `/api/repertoire`.
        time_ms: Option<u64>,
    }
}

/// Where a learner stands.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Drill {
    mastery: Mastery,
    /// Null if every move is known, and none is due.
    line: Option<DrillLine>,
}

impl Request for DrillRequest {
    const PATH: &str = "/api/drill";
    const SUMMARY: &str = "Choose the line of a repertoire to play next, and say how much of it is learnt";
    type Answer = Drill;

    fn position(&self) -> Result<Position, ApiError> {
        self.place().read()
    }

    fn budget(&self, service: &Service) -> Result<Option<Budget>, ApiError> {
        service.budget(self.time_ms, 1)
    }

    fn answer(&self, service: &Service, start: &Position, limits: &Limits) -> Result<Drill, ApiError> {
        let deck = Deck::from_iter(self.cards.iter().cloned());
        let repertoire = repertoire(service, (start.clone(), self.side, self.length), &deck, limits)?;
        Ok(Drill { mastery: repertoire.mastery(&deck, self.now), line: repertoire.next_line(&deck, self.now) })
    }
}

/// Cards to check, and perhaps an answer to note in them.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CardsRequest {
    /// Of two for one position, the one that was asked later counts.
    #[serde(default)]
    cards: Vec<Card>,
    answer: Option<Recall>,
}

/// What a learner did when he was asked for a move.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Recall {
    /// The rules. The default is `connect4`.
    game: Option<String>,
    position: String,
    /// The move of the repertoire.
    #[serde(rename = "move")]
    played: String,
    recalled: bool,
    /// The time, in milliseconds since 1970.
    now: u64,
}

impl Request for CardsRequest {
    const PATH: &str = "/api/cards";
    const SUMMARY: &str = "Note an answer in a learner's cards, and schedule when it is due again";
    type Answer = Vec<Card>;

    fn position(&self) -> Result<Position, ApiError> {
        let place =
            self.answer.as_ref().map(|it| Place { game: it.game.as_deref(), position: Some(&it.position), moves: &[] });
        place.unwrap_or_default().read()
    }

    fn answer(&self, _: &Service, position: &Position, _: &Limits) -> Result<Vec<Card>, ApiError> {
        let mut deck = Deck::from_iter(self.cards.iter().cloned());
        if let Some(Recall { played, recalled, now, .. }) = &self.answer {
            deck.answer(position, position.parse_move(played)?, *recalled, *now);
        }
        Ok(deck.cards().cloned().collect())
    }
}

/// Asks for the lessons.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CourseRequest {}

impl Request for CourseRequest {
    const PATH: &str = "/api/course";
    const SUMMARY: &str = "List the lessons of the course, as `claimeven puzzles --course` does";
    type Answer = Vec<Unit>;

    fn position(&self) -> Result<Position, ApiError> {
        Ok(Rules::default().start())
    }

    fn answer(&self, _: &Service, _: &Position, _: &Limits) -> Result<Vec<Unit>, ApiError> {
        Ok(coach::course())
    }
}
