//! A bounded queue in front of a few threads.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use claimeven::Cancel;
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::refusal::Refusal;

const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Lane {
    width: usize,
    length: usize,
    /// The longest that one piece of work may run.
    patience: Duration,
    workers: Arc<Semaphore>,
    queue: Semaphore,
}

/// A request's future is dropped when its client goes away, and this with it.
struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Lane {
    /// `width` pieces of work run at once, and `length` more may wait.
    pub fn new(width: usize, length: usize, patience: Duration) -> Self {
        Self { width, length, patience, workers: Semaphore::new(width).into(), queue: Semaphore::new(length) }
    }

    pub fn running(&self) -> usize {
        self.width - self.workers.available_permits()
    }

    pub fn waiting(&self) -> usize {
        self.length - self.queue.available_permits()
    }

    /// Runs `work` in its turn. Dropping the future leaves the queue, or throws the switch that `work` was given.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Cancel) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let full = |_| Refusal::busy(format_args!("the queue is full, with {} requests waiting", self.length));
        let place = self.queue.try_acquire().map_err(full)?;
        let Ok(Ok(worker)) = timeout(LONGEST_WAIT, Arc::clone(&self.workers).acquire_owned()).await else {
            return Err(Refusal::busy(format_args!("no thread came free in {} s", LONGEST_WAIT.as_secs())));
        };
        drop(place);
        let cancel = Cancel::new();
        let _switch = CancelOnDrop(cancel.clone());
        // The worker is held until the work has really stopped.
        let Ok(finished) = timeout(self.patience, spawn_blocking(move || (work(cancel), worker).0)).await else {
            return Err(Refusal::beyond("the request as a whole took longer than this server's time limit"));
        };
        finished.map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the request met a bug in claimeven"))?
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::yield_now;

    use super::*;

    #[tokio::test]
    async fn a_full_queue_refuses_and_a_dropped_request_frees_its_thread() {
        let lane = Arc::new(Lane::new(1, 1, Duration::MAX));
        let until_cancelled = |cancel: Cancel| {
            while !cancel.is_cancelled() {
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok(())
        };
        let (first, second) = (Arc::clone(&lane), Arc::clone(&lane));
        let endless = tokio::spawn(async move { first.run(until_cancelled).await });
        let queued = tokio::spawn(async move { second.run(|_| Ok(7)).await });
        while (lane.running(), lane.waiting()) != (1, 1) {
            yield_now().await;
        }
        assert_eq!(lane.run(|_| Ok(())).await.unwrap_err().status(), StatusCode::SERVICE_UNAVAILABLE);
        endless.abort();
        assert_eq!(queued.await.unwrap().unwrap(), 7);
        assert_eq!((lane.running(), lane.waiting()), (0, 0));
    }
}
