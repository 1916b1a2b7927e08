//! `perft` and `split`, which count move sequences while the engine goes on listening.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};
use claimeven::players::ugi;
use claimeven::{Cancel, Engine, Error, Limits, Position};

use super::{complain, say};

pub struct Count {
    cancel: Cancel,
    worker: JoinHandle<()>,
}

impl Count {
    /// `words` follow the command. With `is_split`, each move's share is reported before the total.
    pub fn begin(engine: Arc<Engine>, position: Position, words: &[&str], is_split: bool) -> Result<Self> {
        let depth = if let [depth] | ["depth", depth] = words { depth.parse().ok() } else { None };
        let depth = depth.filter(|&depth| depth > 0).context("write a depth from 1 up, as in perft 5")?;
        let cancel = Cancel::new();
        let limits = Limits::none().cancel(cancel.clone());
        let worker = thread::Builder::new().spawn(move || {
            let count = if is_split { split } else { Engine::perft };
            match count(&engine, &position, depth, &limits) {
                Ok(total) => say(format_args!("nodes {total}")),
                Err(error) => complain(&error.into()),
            }
        })?;
        Ok(Self { cancel, worker })
    }

    pub fn stop(self) {
        self.cancel.cancel();
        self.finish();
    }

    pub fn finish(self) {
        // A panic has been reported already.
        let _ = self.worker.join();
    }
}

fn split(engine: &Engine, position: &Position, depth: u32, limits: &Limits) -> Result<u64, Error> {
    position.legal_moves().into_iter().try_fold(0, |total, played| {
        let count = engine.perft(&position.play(played)?, depth - 1, limits)?;
        say(format_args!("{}: {count}", ugi::word(position.rules(), played)));
        Ok(total + count)
    })
}
