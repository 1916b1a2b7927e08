//! Seeded puzzles from realistic play: positions in which one move alone keeps the outcome.
//!
//! ```
//! use claimeven::puzzles::{Composer, Theme};
//! use claimeven::{Limits, Options, Rules};
//!
//! let composer = Composer::new(&Rules::default(), Options::default()).seed(7).theme(Theme::DoubleThreat)?;
//! let mut puzzles = Vec::new();
//! composer.compose(2, &Limits::none(), |puzzle| puzzles.push(puzzle))?;
//! assert!(puzzles.iter().all(|puzzle| puzzle.solution.len() % 2 == 1));
//! # Ok::<(), claimeven::Error>(())
//! ```

mod difficulty;
mod solution;
mod themes;

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};

use claimeven_core::{Error, Move, Outcome, Player, Position, Rules, Status, cause};
use rand::Rng as _;
use serde::{Serialize, Serializer};

use crate::coach::{self, Mistake};
use crate::engine::{AnswerJson, Engine, Options};
use crate::limits::Limits;
use crate::platform::batch;
use crate::players::{Rng, Strategy, generator, levels};
use crate::short_list;
use solution::{Candidate, PuzzleSolution};
pub use themes::Theme;

/// The levels that play the games.
const PLAYERS: RangeInclusive<u8> = 2..=7;
/// The most moves in a game.
const LONGEST_GAME: usize = 200;
/// The levels that overlook a win by threats, and so allow many. Their games also take the least time.
const BEGINNERS: RangeInclusive<u8> = 2..=4;
/// A game's positions are tried from the last backwards, each shifted by a random number of plies below one of these.
const SPREADS: [usize; 3] = [4, 16, 64];
/// How many positions of one game are looked at.
const LOOKS: usize = 12;
/// What one search may spend. A position that needs more is too deep to be a puzzle.
const NODES: u64 = 100_000;
/// Each game gets a fresh engine of this size, so that its puzzle depends on nothing but its seed.
const MEMORY: u64 = 32 << 20;
/// After this many games in a row with no new puzzle, there are probably no more.
const BARREN_GAMES: u64 = 500;

/// A position in which exactly one move keeps the outcome. One that is made of a player's own mistake may have several.
/// It serialises as the JSON of `claimeven puzzles`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "AnswerJson<PuzzleJson<'static>>"))]
#[non_exhaustive]
pub struct Puzzle {
    /// The game so far.
    pub position: Position,
    /// The side that is to move, and to solve it.
    pub player: Player,
    /// What he achieves with the right move: a win or a draw.
    pub outcome: Outcome,
    /// Perfect play by both sides, which begins and ends with a move of his.
    pub solution: Vec<Move>,
    /// Other first moves that are proven to achieve as much. Only a puzzle that is made of a mistake can have any.
    pub also: Vec<Move>,
    /// If it is made of a mistake: the move that was played.
    pub played: Option<Move>,
    /// What it is about. There is at least one, if only one move is right.
    pub themes: Vec<Theme>,
    /// The lowest level that solves it, from 1 to 10.
    pub difficulty: u8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PuzzleJson<'a> {
    to_move: Player,
    /// What the right move achieves.
    outcome: Outcome,
    /// Perfect play by both sides, which begins and ends with a move of the solver's.
    solution: &'a [Move],
    /// In a puzzle that is made of a mistake: the other first moves that are proven to achieve as much.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    also: &'a [Move],
    /// In such a puzzle: the move that was played.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Move>,
    themes: &'a [Theme],
    /// The lowest level that solves it, from 1 to 10.
    difficulty: u8,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { player: to_move, outcome, ref solution, ref also, played, ref themes, difficulty, .. } = *self;
        AnswerJson::new(&self.position, PuzzleJson { to_move, outcome, solution, also, played, themes, difficulty })
            .serialize(serializer)
    }
}

/// Finds puzzles in games between the levels, at most one in each. A seed gives the same ones on any number of threads.
#[derive(Clone, Debug)]
pub struct Composer {
    rules: Rules,
    options: Options,
    seed: u64,
    theme: Option<Theme>,
    difficulty: RangeInclusive<u8>,
}

impl Composer {
    /// For any theme and difficulty, with the seed 0. It uses no book, and 32 MiB for each thread that `options` allow.
    pub fn new(rules: &Rules, options: Options) -> Self {
        Self { rules: rules.clone(), options, seed: 0, theme: None, difficulty: 1..=Strategy::TOP_LEVEL }
    }

    /// Decides the games.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps only the puzzles that have `theme`. Fails if the game has no such theme.
    pub fn theme(self, theme: Theme) -> Result<Self, Error> {
        let offered = Theme::of(&self.rules);
        if !offered.contains(&theme) {
            return Err(cause::unknown_theme(theme.to_string(), Vec::from_iter(offered.iter().map(Theme::to_string))));
        }
        Ok(Self { theme: Some(theme), ..self })
    }

    /// Keeps only the puzzles of these difficulties. Fails unless they lie between 1 and 10.
    pub fn difficulty(self, difficulty: RangeInclusive<u8>) -> Result<Self, Error> {
        if difficulty.is_empty() || *difficulty.start() == 0 || *difficulty.end() > Strategy::TOP_LEVEL {
            return Err(cause::bad_difficulty(Strategy::TOP_LEVEL));
        }
        Ok(Self { difficulty, ..self })
    }

