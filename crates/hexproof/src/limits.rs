use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hexproof_solver::{LEAST_MEMORY, MOST_THREADS, Options};

use crate::{Error, ErrorKind};

/// What a search may use. Limits decide how much is proven, and never change a verdict.
///
/// ```
/// use std::time::Duration;
/// use hexproof::{Goal, Limits, Position};
///
/// let limits = Limits::new().threads(1).memory(64 << 20).time(Duration::ZERO);
/// let solution = hexproof::solve(&Position::empty(13, 13)?, Goal::Winner, &limits)?;
/// assert_eq!((solution.is_complete, solution.winner), (false, None));
/// # Ok::<(), hexproof::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    threads: Option<usize>,
    memory: Option<usize>,
    time: Option<Duration>,
    cancel: Arc<AtomicBool>,
}

impl Limits {
    /// All cores, 1 GiB, and no time limit.
    pub fn new() -> Limits {
        Limits::default()
    }

    /// From 1 to 1024 threads. With one, a search that runs to its end repeats exactly.
    pub fn threads(self, count: usize) -> Limits {
        Limits { threads: Some(count), ..self }
    }

    /// Bounds the search's tables, from 16 KiB up. Full tables slow a search and never break it.
    pub fn memory(self, bytes: usize) -> Limits {
        Limits { memory: Some(bytes), ..self }
    }

    /// After this long, a search returns what it knows.
    pub fn time(self, limit: Duration) -> Limits {
        Limits { time: Some(limit), ..self }
    }

    /// Once any thread sets this flag, the work soon ends with [`ErrorKind::Cancelled`].
    pub fn cancel_on(self, flag: Arc<AtomicBool>) -> Limits {
        Limits { cancel: flag, ..self }
    }

    pub(crate) fn start(&self) -> Result<Budget<'_>, Error> {
        let threads = match self.threads {
            None => std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            Some(count) => {
                NonZeroUsize::new(count).filter(|_| count <= MOST_THREADS).ok_or_else(|| {
                    Error::bad_input(format!("threads: {count} is not from 1 to {MOST_THREADS}"))
                })?
            }
        };
        let mut options = Options { threads, ..Options::default() };
        options.memory = self.memory.unwrap_or(options.memory);
        if options.memory < LEAST_MEMORY {
            return Err(Error::bad_input(format!("memory: the least is {LEAST_MEMORY} bytes")));
        }
        Ok(Budget { options, time: self.time, start: Instant::now(), cancel: &self.cancel })
    }
}

/// The limits of one search, while it runs.
pub(crate) struct Budget<'a> {
    pub options: Options,
    pub time: Option<Duration>,
    pub start: Instant,
    pub cancel: &'a Arc<AtomicBool>,
}

impl Budget<'_> {
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    pub fn is_spent(&self) -> bool {
        self.is_cancelled() || self.time.is_some_and(|time| self.start.elapsed() >= time)
    }

    pub fn check_cancelled(&self) -> Result<(), Error> {
        if self.is_cancelled() {
            Err(Error::new(ErrorKind::Cancelled, "cancelled"))
        } else {
            Ok(())
        }
    }
}
