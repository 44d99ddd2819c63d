//! The flag `--library`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use hexproof_board::Size;
use hexproof_library::Folder;
use hexproof_operations::Budget;
use hexproof_solver::Library;

use crate::search::SearchArguments;
use crate::signals::interruption;
use crate::status::warn;

#[derive(clap::Args)]
pub struct LibraryArguments {
    /// A folder of proofs. What they prove is reused, and new ones are added
    #[arg(long = "library", value_name = "DIR", id = "library")]
    pub path: Option<PathBuf>,
}

impl LibraryArguments {
    /// The same, or else the library that a job has kept.
    pub fn or(&self, kept: Option<PathBuf>) -> LibraryArguments {
        LibraryArguments { path: self.path.clone().or(kept) }
    }

    /// Its claims take up to an eighth as much again as the search's `memory`.
    pub fn open(&self, memory: usize) -> Result<Option<Folder>> {
        let open = |path: &PathBuf| {
            let place = format!("--library {}", path.display());
            ensure!(path != Path::new("-"), "{place}: these are several files, so give a folder");
            Folder::open(path, memory / 8, warn).context(place)
        };
        self.path.as_ref().map(open).transpose()
    }

    /// For a solve, whose time limit covers the checking of the proofs.
    pub fn for_solving(&self, budget: Budget) -> Result<Budget> {
        let folder = self.open(budget.options.memory)?;
        with_library(budget, folder)
    }

    /// For solves whose time must not go on checking. So the proofs of their boards are checked now.
    pub fn read_first(
        &self,
        sizes: impl IntoIterator<Item = Size>,
        search: &SearchArguments,
    ) -> Result<Budget> {
        let folder = self.open(search.memory)?;
        for size in sizes.into_iter().collect::<HashSet<_>>() {
            folder.iter().for_each(|folder| folder.read(Some(size)));
        }
        with_library(search.start()?, folder)
    }

    /// For the player, who is on a clock. So the proofs of a board, or of all, are checked now.
    pub fn for_playing(
        &self,
        size: Option<Size>,
        memory: usize,
    ) -> Result<Option<Arc<dyn Library>>> {
        Ok(self.open(memory)?.map(|mut folder| {
            folder.is_on_a_clock = true;
            folder.read(size);
            Arc::new(folder) as _
        }))
    }
}

fn with_library(mut budget: Budget, folder: Option<Folder>) -> Result<Budget> {
    if let Some(mut folder) = folder {
        folder.stop = interruption()?;
        budget.options.library = Some(Arc::new(folder));
    }
    Ok(budget)
}