    /// Passes `count` distinct puzzles to `deliver`, and returns how many there were. There are fewer if the game has no
    /// more, or if the time or the switch of `limits` ends the whole run.
    pub fn compose(&self, count: u64, limits: &Limits, mut deliver: impl FnMut(Puzzle) + Send) -> Result<u64, Error> {
        let threads = self.options.thread_count()?.min((self.options.memory_limit() / MEMORY).max(1) as usize);
        let mut seen = HashSet::new();
        let mut barren = 0;
        let mut result = Ok(0);
        let clock = self.options.clock;
        let start = clock();
        let is_late = || limits.is_cancelled() || limits.time_allowed().is_some_and(|time| clock() - start >= time);
        let each_search = limits.untimed().nodes(NODES);
        let games = (0..).take_while(|_| count > 0 && !is_late());
        batch::spread(
            threads,
            games,
            |game| self.puzzle_of(game, &each_search, &is_late),
            |found| {
                barren += 1;
                match found {
                    // Once the time is up, a game may have been left half searched.
                    _ if is_late() => return ControlFlow::Break(()),
                    Ok(Some(puzzle)) if seen.insert(puzzle.position.key()) => {
                        (barren, result) = (0, Ok(seen.len() as u64));
                        deliver(puzzle);
                    }
                    Ok(_) => {}
                    Err(error) => result = Err(error),
                }
                let goes_on = barren < BARREN_GAMES && result.as_ref().is_ok_and(|&found| found < count);
                if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        result
    }

    /// The puzzle of finding a better move than a `mistake`, if it has the theme and the difficulty that are wanted.
    /// `limits` apply to each search.
    pub fn of_mistake(&self, engine: &Engine, mistake: &Mistake, limits: &Limits) -> Result<Option<Puzzle>, Error> {
        let solution = PuzzleSolution::of_mistake(engine, mistake, limits)?;
        let puzzle = self.wanted(engine, solution, limits, &mut generator(self.seed, 0))?;
        Ok(puzzle.map(|puzzle| Puzzle { played: Some(mistake.played), ..puzzle }))
    }

    /// The puzzle that has this `solution`, unless another theme or difficulty is wanted.
    fn wanted(
        &self,
        engine: &Engine,
        solution: PuzzleSolution,
        limits: &Limits,
        rng: &mut Rng,
    ) -> Result<Option<Puzzle>, Error> {
        let themes = themes::find(&solution);
        if self.theme.is_some_and(|theme| !themes.contains(&theme)) {
            return Ok(None);
        }
        let difficulty = difficulty::rate(engine, &solution, *self.difficulty.end(), limits, rng)?;
        Ok(self.difficulty.contains(&difficulty).then(|| Puzzle {
            position: solution.positions[0].clone(),
            player: solution.player,
            outcome: solution.outcome,
            solution: solution.moves().to_vec(),
            also: solution.also,
            played: None,
            themes,
            difficulty,
        }))
    }

    /// Whether the puzzles that are wanted are wins by one threat after another. Those can be seen without the solver,
    /// which then need not look at any other position.
    fn wants_win_by_threats(&self) -> bool {
        match self.theme {
            Some(Theme::ForcingLine) => true,
            Some(Theme::DoubleThreat | Theme::StackedThreats) => self.difficulty.end() <= BEGINNERS.end(),
            _ => false,
        }
    }

    /// Plays the game with this `number`, and looks at its positions for one that is wanted.
    fn puzzle_of(&self, number: u64, limits: &Limits, is_late: &dyn Fn() -> bool) -> Result<Option<Puzzle>, Error> {
        let engine = &Engine::new(&self.rules, self.options.clone().no_book().threads(1).memory(MEMORY))?;
        let rng = &mut generator(self.seed, number);
        let wants_threats = self.wants_win_by_threats();
        let game = play(engine, if wants_threats { BEGINNERS } else { PLAYERS }, limits, rng, is_late)?;
        // The first quarter of the game is skipped: an opening is known by heart, not worked out.
        let mut plies: Vec<_> = (game.history().len() / 4..game.history().len()).collect();
        // Tactics lie near the end of a game, and strategy further back. The random spread gives both a chance.
        let spread = SPREADS[rng.random_range(0..SPREADS.len())];
        short_list::sort_by_cached_key(&mut plies, |ply| ply + rng.random_range(0..spread));
        for _ in 0..LOOKS {
            let Some(ply) = plies.pop().filter(|_| !is_late()) else { break };
            let position = game.truncated(ply);
            if wants_threats && coach::reasons(&position).forced.winner.map(Status::Ongoing) != Some(position.status())
            {
                continue;
            }
            let solution = match PuzzleSolution::find(engine, &position, limits)? {
                Candidate::Puzzle(solution) => solution,
                Candidate::Plain => continue,
                Candidate::TooDeep => {
                    plies.retain(|&later| later > ply);
                    continue;
                }
            };
            if let Some(puzzle) = self.wanted(engine, solution, limits, rng)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}

/// A game between two levels that are drawn at random from `among`.
fn play(
    engine: &Engine,
    among: RangeInclusive<u8>,
    limits: &Limits,
    rng: &mut Rng,
    is_late: &dyn Fn() -> bool,
) -> Result<Position, Error> {
    let players = [(); 2].map(|()| rng.random_range(among.clone()));
    let mut game = engine.rules().start();
    while let Status::Ongoing(mover) = game.status()
        && game.history().len() < LONGEST_GAME
        && !is_late()
    {
        game = game.play(levels::choose(players[mover.index()], engine, &game, limits, rng)?.played)?;
    }
    Ok(game)
}
