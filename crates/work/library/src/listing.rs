//! The files of a library's folder, and which of them are still to be checked.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use hexproof_board::Size;
use hexproof_checker::{Cause, Error, read_position};
use hexproof_strategy::position_of;
use walkdir::{DirEntry, WalkDir};

pub type Poll<'a> = dyn FnMut() -> ControlFlow<()> + 'a;

/// A file's length and its time, which tell whether it has changed.
type Stamp = (u64, Option<SystemTime>);

/// Each file, with its board while it is still to be checked.
#[derive(Default)]
pub struct Listing(HashMap<PathBuf, (Stamp, Option<Size>)>);

impl Listing {
    /// The files that are still to be checked, the shortest first, each with its length and its board.
    pub fn refresh(
        &mut self,
        folder: &Path,
        refuse: &dyn Fn(&Path, Error),
    ) -> Vec<(u64, PathBuf, Size)> {
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut unchecked = Vec::new();
        for entry in WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_shown)
            .flatten()
        {
            let path = entry.path();
            let is_a_proof = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("proof"));
            let Some(file) = entry.metadata().ok().filter(|file| file.is_file() && is_a_proof)
            else {
                continue;
            };
            let stamp = (file.len(), file.modified().ok());
            if self.0.get(path).is_none_or(|known| known.0 != stamp) {
                let read = open(path).and_then(read_position).map_err(|error| refuse(path, error));
                self.0.insert(
                    path.to_owned(),
                    (stamp, read.ok().map(|position| position_of(&position).size())),
                );
            }
            unchecked.extend(self.0[path].1.map(|size| (file.len(), path.to_owned(), size)));
        }
        unchecked.sort_by_key(|&(length, ..)| length);
        unchecked
    }

    /// Takes a file for a new one, if it is seen again.
    pub fn forget(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn mark_checked(&mut self, path: &Path) {
        if let Some((_, size)) = self.0.get_mut(path) {
            *size = None;
        }
    }
}

pub fn open(path: &Path) -> Result<File, Error> {
    File::open(path).map_err(|error| Error { step: 0, byte: 0, cause: Cause::Unreadable(error) })
}

/// A file that ends when `poll` breaks.
pub struct Polled<'a, 'b> {
    pub file: File,
    pub poll: &'a mut Poll<'b>,
    pub is_stopped: &'a mut bool,
}

impl Read for Polled<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        *self.is_stopped |= (self.poll)().is_break();
        if *self.is_stopped { Ok(0) } else { self.file.read(buffer) }
    }
}
