//! Estimates of what a solve would cost.

use claimeven::proof::Cost;
use claimeven::{Engine, Error, Limits, Options, Precision};

fn estimate(game: &str, nodes: u64) -> Result<Cost, Error> {
    let engine = Engine::new(&game.parse()?, Options::default().no_book().threads(1))?;
    engine.estimate_cost(&engine.rules().start(), Precision::Exact, 0, &Limits::none().nodes(nodes))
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
    let (cost, nodes) = (estimate("connect4:8x5", 4_000_000).unwrap(), truth("connect4:8x5"));
    assert!(!cost.is_measured && cost.sampled_nodes < 4_100_000, "{cost:?}");
    assert!(cost.nodes.low < nodes && nodes < cost.nodes.high && cost.nodes.high < 100.0 * cost.nodes.low, "{cost:?}");
    assert!(0.0 < cost.core_hours.low && cost.core_hours.low < cost.core_hours.high);
}

#[test]
fn no_estimate_is_made_from_nothing() {
    for nodes in [0, 100_000] {
        assert_eq!(estimate("connect4:9x8", nodes).unwrap_err().code(), "too_few_samples");
    }
    assert_eq!(estimate("popout", 1000).unwrap_err().code(), "cyclic_cost");
}
