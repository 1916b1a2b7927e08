//! Measures how a cluster's solve scales, with simulated workers and a simulated clock.
//!
//! ```sh
//! cargo run --release --example simulate -- connect4:8x6 --workers 1,64,512
//! ```

use bytesize::ByteSize;
use claimeven::proof::{Proof, Simulation};
use claimeven::{Engine, Error, Limits, Options, Precision, Rules};
use clap::Parser;

#[derive(Parser)]
struct Args {
    game: Rules,
    #[arg(default_value = "-")]
    position: String,
    #[arg(long, value_delimiter = ',', default_value = "1,8,64")]
    workers: Vec<usize>,
    /// For each worker
    #[arg(long, default_value = "256MiB")]
    memory: ByteSize,
    /// The time that a job spends on its way, in nodes
    #[arg(long, default_value_t = 0)]
    delay: u64,
    /// The most nodes in a job
    #[arg(long)]
    job_nodes: Option<u64>,
    /// Find only win, draw or loss
    #[arg(long)]
    weak: bool,
    /// The nodes that the plain solver takes on one thread, if they are known
    #[arg(long)]
    plain: Option<u64>,
}

fn main() -> Result<(), Error> {
    let args = Args::parse();
    let (position, options) = (args.game.position(&args.position)?, Options::default().no_book().threads(1));
    let precision = if args.weak { Precision::Weak } else { Precision::Exact };
    let driver = Engine::new(&args.game, options.clone())?;
    let solve = || Engine::new(&args.game, options.clone())?.solve(&position, precision, &Limits::none());
    let plain = args.plain.map_or_else(|| solve().map(|solution| solution.nodes), Ok)?;
    println!("plain solver: {plain} nodes");
    for workers in args.workers {
        let proof = Proof::new(&driver, &position, precision)?;
        let mut proof = args.job_nodes.into_iter().fold(proof, Proof::job_nodes);
        let options = options.clone().memory(args.memory.as_u64());
        let run = Simulation::run(&mut proof, &driver, workers, &options, args.delay)?;
        println!(
            "{workers} workers: score {}, {:.1} times as fast, {:.2} times the nodes, {:.0}% busy, {} jobs, {} lemmas a job",
            proof.bounds().lower,
            plain as f64 / run.time as f64,
            run.nodes as f64 / plain as f64,
            100.0 * run.nodes as f64 / (run.time * workers as u64) as f64,
            run.jobs,
            run.lemmas / run.jobs.max(1),
        );
    }
    Ok(())
}
