//! Copying the steps of the library's claims into a new proof.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use hexproof_board::WIDEST;
use hexproof_proof::Spool;
use hexproof_solver::{Importer, LostProof};
use hexproof_tactics::Outline;

use crate::Folder;
use crate::claims::{self, moved};
use crate::listing::Polled;
use crate::shelf::symmetry_of;

/// The place in a spool of each claim of a file, by its key.
type Places = HashMap<u64, u64>;

impl Folder {
    /// It gives up, as interrupted, at a file that is longer than `longest`.
    pub(crate) fn importer_within(&self, longest: u64) -> Importer {
        let (library, mut spooled) = (self.clone(), HashMap::<(PathBuf, _, _), Places>::new());
        Box::new(move |number, outline: Outline<WIDEST>, spool: &mut Spool| {
            let (symmetry, (size, player)) = (symmetry_of(number), spool.owner());
            let wanted = claims::key_of(outline.map(|cells| moved(cells, size, symmetry)));
            let mut look_up = || {
                let paths = library.shelf.read().files_for(number, symmetry.size(size));
                for path in paths {
                    let key = (path, player, symmetry.is_mirrored);
                    if !spooled.contains_key(&key) {
                        let places = library.spool(&key.0, symmetry.is_mirrored, longest, spool)?;
                        spooled.insert(key.clone(), places);
                    }
                    if let Some(&place) = spooled[&key].get(&wanted) {
                        return claims::restate(spool, place, symmetry.is_turned).map(Some);
                    }
                }
                Ok(None)
            };
            if let Some(place) = look_up()? {
                return Ok(place);
            }
            // A stop may have cut the checking short, so a proof is not lost until that is finished.
            let poll = &mut || library.poll();
            let has_left_some =
                library.check(&mut library.listing.lock(), Some(size), longest, poll);
            if has_left_some || poll().is_break() {
                return Err(ErrorKind::Interrupted.into());
            }
            look_up()?
                .ok_or_else(|| io::Error::other(LostProof(library.path.display().to_string())))
        })
    }

    /// Adds a file's steps to a spool. One that has gone or been damaged has none, and leaves the shelf.
    fn spool(
        &self,
        path: &Path,
        is_mirrored: bool,
        longest: u64,
        spool: &mut Spool,
    ) -> io::Result<Places> {
        let mut is_stopped = path.metadata().is_ok_and(|file| file.len() > longest);
        let read = File::open(path).and_then(|file| {
            let file = Polled { file, poll: &mut || self.poll(), is_stopped: &mut is_stopped };
            claims::spool(file, is_mirrored, spool)
        });
        match read {
            _ if is_stopped => Err(ErrorKind::Interrupted.into()),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidData) => {
                self.skip(path, error);
                self.shelf.write().remove(path);
                self.listing.lock().forget(path);
                Ok(Places::new())
            }
            read => read,
        }
    }

    fn poll(&self) -> ControlFlow<()> {
        if self.stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
