//! The socket, and the settings of a server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use axum::middleware;
use claimeven::{Cancel, Options, Rules};
use claimeven_api::Service;
use tokio::task::yield_now;
use tokio::time::sleep;

use crate::connections::Connections;
use crate::guard::{self, Hosts};
use crate::{assets, routes};

/// The most open connections. It is more than all the queues hold, so that a request to a full queue is refused and not
/// left waiting.
const CONNECTIONS: usize = 768;
const PAUSE: Duration = Duration::from_millis(50);

/// A bound socket that is yet to be [run](Self::run).
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: Hosts,
    service: Service,
}

impl Server {
    /// Listens on `host`, a name or an address. Port 0 picks a free port.
    pub fn bind(host: &str, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port))?;
        let service = Service::default();
        Ok(Self { address: listener.local_addr()?, listener, hosts: Hosts::default(), service }.allow_host(host))
    }

    /// Also answers requests that call this machine `name`. Addresses and `localhost` are always answered.
    #[must_use]
    pub fn allow_host(mut self, name: &str) -> Self {
        self.hosts.allow(name);
        self
    }

    /// Makes each game's engine with these options, apart from their threads and memory.
    #[must_use]
    pub fn options(mut self, options: impl Fn(&Rules) -> Options + Send + Sync + 'static) -> Self {
        self.service.options = Box::new(options);
        self
    }

    /// The threads of an engine, and the number of long searches that one client may run at once. The default is every core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.service.threads = threads.max(1);
        self
    }

    /// The most memory for all searches together, in bytes. The default is 1 GiB or what a container allows, taken only as it is needed.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.service.memory = bytes;
        self
    }

    /// The longest search that a request may ask for. The default is 30 seconds.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.service.time = time;
        self
    }

    /// Where a browser on this machine finds the app.
    pub fn url(&self) -> String {
        let host = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            host => host,
        };
        format!("http://{}/", SocketAddr::new(host, self.address.port()))
    }

    /// Serves until `stop` is switched. It starts a runtime of its own, so it must not be called from async code.
    pub fn run(self, stop: &Cancel) -> io::Result<()> {
        let router = routes::router(self.service)
            .fallback(assets::serve)
            .layer(middleware::from_fn_with_state(Arc::new(self.hosts), guard::check));
        // This thread only moves bytes. All work on games is done by the queues' threads.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            tokio::spawn(accept(listener, Connections::new(router, CONNECTIONS)));
            while !stop.is_cancelled() {
                sleep(PAUSE).await;
            }
            io::Result::Ok(())
        })?;
        // Dropping the requests cancels their searches.
        runtime.shutdown_timeout(Duration::from_secs(2));
        Ok(())
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}

async fn accept(listener: tokio::net::TcpListener, mut connections: Connections) {
    loop {
        match listener.accept().await {
            Ok((stream, client)) => {
                let _ = stream.set_nodelay(true);
                connections.serve(stream, client.ip());
            }
            // Most likely no file descriptor is free until a connection ends.
            Err(_) if connections.close_one() => yield_now().await,
            Err(_) => sleep(PAUSE).await,
        }
    }
}
