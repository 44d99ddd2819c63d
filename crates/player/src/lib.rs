//! Chooses moves under a clock, appraises positions and reviews games.
//!
//! Only the solver's results are ever called proven. Tree search gives estimates.

mod analysis;
mod clock;
mod endgame;
mod facts;
mod level;
mod review;
mod road;
mod tree;
mod turns;

pub use analysis::{Analysis, Appraisal, Player};
pub use clock::Clock;
pub use facts::{Connection, End, Facts, Inferior};
pub use level::{Decision, Level, Slip};
pub use review::Assessment;
pub use turns::{GameReview, MOST_REVIEWED_MOVES, Turn};

/// The words in a set of cells that serve every board, where speed does not matter.
const WIDEST: usize = 6;
