//! A textbook algorithm as a player.

use std::fmt;

use claimeven_core::{Error, Move, Position, Rules, cause};

use crate::limits::Limits;
use crate::search::{Algorithm, Named, Search};

const USUAL_DEPTH: u32 = 6;
const USUAL_SIMULATIONS: u64 = 10_000;
const USUAL_PROOF_NODES: u64 = 100_000;
/// For one search. Many may run at once.
const MEMORY: u64 = 48 << 20;

#[derive(Clone, Debug)]
pub(super) struct Textbook {
    search: Search,
    pub memory: u64,
    nodes: Option<u64>,
    name: String,
}

impl Textbook {
    pub fn new(search: Search) -> Self {
        Self { name: search.to_string(), search, memory: MEMORY, nodes: None }
    }

    /// With the settings in `text`, and otherwise with those that make a move take a moment.
    pub fn parse(rules: &Rules, algorithm: Algorithm, text: &str, allows_files: bool) -> Result<Self, Error> {
        let named = Named::read(rules, algorithm, text, allows_files)?;
        let (name, Named { mut settings, nodes, .. }) = (named.to_string(), named);
        settings.depth = settings.depth.or(algorithm.is_minimax_family().then_some(USUAL_DEPTH));
        settings.simulations = settings.simulations.or((algorithm == Algorithm::Mcts).then_some(USUAL_SIMULATIONS));
        let nodes = nodes.or((algorithm == Algorithm::ProofNumber).then_some(USUAL_PROOF_NODES));
        let search = settings.search(rules)?;
        search.check(&rules.start(), &Limits::none().nodes_if_any(nodes))?;
        Ok(Self { search, memory: MEMORY, nodes, name })
    }

    pub fn choose(&self, position: &Position, limits: &Limits, seed: u64) -> Result<Move, Error> {
        let limits = self.nodes.map_or_else(|| limits.clone(), |nodes| limits.at_most_nodes(nodes));
        let search = self.search.clone().seed(seed).memory(self.memory).for_play(&limits);
        search.run(position, &limits)?.best.ok_or_else(cause::game_over)
    }
}

impl fmt::Display for Textbook {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.name)
    }
}
