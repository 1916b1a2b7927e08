//! Pictures of boards and trees, and worksheets. The Python tests check that they are well-formed.

use claimeven::eval::Heuristic;
use claimeven::search::{Algorithm, Search, Worksheet};
use claimeven::{Form, Limits, Position, Rules};

fn position(spec: &str, moves: &str) -> Position {
    spec.parse::<Rules>().unwrap().position(moves).unwrap()
}

#[test]
fn a_picture_has_every_piece_and_keeps_text_as_text() {
    for (spec, moves, red, yellow) in
        [("connect4", "4343434", 4, 3), ("popout", "4 3 p4", 0, 1), ("score4", "a1 a1 d4", 2, 1)]
    {
        let svg = position(spec, moves).write(Form::Svg).unwrap();
        assert_eq!([svg.matches("#d6332b").count(), svg.matches("#f4c430").count()], [red, yellow], "{spec}");
    }
    let svg = position("kalah", "<6,18,20,0,1,0,3,1,0,2,0,1,0,2,0>").write(Form::Svg).unwrap();
    assert!(svg.contains("&lt;6,18,20,") && svg.contains(">18</text>") && !svg.contains('\n'));
    assert_eq!(position("nim", "3:5").write(Form::Svg).unwrap().matches("#d6332b").count(), 7);
}

#[test]
fn a_tree_has_a_board_for_each_node_and_names_wins_without_a_number() {
    let start = position("nim:1-2-2", "-");
    let tree = Search::new(Algorithm::AlphaBeta).depth(5).tree(500).run(&start, &Limits::none()).unwrap().tree.unwrap();
    let svg = tree.to_svg(&start).unwrap();
    assert_eq!(svg.matches("<rect width=\"112\"").count(), tree.nodes.len());
    assert_eq!(svg.matches(" cut off</text>").count(), tree.nodes.iter().filter(|node| node.pruned > 0).count());
    assert!([svg, tree.to_dot()].iter().all(|picture| picture.contains("win") && !picture.contains("+0")));
}

#[test]
fn the_key_of_a_worksheet_agrees_with_the_search() {
    for (spec, moves, name, depth) in [
        ("connect4", "4453", "cells", 2),
        ("connect4:3x4,connect=3", "22", "lines", 3),
        ("kalah:3x3", "-", "stores", 3),
    ] {
        let start = position(spec, moves);
        let heuristic = Heuristic::named(start.rules(), name).unwrap();
        let plain =
            Search::new(Algorithm::AlphaBeta).heuristic(heuristic.clone()).depth(depth).table(false).ordering(false);
        let report = plain.tree(500).run(&start, &Limits::none()).unwrap();
        let nodes = report.tree.unwrap().nodes;
        let leaves = (0..nodes.len()).filter(|&index| nodes.iter().all(|node| node.parent != Some(index))).count();
        let sheet = Worksheet::new(&start, depth, heuristic).unwrap();
        let value = claimeven::search::value_name(report.value.unwrap());
        let answer =
            format!("Best move: {}.   Its value: {value}.   Leaves looked at: {leaves} of", report.best.unwrap());
        assert!(sheet.key.contains(&answer) && !sheet.exercise.contains("stroke-dasharray"), "{spec}: {answer}");
    }
}
