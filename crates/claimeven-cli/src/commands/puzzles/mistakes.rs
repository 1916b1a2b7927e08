//! `puzzles --input`: puzzles from the mistakes in a player's own games.

use std::collections::HashSet;

use claimeven::coach::{Mistake, Motif, Summary};
use claimeven::players::Phase;

use crate::flags::named;

/// Which mistakes to keep, by the findings of `review --summary`.
#[derive(clap::Args)]
#[group(requires = "input")]
pub struct Findings {
    /// Keep the mistakes that allowed or missed this kind of win, such as odd_threat
    #[arg(long, value_parser = named::<Motif>)]
    kind: Option<Motif>,
    /// Keep the mistakes of this third of the game: opening, middle or end
    #[arg(long, value_parser = named::<Phase>)]
    phase: Option<Phase>,
    /// Keep the positions that went wrong more than once
    #[arg(long)]
    repeated: bool,
}

impl Findings {
    /// One mistake for each position that is wanted. Those that were repeated come first.
    pub fn mistakes<'a>(&self, summary: &'a Summary) -> Vec<&'a Mistake> {
        let repeated = summary.repeated.iter().map(|habit| &habit.latest);
        let mut seen = HashSet::new();
        repeated
            .chain(summary.mistakes.iter().filter(|_| !self.repeated))
            .filter(|mistake| self.kind.is_none_or(|kind| mistake.kind == Some(kind)))
            .filter(|mistake| self.phase.is_none_or(|phase| mistake.phase == phase))
            .filter(|mistake| seen.insert((mistake.position.rules().to_string(), mistake.position.key())))
            .collect()
    }
}
