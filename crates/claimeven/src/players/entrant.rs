//! A player by its name: one of ours, or another program.

use std::fmt;
use std::sync::Arc;

use claimeven_core::{Error, Rules};

use super::{Agent, Chooser, Strategy, ugi};
use crate::engine::Engine;

/// Whoever can be named for a match. It prints as text that [`Self::parse`] reads back.
#[derive(Clone, Debug)]
pub enum Entrant {
    /// One of this library's players.
    Own(Strategy),
    /// `ugi:COMMAND`: a program that speaks the Universal Game Interface.
    External(ugi::Setup),
}

impl Entrant {
    /// The player that `text` names. Since that may be any program, text from a stranger is for [`Strategy::parse_sealed`].
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        match text.trim_start().strip_prefix("ugi:") {
            Some(command) => Ok(Self::External(ugi::Setup::new(command))),
            None => Strategy::parse(rules, text).map(Self::Own),
        }
    }

    /// The strategy, if it is one of ours.
    pub fn strategy(&mut self) -> Option<&mut Strategy> {
        if let Self::Own(strategy) = self { Some(strategy) } else { None }
    }

    /// Whether its games are best played one after another: a learner carries each into the next, and another program
    /// may want every core.
    pub fn plays_alone(&self) -> bool {
        match self {
            Self::Own(strategy) => strategy.learner().is_some(),
            Self::External(_) => true,
        }
    }

    /// A copy of the player, ready for its first game. Fails if it is a program that cannot be started.
    pub fn seat(&self, engine: &Arc<Engine>) -> Result<Box<dyn Chooser>, Error> {
        Ok(match self {
            Self::Own(strategy) => Box::new(Agent::new(strategy.clone(), engine.clone(), 0)),
            Self::External(setup) => Box::new(ugi::External::start(setup.clone())?),
        })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(strategy) => strategy.fmt(out),
            Self::External(setup) => out.pad(&format!("ugi:{}", setup.command)),
        }
    }
}
