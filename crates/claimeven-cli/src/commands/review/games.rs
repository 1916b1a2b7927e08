//! The scorecards of a file of games, which `review --summary` and `puzzles --input` start from.

use anyhow::Result;
use claimeven::coach::{self, Scorecard};
use claimeven::{Entry, Error, Player};

use super::TIME;
use crate::batch::answer_each;
use crate::flags::{Shared, named};
use crate::source::{Source, by_rules};
use crate::{Verdict, interrupt, terminal};

/// The `--side` flag, for a command to flatten into its arguments.
#[derive(clap::Args)]
pub struct Whose {
    /// Keep to the moves of first or second, in each game whose row has no `side` of its own
    #[arg(long, value_name = "SIDE", value_parser = named::<Player>)]
    side: Option<Player>,
}

/// The scorecards of the games that can be read, in their order. The others are reported as errors.
pub fn scorecards(shared: &Shared, source: &Source, whose: &Whose) -> Result<(Vec<Scorecard>, Verdict)> {
    let mut cards = Vec::new();
    let verdict = by_rules(shared, source.entries(shared)?, |shared, entries| {
        let (engine, limits) = (shared.engine()?, shared.quiet_limits().time(shared.time.unwrap_or(TIME)));
        let work = |entry: &Entry| {
            let game = entry.position.as_ref().map_err(Error::clone)?;
            coach::scorecard(&engine, game, entry.side.clone().transpose()?.or(whose.side), &limits)
        };
        answer_each(&engine, entries, source.is_at_hand(), work, |entry, card| match card {
            // A game that Ctrl-C has cut short is left out, since it would count as one with few mistakes.
            Ok(_) if interrupt::switch().is_cancelled() => Verdict::Fine,
            Ok(card) => {
                cards.push(card);
                terminal::show(format!("{} games judged", cards.len()));
                Verdict::Fine
            }
            Err(error) => {
                terminal::error(format_args!("{}: {error}", source.place(entry)));
                Verdict::Faulty
            }
        })
    })?;
    Ok((cards, verdict))
}
