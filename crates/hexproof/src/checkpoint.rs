//! The flags `--checkpoint` and `--checkpoint-every`.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::files::folder_of;
use crate::limits::parse_seconds;

#[derive(clap::Args)]
pub struct CheckpointArguments {
    /// Save the search to this file, and go on from it if it exists
    #[arg(long = "checkpoint", value_name = "PATH")]
    pub path: Option<PathBuf>,
    /// The least time between saves
    #[arg(long = "checkpoint-every", value_name = "SECONDS", value_parser = parse_seconds, default_value = "60", requires = "path")]
    pub every: Duration,
}

impl CheckpointArguments {
    pub fn place(&self) -> String {
        format!("--checkpoint {}", self.path.clone().unwrap_or_default().display())
    }

    /// Opens the file to read and write, for this process alone.
    pub fn lock(&self) -> Result<Option<File>> {
        let open = |path: &PathBuf| {
            ensure!(path.is_file() || !path.exists(), "this is not a file");
            let file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            // Some shared file systems have no locks, which is no reason not to work.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another search is using it");
            }
            Ok(file)
        };
        self.path.as_ref().map(open).transpose().with_context(|| self.place())
    }

    /// Refuses to let a result take the checkpoint's place.
    pub fn keep_apart_from(&self, result: &Path) -> Result<()> {
        let whole = |path: &Path| {
            let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
            path.canonicalize().ok().or_else(in_folder).unwrap_or(path.to_owned())
        };
        let is_same = self.path.as_deref().is_some_and(|path| whole(path) == whole(result));
        ensure!(!is_same, "{}: the proof would overwrite it", self.place());
        Ok(())
    }
}
