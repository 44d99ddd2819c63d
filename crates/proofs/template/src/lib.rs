//! Templates: regions in which Black's stones connect even if White moves first.
//!
//! ```
//! use std::ops::ControlFlow;
//! use hexproof_solver::ScratchSpace;
//! use hexproof_template::{Answer, Settings, Template, examine};
//!
//! let template = Template::read(" B\n. .\n===")?;
//! let keep_going = |_| ControlFlow::Continue(());
//! let findings = examine(&template, &Settings::default(), &ScratchSpace::in_memory(), keep_going)?;
//! assert_eq!((findings.holds, findings.is_minimal()), (Some(true), Some(true)));
//! assert_eq!(findings.intrusions[0], ("a2".parse()?, Answer::Reply("b2".parse()?)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/players/templates.md` describes the diagrams. [`find`] looks for minimal templates, and
//! [`connect`] for a connection on a real board.

mod catalogue;
mod connect;
mod diagram;
mod direct;
mod examine;
mod finding;
mod findings;
mod graph;
mod hex_game;
mod monitor;
mod placement;
mod sighting;
mod template;
mod tethers;
mod wide_game;

pub use catalogue::{CATALOGUE, Entry};
pub use connect::{Connection, Request, RequestError, Target, connect};
pub use diagram::{Fault, ReadError};
pub use examine::{Settings, examine};
pub use finding::{Found, Frame, FrameError, Region, Verdicts, Wanted, find};
pub use findings::{Answer, ExamineError, Findings, Method, ProofFile};
pub use monitor::Progress;
pub use sighting::{Sighting, sightings};
pub use template::{Edge, Mark, Template};
