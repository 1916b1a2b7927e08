//! Estimates of what a solve would cost.

use claimeven::proof::Cost;
use claimeven::{Engine, Error, Limits, Options, Precision};

fn estimate(game: &str, nodes: u64) -> Result<Cost, Error> {
    let engine = Engine::new(&game.parse()?, Options::default().no_book().threads(1))?;
    engine.estimate_cost(&engine.rules().start(), Precision::Exact, &Limits::none().nodes(nodes))
}

fn truth(game: &str) -> f64 {
    let engine = Engine::new(&game.parse().unwrap(), Options::default().no_book().threads(1)).unwrap();
    engine.solve(&engine.rules().start(), Precision::Exact, &Limits::none()).unwrap().nodes as f64
}

#[test]
fn a_short_solve_is_measured() {
    let (cost, nodes) = (estimate("connect4:6x4", 10_000_000).unwrap(), truth("connect4:6x4"));
    assert!(cost.is_measured && [cost.nodes.low, cost.nodes.value, cost.nodes.high] == [nodes; 3], "{cost:?}");
}

#[test]
fn a_long_solve_is_estimated_from_a_part_of_its_nodes() {
    for (game, budget) in [("connect4:8x5", 6_000_000), ("kalah:6x4,capture=empty", 1_500_000)] {
        let (Cost { nodes, core_hours, is_measured, sampled_nodes, .. }, truth) =
            (estimate(game, budget).unwrap(), truth(game));
        assert!(!is_measured && sampled_nodes < budget + budget / 10, "{game}: {sampled_nodes}");
        assert!(
            nodes.low < truth && truth < nodes.high && nodes.high < 100.0 * nodes.low,
            "{game}: {nodes:?}, {truth}"
        );
        assert!(0.0 < core_hours.low && core_hours.low < core_hours.high);
    }
}

#[test]
fn no_estimate_is_made_from_nothing() {
    for nodes in [0, 100_000] {
        assert_eq!(estimate("connect4:9x8", nodes).unwrap_err().code(), "too_few_samples");
    }
    assert_eq!(estimate("popout", 1000).unwrap_err().code(), "cyclic_cost");
}
