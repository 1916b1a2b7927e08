//! Examples from which a line network learns to play: games against itself that end in proofs.
//!
//! Each game is solved backwards from its end for as long as that is cheap, which labels those positions exactly. An
//! earlier position gets a blend of its own search and the label of the next one: TD(λ) (Sutton, 1988).
//!
//! The file is for `python/data.py`. It begins with a line of JSON that describes the board. Each record then has the
//! network's inputs as bytes, and after them 32-bit floats: the chances of a win and of a loss, 1 if those are proven, and
//! each stack's share of the policy, followed on a board with pops by each pop's. A share is -1 for a move that is not a candidate.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use claimeven::internals::{LineSearch, line_search};
use claimeven::{Engine, Options, Outcome, Position, Precision, Rules, Status};
use claimeven_core::game::Code;
use claimeven_core::games::popout::POP;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

/// The share of a label that comes from the next position's.
const LAMBDA: f32 = 0.8;
/// The share of moves that are drawn at random.
const EXPLORATION: f64 = 0.07;
/// A move that looks worse by this much is e times less likely in the policy that is learned.
const POLICY_TEMPERATURE: f32 = 120.0;
/// No position with fewer pieces gets an exact label, so that the network does not become an opening book.
const LEAST_PROVEN: u32 = 8;
/// Beyond this value the search has seen the end of the game.
const DECIDED: i32 = 10_000;
const NO_CANDIDATE: f32 = -1.0;

#[derive(clap::Args)]
pub struct Args {
    /// The file to write
    output: PathBuf,
    /// The game and its board
    #[arg(long)]
    game: Rules,
    /// The network to search with [default: none]
    #[arg(long)]
    weights: Option<PathBuf>,
    /// The games to play
    #[arg(long)]
    games: u64,
    /// The plies that each move looks ahead
    #[arg(long, default_value_t = 4)]
    depth: u32,
    /// The most nodes for the proof of one position
    #[arg(long, default_value_t = 20_000)]
    proof_nodes: u64,
    /// Decides the openings and everything after them
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let weights = args.weights.as_ref().map(fs::read).transpose()?.map(|file| &*file.leak());
    let search =
        line_search(&args.game, weights)?.context("the game has no line network, or the weights are damaged")?;
    let lattice = search.lattice();
    let board =
        json!({ "stacks": lattice.stacks, "levels": lattice.levels, "pops": lattice.has_pops, "lines": lattice.lines });
    let mut player = SelfPlay {
        args,
        search: &*search,
        prover: Engine::new(&args.game, Options::default().threads(1).memory(32 << 20).no_book())?,
        random: ChaCha8Rng::seed_from_u64(args.seed),
        file: format!("{board}\n").into(),
    };
    for _ in 0..args.games {
        let turns = player.game()?;
        player.label(&turns)?;
    }
    Ok(fs::write(&args.output, player.file)?)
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

struct SelfPlay<'a> {
    args: &'a Args,
    search: &'a dyn LineSearch,
    prover: Engine,
    random: ChaCha8Rng,
    file: Vec<u8>,
}

impl SelfPlay<'_> {
    /// Plays from a random opening until the search sees the end.
    fn game(&mut self) -> Result<Vec<Turn>> {
        let opening = self.random.random_range(0..=10);
        let mut position = self.args.game.start();
        let mut turns = Vec::new();
        while let Status::Ongoing(_) = position.status() {
            let moves = self.search.candidates(&position);
            let mut played = *moves.choose(&mut self.random).context("an unfinished game has a move")?;
            if position.history().len() >= opening {
                let values = self.search.values(&position, &moves, self.args.depth);
                let values = Vec::from_iter(moves.into_iter().zip(values));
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

    /// Records each position of a game, and beside it the position after one move that may well be poor.
    fn label(&mut self, turns: &[Turn]) -> Result<()> {
        let mut next: Option<Chances> = None;
        let mut failed_proofs = 0;
        for Turn { position, values, is_greedy } in turns.iter().rev() {
            let tries = failed_proofs < 2 && self.search.piece_count(position) >= LEAST_PROVEN;
            let proven = if tries { self.prove(position, self.args.proof_nodes)? } else { None };
            failed_proofs = if proven.is_some() { 0 } else { failed_proofs + 1 };

            let best = values.iter().map(|&(_, value)| value).max().unwrap_or(0);
            let [win, loss] = self.search.chances(position, best);
            let blend = |[their_win, their_loss]: Chances| {
                [win + LAMBDA * (their_loss - win), loss + LAMBDA * (their_win - loss)]
            };
            let label = proven.or(next.filter(|_| *is_greedy).map(blend)).unwrap_or([win, loss]);
            let share = |value: i32| ((value - best) as f32 / POLICY_TEMPERATURE).exp();
            let total: f32 = values.iter().map(|&(_, value)| share(value)).sum();
            let policy = Vec::from_iter(values.iter().map(|&(code, value)| (code, share(value) / total)));
            self.record(position, label, proven.is_some(), &policy);
            next = Some(label);

            let &(code, value) = values.choose(&mut self.random).context("an unfinished game has a move")?;
            let child = after(position, code)?;
            if value < best && matches!(child.status(), Status::Ongoing(_)) {
                let tries = proven.is_some() && self.search.piece_count(&child) >= LEAST_PROVEN;
                let proven = if tries { self.prove(&child, self.args.proof_nodes / 8)? } else { None };
                let label = proven.unwrap_or_else(|| self.search.chances(&child, -value));
                self.record(&child, label, proven.is_some(), &[]);
            }
        }
        Ok(())
    }

    fn prove(&self, position: &Position, nodes: u64) -> Result<Option<Chances>> {
        let outcome = self.prover.solve_within(position, Precision::Weak, nodes)?.and_then(|it| it.value.outcome());
        Ok(outcome.map(|outcome| [Outcome::Win, Outcome::Loss].map(|wanted| f32::from(outcome == wanted))))
    }

    fn record(&mut self, position: &Position, [win, loss]: Chances, is_proven: bool, policy: &[(Code, f32)]) {
        let lattice = self.search.lattice();
        let drops = 0..lattice.stacks as Code;
        let pops = drops.clone().map(|stack| POP + stack).filter(|_| lattice.has_pops);
        let share = |code| policy.iter().find(|entry| entry.0 == code).map_or(NO_CANDIDATE, |entry| entry.1);
        let shares = drops.chain(pops).map(share);
        self.file.extend(self.search.inputs(position));
        self.file.extend([win, loss, is_proven.into()].into_iter().chain(shares).flat_map(f32::to_le_bytes));
    }
}

fn after(position: &Position, code: Code) -> Result<Position> {
    let played = position.legal_moves().into_iter().find(|it| it.code() == code).context("a candidate is legal")?;
    Ok(position.play(played)?)
}
