//! Trains the networks for Kalah by temporal-difference learning (Sutton, 1988), with no exact search.

mod model;

use anyhow::{Result, bail};
use claimeven::internals::kalah::{Board, Child, MOST_SEEDS, Node, ProofGoal, positions, seeds, single};
use claimeven_core::bits::{Ones, Word};
use claimeven_core::games::kalah::{Kalah, Landing, MAX_PITS, MAX_SEEDS};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use model::Model;

/// The games or proofs whose errors make one step of the optimiser.
const BATCH: u32 = 16;
/// A position that the database will answer for counts this much in the margin's error.
const ENDGAME_WEIGHT: f32 = 1.0 / 3.0;
/// How much of a later surprise counts against a guess, for each move between them.
const TRACE: f32 = 0.5;
/// What a proof's logarithmic cost grows by, for each seed that the winner is thought to fall short at the database.
const SHORTFALL_COST: f32 = 1.25;
/// The least cost of a lookup in the database, and the cost of a move that needs none.
const LOOKUP_COST: f32 = -1.5;
const FREE: f32 = -2.0;

/// The weights of the three networks. The margin's is trained on so many `games`, and the costs' on three times as many
/// proofs, which are shorter.
pub fn train(pits: usize, captures_empty: bool, games: u32, seed: u64) -> Result<Vec<u8>> {
    match pits {
        1..8 => Ok(Trainer::<u64>::new(pits, captures_empty, seed).run(games)),
        8..=MAX_PITS => Ok(Trainer::<u128>::new(pits, captures_empty, seed).run(games)),
        _ => bail!("a row has 1 to {MAX_PITS} pits"),
    }
}

/// A node of a proof. Its winner is the side for which the proof is made.
#[derive(Clone, Copy)]
struct Claim<W> {
    node: Node<W>,
    goal: ProofGoal,
    mover_wins: bool,
}

struct Trainer<W> {
    board: Board<W, 0>,
    random: ChaCha8Rng,
    margin: Model,
    /// With the loser to move, and with the winner.
    costs: Vec<Model>,
    /// The seeds that the database covers when it is small, and when it is large.
    tops: [i32; 2],
    /// The squared errors since the last report, and their number.
    errors: (f64, f64),
}

impl<W: Word> Trainer<W> {
    fn new(pits: usize, captures_empty: bool, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let top = |bytes| (1..MOST_SEEDS).take_while(|&seeds| positions(pits, seeds) < bytes).count() as i32;
        let landing = if captures_empty { Landing::EmptyCapture } else { Landing::StandardCapture };
        Self {
            board: Board::new(&Kalah::new(pits, 1, landing)),
            margin: Model::new(pits, &mut random),
            random,
            costs: Vec::new(),
            tops: [top(10_000_000), top(2_000_000_000)],
            errors: (0.0, 0.0),
        }
    }

    fn run(mut self, games: u32) -> Vec<u8> {
        self.train("margin", games / BATCH, Self::play_game, |trainer| std::slice::from_mut(&mut trainer.margin));
        self.costs = vec![self.margin.with_goal(1.0), self.margin.with_goal(-1.0)];
        self.train("cost", games / BATCH * 3, Self::follow_proof, |trainer| &mut trainer.costs);
        self.margin.bytes().chain(self.costs.iter().flat_map(Model::bytes)).collect()
    }

    /// Gives the `models` so many `steps`, each after a batch of `lesson`s.
    fn train(&mut self, name: &str, steps: u32, lesson: fn(&mut Self), models: fn(&mut Self) -> &mut [Model]) {
        let mut optimisers: Vec<_> = models(self).iter().map(|model| model.optimiser(steps)).collect();
        for quarter in 1..=4 {
            for _ in 0..steps / 4 {
                (0..BATCH).for_each(|_| lesson(self));
                models(self).iter_mut().zip(&mut optimisers).for_each(|(model, optimiser)| model.step(optimiser));
            }
            if quarter == 3 {
                models(self).iter_mut().for_each(Model::fix_output);
            }
            let (squares, count) = std::mem::take(&mut self.errors);
            eprintln!("{name}, quarter {quarter}: error {:.3}", (squares / count).sqrt());
        }
    }

    fn note(&mut self, error: f32) {
        self.errors = (self.errors.0 + f64::from(error * error), self.errors.1 + 1.0);
    }

    /// A position a few random moves into a game. With the chance `any` the game is of any size, and otherwise of one that
    /// a proof could reach.
    fn opening(&mut self, any: f64) -> Node<W> {
        let pits = self.board.pits() as i32;
        let most = (MOST_SEEDS / (2 * pits)).min(MAX_SEEDS as i32);
        let provable = ((self.tops[0] + self.random.random_range(30..54)) / (2 * pits) + 1).min(most);
        let seeds = if self.random.random_bool(any) { self.random.random_range(1..=most) } else { provable };
        let row = (0..pits as usize).fold(W::ZERO, |row, pit| row | single(pit, seeds as u8));
        let mut node = Node { own: row, other: row };
        for _ in 0..self.random.random_range(0..8) {
            let pit = self.any_move(node);
            node = Some(self.board.step(node, pit).node).filter(|next| !next.is_over()).unwrap_or(node);
        }
        node
    }

    fn any_move(&mut self, node: Node<W>) -> usize {
        let moves = self.board.moves(node.own);
        Ones(moves).nth(self.random.random_range(0..moves.count_ones()) as usize).unwrap_or(0)
    }

    fn guess(&self, node: Node<W>) -> f32 {
        if node.is_over() { (seeds(node.own) - seeds(node.other)) as f32 } else { self.margin.guess(node, None) }
    }

