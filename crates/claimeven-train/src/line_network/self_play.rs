//! Examples from which a line network learns to play: games against itself that end in proofs.
//!
//! Each game is solved backwards from its end for as long as that is cheap, which labels those positions exactly. An
//! earlier position gets a blend of its own search and the label of the next one: TD(λ) (Sutton, 1988).

use anyhow::{Context, Result};
use claimeven::internals::network::{LineSearch, MAX_MOVES, line_search};
use claimeven::{Engine, Options, Outcome, Position, Precision, Rules, Status};
use claimeven_core::game::Code;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::example::Example;

/// The share of a label that comes from the next position's.
const LAMBDA: f32 = 0.8;
/// The share of moves that are drawn at random.
const EXPLORATION: f64 = 0.07;
/// A move that looks worse by this much is e times less likely in the policy that is learned.
const POLICY_TEMPERATURE: f32 = 120.0;
/// A move that looks worse than the best by more than this is not searched further.
const CONTENDER_GAP: i32 = 100;
/// No position with fewer pieces gets an exact label, so that the network does not become an opening book.
const LEAST_PROVEN: u32 = 8;
/// Beyond this value the search has seen the end of the game.
const DECIDED: i32 = 10_000;

#[derive(Clone, Copy)]
pub struct Effort {
    /// The plies that each move looks ahead.
    pub depth: u32,
    /// The most nodes for the proof of one position.
    pub proof_nodes: u64,
}

/// The chances of a win and of a loss.
type Chances = [f32; 2];

struct Turn {
    position: Position,
    /// Each candidate move, with its value.
    values: Vec<(Code, i32)>,
    /// Whether the move that was played looked about as good as any.
    is_greedy: bool,
}

pub struct SelfPlay {
    start: Position,
    board: usize,
    effort: Effort,
    search: Box<dyn LineSearch>,
    prover: Engine,
    random: ChaCha8Rng,
    examples: Vec<Example>,
}

impl SelfPlay {
    /// `board` is the place of `rules` among the run's boards. With no `network`, which is a file of weights, the formula plays.
    pub fn new(
        rules: &Rules,
        board: usize,
        network: Option<&'static [u8]>,
        effort: Effort,
        random: ChaCha8Rng,
    ) -> Result<Self> {
        let search = line_search(rules, network)?.context("the game has no line network")?;
        let prover = Engine::new(rules, Options::default().threads(1).memory(32 << 20).no_book())?;
        Ok(Self { start: rules.start(), board, effort, search, prover, random, examples: Vec::new() })
    }

    pub fn examples(mut self, games: u32) -> Result<Vec<Example>> {
        for _ in 0..games {
            let turns = self.game()?;
            self.label(&turns)?;
        }
        Ok(self.examples)
    }

    /// Plays from a random opening until the search sees the end.
    fn game(&mut self) -> Result<Vec<Turn>> {
        let opening = self.random.random_range(0..=10);
        let mut position = self.start.clone();
        let mut turns = Vec::new();
        while let Status::Ongoing(_) = position.status() {
            let moves = self.search.candidates(&position);
            let mut played = *moves.choose(&mut self.random).context("an unfinished game has a move")?;
            if position.history().len() >= opening {
                let values = self.values(&position, &moves);
                let blurred = values.iter().map(|&(code, value)| (value + self.random.random_range(0..40), code));
                let (value, best) = blurred.max().unwrap_or_default();
                if !self.random.random_bool(EXPLORATION) {
                    played = best;
                }
                turns.push(Turn { position: position.clone(), values, is_greedy: played == best });
                if value.abs() > DECIDED {
                    break;
                }
            }
            position = after(&position, played)?;
        }
        Ok(turns)
    }

    /// Looks one ply ahead after each of `moves`, and then further after those that may be the best.
    fn values(&self, position: &Position, moves: &[Code]) -> Vec<(Code, i32)> {
        let mut values = Vec::from_iter(moves.iter().copied().zip(self.search.values(position, moves, 1)));
        values.sort_by_key(|&(_, value)| -value);
        let mut best = i32::MIN;
        for (code, value) in &mut values {
            if *value + CONTENDER_GAP < best {
                break;
            }
            *value = self.deep_value(position, *code);
            best = best.max(*value);
        }
        values
    }

    fn deep_value(&self, position: &Position, code: Code) -> i32 {
        self.search.values(position, &[code], self.effort.depth)[0]
    }

    /// Records each position of a game, and beside it the position after one move that may well be poor.
    fn label(&mut self, turns: &[Turn]) -> Result<()> {
        let mut next: Option<Chances> = None;
        let mut failed_proofs = 0;
        for Turn { position, values, is_greedy } in turns.iter().rev() {
            let tries = failed_proofs < 2 && self.may_be_proven(position);
            let proven = if tries { self.prove(position, self.effort.proof_nodes)? } else { None };
            failed_proofs = if proven.is_some() { 0 } else { failed_proofs + 1 };

            let best = best_value(values);
            let [win, loss] = self.search.chances(position, best);
            let blend = |[their_win, their_loss]: Chances| {
                [win + LAMBDA * (their_loss - win), loss + LAMBDA * (their_win - loss)]
            };
            let label = proven.or(next.filter(|_| *is_greedy).map(blend)).unwrap_or([win, loss]);
            self.record(position, label, values);
            next = Some(label);

            let &(code, value) = values.choose(&mut self.random).context("an unfinished game has a move")?;
            let child = after(position, code)?;
            if value < best && matches!(child.status(), Status::Ongoing(_)) {
                let tries = proven.is_some() && self.may_be_proven(&child);
                let proven = if tries { self.prove(&child, self.effort.proof_nodes / 8)? } else { None };
                let label = proven.unwrap_or_else(|| self.search.chances(&child, -self.deep_value(position, code)));
                self.record(&child, label, &[]);
            }
        }
        Ok(())
    }

    fn prove(&self, position: &Position, nodes: u64) -> Result<Option<Chances>> {
        let outcome = self.prover.solve_within(position, Precision::Weak, nodes)?.and_then(|it| it.value.outcome());
        Ok(outcome.map(|outcome| [Outcome::Win, Outcome::Loss].map(|wanted| f32::from(outcome == wanted))))
    }

    /// `values` has the candidate moves, which the policy is learned from. It may be empty.
    fn record(&mut self, position: &Position, chances: Chances, values: &[(Code, i32)]) {
        // The policy has no place for PopOut's claim of a draw.
        let ranked = Vec::from_iter(values.iter().copied().filter(|&(code, _)| (code as usize) < MAX_MOVES));
        let (mut policy, best) = ([0; MAX_MOVES], best_value(&ranked));
        for (code, value) in ranked {
            policy[code as usize] = 1 + (254.0 * ((value - best) as f32 / POLICY_TEMPERATURE).exp()).round() as u8;
        }
        self.examples.push(Example { pieces: self.search.pieces(position), chances, board: self.board as u64, policy });
    }

    fn may_be_proven(&self, position: &Position) -> bool {
        self.search.pieces(position).into_iter().map(u128::count_ones).sum::<u32>() >= LEAST_PROVEN
    }
}

fn best_value(values: &[(Code, i32)]) -> i32 {
    values.iter().map(|&(_, value)| value).max().unwrap_or(0)
}

fn after(position: &Position, code: Code) -> Result<Position> {
    let played = position.legal_moves().into_iter().find(|it| it.code() == code).context("a candidate is legal")?;
    Ok(position.play(played)?)
}
