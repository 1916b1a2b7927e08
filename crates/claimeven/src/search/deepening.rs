//! Runs one of the minimax family: once, or by iterative deepening (Slate and Atkin, 1977) at depths 1, 2, 3 and so on.
//!
//! Deepening always has a move ready when a limit stops it, and each depth orders the moves of the next. It goes on
//! only while the depth cuts lines off. After a forced win or loss is found, or the tree is exhausted, no greater depth
//! can change the value.
//!
//! A deep search with a heuristic costs more than a search to the end, which has fewer distinct values and more aids.
//! So where the end is within reach, deepening *leaps* to it as soon as the depths stop being cheap. If a limit cuts
//! the leap short, the rest of the time goes to the next depths.

use claimeven_core::game::{Code, GameNotation, Scale, State};
use claimeven_core::{Error, Move};

use super::alpha_beta::alpha_beta;
use super::context::{Context, Node, TO_THE_END};
use super::findings::{Findings, MoveFindings};
use super::minimax::minimax;
use super::mtdf::mtdf;
use super::negacstar::negacstar;
use super::observer::Observer;
use super::plan::{DEEPEST, SearchPlan};
use super::pvs::pvs;
use super::report::{Counters, Ending, Iteration};
use super::window::{Range, Score, WIN, Window};
use super::zero_window::test;
use super::{Algorithm, line};
use crate::limits::{Meter, ProofOutlook, Stopped};

/// Once the limits are reached, the work on the expected line may go on for this many more polls of them.
const EXTRA_POLLS: u32 = 32;
/// Deepening leaps once it has taken this many nodes.
const NODES_BEFORE_LEAP: u64 = 50_000;

/// The passes of one search, and what they have found so far.
struct Deepening<'a, G: GameNotation, O> {
    context: Context<'a, G, O>,
    plan: &'a SearchPlan,
    /// The root, with the depth that the findings are from.
    root: Node<G>,
    guess: Score,
    findings: Findings,
}

pub(super) fn run<G: GameNotation, O: Observer>(
    game: &G,
    state: State<G::Position>,
    plan: &SearchPlan,
    meter: &Meter<'_>,
    observer: O,
) -> Result<(Findings, O), Error> {
    let depths = match plan.depth {
        depth if plan.deepening => 1..=depth.unwrap_or(DEEPEST),
        Some(depth) => depth..=depth,
        None => TO_THE_END..=TO_THE_END,
    };
    let context = Context::new(game, plan, meter, observer);
    let root = Node::root(state, *depths.start());
    let mut search = Deepening { context, plan, root, guess: plan.guess, findings: Findings::default() };
    let mut may_leap = plan.leaps;
    for depth in depths {
        if may_leap && search.context.poller.nodes >= NODES_BEFORE_LEAP {
            may_leap = false;
            if meter.reserving_for_estimate(ProofOutlook::Uncertain, || search.search_to(TO_THE_END)) != Ending::Stopped
            {
                break;
            }
        }
        if search.search_to(depth) != Ending::CutOff {
            break;
        }
    }
    let Deepening { context, root, mut findings, .. } = search;
    findings.counters = Counters { nodes: context.poller.nodes, ..context.counters };
    findings.elapsed = meter.elapsed();

    let (mut context, observer) = context.unobserved();
    context.poller.allow(EXTRA_POLLS);
    line::complete(&mut context, root, plan.explains, &mut findings);
    context.poller.failure.map_or(Ok((findings, observer)), Err)
}

impl<G: GameNotation, O: Observer> Deepening<'_, G, O> {
    /// Searches to `depth`, adds the result to the findings, and returns how it ended.
    fn search_to(&mut self, depth: u32) -> Ending {
        let Self { context, plan, root, guess, findings } = self;
        let (nodes, guesses) = (context.poller.nodes, context.guesses);
        let mut deeper = *root;
        deeper.depth = depth;
        context.prepare(depth);
        let result = search(context, deeper, plan, *guess);
        let moves = std::mem::take(&mut context.root_moves);
        // An unfinished depth counts only if there is no other.
        if result.is_ok() || findings.iterations.is_empty() {
            *root = deeper;
            findings.depth = Some(depth).filter(|&depth| depth != TO_THE_END);
            findings.is_certain = context.guesses == guesses;
            findings.best = best(&moves);
            findings.moves = moves.into_iter().map(|(played, range)| MoveFindings::new(played, range)).collect();
        }
        let Ok(value) = result else {
            context.observer.abandoned();
            findings.ending = Ending::Stopped;
            return Ending::Stopped;
        };
        findings.value = value;
        findings.ending = if G::SCALE != Scale::Margin && (value.lower >= WIN || value.upper <= -WIN) {
            Ending::Found
        } else if findings.is_certain {
            Ending::Exhausted
        } else {
            Ending::CutOff
        };
        *guess = if value.lower == Range::UNKNOWN.lower { value.upper } else { value.lower };
        context.favourite = findings.best;
        context.observer.deepened();
        if plan.deepening {
            findings.iterations.push(Iteration {
                depth: findings.depth.or(context.game.longest(root.position)).unwrap_or(depth),
                value: *guess + plan.lead,
                best: findings.best.map(|best| Move::new(context.game, best)),
                nodes: context.poller.nodes - nodes,
                ending: findings.ending,
            });
        }
        findings.ending
    }
}

fn search<G: GameNotation, O: Observer>(
    context: &mut Context<G, O>,
    root: Node<G>,
    plan: &SearchPlan,
    guess: Score,
) -> Result<Range, Stopped> {
    Ok(Range::exactly(match plan.algorithm {
        Algorithm::Minimax => context.pass(root, Window::FULL, minimax)?,
        Algorithm::Pvs => context.pass(root, Window::FULL, pvs)?,
        Algorithm::Mtdf => mtdf(context, root, guess)?,
        Algorithm::NegaCStar => negacstar(context, root)?,
        Algorithm::ZeroWindow => return Ok(Window::at_least(plan.guess).shows(test(context, root, plan.guess)?)),
        _ => context.pass(root, Window::FULL, alpha_beta)?,
    }))
}

/// The first move with the highest lower bound. After a test that failed no move has one, and it is the move with the
/// highest upper bound.
fn best(moves: &[(Code, Range)]) -> Option<Code> {
    let hope = |range: Range| if range.lower == Range::UNKNOWN.lower { range.upper } else { 0 };
    moves.iter().rev().max_by_key(|&&(_, range)| (range.lower, hope(range))).map(|&(played, _)| played)
}