    /// The best margin at the end of the mover's turn, and the move that starts towards it.
    fn best_turn(&self, node: Node<W>) -> (f32, usize) {
        let value = |pit| {
            let child = self.board.step(node, pit);
            let goes_on = child.again && !child.node.is_over();
            (lift(&child, if goes_on { self.best_turn(child.node).0 } else { self.guess(child.node) }), pit)
        };
        Ones(self.board.moves(node.own))
            .map(value)
            .fold((f32::MIN, 0), |best, next| if next.0 > best.0 { next } else { best })
    }

    /// Teaches the margin from one game. As in a search, one side may make many bad moves.
    fn play_game(&mut self) {
        let (mut node, mut path) = (self.opening(0.2), Vec::new());
        let mut random_shares = [self.random.random_range(0.0..0.6), self.random.random_range(0.0..0.15)];
        random_shares.rotate_left(self.random.random_range(0..2));
        while !node.is_over() {
            let (value, best) = self.best_turn(node);
            let pit = if self.random.random_bool(random_shares[0]) { self.any_move(node) } else { best };
            let child = self.board.step(node, pit);
            path.push((node, value, child, if pit == best { TRACE } else { 0.0 }));
            random_shares.rotate_left(usize::from(!child.again));
            node = child.node;
        }
        let mut wanted = self.guess(node);
        for (node, value, child, trace) in path.into_iter().rev() {
            wanted = value + trace * (lift(&child, wanted) - value);
            let weight = if node.seeds() < self.tops[0] { ENDGAME_WEIGHT } else { 1.0 };
            let error = self.margin.learn(node, None, wanted, weight);
            self.note(error);
        }
    }

    /// The cost of a move in a proof, and what is left to prove after it.
    fn cost_after(&self, claim: Claim<W>, pit: usize) -> (f32, Option<Claim<W>>) {
        let Child { node, gain, again } = self.board.step(claim.node, pit);
        let target = if again { claim.goal.target - gain } else { claim.node.seeds() + 1 - claim.goal.target };
        let (goal, mover_wins) = (ProofGoal { target, ..claim.goal }, claim.mover_wins == again);
        let (all, sure) = (node.seeds(), self.board.sure_take(node.own));
        let is_settled = node.is_over() || target <= sure || target > all;
        if !is_settled && all > goal.top {
            return (
                self.costs[usize::from(mover_wins)].guess(node, Some(goal)),
                Some(Claim { node, goal, mover_wins }),
            );
        }
        let surplus = f32::midpoint(all as f32, self.guess(node)).clamp(sure as f32, all as f32) + 0.5 - target as f32;
        let shortfall = if mover_wins { -surplus } else { surplus };
        (if is_settled && shortfall < 0.0 { FREE } else { (SHORTFALL_COST * (shortfall + 1.0)).max(LOOKUP_COST) }, None)
    }

    /// Teaches the costs from one path down an imagined proof. A node takes one more than its cheapest move if the
    /// winner is to move, and one more than all its moves together if not.
    fn follow_proof(&mut self) {
        let (node, mover_wins) = (self.opening(0.05), self.random.random());
        let lowest = if self.random.random_bool(0.15) { 0 } else { self.tops[0] };
        let (all, top) = (node.seeds(), self.random.random_range(lowest..=self.tops[1]));
        let slack = self.random.random_range(-1.0..3.0) * if mover_wins { -1.0 } else { 1.0 };
        let target = ((f32::midpoint(all as f32, self.guess(node)) + slack + 0.5).round() as i32).clamp(1, all);
        let (mut next, mut path) =
            ((all > top).then_some(Claim { node, goal: ProofGoal { target, top }, mover_wins }), Vec::new());
        let mut moves = Vec::new();
        while let Some(claim) = next {
            moves.clear();
            moves.extend(Ones(self.board.moves(claim.node.own)).map(|pit| self.cost_after(claim, pit)));
            let cheapest = moves.iter().map(|entry| entry.0).fold(f32::MAX, f32::min);
            let costliest =
                if claim.mover_wins { cheapest } else { moves.iter().map(|entry| entry.0).fold(f32::MIN, f32::max) };
            // Nodes are counted in units of the largest part, so that nothing overflows.
            let unit = costliest.max(0.0);
            let nodes = |cost: f32| if claim.mover_wins && cost > cheapest { 0.0 } else { (cost - unit).exp() };
            let below: f32 = moves.iter().map(|entry| nodes(entry.0)).sum();
            let mut left = self.random.random::<f32>() * below;
            let likely = moves.iter().position(|entry| {
                left -= nodes(entry.0);
                left < 0.0
            });
            let chosen = likely.filter(|_| self.random.random_bool(0.82));
            let (cost, after) = moves[chosen.unwrap_or_else(|| self.random.random_range(0..moves.len()))];
            let total = below + (-unit).exp();
            path.push((claim, unit + total.ln(), cost, nodes(cost) / total));
            next = after;
        }
        let mut wanted = None;
        for (claim, value, cost, share) in path.into_iter().rev() {
            let surprise = wanted.unwrap_or(cost) - cost;
            let wanted = *wanted.insert(value + TRACE * share * surprise);
            let error = self.costs[usize::from(claim.mover_wins)].learn(claim.node, Some(claim.goal), wanted, 1.0);
            self.note(error);
        }
    }
}

/// The margin of a move, given that of the position after it.
fn lift<W>(child: &Child<W>, margin: f32) -> f32 {
    child.gain as f32 + if child.again { margin } else { -margin }
}
