//! The learners' memories, the opening trainer's progress, tactics scenarios, a heuristic's weights and the lab's plans.
#![no_main]

use claimeven::coach::Scenario;
use claimeven::eval::Heuristic;
use claimeven::players::{Learner, NaiveLearner};
use claimeven::repertoire::Deck;
use claimeven_fuzz::{file, split};
use claimeven_lab::{Experiment, Lab, Plan};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (rules, _, bytes) = split(data);
    let text = String::from_utf8_lossy(bytes);
    if let Ok(learner) = Learner::from_json(rules, &text) {
        assert_eq!(Learner::from_json(rules, &learner.to_json()).unwrap().to_json(), learner.to_json());
    }
    if let Ok(Some(learner)) = NaiveLearner::load(None, file(bytes)) {
        assert_eq!(
            learner.mark().records as usize,
            learner.records().iter().map(|(_, moves)| moves.len()).sum::<usize>()
        );
    }
    if let Ok(plan) = Plan::parse(&text) {
        assert_eq!(Plan::parse(&plan.to_toml()).unwrap().to_toml(), plan.to_toml());
        // A plan may name files, which the fuzzer must not go looking for.
        if !plan.to_toml().to_lowercase().contains("toml") && !plan.to_toml().to_lowercase().contains("weights") {
            let mut lab = Lab::new(Default::default()).unwrap();
            lab.plan = plan;
            Experiment::planned(&lab.plan).into_iter().flatten().for_each(|it| drop(it.own_plan(&lab, rules)));
        }
    }
    if let Ok(mut deck) = Deck::from_json(&text) {
        for card in deck.clone().cards() {
            deck.answer(&card.position, card.played, card.known, card.due);
        }
        assert_eq!(Deck::from_json(&deck.to_json()).unwrap().cards().count(), deck.cards().count());
    }
    drop(Scenario::parse(&text, rules));
    if let Ok(heuristic) = Heuristic::open(rules, file(bytes)) {
        let text = heuristic.to_toml();
        assert_eq!(Heuristic::open(rules, file(text.as_bytes())).unwrap().to_toml(), text);
    }
});
