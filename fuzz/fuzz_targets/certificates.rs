//! The checker of certificates. Whatever it accepts about a small game must be what the solver finds.
#![no_main]

use std::sync::LazyLock;

use claimeven::{Engine, Limits, Options, Precision};
use claimeven_check::check;

/// Each game, and its start as a certificate gives it.
const GAMES: [(&str, &str); 4] = [
    ("connect4:4x3,connect=3", "connect4 4 3 3\nboard ,,,"),
    ("connect4:4x4", "connect4 4 4 4\nboard ,,,"),
    ("connect4:6x2,connect=3", "connect4 6 2 3\nboard ,,,,,"),
    ("kalah:2x2", "kalah standard sweep\nboard 0 2 2 2 2"),
];

static SCORES: LazyLock<[i32; GAMES.len()]> = LazyLock::new(|| {
    GAMES.map(|(game, _)| {
        let engine = Engine::new(&game.parse().unwrap(), Options::default().threads(1).no_book()).unwrap();
        engine.solve(&engine.rules().start(), Precision::Exact, &Limits::none()).unwrap().value.score().unwrap()
    })
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(theorem) = check(data) {
        assert!(theorem.positions <= 16 * data.len() && theorem.to_string().contains("Proven"));
    }
    for ((_, subject), score) in GAMES.iter().zip(*SCORES) {
        for false_claim in [format!("{}\nat most any", score + 1), format!("any\nat most {}", score - 1)] {
            let header = format!("claimeven certificate 2\n{subject}\nat least {false_claim}\n");
            assert!(check(&[header.as_bytes(), data].concat()[..]).is_err());
        }
    }
});
