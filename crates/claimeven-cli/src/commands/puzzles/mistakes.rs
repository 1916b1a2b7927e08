//! `puzzles --input`: puzzles from the mistakes in a player's own games.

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
    /// One mistake for each position that is wanted.
    pub fn mistakes<'a>(&self, summary: &'a Summary) -> Vec<&'a Mistake> {
        summary.to_practise(self.repeated, |mistake| {
            self.kind.is_none_or(|kind| mistake.kind == Some(kind))
                && self.phase.is_none_or(|phase| mistake.phase == phase)
        })
    }
}
