//! The kinds of file that commands write, each known by what its start holds.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough to reach past the first figure of the largest board.
const LONGEST_START: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Kind {
    /// As in "this file is not a proof".
    pub name: &'static str,
    is_start: fn(&str) -> bool,
}

impl Kind {
    pub const PROOF: Kind = Kind::new("a proof", |start| start.starts_with("HEXPROOF"));
    pub const STRATEGY: Kind = Kind::new("a strategy of Dark Hex", |start| {
        let words: Vec<_> = start.lines().next().unwrap_or_default().split(' ').take(9).collect();
        let is_number = |word: &&str| word.bytes().all(|byte| b"-0123456789".contains(&byte));
        start.starts_with("hexproof-dark-strategy")
            || words.len() == 8 && words.iter().all(is_number)
    });
    pub const REVIEW: Kind = Kind::new("a review", |start| {
        has(start, SGF, &["Proven: Black wins", "Proven: White wins", "Estimated: Black"])
    });
    pub const CHECKED_PUZZLES: Kind = Kind::new("a check of puzzles", |start| {
        has(start, SGF, &[" move wins.", "The check was stopped", "C[The game is over: "])
    });
    pub const NEW_PUZZLES: Kind = Kind::new("a series of composed puzzles", |start| {
        has(start, SGF, &["GN[Seed "]) && !(Kind::CHECKED_PUZZLES.is_start)(start)
    });
    /// A blank pad counts as one, since nothing is lost with it.
    pub const SHEET: Kind = Kind::new("a sheet of puzzles", |start| {
        has(start, HTML, &["<figcaption><b>1. "]) || (Kind::PAD.is_start)(start)
    });
    pub const PAD: Kind =
        Kind::new("a pad of boards", |start| has(start, HTML, &["<figcaption class=\"names\">"]));
    pub const EXPLANATION: Kind =
        Kind::new("an explanation", |start| has(start, HTML, &["<svg class=\"shapes\""]));
    pub const DRAWING: Kind = Kind::new("a drawing of a graph or a stage", |start| {
        has(start, "<svg ", &["stroke-linejoin=\"round\">\n<rect width=\"100%\""])
    });
    pub const STAGE: Kind = Kind::new("a stage of a reduction", |start| {
        let heads = ["p cnf ", "# Geography. ", "# The Shannon game on vertices. ", "# Hex. "];
        heads.iter().any(|head| start.starts_with(head))
    });
    pub const MANUAL: Kind =
        Kind::new("a manual page of hexproof", |start| has(start, ".", &["\n.TH hexproof"]));

    const fn new(name: &'static str, is_start: fn(&str) -> bool) -> Kind {
        Kind { name, is_start }
    }

    pub fn is_in(self, path: &Path) -> io::Result<bool> {
        let mut start = Vec::new();
        File::open(path)?.take(LONGEST_START).read_to_end(&mut start)?;
        Ok((self.is_start)(&String::from_utf8_lossy(&start)))
    }
}

const SGF: &str = "(;";
const HTML: &str = "<!doctype html>";

fn has(start: &str, opening: &str, any_of: &[&str]) -> bool {
    start.starts_with(opening) && any_of.iter().any(|mark| start.contains(mark))
}
