//! Runs work on a few threads, in the order that a [`FairOrder`] gives, and within deadlines.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use claimeven::{Cancel, cause};
use claimeven_api::ApiError;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::connections::Connection;
use crate::fairness::{FairOrder, Id};

const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Queue {
    order: Arc<Mutex<FairOrder>>,
    capacity: usize,
    /// The longest that one piece of work may run.
    deadline: Duration,
}

/// A request's place in the queue, and later its thread. Dropping it makes way for the next request.
struct Place(Arc<Mutex<FairOrder>>, Id);

impl Drop for Place {
    fn drop(&mut self) {
        lock(&self.0).leave(self.1);
    }
}

/// Cancels the work when it is dropped. That happens with the request's future, when its client goes away.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

fn lock(order: &Mutex<FairOrder>) -> MutexGuard<'_, FairOrder> {
    order.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Queue {
    /// `threads` and `capacity` are those of [`FairOrder::new`].
    pub fn new(threads: usize, capacity: usize, deadline: Duration) -> Self {
        Self { order: Arc::new(FairOrder::new(threads, capacity).into()), capacity, deadline }
    }

    pub fn running(&self) -> usize {
        lock(&self.order).running()
    }

    pub fn waiting(&self) -> usize {
        lock(&self.order).waiting()
    }

    /// Runs `work`, which should take no longer than `length`, in its turn. Dropping the future leaves the queue, or
    /// cancels the work.
    pub async fn run<T: Send + 'static>(
        &self,
        length: Duration,
        work: impl FnOnce(Cancel) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let connection = Connection::current();
        let client = connection.as_ref().map_or(Ipv4Addr::UNSPECIFIED.into(), |connection| connection.client);
        let _busy = connection.map(Connection::busy);
        let (id, turn) = lock(&self.order).join(client, length);
        let place = Place(Arc::clone(&self.order), id);
        let late = |_| ApiError::busy(cause::no_free_thread(LONGEST_WAIT.as_secs()));
        let full = |_| ApiError::busy(cause::queue_full(self.capacity));
        timeout(LONGEST_WAIT, turn).await.map_err(late)?.map_err(full)?;

        let cancel = Cancel::new();
        let _switch = CancelOnDrop(cancel.clone());
        // The thread is held until the work has really stopped.
        let Ok(finished) = timeout(self.deadline, spawn_blocking(move || (work(cancel), place).0)).await else {
            return Err(ApiError::beyond(cause::request_too_slow()));
        };
        finished.map_err(|_| ApiError::new(500, cause::internal_error()))?
    }
}
