//! Each heuristic's moves, marked against the exact solver.

use claimeven::eval::Heuristic;
use claimeven::{Engine, Move, Position, Precision, Rules};
use serde_json::json;

use crate::chart::{Axis, Chart, Scale, Series};
use crate::entrants::Entrant;
use crate::lab::{Halt, Lab, affordable_depth, mean};
use crate::results::{Results, Table};

/// The most nodes for one drawn position, and about the most for all of them together or for one of the user's.
const SOLVER_NODES: u64 = 2_000_000;
const SOLVER_TOTAL: u64 = 100_000_000;

/// A position, with the moves that are perfect and those that keep its outcome.
struct Question {
    position: Position,
    right: [Vec<Move>; 2],
}

/// Positions that the solver finishes, and in which some move changes the outcome.
fn questions(lab: &Lab, rules: &Rules, count: usize) -> Result<Vec<Question>, Halt> {
    // One thread, so that the same positions fit the limit in every run.
    let engine = Engine::new(rules, lab.options.clone().threads(1))?;
    let (mut questions, mut spent) = (Vec::new(), 0);
    let (candidates, is_drawn) = (lab.positions(rules, 3 * count)?, lab.plan.positions.is_empty());
    let count = if is_drawn { count } else { candidates.len() };
    for position in candidates {
        lab.show(format_args!("solving position {} of {count}", questions.len() + 1));
        let usual_nodes = if is_drawn { lab.size(SOLVER_NODES, SOLVER_NODES / 20) } else { SOLVER_TOTAL };
        let limits = lab.limits().nodes(lab.plan.nodes.unwrap_or(usual_nodes));
        let analysis = engine.analyze_moves(&position, Precision::Exact, &limits)?;
        lab.check()?;
        let (whole, moves) = (analysis.solution.value, &analysis.moves);
        let keeps = moves.iter().filter(|entry| entry.value.outcome() == whole.outcome());
        let (perfect, keeping) = (analysis.perfect_moves(), Vec::from_iter(keeps.map(|entry| entry.played)));
        if moves.iter().all(|entry| entry.value.is_proven()) && keeping.len() < moves.len() && !perfect.is_empty() {
            questions.push(Question { position, right: [perfect, keeping] });
        }
        spent += analysis.solution.nodes;
        if questions.len() == count
            || (spent > SOLVER_TOTAL && is_drawn && lab.plan.count.is_none() && lab.plan.nodes.is_none())
        {
            break;
        }
    }
    // A rate from a handful of positions would mislead.
    if questions.len() < count.div_ceil(10) {
        return Err(Halt::Unfit(format!("too few positions of {rules} have a wrong move and are quickly solved")));
    }
    Ok(questions)
}

/// One entrant's rates at one depth: of perfect moves, and of those that keep the outcome.
struct Marks<'a> {
    label: &'a str,
    depth: u32,
    rates: [f64; 2],
}

pub fn run(lab: &Lab, rules: &Rules) -> Result<Results, Halt> {
    let entrants = lab.entrants(rules, &[("alpha-beta", "alpha-beta")], &Heuristic::names(rules))?;
    let questions = questions(lab, rules, lab.count(200, 6))?;
    let positions: Vec<_> = questions.iter().map(|question| question.position.clone()).collect();
    let depths = lab.depths(1..=affordable_depth(&positions, lab.size(6e6, 400.0), 8));
    let (count, deepest) = (questions.len(), depths[depths.len() - 1]);
    let is_asked = |&(entrant, depth): &(&Entrant, u32)| {
        !entrant.is_slow || !lab.plan.depths.is_empty() || depth <= deepest.div_ceil(2)
    };
    let parts = entrants.iter().flat_map(|entrant| depths.iter().map(move |&depth| (entrant, depth))).filter(is_asked);
    let mut method = format!(
        "A search chooses a move in each of {count} positions {}. They are those in which some move changes the outcome, \
         and the solver soon proves every move. A perfect move keeps the exact value, and so the speed of a win; an \
         outcome-keeping move keeps the win or the draw. A rate is good to about {:.0} points either way.",
        lab.origin(),
        98.0 / (count as f64).sqrt()
    );
    if lab.plan.algorithms.is_empty() {
        method += " The algorithm is alpha-beta.";
    }
    let by_chance = [0, 1].map(|kind| {
        mean(questions.iter().map(|it| it.right[kind].len() as f64 / it.position.legal_moves().len() as f64))
    });
    lab.in_parts(
        parts,
        |(entrant, depth)| mark(lab, &questions, entrant, depth),
        |marks| {
            let mut table = Table::new(&["heuristic", "depth", "positions", "perfect", "outcome_keeping"]);
            marks.iter().for_each(|it| table.push(json!([it.label, it.depth, count, it.rates[0], it.rates[1]])));
            table.push(json!(["random move", null, count, by_chance[0], by_chance[1]]));
            let by_entrant = || marks.chunk_by(|one, other| one.label == other.label);
            let findings = by_entrant().filter_map(<[_]>::last).map(|Marks { label, depth, rates }| {
                let [perfect, keeping] = rates.map(|rate| 100.0 * rate);
                format!(
                    "{label} at depth {depth}: {perfect:.1}% of moves are perfect, and {keeping:.1}% keep the outcome."
                )
            });
            let chart = |kind: usize, name, what: &str| {
                let series = by_entrant().enumerate().map(|(style, marks)| {
                    Series::line(
                        marks[0].label,
                        style,
                        marks.iter().map(|it| (it.depth.into(), 100.0 * it.rates[kind])),
                    )
                });
                let chance =
                    Series::reference("random move", [depths[0], deepest].map(|x| (x.into(), 100.0 * by_chance[kind])));
                let (x, y) =
                    (Axis::new("Depth (plies)", Scale::Linear), Axis::new(&format!("{what} (%)"), Scale::Percent));
                Chart {
                    name,
                    title: format!("{what} by depth, {rules}"),
                    x,
                    y,
                    series: series.chain([chance]).collect(),
                }
            };
            Results {
                title: format!("The heuristics against the exact solver: {}", rules.description()),
                rules: rules.clone(),
                method: method.clone(),
                findings: [format!("The rates are over {count} positions.")].into_iter().chain(findings).collect(),
                table,
                charts: vec![chart(0, "perfect", "Perfect moves"), chart(1, "keeping", "Outcome-keeping moves")],
            }
        },
    )
}

fn mark<'a>(lab: &Lab, questions: &[Question], entrant: &'a Entrant, depth: u32) -> Result<Marks<'a>, Halt> {
    lab.show(format_args!("{} to depth {depth}", entrant.label));
    let marks = lab.map(questions, |question| {
        let best = lab.search(entrant.search.clone().depth(depth), &question.position)?.best;
        Ok(question.right.each_ref().map(|moves| best.is_some_and(|best| moves.contains(&best))))
    })?;
    let rates = [0, 1].map(|kind| mean(marks.iter().map(|mark| f64::from(mark[kind]))));
    Ok(Marks { label: &entrant.label, depth, rates })
}
