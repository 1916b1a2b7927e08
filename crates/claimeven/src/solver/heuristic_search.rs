//! Guesses the value of each move where there is no time for a proof.
//!
//! This is a playing engine's search: iterative deepening with aspiration windows, principal variation search, a
//! transposition table, late move reductions, extensions of forced moves and, with a network, late move pruning and
//! reverse futility pruning. None of that is sound, so nothing here ever counts as proven.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use claimeven_core::game::{Code, Game, Scale, Step};

use super::network::{Evaluator, Odds, Policy, Scratch};
use super::{PositionOf, Solver};
use crate::limits::{ESTIMATE_NODES, Meter, Stopped};
use crate::platform::batch;
use crate::short_list;

/// The greatest evaluation of a game that is not decided. A game that is played for a margin has no such limit.
pub(crate) const UNDECIDED: i32 = 20_000;
/// An evaluation is the network's advantage times this.
pub(crate) const NETWORK_SCALE: f32 = 300.0;
/// A win in no plies. Each ply takes 1 off.
const WIN: i32 = 30_000;
/// Beyond every win, and every margin in hundredths of a point.
const INFINITE: i32 = 100_000;
pub(crate) const DEEPEST: u32 = 100;
const MOST_PLIES: i32 = 200;
/// With a network, a move is searched one ply less deep for each `POLICY_GAP_A_PLY` by which its policy is below the
/// first choice's. In a search that prunes, a move at the root loses a ply for each `VALUE_GAP_A_PLY` by which its value
/// is below the best move's.
const POLICY_GAP_A_PLY: f32 = 1.5;
const VALUE_GAP_A_PLY: i32 = 80;
/// With a network, a search of at least this depth prunes. For each ply that is left, a move's policy may lie
/// `POLICY_MARGIN` below the first choice's before the move is left out. And a node's own value has to lie
/// `VALUE_MARGIN` above the window before its moves are not searched.
const PRUNING_DEPTH: i32 = 4;
const POLICY_MARGIN: f32 = 0.5;
const VALUE_MARGIN: i32 = 50;
/// How far a first turn is followed beyond the depth, to reach the choice of a swap.
const SWAP_PLIES: i32 = 4;
/// For each move by which a win has to come sooner, its log odds are taken to fall by this much.
const SOONER_WIN_LOG_ODDS: f32 = 3.0;
/// With a network, a move's guess is a running mean over the depths. From `LAST_UNAVERAGED_DEPTH` on, the earlier
/// depths make up this percentage of it.
const EARLIER_DEPTHS_PERCENT: i32 = 60;
const LAST_UNAVERAGED_DEPTH: i32 = 4;
/// An evaluation by the network is at most this.
const MOST_NETWORK_VALUE: i32 = 9000;
const CHECK_EVERY: u64 = 256;

/// What the search makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Guess(pub i32);

impl Guess {
    /// If it saw the end of a game that is not for a margin: the plies to a win, or their negative for a loss.
    pub fn plies(self) -> Option<i32> {
        (self.0.abs() > UNDECIDED).then(|| self.0.signum() * (WIN - self.0.abs()))
    }
}

/// Turns a guess into [`Odds`]. The trainer's `calibrate.py` fits the two factors.
#[derive(Clone, Copy)]
pub(crate) struct Calibration {
    /// The advantage for each 1000 of a guess.
    pub advantage: f32,
    /// The part of the draw margin that every position has.
    pub draw_margin: f32,
    /// The factor on the network's own draw margin, which makes the other part.
    pub network_margin: f32,
}

impl Calibration {
    /// For a formula that counts lines and threats.
    pub const FORMULA: Self = Self { advantage: 4.5, draw_margin: 0.7, network_margin: 0.0 };
}

/// The odds for the mover of `position`, when a search makes `guess` of it or of one of its moves.
pub(crate) fn odds<S: Solver>(solver: &S, position: PositionOf<S>, guess: Guess) -> Odds {
    let Calibration { advantage, draw_margin, network_margin } = solver.calibration(position);
    let margin = |network: &Evaluator| network.value(solver.game().pieces(position), &mut Scratch::new()).draw_margin;
    let own_margin = solver.network().map_or(0.0, margin);
    Odds { advantage: advantage * guess.0 as f32 / 1000.0, draw_margin: draw_margin + network_margin * own_margin }
}

