//! Ctrl-C stops a search, and has its usual effect at any other time.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow};
use hexproof_operations::Budget;
use signal_hook::consts::{SIGINT, SIGTERM};

#[derive(Default)]
struct Signals {
    stop: Arc<AtomicBool>,
    interruption: Arc<AtomicBool>,
    is_idle: Arc<AtomicBool>,
}

static SIGNALS: LazyLock<std::io::Result<Signals>> = LazyLock::new(|| {
    let signals = Signals::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, signals.stop.clone())?;
        signal_hook::flag::register(signal, signals.interruption.clone())?;
        signal_hook::flag::register_conditional_default(signal, signals.is_idle.clone())?;
    }
    Ok(signals)
});

fn signals() -> Result<&'static Signals> {
    SIGNALS.as_ref().map_err(|error| anyhow!("catching Ctrl-C: {error}"))
}

/// Ctrl-C sets this flag too. Work that follows a stopped search may clear it, and so heed only the next.
pub fn interruption() -> Result<Arc<AtomicBool>> {
    Ok(signals()?.interruption.clone())
}

/// Lets Ctrl-C stop a budget, until it and its clones are dropped.
pub fn stoppable(budget: Budget) -> Result<Budget> {
    let signals = signals()?;
    signals.stop.store(false, Relaxed);
    signals.interruption.store(false, Relaxed);
    signals.is_idle.store(false, Relaxed);
    // The clones share the clock, so that is what holds the guard.
    let clock = scopeguard::guard(budget.clock, |_| signals.is_idle.store(true, Relaxed));
    let stop = signals.stop.clone();
    Ok(Budget { clock: Arc::new(move || (*clock)()), stop, is_stop_final: false, ..budget })
}
