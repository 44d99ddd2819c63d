//! Solving the restricted game in floating point.

mod interior;
mod ldl;
mod learner;
mod pattern;
mod regret;

pub use interior::InteriorPoint;
pub use regret::{follow_habits, minimize_regret};

/// An approximate equilibrium: the probability that each player plays each of their sequences.
pub type Plans = [Vec<f64>; 2];
