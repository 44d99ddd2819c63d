//! Dark Hex: its rules, and a solver that ends in exact equilibria.
//!
//! ```
//! use hexproof_dark::{Checkpoint, Game, Options, Rule, Solver};
//!
//! let game = Game::new("2x2".parse()?, Rule::Abrupt, None)?;
//! let options = Options { threads: 1.try_into()?, memory: 1 << 20 };
//! let mut solver = Solver::new(game, options, &Checkpoint::default());
//! solver.run(&|| false, &mut |_| {})?;
//! let solution = solver.solution()?;
//! assert_eq!((solution.lower().to_string(), solution.is_exact()), ("3/4".into(), true));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Floating point guides the search. Every bound comes from `hexproof-dark-checker`, which is given
//! the finished strategy as a file.

mod board;
mod checking;
mod checkpoint;
mod dimension;
mod exact;
pub mod explorer;
mod export;
mod fallback;
mod game;
mod games;
mod import;
mod lp;
mod prize;
mod ranges;
mod referee;
mod response;
mod restricted;
mod round;
mod solution;
mod solver;
mod state;
mod threads;
mod tree;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use export::Strategy;
pub use game::{Game, GameError, Rule};
pub use ranges::{FirstProbeRange, Ranges, first_probe_ranges};
pub use referee::{Observation, ProbeError, Referee};
pub use solution::{Solution, SolveError};
pub use solver::{Options, Progress, Solver};

/// Says whether long work should end. It is asked often, from any thread.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The work was told to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stopped;

impl Stopped {
    fn check(stop: Stop) -> Result<(), Stopped> {
        if stop() { Err(Stopped) } else { Ok(()) }
    }
}
