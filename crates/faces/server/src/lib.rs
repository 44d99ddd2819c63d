//! Serves the web app: its pages, and the routes of `hexproof-api` over HTTP and WebSockets.

mod archive;
mod bodies;
mod guard;
mod http;
mod pages;
mod search;
mod state;
mod workers;

use std::io;
use std::net::TcpListener;
use std::num::NonZeroUsize;
use std::sync::Arc;

use axum::serve::ListenerExt;
use hexproof_archive::Archive;
use hexproof_operations::Library;
use hexproof_operations::outside::Estimator;

use crate::state::Server;

/// The least [`Settings::memory`] in which the shipped proofs up to 8x8 can be opened.
pub const LEAST_MEMORY: usize = 128 << 20;

/// What the server may use.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The threads that running searches share.
    pub threads: NonZeroUsize,
    /// The bytes for searches, open proofs and requests together.
    pub memory: usize,
    /// Where searches look proofs up, and add them.
    pub library: Option<Arc<dyn Library>>,
}

/// Serves the app until the process ends.
pub fn serve(
    listener: TcpListener,
    settings: Settings,
    archive: Option<Archive>,
    estimator: Option<Arc<dyn Estimator>>,
) -> io::Result<()> {
    let router = http::router(hexproof_api::routes().into_iter().chain(archive::routes(archive)))
        .fallback(pages::serve)
        .layer(axum::middleware::from_fn(guard::admit))
        .with_state(Arc::new(Server::new(
            settings.threads,
            settings.memory,
            settings.library,
            estimator,
        )));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        // Small answers must not wait to be gathered into larger packets.
        axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router).await
    })
}
