//! A folder of proofs that searches reuse and add to. `docs/researchers/library.md` describes it.
//!
//! Nothing in it is trusted: each file passes the checker before any of its claims is used, and again
//! when its steps go into another proof.

mod claims;
mod importing;
mod listing;
mod shelf;

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hexproof_board::{Bits, Cell, Grid, Position, Size, WIDEST};
use hexproof_files as files;
use hexproof_solver::{Claims, Importer, Library, Proofs, ScratchSpace, Subject};
use parking_lot::{Mutex, RwLock};

use listing::{Listing, Poll, Polled, open};
use shelf::{Pile, Shelf, number_of};

/// The player solves many small positions in passing, and those would only crowd the folder.
const FEWEST_NODES_IN_PASSING: u64 = 100;
/// A file that is checked in a few milliseconds.
const SHORT_FILE: u64 = 1 << 18;
/// So much of a file is copied in a small part of the time of a node.
const BYTES_PER_NODE: u64 = 500;

/// A library in a folder. Clones share what has been read.
#[derive(Clone)]
pub struct Folder {
    path: PathBuf,
    /// Whoever checks files holds it.
    listing: Arc<Mutex<Listing>>,
    shelf: Arc<RwLock<Shelf>>,
    memory: usize,
    warn: Arc<dyn Fn(&str) + Send + Sync>,
    /// If so, no search waits for a long file: a thread of its own checks each new one, and a proof
    /// that would rest on one is added only if its search took far longer than the file will.
    pub is_on_a_clock: bool,
    /// It stops the proof that is being added or imported. Each that is offered clears it first,
    /// so a search that was stopped still leaves what it has settled.
    pub stop: Arc<AtomicBool>,
}

impl std::fmt::Debug for Folder {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

impl Folder {
    /// Opens a folder, which is made if it is missing. `memory` is for the claims of each board, and
    /// `warn` hears of each file that cannot be used or written.
    pub fn open(
        path: &Path,
        memory: usize,
        warn: impl Fn(&str) + Send + Sync + 'static,
    ) -> io::Result<Folder> {
        if path.exists() && !path.is_dir() {
            return Err(io::Error::other("this is not a folder"));
        }
        std::fs::create_dir_all(path)?;
        std::fs::read_dir(path)?;
        let (listing, shelf, stop) = Default::default();
        let (path, warn) = (path.to_owned(), Arc::new(warn));
        Ok(Folder { path, listing, shelf, memory, warn, is_on_a_clock: false, stop })
    }

    /// Checks the proofs of one board and its mirror, or of all boards, ahead of any search.
    pub fn read(&self, size: Option<Size>) {
        self.check(&mut self.listing.lock(), size, u64::MAX, &mut || ControlFlow::Continue(()));
    }

    /// Checks and shelves the new files of a board, until `poll` breaks. Returns whether it has left any
    /// for being longer than `longest`.
    fn check(
        &self,
        listing: &mut Listing,
        board: Option<Size>,
        longest: u64,
        poll: &mut Poll,
    ) -> bool {
        let unchecked =
            listing.refresh(&self.path, &|path, error| self.skip(path, error)).into_iter();
        let is_wanted =
            |size: Size| board.is_none_or(|board| size == board || size == board.mirrored());
        for (length, path, size) in unchecked.filter(|&(.., size)| is_wanted(size)) {
            if length > longest {
                return true;
            }
            let (mut pile, number, mut is_stopped) =
                (Pile::new(self.memory), number_of(&path), false);
            let result = open(&path).and_then(|file| {
                let file = Polled { file, poll, is_stopped: &mut is_stopped };
                claims::read(file, size, |claim| pile.push(claim, number))
            });
            match result {
                _ if is_stopped => break,
                Ok(()) => self.shelf.write().add(size, &path, pile),
                Err(error) => self.skip(&path, error),
            }
            listing.mark_checked(&path);
        }
        false
    }

    fn skip(&self, path: &Path, error: impl std::fmt::Display) {
        (self.warn)(&format!("{} is skipped: {error}", path.display()));
    }

