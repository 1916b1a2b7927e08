//! What the solver does when it cannot finish.

use super::*;
use crate::games::connect4::{Connect4, Size};
use crate::instructions::Instructions;
use crate::limits::{Limits, system_clock};
use crate::value::Outcome;

fn solver(columns: u32, rows: u32, table_bytes: usize) -> PopOutSolver {
    let game = PopOut { grid: Connect4::new(Size::new(columns, rows, 4).unwrap()) };
    let resources = Resources {
        threads: 1,
        table_bytes,
        instructions: Instructions::best(),
        network: true,
        cache: None,
        notice: |_| {},
    };
    PopOutSolver { patience: 200_000, ..PopOutSolver::new(&game, &resources).unwrap() }
}

fn outcome_of_the_start(solver: &PopOutSolver) -> Option<Outcome> {
    let (limits, mut bounds) = (Limits::none(), solver.known(Position::default()));
    let finished =
        solver.narrow(Position::default(), 0, &mut bounds, Stage::Outcome, &Meter::new(&limits, system_clock), &|_| {});
    assert_eq!(finished.is_ok(), bounds.outcome().is_some());
    bounds.outcome()
}

#[test]
fn a_draw_beyond_memory_is_given_up_as_unknown() {
    assert_eq!(outcome_of_the_start(&solver(4, 4, 4 << 20)), Some(Outcome::Draw));
    assert_eq!(outcome_of_the_start(&solver(4, 4, 900_000)), None);
}

#[test]
fn distances_that_outgrow_the_byte_prove_no_draw() {
    let mut solver = solver(4, 4, 4 << 20);
    solver.retrograde.as_mut().unwrap().most_plies = 6;
    assert_eq!(outcome_of_the_start(&solver), None);
}
