//! `--checkpoint`: reading the file at the start, and saving it now and then.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use hexproof_dark::{Checkpoint, Game, Options, Solver};
use parking_lot::Mutex;

use crate::checkpoint::CheckpointArguments;
use crate::files;

/// Far more than any solve can fill.
const LONGEST: u64 = 1 << 30;

/// Several solves may share one.
pub struct Saver<'a> {
    arguments: &'a CheckpointArguments,
    /// With the time of the last save.
    saved: Mutex<(Checkpoint, Instant)>,
}

fn read(path: &Path) -> Result<Checkpoint> {
    let file = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Checkpoint::default()),
        file => file?,
    };
    ensure!(file.is_file(), "this is not a file");
    ensure!(file.len() <= LONGEST, "it holds more than {} GiB, which is the limit", LONGEST >> 30);
    match file.len() {
        // An empty file is what `mktemp` leaves.
        0 => Ok(Checkpoint::default()),
        _ => Ok(Checkpoint::from_bytes(&std::fs::read(path)?)?),
    }
}

impl CheckpointArguments {
    /// Refuses a file that holds any game but these.
    pub fn open_dark(&self, games: &[Game]) -> Result<Saver<'_>> {
        let mut checkpoint = Checkpoint::default();
        if let Some(path) = &self.path {
            let place = || self.place();
            files::scratch_beside(path)?;
            checkpoint = read(path).with_context(place)?;
            if let Some(other) = checkpoint.games().find(|game| !games.contains(game)) {
                bail!("{}: it holds a solve of another game, {other}", place());
            }
        }
        Ok(Saver { arguments: self, saved: Mutex::new((checkpoint, Instant::now())) })
    }
}

impl Saver<'_> {
    pub fn solver(&self, game: Game, options: Options) -> Solver {
        Solver::new(game, options, &self.saved.lock().0)
    }

    /// A save that fails on the way is reported, and is no reason to lose the search.
    pub fn note(&self, solver: &Solver) {
        self.save_after(self.arguments.every, solver);
    }

    pub fn save(&self, solver: &Solver) {
        self.save_after(Duration::ZERO, solver);
    }

    fn save_after(&self, interval: Duration, solver: &Solver) {
        let Some(path) = &self.arguments.path else { return };
        let (checkpoint, last) = &mut *self.saved.lock();
        checkpoint.record(solver);
        if last.elapsed() >= interval {
            let written = files::replace(path, |file| file.write_all(&checkpoint.to_bytes()));
            written
                .context("the checkpoint was not saved")
                .unwrap_or_else(|error| crate::complain(&error));
            *last = Instant::now();
        }
    }
}
