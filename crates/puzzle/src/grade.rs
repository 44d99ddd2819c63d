//! How hard a puzzle is, by how much search its proof takes.

use std::fmt;
use std::str::FromStr;

/// The most effort in an easy puzzle, and in a medium one.
const MOST_EFFORT: [u64; 2] = [2, 12];

/// A grade in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// The measures of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    /// The positions that the solver examines to prove the win. It sees bridges and templates at a
    /// glance, as a practised player does, so this counts what has to be read out.
    pub effort: u64,
    /// The losing moves that stop all of the threats that can be seen without search.
    pub plausible_tries: usize,
}

impl Grade {
    /// The effort, in words.
    pub fn difficulty(self) -> Difficulty {
        Difficulty::ALL[MOST_EFFORT.iter().filter(|&&most| self.effort > most).count()]
    }
}

impl Difficulty {
    const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["easy", "medium", "hard"][*self as usize])
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Difficulty, Self::Err> {
        let found =
            Difficulty::ALL.into_iter().find(|own| own.to_string().eq_ignore_ascii_case(text));
        found.ok_or("expected easy, medium or hard")
    }
}
