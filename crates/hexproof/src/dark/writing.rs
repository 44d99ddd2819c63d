//! `--out`: the files that hold a solve's strategies.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use hexproof_board::Color;
use hexproof_dark::Strategy;

use crate::files;

/// The published checker of `.strategy` files keeps masses in this many bits.
const PUBLISHED_BITS: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Ours, which names its game
    Dark,
    /// The dialect of hexanna1's classic 4x4 files, which does not name the rule
    Strategy,
}

impl Format {
    fn path(self, folder: &Path, player: Color) -> PathBuf {
        let extension = if self == Format::Dark { "dark" } else { "strategy" };
        folder.join(format!("{}.{extension}", ["black-lower", "white-upper"][player]))
    }

    /// Shows, before any long work, that the files can be written.
    pub fn prepare(self, folder: &Path) -> Result<()> {
        std::fs::create_dir_all(folder).with_context(|| format!("--out {}", folder.display()))?;
        Color::BOTH
            .into_iter()
            .try_for_each(|player| files::scratch_beside(&self.path(folder, player)).map(drop))
    }

    pub fn write(self, folder: &Path, player: Color, strategy: &Strategy) -> Result<PathBuf> {
        let path = self.path(folder, player);
        let text =
            if self == Format::Dark { strategy.to_text() } else { strategy.to_published_text() };
        files::replace(&path, |file| file.write_all(text.as_bytes()))?;
        if self == Format::Strategy && strategy.total_bits() > PUBLISHED_BITS {
            let (path, bits) = (path.display(), strategy.total_bits());
            writeln!(std::io::stderr(), "warning: {path}: its masses need {bits} bits, and some checkers have only {PUBLISHED_BITS}").ok();
        }
        Ok(path)
    }
}
