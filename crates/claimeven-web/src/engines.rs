//! The engines of the games that were asked about last. They are a cache: dropping one changes no proven answer.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use claimeven::{Engine, Error, Options, Rules};

use crate::refusal::Refusal;

/// How many engines there may be at once.
pub const KEPT: usize = 3;

struct Slot {
    rules: Rules,
    engine: OnceLock<Result<Arc<Engine>, Error>>,
}

/// The most recently used comes last.
#[derive(Default)]
pub struct Engines(Mutex<Vec<Arc<Slot>>>);

impl Engines {
    /// Lends `work` the engine for `rules`. One that is in use is never dropped, so there are never too many.
    pub fn lend<T>(
        &self,
        rules: &Rules,
        options: impl FnOnce() -> Options,
        work: impl FnOnce(&Arc<Engine>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let slot = self.slot(rules)?;
        let engine = slot.engine.get_or_init(|| Engine::new(rules, options()).map(Arc::new));
        work(engine.as_ref().map_err(Refusal::beyond)?)
    }

    fn slot(&self, rules: &Rules) -> Result<Arc<Slot>, Refusal> {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found = slots.iter().position(|slot| slot.rules == *rules).map(|index| slots.remove(index));
        if slots.len() == KEPT {
            let idle = slots.iter().position(|slot| Arc::strong_count(slot) == 1);
            slots.remove(idle.ok_or_else(|| Refusal::busy(format_args!("{KEPT} other games fill its memory")))?);
        }
        let slot = found.unwrap_or_else(|| Slot { rules: rules.clone(), engine: OnceLock::new() }.into());
        slots.push(Arc::clone(&slot));
        Ok(slot)
    }
}

#[cfg(test)]
mod tests {
    use axum::http::StatusCode;

    use super::*;

    #[test]
    fn only_an_idle_engine_makes_way() {
        let engines = Engines::default();
        let slot = |heap: usize| engines.slot(&format!("nim:{heap}").parse().unwrap());
        let mut in_use: Vec<_> = (1..=KEPT).map(|heap| slot(heap).unwrap()).collect();
        assert_eq!(slot(9).err().map(|refusal| refusal.status()), Some(StatusCode::SERVICE_UNAVAILABLE));
        assert!(Arc::ptr_eq(&slot(1).unwrap(), &in_use[0]));
        let idle = Arc::downgrade(&in_use.remove(1));
        assert!(slot(9).is_ok());
        assert!(idle.upgrade().is_none());
    }
}
