//! How a proof's jobs are spread over workers. The clock is simulated, so every run is the same.

use claimeven::bench::{Play, openings};
use claimeven::proof::{Job, Proof, Simulation};
use claimeven::{Engine, Instructions, Limits, Options, Position, Precision, Rules};

fn options() -> Options {
    Options::default().no_book().threads(1).memory(32 << 20)
}

fn start(game: &str, job_nodes: u64) -> (Engine, Proof) {
    let engine = Engine::new(&game.parse().unwrap(), options()).unwrap();
    let proof = Proof::new(&engine, &engine.rules().start(), Precision::Exact).unwrap().job_nodes(job_nodes);
    (engine, proof)
}

fn sent(job: &Job) -> serde_json::Value {
    serde_json::to_value(job).unwrap()
}

#[test]
fn sixteen_workers_are_several_times_as_fast_as_the_plain_solver() {
    let (driver, mut proof) = start("connect4:8x4", 2000);
    let run = Simulation::run(&mut proof, &driver, 16, &options(), 0).unwrap();
    let plain = driver.solve(&driver.rules().start(), Precision::Exact, &Limits::none()).unwrap();
    assert_eq!(proof.solution(&driver).unwrap().value, plain.value);
    assert!(plain.nodes > 5 * run.time && run.nodes <= 16 * run.time, "{run:?} against {}", plain.nodes);
    let tally = proof.tally(&driver);
    assert_eq!((tally.nodes, tally.proven + tally.split + tally.stopped), (run.nodes, run.jobs));
    assert!(tally.stopped > 0 && run.lemmas > 0 && proof.longest_chain(&driver) <= run.time);
}

#[test]
fn workers_that_differ_in_every_option_can_trust_each_other() {
    let games = [
        ("connect4:7x6", 10..=12),
        ("connect4:8x8", 30..=34),
        ("connect4:9x8", 36..=40),
        ("kalah:5x3", 0..=3),
        ("kalah:5x2,sweep=no", 0..=2),
        ("kalah:8x1", 0..=2),
        ("kalah:6x3,sowing=avalanche", 0..=2),
        ("score4", 28..=30),
    ];
    let kinds = [options(), options().no_network().memory(20 << 20), options().instructions(Instructions::Portable)];
    let mut shared = Vec::new();
    for (game, plies) in games {
        let rules: Rules = game.parse().unwrap();
        let engine = |options: &Options| Engine::new(&rules, options.clone()).unwrap();
        let (driver, workers, mut lemmas) = (engine(&options()), kinds.each_ref().map(engine), 0);
        for position in openings(&rules, 4, plies, Play::Careful, 3).unwrap() {
            let mut proof = Proof::new(&driver, &position, Precision::Exact).unwrap().job_nodes(4000);
            let mut last = [None, None, None];
            for turn in (0..3).cycle() {
                let Some(job) = proof.next_job(&driver, last[turn].as_ref()) else { break };
                let received = serde_json::from_value(sent(&job)).unwrap();
                lemmas += sent(&job)["exchange"]["briefing"]["lemmas"].as_array().unwrap().len();
                proof.record(&job, workers[turn].work(&received, &Limits::none()).unwrap()).unwrap();
                last[turn] = Some(job);
            }
            let value =
                |engine: &Engine, at: &Position| engine.solve(at, Precision::Exact, &Limits::none()).unwrap().value;
            assert_eq!(proof.solution(&driver).unwrap().value, value(&driver, &position), "{position:?}");
        }
        shared.push(lemmas);
    }
    assert!(shared.iter().filter(|&&lemmas| lemmas > 0).count() >= 6, "{shared:?}");
}

#[test]
fn the_way_down_takes_ever_smaller_jobs() {
    let (engine, mut proof) = start("kalah:6x6", 16_000);
    let mut budgets = Vec::new();
    for _ in 0..6 {
        let job = proof.next_job(&engine, None).unwrap();
        budgets.push(job.nodes().unwrap());
        proof.record(&job, engine.work(&job, &Limits::none()).unwrap()).unwrap();
    }
    assert_eq!(budgets, [16_000, 8000, 4000, 2000, 1000, 1000]);
}

#[test]
fn later_moves_start_before_the_first_has_ended_and_are_dropped_when_needless() {
    let (engine, mut proof) = start("connect4:6x5", 100);
    let root = proof.next_job(&engine, None).unwrap();
    proof.record(&root, engine.work(&root, &Limits::none()).unwrap()).unwrap();
    let jobs: Vec<_> = std::iter::from_fn(|| proof.next_job(&engine, None)).collect();
    let moves: Vec<_> = jobs.iter().filter(|job| job.position().history().len() == 1).collect();
    assert!(moves.len() == 3 && jobs.iter().all(|job| proof.is_needed(job)), "{jobs:?}");

    let mut endless = sent(&root);
    endless["nodes"] = serde_json::Value::Null;
    let finding = engine.work(&serde_json::from_value(endless).unwrap(), &Limits::none()).unwrap();
    proof.record(&root, finding).unwrap();
    proof.next_job(&engine, None);
    assert!(!proof.is_done() && !moves.iter().any(|job| proof.is_needed(job)));
}