    /// Adds a proof of a position. Its name follows from the position and the bytes, so no process
    /// can replace another's proof by a different one.
    pub fn put(&self, position: &Position, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        let stem = stem_of(position);
        let attempt = || {
            let (checksum, mut draft) = files::Draft::write(&self.path.join(&stem), |file| {
                let mut file = Summed(file, crc32fast::Hasher::new());
                write(&mut file).map(|()| file.1.finalize())
            })?;
            draft.rename(self.path.join(format!("{stem}-{checksum:08x}.proof")));
            draft.finish()
        };
        if let Some(error) = attempt().err().filter(|error| error.kind() != ErrorKind::Interrupted)
        {
            (self.warn)(&format!("no proof was added to {}: {error}", self.path.display()));
        }
    }

    /// Whether a valid proof in the folder settles a position.
    pub fn has_verdict(&self, position: &Position) -> bool {
        self.read(Some(position.size()));
        self.settles(position, [])
    }

    /// Whether the claims on the shelf settle a position, and the position after each of these moves.
    fn settles(&self, position: &Position, moves: impl IntoIterator<Item = Cell>) -> bool {
        let (size, mover) = (position.size(), position.to_move());
        let stones = Grid::<WIDEST>::new(size).stones(position);
        let after = |cell| {
            let mut stones = stones;
            stones[mover] |= Bits::single(size.index(cell));
            (stones, !mover)
        };
        let mut open = Vec::from_iter(moves.into_iter().map(after).chain([(stones, mover)]));
        let mut claims = self.shelf.read().claims_for(position);
        claims.any(|known| {
            open.retain(|&(stones, mover)| !known.outline.wins(known.winner, stones, mover));
            open.is_empty()
        })
    }
}

impl Library for Folder {
    fn claims(&self, position: &Position, poll: &mut Poll) -> Claims {
        let size = Some(position.size());
        if !self.is_on_a_clock {
            self.check(&mut self.listing.lock(), size, u64::MAX, poll);
        } else if self
            .listing
            .try_lock()
            .is_some_and(|mut listing| self.check(&mut listing, size, SHORT_FILE, poll))
        {
            let library = self.clone();
            // If the system has no thread to give, a later search tries again.
            std::thread::Builder::new().spawn(move || library.read(size)).ok();
        }
        Box::new(self.shelf.read().claims_for(position))
    }

    fn importer(&self) -> Importer {
        self.importer_within(u64::MAX)
    }

    fn space(&self) -> ScratchSpace {
        // A library may be read-only, and is then still of use.
        let is_writable = files::space_in(self.path.clone()).file().at(0).is_ok();
        files::space_in(if is_writable { self.path.clone() } else { std::env::temp_dir() })
    }

    fn add(&self, position: &Position, nodes: u64, proofs: &mut Proofs) {
        self.stop.store(false, Relaxed);
        let moves = position.cells_of(None).filter(|&cell| proofs.covers(Subject::After(cell)));
        if self.is_on_a_clock && nodes < FEWEST_NODES_IN_PASSING || self.settles(position, moves) {
            return;
        }
        proofs.stop_on(self.stop.clone());
        if self.is_on_a_clock {
            proofs.import_by(self.importer_within(SHORT_FILE.max(nodes * BYTES_PER_NODE)));
        }
        self.put(position, |file| proofs.write(Subject::Position, file).map(drop));
        if self.is_on_a_clock {
            proofs.import_by(self.importer());
        }
        proofs.stop_on(Arc::default());
    }
}

/// The board, and the stones if they are few.
fn stem_of(position: &Position) -> String {
    let stones: Vec<String> = position
        .size()
        .cells()
        .filter(|&cell| position.owner(cell).is_some())
        .map(|cell| cell.to_string())
        .collect();
    match stones.len() {
        0 => position.size().to_string(),
        1..=4 => format!("{}-{}", position.size(), stones.concat()),
        count => format!("{}-{count}-stones", position.size()),
    }
}

/// A file, and the checksum of what has been written to it.
struct Summed<'a>(&'a mut dyn Write, crc32fast::Hasher);

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&count| self.1.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