/// The logarithm of the odds that the mover's score is at least `target`, without a search.
pub(crate) fn log_odds<S: Solver>(solver: &S, position: PositionOf<S>, target: i32) -> f32 {
    let by_network = |network: &Evaluator| network.value(solver.game().pieces(position), &mut Scratch::new());
    if S::Game::SCALE == Scale::Margin {
        return odds(solver, position, Guess(solver.evaluate(position) - 100 * target + 50)).advantage;
    }
    let Odds { advantage, draw_margin } =
        solver.network().map_or_else(|| odds(solver, position, Guess(solver.evaluate(position))), by_network);
    let beyond = (2 * target - 1).abs() / 2;
    advantage - (2 * target - 1).signum() as f32 * (draw_margin + SOONER_WIN_LOG_ODDS * beyond as f32)
}

/// What evaluates the leaves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judge {
    Formula,
    /// The network, or the formula in a game that has none.
    Network,
}

/// How to search.
#[derive(Clone, Copy)]
pub(crate) struct GuessSettings<'a> {
    /// The most plies to look ahead.
    pub depth: u32,
    pub threads: usize,
    /// Evaluates and orders moves. Without one, the solver's formula does.
    pub network: Option<&'a Evaluator>,
}

/// Values each of `moves` at growing depths, until a limit is reached. The first two plies are searched whatever the
/// limits. Returns the guesses of the last depth that was finished. With a network it returns a running mean over the
/// depths instead, since one depth's value comes from a single leaf and has all of the network's error there.
pub(crate) fn moves<S: Solver>(
    solver: &S,
    position: PositionOf<S>,
    moves: &[Code],
    settings: GuessSettings<'_>,
    meter: &Meter<'_>,
) -> Vec<Guess> {
    let GuessSettings { depth, threads, network } = settings;
    let deepest = depth.min(DEEPEST).min(solver.game().longest(position).unwrap_or(u32::MAX)).max(1) as i32;
    let (mut guesses, mut table) = (vec![Guess(0); moves.len()], Vec::new());
    let (mut means, nodes_before) = (guesses.clone(), meter.nodes());
    for depth in 1..=deepest {
        // The table is sized to the work, since fresh memory is slow.
        let wanted = (2 * (meter.nodes() - nodes_before)).clamp(256, 1 << 19).next_power_of_two() as usize;
        if wanted >= 4 * table.len() || (wanted == 1 << 19 && wanted > table.len()) {
            table = (0..wanted).map(|_| AtomicU64::new(0)).collect();
        }
        let leader = guesses.iter().map(|guess| guess.0).max().unwrap_or(0);
        let value = |index: usize| {
            let (step, guess) = (solver.game().step(position, moves[index]), guesses[index].0);
            if S::Game::SCALE != Scale::Margin && guess.abs() > UNDECIDED {
                return Ok(Guess(guess));
            }
            let meter = (depth > 2).then_some(meter);
            let mut search = HeuristicSearch {
                solver,
                network: network.map(|it| (it, Scratch::new())),
                prunes: network.is_some() && depth >= PRUNING_DEPTH,
                table: &table,
                meter,
                nodes: 0,
                moves: Vec::new(),
            };
            // The further a move lags, the less it matters by how much.
            let lag = if search.prunes { ((leader - guess) / VALUE_GAP_A_PLY).min(2 * depth / 3) } else { 0 };
            search.aspire(&step, depth - lag, guess).map(Guess)
        };
        let mut found = Vec::new();
        let threads = if table.len() > 4096 { threads } else { 1 };
        batch::spread(threads, 0..moves.len(), value, |guess: Result<_, Stopped>| {
            found.extend(guess);
            if guess.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if found.len() < moves.len() {
            break;
        }
        for (Guess(mean), &Guess(guess)) in means.iter_mut().zip(&found) {
            let is_averaged = network.is_some()
                && depth > LAST_UNAVERAGED_DEPTH
                && guess.abs() <= MOST_NETWORK_VALUE
                && mean.abs() <= MOST_NETWORK_VALUE;
            *mean = if is_averaged { guess + (*mean - guess) * EARLIER_DEPTHS_PERCENT / 100 } else { guess };
        }
        guesses = found;
        // Without limits, this search follows a solver that gave up by itself, and needs an end of its own.
        if !meter.limits().has_budget() && meter.nodes() - nodes_before > ESTIMATE_NODES {
            break;
        }
    }
    means
}

/// `| check (20) | best move (16) | depth (8) | is lower, is upper (2) | value + INFINITE (18) |`
struct HeuristicEntry {
    best: Code,
    depth: i32,
    lower: i32,
    upper: i32,
}

struct HeuristicSearch<'a, S> {
    solver: &'a S,
    network: Option<(&'a Evaluator, Box<Scratch>)>,
    prunes: bool,
    table: &'a [AtomicU64],
    meter: Option<&'a Meter<'a>>,
    nodes: u64,
    /// The moves of every node on the path.
    moves: Vec<Code>,
}

impl<S: Solver> HeuristicSearch<'_, S> {
    const IS_MARGIN: bool = matches!(S::Game::SCALE, Scale::Margin);

    /// The value of a root move, looked for near `guess` first.
    fn aspire(&mut self, step: &Step<PositionOf<S>>, depth: i32, guess: i32) -> Result<i32, Stopped> {
        let (mut guess, mut width) = (guess, if depth > 4 { 100 } else { 2 * INFINITE });
        let value = loop {
            let (alpha, beta) = ((guess - width).max(-INFINITE), (guess + width).min(INFINITE));
            match self.after(step, depth - 1, 1, alpha, beta) {
                Ok(value) if value <= alpha || value >= beta => (guess, width) = (value, width * 3),
                found => break found,
            }
        };
        self.meter.inspect(|meter| meter.count(self.nodes % CHECK_EVERY));
        self.meter.map_or(Ok(()), Meter::check).and(value)
    }

    /// Searches the position after a move, with the window and the value seen from the mover's side.
    fn after(
        &mut self,
        step: &Step<PositionOf<S>>,
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let gain = 100 * step.gain;
        Ok(if step.again {
            gain + self.search(step.position, depth, ply, alpha - gain, beta - gain)?
        } else {
            gain - self.search(step.position, depth, ply, gain - beta, gain - alpha)?
        })
    }

    fn search(&mut self, position: PositionOf<S>, depth: i32, ply: i32, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.nodes += 1;
        if let Some(meter) = self.meter.filter(|_| self.nodes.is_multiple_of(CHECK_EVERY)) {
            meter.count(CHECK_EVERY);
            meter.check()?;
        }
        if let Some(score) = self.solver.game().result(position) {
            return Ok(if Self::IS_MARGIN { 100 * score } else { score.signum() * (WIN - ply) });
        }
        // An evaluation knows nothing of swaps, so the search goes on until the second player has had his choice.
        let depth = if self.solver.game().may_swap(position) && ply <= SWAP_PLIES { depth.max(1) } else { depth };
        if ply == MOST_PLIES || (depth <= 0 && Self::IS_MARGIN) {
            return Ok(self.evaluate(position));
        }
        let first = self.moves.len();
        if self.network.is_some() {
            self.solver.unranked_candidates(position, &mut self.moves);
        } else {
            self.solver.candidates(position, &mut self.moves);
        }
        // Forced moves cost no depth, but on a board with pops they could go on for ever.
        let is_forced = self.moves.len() == first + 1 && ply < MOST_PLIES / 2;
        let value = if is_forced && !Self::IS_MARGIN {
            self.after(&self.solver.game().step(position, self.moves[first]), depth, ply + 1, alpha, beta)
        } else if depth <= 0 {
            Ok(self.evaluate(position))
        } else {
            self.branch(position, first, depth, ply, alpha, beta)
        };
        self.moves.truncate(first);
        value
    }

    fn evaluate(&mut self, position: PositionOf<S>) -> i32 {
        let Some((network, scratch)) = &mut self.network else { return self.solver.evaluate(position) };
        let by_network = || evaluation(network.value(self.solver.game().pieces(position), scratch));
        self.solver.evaluate_threats(position).unwrap_or_else(by_network)
    }

    /// The network's evaluation and its policy, unless there is no network or a swap is to come.
    fn read(&mut self, position: PositionOf<S>) -> Option<(i32, Policy)> {
        let (game, mut policy) = (self.solver.game(), Policy::default());
        let (network, scratch) = self.network.as_mut().filter(|_| !game.may_swap(position))?;
        Some((evaluation(network.read(game.pieces(position), Some(&mut policy), scratch)), policy))
    }

    /// Searches the moves from index `first` on.
    fn branch(
        &mut self,
        position: PositionOf<S>,
        first: usize,
        depth: i32,
        ply: i32,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let hash = hash(self.solver.game().pack(position));
        let entry = self.probe(hash, ply);
        if let Some(entry) = &entry
            && entry.depth >= depth
            && (entry.lower >= beta || entry.upper <= alpha || entry.lower == entry.upper)
        {
            return Ok(if entry.upper <= alpha { entry.upper } else { entry.lower });
        }
        let (own, policy) = self.read(position).unzip();
        if let Some(own) = own.filter(|_| self.prunes && beta == alpha + 1 && alpha.abs() < MOST_NETWORK_VALUE)
            && own - VALUE_MARGIN * depth >= beta
        {
            return Ok(own - VALUE_MARGIN * depth);
        }
        let lag_of = policy.as_ref().map(|policy| lags(policy, &self.moves[first..]));
        if let Some(lag_of) = &lag_of {
            short_list::sort_by_key(&mut self.moves[first..], |&code| lag_of(code));
        }
        if let Some(index) = entry.and_then(|entry| self.moves[first..].iter().position(|&code| code == entry.best)) {
            self.moves[first..=first + index].rotate_right(1);
        }
        let (mut best, mut best_move) = (-2 * INFINITE, self.moves[first]);
        for index in 0..self.moves.len() - first {
            let (code, floor) = (self.moves[first + index], alpha.max(best));
            let lag = lag_of.as_ref().map(|lag_of| lag_of(code));
            // While every move so far loses by force, none is left out.
            if self.prunes && best > -MOST_NETWORK_VALUE && lag > Some(POLICY_MARGIN * depth as f32) {
                continue;
            }
            let step = self.solver.game().step(position, code);
            let reduction = match lag {
                _ if index == 0 || step.again => 0,
                Some(lag) => ((lag / POLICY_GAP_A_PLY) as i32).min(depth - 1),
                None if depth < 3 => 0,
                None => i32::from(index >= 2) + i32::from(index >= 5 && depth > 4),
            };
            let mut value = floor + 1;
            if index > 0 {
                value = self.after(&step, depth - 1 - reduction, ply + 1, floor, floor + 1)?;
            }
            if value > floor && (index == 0 || reduction > 0 || value < beta) {
                value = self.after(&step, depth - 1, ply + 1, floor, beta)?;
            }
            if value > best {
                (best, best_move) = (value, if value > alpha { code } else { best_move });
            }
            if best >= beta {
                break;
            }
        }
        let kind = u64::from(best > alpha) << 1 | u64::from(best < beta);
        let value = (Self::aged(best, ply) + INFINITE) as u64;
        let word = hash << 44 | u64::from(best_move as u16) << 28 | (depth as u64) << 20 | kind << 18 | value;
        self.slot(hash).store(word, Relaxed);
        Ok(best)
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.table[(hash >> 32) as usize & (self.table.len() - 1)]
    }

    fn probe(&self, hash: u64, ply: i32) -> Option<HeuristicEntry> {
        let word = Some(self.slot(hash).load(Relaxed)).filter(|word| (word ^ hash << 44) >> 44 == 0)?;
        let value = Self::aged((word % (1 << 18)) as i32 - INFINITE, -ply);
        Some(HeuristicEntry {
            best: (word >> 28) as u16 as Code,
            depth: (word >> 20) as u8 as i32,
            lower: if word >> 19 & 1 == 1 { value } else { -2 * INFINITE },
            upper: if word >> 18 & 1 == 1 { value } else { 2 * INFINITE },
        })
    }

    /// `value` with its distance to a win or a loss counted from `plies` later.
    fn aged(value: i32, plies: i32) -> i32 {
        if !Self::IS_MARGIN && value.abs() > UNDECIDED { value + value.signum() * plies } else { value }
    }
}

fn evaluation(odds: Odds) -> i32 {
    ((NETWORK_SCALE * odds.advantage) as i32).clamp(-MOST_NETWORK_VALUE, MOST_NETWORK_VALUE)
}

/// How far each move's policy lies below that of the likeliest of `moves`. The claim of a draw has no policy, and no lag.
fn lags<'a>(policy: &'a Policy, moves: &[Code]) -> impl Fn(Code) -> f32 + use<'a> {
    let top = moves.iter().filter_map(|&code| policy.get(code as usize)).copied().fold(f32::MIN, f32::max);
    move |code| policy.get(code as usize).map_or(0.0, |rank| top - rank)
}

fn hash(packed: [u128; 2]) -> u64 {
    let words = packed.into_iter().flat_map(|half| [half as u64, (half >> 64) as u64]);
    words.fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
