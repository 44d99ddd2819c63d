//! The time limit and Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

/// How long after the time limit a result may still be put in order.
const GRACE: Duration = Duration::from_millis(500);
const BETWEEN_POLLS: Duration = Duration::from_millis(20);

/// Ctrl-C stops a search, and has its usual effect at any other time.
#[derive(Default)]
struct Signals {
    interrupt: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<std::io::Result<Signals>> = LazyLock::new(|| {
    let signals = Signals::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, signals.interrupt.clone())?;
        signal_hook::flag::register_conditional_default(signal, signals.is_idle.clone())?;
    }
    Ok(signals)
});

/// Whether Ctrl-C was pressed since the last clock was started.
pub fn was_interrupted() -> bool {
    SIGNALS.as_ref().is_ok_and(|signals| signals.interrupt.load(Relaxed))
}

/// The time limit and Ctrl-C, while a search runs.
pub struct Clock {
    start: Instant,
    limit: Option<Duration>,
    signals: &'static Signals,
}

impl Drop for Clock {
    fn drop(&mut self) {
        self.signals.is_idle.store(true, Relaxed);
    }
}

impl Clock {
    pub fn start(limit: Option<Duration>) -> Result<Clock> {
        let signals =
            SIGNALS.as_ref().map_err(|error| anyhow::anyhow!("catching Ctrl-C: {error}"))?;
        signals.interrupt.store(false, Relaxed);
        signals.is_idle.store(false, Relaxed);
        Ok(Clock { start: Instant::now(), limit, signals })
    }

    pub fn was_interrupted(&self) -> bool {
        self.signals.interrupt.load(Relaxed)
    }

    /// The flag that Ctrl-C sets, for work that has no observer.
    pub fn interrupt(&self) -> Arc<AtomicBool> {
        self.signals.interrupt.clone()
    }

    /// The same clock, counting from an earlier moment.
    pub fn since(mut self, start: Instant) -> Clock {
        self.start = start;
        self
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Whether even work that is not a search must end.
    pub fn is_overdue(&self) -> bool {
        let late = self.limit.map(|limit| self.elapsed().saturating_sub(limit));
        self.was_interrupted() || late >= Some(GRACE)
    }

    /// Waits for work that cannot be stopped, and leaves it behind once it is overdue.
    pub fn unless_overdue<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Option<T>> {
        if self.is_overdue() {
            return Ok(None);
        }
        let (sender, result) = mpsc::channel();
        let work = move || drop(sender.send(work()));
        std::thread::Builder::new().spawn(work).context("starting a thread")?;
        loop {
            match result.recv_timeout(BETWEEN_POLLS) {
                Err(RecvTimeoutError::Timeout) if !self.is_overdue() => {}
                result => return Ok(result.ok()),
            }
        }
    }

    pub fn may_go_on(&self) -> ControlFlow<()> {
        let is_late = self.limit.is_some_and(|limit| self.elapsed() >= limit);
        match is_late || self.signals.interrupt.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
