//! What all requests share: the app, and the places that they wait for.

use std::num::NonZeroUsize;
use std::sync::Arc;

use hexproof_api::{App, Call, Resident};
use hexproof_operations::outside::Estimator;
use hexproof_operations::{Budget, Library};
use tokio::sync::Semaphore;

use crate::bodies::Bodies;

/// How many searches run at once in each lane.
const PLACES: [usize; 2] = [2, 4];
pub const MOST_SOCKETS: usize = 64;

pub struct Server {
    pub app: Arc<App>,
    pub bodies: Bodies,
    pub lanes: [Arc<Semaphore>; 2],
    pub sockets: Semaphore,
    threads: NonZeroUsize,
    memory: usize,
    library: Option<Arc<dyn Library>>,
}

impl Server {
    /// Open proofs take a fifth of the memory, requests another, and six searches a tenth each.
    pub fn new(
        threads: NonZeroUsize,
        memory: usize,
        library: Option<Arc<dyn Library>>,
        estimator: Option<Arc<dyn Estimator>>,
    ) -> Server {
        Server {
            app: Arc::new(
                App::new(memory / 5, Arc::new(Resident::default())).with_estimator(estimator),
            ),
            bodies: Bodies::new(memory / 5),
            lanes: PLACES.map(|places| Arc::new(Semaphore::new(places))),
            sockets: Semaphore::new(MOST_SOCKETS),
            threads,
            memory,
            library,
        }
    }

    pub fn running(&self) -> usize {
        self.lanes.iter().zip(PLACES).map(|(lane, places)| places - lane.available_permits()).sum()
    }

    pub fn waiting(&self) -> usize {
        (MOST_SOCKETS - self.sockets.available_permits()).saturating_sub(self.running())
    }

    /// For a request whose turn has come.
    pub fn call(&self) -> Call {
        let mut budget = Budget::start();
        let threads = self.threads.get() / self.running().max(1);
        budget.options.threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
        budget.options.memory = self.memory / 10;
        budget.options.library.clone_from(&self.library);
        Call { app: self.app.clone(), budget, seed: fastrand::u64(..), report: Arc::new(drop) }
    }
}
