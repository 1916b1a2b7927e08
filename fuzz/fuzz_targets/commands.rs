//! The names of games and players, and the arguments of UGI's commands.
#![no_main]

#[path = "../../crates/claimeven-cli/src/commands/ugi/budget.rs"]
mod budget;
#[path = "../../crates/claimeven-cli/src/commands/ugi/wire.rs"]
mod wire;

use std::time::Duration;

use claimeven::players::{Strategy, ugi};
use claimeven::{Player, Rules};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (rules, _, bytes) = claimeven_fuzz::split(data);
    let text = String::from_utf8_lossy(bytes);
    if let Ok(rules) = text.parse::<Rules>() {
        assert_eq!(rules.to_string().parse().as_ref(), Ok(&rules));
        claimeven_fuzz::reads_back(&rules.start());
    }
    if let Ok(strategy) = Strategy::parse_sealed(rules, &text) {
        assert!(Strategy::parse_sealed(rules, &strategy.to_string()).is_ok());
    }

    let words: Vec<_> = text.split_whitespace().collect();
    drop(wire::option(&words));
    drop(budget::Budget::read(&words, Player::First, Duration::from_secs(1), Duration::from_millis(10)));
    drop(wire::play(rules.start(), &words));
    if let Ok(position) = wire::position(rules, &words) {
        let command = ugi::position_command(&position);
        let words: Vec<_> = command.split_whitespace().skip(1).collect();
        assert_eq!(wire::position(rules, &words).ok(), Some(position), "{command}");
    }
});
