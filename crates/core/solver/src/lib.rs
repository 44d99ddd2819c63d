//! Exact search for Hex.
//!
//! ```
//! use std::ops::ControlFlow;
//! use hexproof_board::{Color, Position};
//! use hexproof_solver::{Goal, Options, solve};
//!
//! let position = Position::empty("4x4".parse()?);
//! let keep_going = |_: &_| ControlFlow::Continue(());
//! let report = solve(&position, Goal::EveryMove, &Options::default(), keep_going)?;
//! assert_eq!(report.winner, Some(Color::Black));
//! assert_eq!(report.winning_moves.len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The search reads no clock and prints nothing: it reports progress to its caller, who may stop it.

mod certify;
mod driver;
mod error;
mod forecast;
mod journal;
mod library;
mod node;
mod options;
mod plan;
mod report;
mod search;
mod session;
mod store;
pub mod training;
mod tuning;

pub use certify::certifier::Importer;
pub use certify::proofs::{Proofs, Subject, Written};
pub use driver::{Observer, prove, resume, solve};
pub use error::{CheckpointError, LONGEST_SIDE, SolveError, Unsound, check_size};
pub use forecast::nodes_left;
pub use hexproof_proof::ScratchSpace;
pub use hexproof_tactics::{Technique, Techniques};
pub use journal::log::Durable;
pub use library::{Claims, Known, Library, LostProof};
pub use options::{Goal, LEAST_MEMORY, MOST_THREADS, Options, useful_threads};
pub use plan::{Fact, Leaf, Plan};
pub use report::{Advice, AuditCounts, Report, Way};
pub use search::checkpoint::{Checkpoint, inherit};
pub use session::Session;
pub use tuning::Tuning;
