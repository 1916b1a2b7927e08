//! `solve --estimate-cost`

use crate::folder::Folder;

#[test]
fn a_cost_comes_in_every_format_and_with_no_value() {
    let (folder, estimate) = (Folder::new(), "solve --game connect4:5x4 --estimate-cost");
    let cost = folder.json(estimate);
    assert!(cost["nodes"].as_f64() > Some(0.0) && cost["nodes_high"] == cost["nodes"], "{cost}");
    assert!(cost["core_hours"].is_number() && cost["measured"] == true && cost.get("outcome").is_none(), "{cost}");
    assert!(folder.run(estimate).contains("core-hours"));
    let table = folder.run(&format!("{estimate} 1 2 --format csv"));
    assert!(table.starts_with("game,position,nodes,nodes_low,") && table.lines().count() == 3, "{table}");

    folder.assert_refused(&format!("{estimate} 9"), "position \"9\"");
    folder.assert_refused(&format!("{estimate} --checkpoint journal"), "cannot be used with");
    folder.assert_refused("solve --game connect4:9x8 --estimate-cost --time 0s", "allow more time");
}

#[test]
fn a_position_that_cannot_be_estimated_leaves_the_rows_before_it() {
    let folder = Folder::new();
    folder.write("games", "game,position\nconnect4:5x4,1\npopout,1\n");
    let output = folder.command("solve --input games --estimate-cost --format csv").output().unwrap();
    let table = String::from_utf8(output.stdout).unwrap();
    assert!(!output.status.success() && table.contains("\nconnect4:5x4,1,"), "{table}");
}
