//! The server: one port that speaks both HTTP and HTTPS, on threads of its own.

mod certificate;
mod guard;
mod page;
mod routes;

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use crate::camera::Sender;
use crate::invitation::{GuestId, Invitation};
use crate::scene::{Scene, lock};
use crate::screens::Drawn;
use crate::taps::{Reply, Tap};

/// A browser opens six at most.
const MOST_CONNECTIONS_EACH: usize = 64;
/// Under the 256 open files that macOS allows, with room for the game's own.
const MOST_CONNECTIONS: usize = 192;
const MOST_HEADER_BYTES: usize = 64 * 1024;
/// For a request to begin, on a new connection or an idle one.
const PATIENCE: Duration = Duration::from_secs(10);
/// A connection is asked to close after this long, and is cut after as long again.
const CONNECTION_LASTS: Duration = Duration::from_secs(90);
const TLS_HANDSHAKE: u8 = 0x16;

/// What the server's threads and the host's have in common.
pub(crate) struct Shared {
    pub(crate) address: SocketAddr,
    pub(crate) invitation: Mutex<Invitation>,
    pub(crate) sender: Mutex<Option<Sender>>,
    scene: watch::Sender<Arc<Drawn>>,
    outbox: mpsc::Sender<Posted>,
    wake: Box<dyn Fn() + Send + Sync>,
    rates: Mutex<guard::Rates>,
    connections: Mutex<BTreeMap<IpAddr, usize>>,
    /// Pictures are large, so only two are taken in at a time.
    uploads: Semaphore,
    /// Made when it is first wanted.
    tls: OnceLock<Option<TlsAcceptor>>,
}

/// A tap on its way to the host.
pub(crate) struct Posted {
    pub(crate) guest: GuestId,
    pub(crate) tap: Tap,
    pub(crate) reply_to: oneshot::Sender<Reply>,
}

/// The other end of a connection.
#[derive(Clone, Copy)]
struct Peer {
    ip: IpAddr,
    is_secure: bool,
}

/// One of the connections that a peer is allowed.
struct Place(Arc<Shared>, IpAddr);

pub(crate) struct Server(Option<Runtime>);

impl Shared {
    pub(crate) fn new(
        address: SocketAddr,
        invitation: Invitation,
        scene: Scene,
        outbox: mpsc::Sender<Posted>,
        wake: Box<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            address,
            invitation: Mutex::new(invitation),
            sender: Mutex::default(),
            scene: watch::Sender::new(Arc::new(Drawn::of(scene))),
            outbox,
            wake,
            rates: Mutex::default(),
            connections: Mutex::default(),
            uploads: Semaphore::new(2),
            tls: OnceLock::new(),
        }
    }

    pub(crate) fn scene(&self) -> Arc<Drawn> {
        Arc::clone(&self.scene.borrow())
    }

    pub(crate) fn publish(&self, scene: Scene) {
        self.scene.send_replace(Arc::new(Drawn::of(scene)));
    }

    fn tls(&self) -> Option<&TlsAcceptor> {
        let folder = || lock(&self.invitation).folder.clone();
        self.tls.get_or_init(|| certificate::acceptor(self.address.ip(), folder().as_deref())).as_ref()
    }
}

impl Place {
    fn take(shared: &Arc<Shared>, ip: IpAddr) -> Option<Self> {
        let mut open = lock(&shared.connections);
        if open.get(&ip) >= Some(&MOST_CONNECTIONS_EACH) || open.values().sum::<usize>() >= MOST_CONNECTIONS {
            return None;
        }
        *open.entry(ip).or_default() += 1;
        Some(Self(Arc::clone(shared), ip))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut open = lock(&self.0.connections);
        open.entry(self.1).and_modify(|count| *count -= 1);
        open.retain(|_, count| *count > 0);
    }
}

impl Server {
    pub(crate) fn start(listener: std::net::TcpListener, shared: &Arc<Shared>) -> io::Result<Self> {
        let mut builder = runtime::Builder::new_multi_thread();
        let runtime =
            builder.worker_threads(2).max_blocking_threads(16).thread_name("phones").enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _within = runtime.enter();
            TcpListener::from_std(listener)?
        };
        runtime.spawn(accept(listener, Arc::clone(shared)));
        Ok(Self(Some(runtime)))
    }
}

impl Drop for Server {
    /// Waits for the port to be free, but not for a large photo to be decoded.
    fn drop(&mut self) {
        self.0.take().into_iter().for_each(|runtime| runtime.shutdown_timeout(Duration::from_secs(1)));
    }
}

async fn accept(listener: TcpListener, shared: Arc<Shared>) {
    let router = routes::router(Arc::clone(&shared));
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The system is short of something, and would only fail again at once.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        if let Some(place) = Place::take(&shared, peer.ip()) {
            tokio::spawn(connect(stream, place, router.clone()));
        }
    }
}

/// A connection that fails concerns nobody but its phone, which makes another.
async fn connect(stream: TcpStream, place: Place, router: Router) -> Option<()> {
    let (Place(shared, ip), mut first) = (&place, [0]);
    stream.set_nodelay(true).ok()?;
    timeout(PATIENCE, stream.peek(&mut first)).await.ok()?.ok()?;
    let is_secure = first == [TLS_HANDSHAKE];
    let router = router.layer(Extension(Peer { ip: *ip, is_secure }));
    match is_secure {
        true => converse(timeout(PATIENCE, shared.tls()?.accept(stream)).await.ok()?.ok()?, router).await,
        false => converse(stream, router).await,
    }
    Some(())
}

async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin + 'static, router: Router) {
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MOST_HEADER_BYTES);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)));
    if timeout(CONNECTION_LASTS, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = timeout(CONNECTION_LASTS, connection).await;
    }
}
