//! Trains a line network from nothing. Each round plays games with the network of the round before, and then learns from
//! the latest rounds' games. Every round leaves its files in a work folder, so a run goes on from where it was stopped.

mod example;
mod layers;
mod model;
mod self_play;
#[cfg(test)]
mod tests;

use std::fs;
use std::iter::repeat_n;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use claimeven::Rules;
use claimeven::internals::network::{Lattice, lattice};
use example::Example;
use model::Model;
use self_play::SelfPlay;
use zerocopy::{FromBytes, IntoBytes};

pub use self_play::Effort;

use crate::{streams, with_header};

/// How many rounds' examples are learned from.
const MEMORY: usize = 8;

/// Rounds that are alike.
#[derive(Clone, Copy)]
pub struct Stage {
    pub rounds: usize,
    /// A round's games for each share of a board.
    pub games: u32,
    pub effort: Effort,
    /// The millions of examples that a round learns from, and its first learning rate.
    pub lessons: f64,
    pub rate: f32,
}

/// The weights after this `share` of the training. Each share of a board has a stream of games of its own, so the result
/// does not depend on the number of threads.
pub fn train(boards: &[(&str, usize)], stages: &[Stage], share: f64, seed: u64, work: &Path) -> Result<Vec<u8>> {
    let names = boards.iter().flat_map(|&(board, shares)| repeat_n(board, shares));
    let rules = names.map(str::parse).collect::<Result<Vec<Rules>, _>>()?;
    let lattices = rules.iter().map(lattice).collect::<Option<Vec<Lattice>>>().context("a game has no line network")?;
    let has_pops = lattices[0].has_pops;
    let random = |round: usize, stream: usize| streams::random(seed, (round * (rules.len() + 1) + stream) as u64);
    let file = |round: usize, kind: &str| work.join(format!("{round}.{kind}"));
    fs::create_dir_all(work)?;

    let mut model = Model::new(&mut random(0, 0));
    for (round, stage) in (1..).zip(stages.iter().flat_map(|stage| vec![stage; stage.rounds])) {
        if file(round, "model").exists() {
            model.rows = load(&file(round, "model"))?;
            continue;
        }
        let network = (round > 1).then(|| &*with_header(&model.encode(has_pops)).leak());
        let games = (f64::from(stage.games) * share).ceil() as u32;
        let play = |board: usize| {
            SelfPlay::new(&rules[board], board, network, stage.effort, random(round, board + 1))?.examples(games)
        };
        let mut examples = streams::collect(0..rules.len() as u64, |board| play(board as usize))?;
        save(&file(round, "examples"), examples.as_bytes())?;
        let loss = model.mean_loss(&lattices, &examples);
        eprintln!("round {round}: {} new examples, on which the loss is {loss:.4}", examples.len());

        for earlier in (1..round).rev().take(MEMORY - 1) {
            examples.extend(load::<Example>(&file(earlier, "examples"))?);
        }
        ensure!(!examples.is_empty(), "the games gave no examples");
        model.fit(&lattices, &mut examples, (stage.lessons * 1e6 * share) as usize, stage.rate, &mut random(round, 0));
        save(&file(round, "model"), model.rows.as_bytes())?;
    }
    Ok(model.encode(has_pops))
}

fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    let part = path.with_extension("part");
    fs::write(&part, bytes)?;
    Ok(fs::rename(part, path)?)
}

fn load<T: FromBytes>(path: &Path) -> Result<Vec<T>> {
    let item = |bytes| T::read_from_bytes(bytes).ok().with_context(|| format!("{} is cut short", path.display()));
    fs::read(path)?.chunks(size_of::<T>()).map(item).collect()
}
