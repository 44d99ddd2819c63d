//! What a route is given, beside its request.

use std::sync::Arc;
use std::time::Duration;

use hexproof_operations::outside::Estimator;
use hexproof_operations::{Budget, News};
use hexproof_player::KeptTree;
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::dark_pairs::Pairs;
use crate::keeper::Keeper;
use crate::proofs::Cache;
use crate::request::{Answer, Refusal};

/// No search runs for longer.
const LONGEST_SEARCH: Duration = Duration::from_secs(3600);

/// What lasts from one request to the next.
pub struct App {
    pub(crate) proofs: Cache,
    pub(crate) dark_pairs: Pairs,
    pub(crate) keeper: Arc<dyn Keeper>,
    /// Is held from finding a game of Dark Hex to keeping it, so that no probe is taken back.
    pub(crate) probing: Mutex<()>,
    /// The tree behind the computer's last move, in whichever game that was.
    pub(crate) last_game: KeptTree,
    /// What the solver found in the last review, for trying its mistakes again.
    pub(crate) last_review: KeptTree,
    /// Another engine, for analyses and reviews. No request can name one.
    pub(crate) estimator: Option<Arc<dyn Estimator>>,
}

impl App {
    /// Open proofs may take so many bytes.
    pub fn new(memory: usize, keeper: Arc<dyn Keeper>) -> App {
        App {
            proofs: Cache::new(memory, keeper.clone()),
            dark_pairs: Pairs::new(memory / 2, keeper.clone()),
            keeper,
            probing: Mutex::default(),
            last_game: KeptTree::default(),
            last_review: KeptTree::default(),
            estimator: None,
        }
    }

    /// The same, with another engine's estimates.
    pub fn with_estimator(self, estimator: Option<Arc<dyn Estimator>>) -> App {
        App { estimator, ..self }
    }

    /// The bytes of a proof that is open or shipped.
    pub fn proof_file(&self, id: &str) -> Answer<Vec<u8>> {
        Ok(self.proofs.get(id)?.file.clone())
    }
}

/// One request's share of the world.
pub struct Call {
    /// Shared by all requests.
    pub app: Arc<App>,
    /// With no time limit, which is the request's to set.
    pub budget: Budget,
    /// For a request that needs chance, and brings no seed.
    pub seed: u64,
    /// Takes progress for the page. It may come thick and fast, and only the latest matters.
    pub report: Arc<dyn Fn(Value) + Send + Sync>,
}

impl Call {
    /// With the time that a request asks for, or else with the operation's usual time.
    pub(crate) fn for_seconds(&self, seconds: Option<f64>) -> Answer<Budget> {
        let Some(seconds) = seconds else { return Ok(self.budget.clone()) };
        match Duration::try_from_secs_f64(seconds) {
            Ok(time) if !time.is_zero() && time <= LONGEST_SEARCH => {
                Ok(self.budget.with_time(Some(time)))
            }
            _ => Err(Refusal::of(format!(
                "seconds must be above 0 and at most {}",
                LONGEST_SEARCH.as_secs()
            ))),
        }
    }

    /// The same, for an operation that has no usual time.
    pub(crate) fn at_most(&self, seconds: Option<f64>) -> Answer<Budget> {
        self.for_seconds(seconds.or(Some(LONGEST_SEARCH.as_secs_f64())))
    }

    /// For an operation that has nothing to report but its time.
    pub(crate) fn ticking(&self, budget: Budget) -> Budget {
        let report = self.report.clone();
        let listener = move |news: News| {
            if let News::Progress { elapsed, .. } = news {
                report(json!({ "seconds": seconds(elapsed) }));
            }
        };
        Budget { listener: Arc::new(listener), ..budget }
    }
}

pub fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}
