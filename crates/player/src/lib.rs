//! Chooses moves under a clock, appraises positions and reviews games.
//!
//! Only the solver's results are ever called proven. Tree search gives estimates.

mod analysis;
mod choice;
mod clock;
mod endgame;
mod facts;
mod glance;
mod level;
mod player;
mod review;
mod road;
mod slip;
mod turns;

pub use analysis::{Analysis, Appraisal};
pub use clock::Clock;
pub use facts::{Connection, End, Facts, Inferior};
pub use level::{Decision, Level, Pie, Situation};
pub use player::{KeptTree, Player};
pub use review::Assessment;
pub use slip::Slip;
pub use turns::{GameReview, MOST_REVIEWED_MOVES, Turn};
