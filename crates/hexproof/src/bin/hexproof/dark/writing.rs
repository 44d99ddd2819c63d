//! `--out`: the files that hold a solve's strategies.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hexproof_board::{Cell, Color};
use hexproof_dark::Strategy;

use crate::checkpoint::CheckpointArguments;
use crate::files;

/// The published checker of `.strategy` files keeps masses in this many bits.
const PUBLISHED_BITS: usize = 128;

#[derive(clap::Args)]
pub struct OutArguments {
    /// Write the strategies, even if stopped early, as black-lower.* and white-upper.* in DIR, or
    /// for each opening in DIR/<cell>
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The format of the strategies
    #[arg(long, default_value = "dark", requires = "out")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// Ours, which names its game
    Dark,
    /// The dialect of hexanna1's classic 4x4 files, which does not name the rule
    Strategy,
}

impl OutArguments {
    /// One opening of many has a folder of its own.
    fn folder(&self, opening: Option<Cell>) -> Option<PathBuf> {
        let out = self.out.clone()?;
        Some(opening.map_or(out.clone(), |cell| out.join(cell.to_string())))
    }

    fn file_name(&self, player: Color) -> String {
        let extension = if self.format == Format::Dark { "dark" } else { "strategy" };
        format!("{}.{extension}", ["black-lower", "white-upper"][player])
    }

    pub fn is_wanted(&self) -> bool {
        self.out.is_some()
    }

    /// Shows, before any long work, that the files can be written.
    pub fn prepare(&self, opening: Option<Cell>, checkpoint: &CheckpointArguments) -> Result<()> {
        let Some(folder) = self.folder(opening) else { return Ok(()) };
        let place = || format!("--out {}", folder.display());
        ensure!(folder.is_dir() || !folder.exists(), "{}: this is not a folder", place());
        std::fs::create_dir_all(&folder).with_context(place)?;
        for path in Color::BOTH.map(|player| folder.join(self.file_name(player))) {
            checkpoint.keep_apart_from(&path)?;
            files::scratch_beside(&path)?;
        }
        Ok(())
    }

    /// Returns the file's path, if one was asked for.
    pub fn write(
        &self,
        opening: Option<Cell>,
        player: Color,
        strategy: &Strategy,
    ) -> Result<Option<String>> {
        let Some(folder) = self.folder(opening) else { return Ok(None) };
        let (path, is_own) = (folder.join(self.file_name(player)), self.format == Format::Dark);
        let text = if is_own { strategy.to_text() } else { strategy.to_published_text() };
        files::replace(&path, |file| file.write_all(text.as_bytes()))?;
        let (path, bits) = (path.display().to_string(), strategy.total_bits());
        if !is_own && bits > PUBLISHED_BITS {
            let doubt =
                format!("its masses need {bits} bits, and some checkers have {PUBLISHED_BITS}");
            writeln!(std::io::stderr(), "warning: {path}: {doubt}").ok();
        }
        Ok(Some(path))
    }
}
