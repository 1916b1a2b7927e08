//! `solve --estimate-cost`

use crate::folder::Folder;

#[test]
fn a_cost_comes_in_every_format_and_with_no_value() {
    let (folder, estimate) = (Folder::new(), "solve --game connect4:5x4 --estimate-cost");
    let cost = folder.json(estimate);
    assert!(cost["nodes"].as_u64() > Some(0) && cost["nodes_high"] == cost["nodes"], "{cost}");
    assert!(cost["core_hours"].is_number() && cost["measured"] == true && cost.get("outcome").is_none(), "{cost}");
    assert!(folder.run(estimate).contains("core-hours"));
    let table = folder.run(&format!("{estimate} 1 2 --format csv"));
    assert!(table.starts_with("game,position,nodes,nodes_low,") && table.lines().count() == 3, "{table}");

    folder.assert_refused(&format!("{estimate} 9"), "position \"9\"");
    folder.assert_refused(&format!("{estimate} --checkpoint journal"), "cannot be used with");
    folder.assert_refused("solve --game connect4:9x8 --estimate-cost --time 0s", "allow more time");
}

#[test]
fn a_position_that_cannot_be_estimated_has_a_record_of_its_own() {
    let folder = Folder::new();
    folder.write("games", "game,position\nconnect4:5x4,1\npopout,1\nconnect4:5x4,=9\nconnect4:5x4,2\n");
    let lines = |format: &str| {
        let command = format!("solve --input games --estimate-cost --format {format}");
        let output = folder.command(&command).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let table = lines("csv");
    assert!(table.len() == 5 && table[0].ends_with(",error") && table[4].starts_with("connect4:5x4,2,"), "{table:?}");
    assert!(table[2].starts_with(",1,,") && table[3].starts_with(",'=9,,"), "{table:?}");
    let is_refusal: Vec<_> = lines("json").iter().map(|line| line.contains("\"input_line\"")).collect();
    assert_eq!(is_refusal, [false, true, true, false]);
}
