//! What can be guessed about a Hex position: the small networks that guide the solver and the player.
//!
//! Nothing here can change a verdict. A bad guess only makes the search longer.

mod features;
mod network;
mod weights;

pub use features::{EMBEDDINGS, GROUP_KINDS, Input, InputCell, InputGroup, TAPS};
pub use network::{Estimate, Evaluator, MoveScore, chance_of};
pub use weights::{Block, Dense, Network, WeightsError};
