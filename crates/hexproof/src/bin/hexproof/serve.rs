//! `hexproof serve`.

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use hexproof_archive::Archive;
use hexproof_server::{LEAST_MEMORY, Settings};
use serde_json::json;

use crate::library::LibraryArguments;
use crate::limits::{parse_memory, parse_threads, threads_or_all};
use crate::output::present;
use crate::outside::OutsideArguments;
use crate::progress::note;
use crate::status::Status;

#[cfg(panic = "abort")]
compile_error!("a panic in one request must not end the server, so panics have to unwind");

#[derive(clap::Args)]
pub struct Arguments {
    /// The port on 127.0.0.1, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = 1942)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// How many threads the searches share [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// The most memory for all searches and open proofs together
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, default_value = "1G")]
    memory: usize,
    /// The archive of games to show beside the analysis board. It is made if it is not there
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    #[command(flatten)]
    library: LibraryArguments,
    #[command(flatten)]
    outside: OutsideArguments,
    /// Print the address as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let least = LEAST_MEMORY >> 20;
    ensure!(arguments.memory >= LEAST_MEMORY, "--memory: the server needs at least {least}M");
    let port = arguments.port;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "port {port} is in use. If hexproof is serving there, open http://127.0.0.1:{port}/; \
             if not, choose another with --port, or any free one with --port 0"
        ),
        _ => anyhow!("port {port}: {error}"),
    })?;
    let open = |path: &PathBuf| Archive::create(path).with_context(|| path.display().to_string());
    let archive = arguments.db.as_ref().map(open).transpose()?;
    let library = arguments.library.for_playing(None, arguments.memory)?;
    let estimator = arguments.outside.spawn_until_stopped()?.map(|analyst| analyst as _);
    let address = format!("http://{}/", listener.local_addr()?);
    let text = || format!("Serving at {address}\nPress Ctrl-C to stop.\n");
    present(arguments.json, || json!({ "address": address }), text)?;
    if !arguments.no_open && open::that_detached(&address).is_err() {
        note("No browser could be started; open the address in one.");
    }
    let settings =
        Settings { threads: threads_or_all(arguments.threads), memory: arguments.memory, library };
    hexproof_server::serve(listener, settings, archive, estimator).context("the server")?;
    Ok(Status::Done)
}
