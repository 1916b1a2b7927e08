//! The learner's memory, tactics scenarios and a heuristic's weights.
#![no_main]

use claimeven::coach::Scenario;
use claimeven::eval::Heuristic;
use claimeven::players::Learner;
use claimeven_fuzz::{file, split};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (rules, _, bytes) = split(data);
    let text = String::from_utf8_lossy(bytes);
    if let Ok(learner) = Learner::from_json(rules, &text) {
        assert_eq!(Learner::from_json(rules, &learner.to_json()).unwrap().to_json(), learner.to_json());
    }
    drop(Scenario::parse(&text, rules));
    if let Ok(heuristic) = Heuristic::open(rules, file(bytes)) {
        let text = heuristic.to_toml();
        assert_eq!(Heuristic::open(rules, file(text.as_bytes())).unwrap().to_toml(), text);
    }
});
