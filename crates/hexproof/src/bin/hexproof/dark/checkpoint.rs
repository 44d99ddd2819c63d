//! `--checkpoint`: reading the file at the start, and saving it now and then.

use std::fs::File;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use hexproof_dark::{Checkpoint, Game, Options, Solver};
use parking_lot::Mutex;

use crate::checkpoint::CheckpointArguments;
use crate::{Status, complain, files};

/// Far more than any solve can fill.
const LONGEST: u64 = 1 << 30;

/// Several solves may share one.
pub struct Saver<'a> {
    arguments: &'a CheckpointArguments,
    saved: Mutex<Saved>,
    has_failed: AtomicBool,
}

struct Saved {
    checkpoint: Checkpoint,
    locked: Option<File>,
    at: Instant,
}

fn read(mut file: &File) -> Result<Checkpoint> {
    let is_short = file.metadata()?.len() <= LONGEST;
    ensure!(is_short, "it holds more than {} GiB, which is the limit", LONGEST >> 30);
    let mut bytes = Vec::new();
    match file.read_to_end(&mut bytes)? {
        0 => Ok(Checkpoint::default()),
        _ => Ok(Checkpoint::from_bytes(&bytes)?),
    }
}

impl CheckpointArguments {
    /// Refuses a file that holds any game but these.
    pub fn open_dark(&self, games: &[Game]) -> Result<Saver<'_>> {
        let locked = self.lock()?;
        let earlier = locked.as_ref().map(read).transpose().with_context(|| self.place())?;
        let checkpoint = earlier.unwrap_or_default();
        if let Some(other) = checkpoint.games().find(|game| !games.contains(game)) {
            bail!("{}: it holds a solve of another game, {other}", self.place());
        }
        if let Some(path) = &self.path {
            // Each save is a new file, so the folder must take one.
            let folder = files::folder_of(&files::target(path)).to_owned();
            tempfile::tempfile_in(folder).with_context(|| self.place())?;
        }
        let saved = Mutex::new(Saved { checkpoint, locked, at: Instant::now() });
        Ok(Saver { arguments: self, saved, has_failed: AtomicBool::new(false) })
    }
}

impl Saver<'_> {
    pub fn solver(&self, game: Game, options: Options) -> Solver {
        Solver::new(game, options, &self.saved.lock().checkpoint)
    }

    /// A save that fails on the way is reported, and is no reason to lose the search.
    pub fn note(&self, solver: &Solver) {
        self.save_after(self.arguments.every, solver);
    }

    pub fn save(&self, solver: &Solver) {
        self.save_after(Duration::ZERO, solver);
    }

    /// How a command is to end, if its search ended with `status`.
    pub fn ending(&self, status: Status) -> Status {
        if self.has_failed.load(Relaxed) { Status::BadInput } else { status }
    }

    fn save_after(&self, interval: Duration, solver: &Solver) {
        let Some(path) = &self.arguments.path else { return };
        let Saved { checkpoint, locked, at } = &mut *self.saved.lock();
        checkpoint.record(solver);
        if at.elapsed() >= interval {
            if let Err(error) = files::replace_locked(path, locked, &checkpoint.to_bytes())
                && !self.has_failed.swap(true, Relaxed)
            {
                complain(&anyhow!("{}: it was not saved: {error}", self.arguments.place()));
            }
            *at = Instant::now();
        }
    }
}
