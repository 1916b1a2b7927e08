//! The open connections. When there are too many, an idle one is closed to make room for a new one.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinHandle;
use tokio::time::Instant;

const HEADER_BYTES: usize = 128 << 10;
/// How long a connection may take to send the head of its next request.
const IDLE: Duration = Duration::from_secs(30);

tokio::task_local! {
    /// The connection whose request the running task answers.
    static CURRENT: Arc<Connection>;
}

pub struct Connection {
    /// Requests from the same address count as one client's.
    pub client: IpAddr,
    /// Since when the server has waited for the client to send or to read. `None` while the client waits for the server.
    idle_since: Mutex<Option<Instant>>,
}

/// While this exists, its connection is not closed to make room.
pub struct Busy(Arc<Connection>);

impl Connection {
    /// The connection of the request that is being answered, if it came over one.
    pub fn current() -> Option<Arc<Self>> {
        CURRENT.try_with(Arc::clone).ok()
    }

    pub fn busy(self: Arc<Self>) -> Busy {
        self.set_idle_since(None);
        Busy(self)
    }

    fn idle_since(&self) -> Option<Instant> {
        *self.idle_since.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_idle_since(&self, moment: Option<Instant>) {
        *self.idle_since.lock().unwrap_or_else(PoisonError::into_inner) = moment;
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.set_idle_since(Some(Instant::now()));
    }
}

pub struct Connections {
    router: Router,
    most: usize,
    open: Vec<(Arc<Connection>, JoinHandle<()>)>,
}

impl Connections {
    pub fn new(router: Router, most: usize) -> Self {
        Self { router, most, open: Vec::new() }
    }

    /// Serves `stream` in a task of its own. It is closed instead if every other connection waits for an answer.
    pub fn serve(&mut self, stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static, client: IpAddr) {
        self.open.retain(|(_, task)| !task.is_finished());
        if self.open.len() >= self.most && !self.close_one() {
            return;
        }
        let connection = Arc::new(Connection { client, idle_since: Some(Instant::now()).into() });
        let (router, used) = (TowerToHyperService::new(self.router.clone()), Arc::clone(&connection));
        let service = service_fn(move |request| {
            used.set_idle_since(Some(Instant::now()));
            router.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(HEADER_BYTES);
        let served = http.serve_connection(TokioIo::new(stream), service);
        // A broken connection concerns only its client.
        let task = tokio::spawn(CURRENT.scope(Arc::clone(&connection), async { drop(served.await) }));
        self.open.push((connection, task));
    }

    /// Closes an idle connection, if there is one: of the client with the most connections, the one idle for longest.
    pub fn close_one(&mut self) -> bool {
        let mut counts = HashMap::<IpAddr, usize>::new();
        self.open.iter().for_each(|(connection, _)| *counts.entry(connection.client).or_default() += 1);
        let ranked = self.open.iter().enumerate().filter_map(|(index, (connection, _))| {
            Some((Reverse(counts[&connection.client]), connection.idle_since()?, index))
        });
        ranked.min().map(|(.., index)| self.open.remove(index).1.abort()).is_some()
    }
}
