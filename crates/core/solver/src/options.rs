use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use hexproof_network::Network;
use hexproof_simd::Isa;
use hexproof_tactics::Techniques;
use parking_lot::Mutex;

use crate::{AuditCounts, Library, Tuning};

/// The most threads that a user may ask for.
pub const MOST_THREADS: usize = 1024;

/// How many of so many threads are worth starting. Far more than there are cores gain nothing, and
/// leave the one that heeds the clock too little time to do so.
pub fn useful_threads(threads: NonZeroUsize) -> NonZeroUsize {
    const ALWAYS: NonZeroUsize = NonZeroUsize::new(16).unwrap();
    const FOR_EACH_CORE: NonZeroUsize = NonZeroUsize::new(4).unwrap();
    if threads <= ALWAYS {
        return threads;
    }
    let cores = std::thread::available_parallelism().unwrap_or(threads);
    threads.min(cores.saturating_mul(FOR_EACH_CORE).max(ALWAYS))
}

/// The fewest bytes that a user may give a search.
pub const LEAST_MEMORY: usize = 16 << 10;

/// What to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Who wins, and one winning move.
    Winner,
    /// The verdict on each move.
    EveryMove,
}

/// How to search. No choice here changes a verdict.
#[derive(Clone, Debug)]
pub struct Options {
    /// How many threads share the search, as far as they are [useful](useful_threads).
    /// With one, and none to borrow, a search repeats exactly.
    pub threads: NonZeroUsize,
    /// How many more it may borrow, which searches beside it have no more use for.
    pub spare_threads: Arc<AtomicUsize>,
    /// The most bytes that the table and the store may take. They grow as needed.
    pub memory: usize,
    /// Whether to check each deduction against minimax as it is made.
    pub audit: bool,
    /// What the audits have met, in all searches with these options or a clone of them.
    pub audited: Arc<Mutex<AuditCounts>>,
    /// The techniques to use.
    pub techniques: Techniques,
    /// The instructions to use.
    pub isa: Isa,
    /// The network that guides the search.
    pub network: Arc<Network>,
    /// How its guesses become proof numbers.
    pub tuning: Tuning,
    /// Where proofs are looked up, and new ones go.
    pub library: Option<Arc<dyn Library>>,
}

impl Options {
    /// With half of the memory, for a search that runs while something as large is kept.
    pub fn halved(&self) -> Options {
        Options { memory: (self.memory / 2).max(LEAST_MEMORY), ..self.clone() }
    }
}

impl Default for Options {
    fn default() -> Self {
        Options {
            threads: NonZeroUsize::MIN,
            spare_threads: Arc::default(),
            memory: 1 << 30,
            audit: false,
            audited: Arc::default(),
            techniques: Techniques::ALL,
            isa: Isa::best(),
            network: Network::embedded(),
            tuning: Tuning::default(),
            library: None,
        }
    }
}
