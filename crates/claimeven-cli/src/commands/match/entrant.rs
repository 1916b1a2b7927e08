//! The players that the command line names, and the options of those that are other programs.

use std::time::Duration;

use anyhow::Result;
use claimeven::Rules;
use claimeven::players::Entrant;

use crate::Usage;
use crate::flags::duration;

pub const HELP: &str = "\
Players:
  level:1 to level:10, perfect, random
  learner[:FILE][,resign=no]   the learning player
  lookahead:DEPTH              the engine's own heuristic search
  ALGORITHM[:KEY=VALUE,...]    an algorithm of `search`, as in pvs:depth=8,eval=cells
                               keys: depth (default 6), eval, weights (a file), any weight's name,
                               nodes, table, ordering, any aid's name, deepening, simulations, exploration
  \"ugi:COMMAND ARGUMENT...\"    a program that speaks the Universal Game Interface
--time limits each move. Without it a UGI engine gets 100ms.";

#[derive(clap::Args)]
#[command(next_help_heading = "UGI engines")]
pub struct EngineArgs {
    /// Set an option of the engines; 1:NAME=VALUE is for the first player alone, 2:NAME=VALUE for the second, and so on
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
    /// How long an engine may take to start, and to overrun a move's time, before it forfeits
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = duration)]
    grace: Duration,
}

fn option(text: &str) -> Result<(String, String), String> {
    let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty() && !text.contains(char::is_control));
    let (name, value) = parts.ok_or("write NAME=VALUE, as in hash=64")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

/// The place of the one player that an option is for, and the rest of its name.
fn owner(name: &str) -> Option<(usize, &str)> {
    name.split_once(':').and_then(|(place, name)| Some((place.parse().ok()?, name)))
}

impl EngineArgs {
    /// Fails if an option is for none of so many `players`.
    pub fn check_places(&self, players: usize) -> Result<(), Usage> {
        match self.option.iter().filter_map(|(name, _)| owner(name)).find(|(place, _)| !(1..=players).contains(place)) {
            Some((place, name)) => Err(Usage(format!("there is no player {place} to set {name} for"))),
            None => Ok(()),
        }
    }

    /// The player that `text` names, at this `place` on the command line, from 1.
    pub fn entrant(&self, rules: &Rules, text: &str, place: usize) -> Result<Entrant> {
        let own_option = |(name, value): &(String, String)| match owner(name) {
            Some((owner, name)) => (owner == place).then(|| (name.to_owned(), value.clone())),
            None => Some((name.clone(), value.clone())),
        };
        let mut entrant = Entrant::parse(rules, text)?;
        if let Entrant::External(setup) = &mut entrant {
            (setup.options, setup.grace) = (self.option.iter().filter_map(own_option).collect(), self.grace);
        }
        Ok(entrant)
    }
}
