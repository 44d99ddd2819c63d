//! The time limit and Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};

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

    pub fn may_go_on(&self) -> ControlFlow<()> {
        let is_late = self.limit.is_some_and(|limit| self.elapsed() >= limit);
        match is_late || self.signals.interrupt.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
