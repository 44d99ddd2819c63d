//! What can be deduced about a Hex position without search.
//!
//! Every deduction that favours a player ends in an [`Outline`]: the stones and cells that the win
//! needs. Deductions that favour the loser need no argument, since an outline already gives the
//! loser every cell outside it. `docs/researchers/proof-format.md` has the argument for each.

mod concession;
mod connections;
mod decomposition;
mod deductions;
mod fill;
mod graph;
mod holders;
mod kills;
mod lemma;
mod mustplay;
mod outline;
mod prover;
mod ring;
mod techniques;
mod vcs;

use hexproof_board::{Grid, Size};
use hexproof_simd::Isa;

pub use concession::Concession;
pub use connections::{Connections, EdgeConnections, MOST_LEMMAS};
pub use decomposition::GroupVc;
pub use deductions::{Deductions, View};
pub use fill::{Fill, Reason};
pub use graph::{Graph, Group};
pub use holders::Holders;
pub use kills::Kills;
pub use lemma::Lemma;
pub use mustplay::Mustplay;
pub use outline::Outline;
pub use prover::Prover;
pub use techniques::{Technique, Techniques};
pub use vcs::Vc;

/// What every deduction on one board needs.
#[derive(Clone, Debug)]
pub struct Tactics<const W: usize> {
    /// The board.
    pub grid: Grid<W>,
    /// The instructions to use.
    pub isa: Isa,
    /// The techniques that are switched on.
    pub techniques: Techniques,
}

impl<const W: usize> Tactics<W> {
    /// Every technique, on the fastest instructions.
    pub fn new(size: Size) -> Self {
        Tactics { grid: Grid::new(size), isa: Isa::best(), techniques: Techniques::ALL }
    }
}
