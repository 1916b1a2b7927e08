//! Marks a player's moves against perfect play.

use std::collections::HashSet;

use claimeven_core::{Error, Position, Precision, Status, cause};
use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::marks::{Attempt, Counts, Grade, Phase, mark};
use super::{Chooser, generator, levels, mover, openings, referee};
use crate::engine::Engine;
use crate::limits::Limits;

/// The level whose games the positions are drawn from.
const SAMPLE_LEVEL: u8 = 5;
const LONGEST_SAMPLE: usize = 200;
/// A phase is given up after this many games in a row without a new position to mark.
const BARREN_GAMES: u32 = 200;
/// It is also given up after this many positions in a row that cannot be proven.
const HARD_POSITIONS: u32 = 5;

/// A set of positions in which a player's move is compared with the exact values. A position in which every move is as
/// good as any other tells nothing, and is left out.
///
/// ```
/// use claimeven::players::{Exam, Fault};
/// use claimeven::{Engine, Limits, Move, Options, Position, Rules};
///
/// let rules = Rules::default();
/// let engine = Engine::new(&rules, Options::default())?;
/// let mut central = |position: &Position| -> Result<Move, Fault> { Ok(position.parse_move("4")?) };
/// let exam = Exam::new().positions(vec![rules.position("414141")?, rules.position("4151")?]);
/// assert_eq!(exam.run(&engine, &mut central, &Limits::none(), |_| {})?.all.perfect, Some(0.5));
/// # Ok::<(), claimeven::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exam {
    count: u64,
    positions: Option<Vec<Position>>,
    seed: u64,
    proof: Limits,
}

impl Default for Exam {
    fn default() -> Self {
        Self { count: 300, positions: None, seed: 0, proof: Limits::none().nodes(Self::PROOF_NODES) }
    }
}

/// What came of a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Marked,
    Indifferent,
    Unproven,
}

impl Exam {
    /// What the solver may spend on each position, unless [`Self::proof`] says otherwise.
    pub const PROOF_NODES: u64 = 30_000_000;

    /// 300 positions from games between middling players, a third in each phase.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws this many positions, or as many as the game has and the solver can prove.
    #[must_use]
    pub fn count(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// Takes these positions, and draws none.
    #[must_use]
    pub fn positions(self, positions: Vec<Position>) -> Self {
        Self { positions: Some(positions), ..self }
    }

    /// The seed of the positions, and of the seeds that the player gets.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// What the solver may spend on each position. Give it the switch that cancels the exam, if there is one.
    #[must_use]
    pub fn proof(self, proof: Limits) -> Self {
        Self { proof, ..self }
    }

    /// Asks `player` for a move in each position, as in a new game, and passes each attempt to `show`. `limits` apply to
    /// every move. If they are cancelled, the result is that of the positions marked by then.
    pub fn run(
        &self,
        engine: &Engine,
        player: &mut dyn Chooser,
        limits: &Limits,
        mut show: impl FnMut(&Attempt),
    ) -> Result<Grade, Error> {
        // One for each phase, and one for all.
        let mut counts = [Counts::default(); 4];
        let mut seeds = generator(self.seed, 0);
        let mut ask = |position: &Position| {
            let analysis = engine.analyze_moves(position, Precision::Exact, &self.proof)?;
            let fate = match analysis.moves.iter().all(|entry| entry.value.is_proven()) {
                true if analysis.perfect_moves().len() == analysis.moves.len() => Fate::Indifferent,
                true => Fate::Marked,
                false => Fate::Unproven,
            };
            player.new_game(seeds.random());
            let unproven_before = player.unproven_moves();
            let attempt = (fate == Fate::Marked).then(|| mark(&analysis, referee::turn(player, position, limits)));
            if !limits.is_cancelled() {
                for counts in counts.get_disjoint_mut([Phase::of(position) as usize, 3]).into_iter().flatten() {
                    counts.unproven += u64::from(fate == Fate::Unproven);
                    counts.indifferent += u64::from(fate == Fate::Indifferent);
                    counts.unproven_moves += player.unproven_moves() - unproven_before;
                    attempt.iter().for_each(|attempt| counts.add(attempt));
                }
                attempt.iter().for_each(&mut show);
            }
            Ok(fate)
        };
        if let Some(positions) = &self.positions {
            for position in positions {
                let refuse = |error| cause::cannot_mark(position.to_string(), error);
                mover(position, engine.rules()).map_err(refuse)?;
            }
            let mut remaining = positions.iter().take_while(|_| !limits.is_cancelled());
            remaining.try_for_each(|position| ask(position).map(drop))?;
        } else {
            self.draw(engine, limits, ask)?;
        }
        let [opening, middle, end, all] = counts.map(Counts::rates);
        Ok(Grade { opening, middle, end, all })
    }

    /// Draws the positions. A game gives each phase at most one, so that the attempts are independent.
    fn draw(
        &self,
        engine: &Engine,
        limits: &Limits,
        mut ask: impl FnMut(&Position) -> Result<Fate, Error>,
    ) -> Result<(), Error> {
        let rules = engine.rules();
        let mut wanted = [2, 1, 0].map(|extra| self.count / 3 + (self.count % 3 + extra) / 3);
        let (mut barren, mut hard, mut seen) = ([0; 3], [0; 3], HashSet::new());
        for (number, opening) in (1..).zip(openings::random(rules, openings::usual_plies(rules), self.seed)) {
            if wanted == [0; 3] || limits.is_cancelled() {
                break;
            }
            let rng = &mut generator(self.seed, number);
            let mut game: Vec<_> = (0..opening.history().len()).map(|moves| opening.truncated(moves)).collect();
            let mut position = opening;
            while matches!(position.status(), Status::Ongoing(_)) && game.len() < LONGEST_SAMPLE {
                let next =
                    position.play(levels::choose(SAMPLE_LEVEL, engine, &position, &Limits::none(), rng)?.played)?;
                game.push(std::mem::replace(&mut position, next));
            }
            game.retain(|position| !seen.contains(&position.state()) && position.legal_moves().len() > 1);
            for (index, phase) in Phase::ALL.into_iter().enumerate() {
                let choices: Vec<_> = game.iter().filter(|position| Phase::of(position) == phase).collect();
                barren[index] += 1;
                if let Some(position) = choices.choose(rng).filter(|_| wanted[index] > 0 && !limits.is_cancelled()) {
                    seen.insert(position.state());
                    match ask(position)? {
                        Fate::Marked => (wanted[index], barren[index], hard[index]) = (wanted[index] - 1, 0, 0),
                        Fate::Unproven => (barren[index], hard[index]) = (0, hard[index] + 1),
                        Fate::Indifferent => {}
                    }
                }
                if barren[index] >= BARREN_GAMES || hard[index] >= HARD_POSITIONS {
                    wanted[index] = 0;
                }
            }
        }
        Ok(())
    }
}
