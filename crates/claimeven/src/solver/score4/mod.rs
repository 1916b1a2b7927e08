//! The solver for 3D Connect Four. `docs/inside/score4.md` is the guide; [`search`] is the place to start reading.

pub(super) mod canonical;
mod choice;
mod deadline;
mod evaluation;
mod follow_up;
mod inquiry;
pub(super) mod lines;
pub(super) mod node;
pub(super) mod order;
pub(super) mod search;
mod survival;
mod tactics;
#[cfg(test)]
mod tests;
use std::cmp::Reverse;

use claimeven_core::game::Code;
use claimeven_core::games::score4::{Position, Score4};
use claimeven_core::{Bounds, Error};

use super::heuristic_search::Calibration;
use super::network::{self, Evaluator, Lattice};
use super::runtime::{Detected, Permit, ThreadPool};
use super::{NarrowRequest, Resources, Solvable, Solver, Stage};
use crate::limits::{Halt, Meter};
use crate::short_list;
use crate::solver::Role;
use deadline::{loss_in, win_in};
use inquiry::Inquiry;
use lines::Members;
use node::Node;
use order::CubeWeights;

/// With more empty cells than this, a close game takes many seconds to prove.
const FAR_EMPTIES: u32 = 44;
/// Moves are ranked by sequences of up to `RANKED_THREATS` threats. Looking for one may take `RANKING_EFFORT`
/// positions.
const RANKED_THREATS: usize = 8;
const RANKING_EFFORT: u64 = 100;
/// With fewer empty cells than this, a thread leaves a busy move to another thread as soon as one move has failed.
const EAGER_EMPTIES: i32 = 40;

pub(crate) struct Score4Solver {
    pool: ThreadPool<u128>,
    instructions: Detected,
    weights: CubeWeights,
    network: Option<Evaluator>,
}

impl Solvable for Score4 {
    type Solver = Score4Solver;

    fn solver(&self, resources: &Resources) -> Result<Score4Solver, Error> {
        let pool = ThreadPool::new(u128::BITS, resources.table_bytes, resources.threads, EAGER_EMPTIES)?;
        let instructions = Detected::new(resources.instructions);
        let network = network::LineWeights::score4()
            .filter(|_| resources.network)
            .map(|it| Evaluator::new(Lattice::cube(), it, instructions));
        Ok(Score4Solver { pool, instructions, weights: CubeWeights::built_in(), network })
    }
}

/// What two plies of look-ahead prove.
fn first_bounds(node: &Node) -> Bounds {
    if node.wins() != 0 {
        Bounds::exactly(win_in(1))
    } else if node.safe() == 0 {
        Bounds::exactly(loss_in(1))
    } else if node.empties() <= 2 {
        Bounds::exactly(0)
    } else {
        Bounds { lower: loss_in(2), upper: win_in(2) }
    }
}

/// The fewest threats in a row by which the mover is seen to win.
fn shortest_sequence(node: &Node) -> Option<i32> {
    let wins = |longest| tactics::has_sequence(node, longest, RANKING_EFFORT, &mut 0);
    wins(RANKED_THREATS).then(|| (1..RANKED_THREATS).find(|&longest| wins(longest)).unwrap_or(RANKED_THREATS) as i32)
}

/// How good a move looks by threats alone: the quickest wins are best, and the quickest losses worst.
fn urgency(node: &Node, cell: usize) -> i32 {
    const AT_ONCE: i32 = 100;
    if node.wins() >> cell & 1 == 1 {
        return AT_ONCE;
    }
    let child = node.play(cell);
    if child.wins() != 0 {
        return -AT_ONCE;
    }
    if let Some(threats) = shortest_sequence(&child) {
        return threats - AT_ONCE;
    }
    let longest = |longest: i32, reply| Some(longest.max(shortest_sequence(&child.play(reply))?));
    Members(child.safe()).try_fold(0, longest).map_or(0, |threats| AT_ONCE - 1 - threats)
}

/// The cells that do not lose at once. If one wins at once or all lose, just one.
fn worth_playing(node: &Node) -> u64 {
    let (wins, safe, playable) = (node.wins(), node.safe(), node.playable());
    if wins == 0 && safe != 0 {
        return safe;
    }
    [wins, playable & node.threats[1], playable].into_iter().flat_map(Members).next().map_or(0, |cell| 1 << cell)
}

fn peg(cell: usize) -> Code {
    cell as Code % 16
}

impl Solver for Score4Solver {
    type Game = Score4;

    fn game(&self) -> &Score4 {
        &Score4
    }

    fn permit(&self) -> Option<Permit<'_>> {
        Some(self.pool.permit())
    }

    fn known(&self, position: Position) -> Bounds {
        first_bounds(&Node::new(position))
    }

    fn narrow(&self, position: Position, bounds: &mut Bounds, request: NarrowRequest<'_>) -> Result<(), Halt> {
        let NarrowRequest { stage, meter, show, .. } = request;
        let mut inquiry = Inquiry::new(self, Node::new(position), Role::Question, meter);
        if stage == Stage::ShallowProbe {
            return Ok(inquiry.probe(bounds)?);
        }
        inquiry.decide(bounds, show)?;
        if stage == Stage::Score {
            inquiry.find_distance(bounds, u64::MAX)?;
        }
        Ok(())
    }

    fn test(&self, position: Position, target: i32, role: Role<'_>, meter: &Meter<'_>) -> Result<i32, Halt> {
        let node = Node::new(position);
        let mut bounds = first_bounds(&node);
        Inquiry::new(self, node, role, meter).settle(&mut bounds, target)?;
        Ok(if bounds.lower >= target { bounds.lower } else { bounds.upper })
    }

    fn ranked(&self, position: Position) -> Vec<Code> {
        let node = Node::new(position);
        let mut cells: Vec<_> = Members(node.playable()).collect();
        short_list::sort_by_cached_key(&mut cells, |&cell| {
            Reverse((urgency(&node, cell), self.weights.rank(&node, cell, &node.play(cell))))
        });
        cells.into_iter().map(peg).collect()
    }

    fn is_out_of_reach(&self, position: Position) -> bool {
        position.occupied.count_zeros() > FAR_EMPTIES
    }

    fn calibration(&self, _position: Position) -> Calibration {
        if self.network.is_some() {
            Calibration { advantage: 3.9, draw_margin: 0.0, network_margin: 0.5 }
        } else {
            Calibration { draw_margin: 0.1, ..Calibration::FORMULA }
        }
    }

    fn evaluate(&self, position: Position) -> i32 {
        let node = Node::new(position);
        evaluation::by_threats(&node).unwrap_or_else(|| evaluation::evaluate(&node))
    }

    fn network(&self) -> Option<&Evaluator> {
        self.network.as_ref()
    }

    fn evaluate_threats(&self, position: Position) -> Option<i32> {
        evaluation::by_threats(&Node::new(position))
    }

    fn candidates(&self, position: Position, moves: &mut Vec<Code>) {
        let node = Node::new(position);
        let (cells, mut ranks, first) = (worth_playing(&node), [0; 16], moves.len());
        moves.extend(Members(cells).map(peg));
        if cells.count_ones() > 1 {
            for cell in Members(cells) {
                ranks[cell % 16] = self.weights.rank(&node, cell, &node.play(cell));
            }
            short_list::sort_by_key(&mut moves[first..], |&peg| Reverse(ranks[peg as usize]));
        }
    }

    fn unranked_candidates(&self, position: Position, moves: &mut Vec<Code>) {
        moves.extend(Members(worth_playing(&Node::new(position))).map(peg));
    }
}
