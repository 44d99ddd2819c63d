//! `--engine`: another engine's estimates, beside our proofs.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::Builder;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexproof_analyst::Analyst;
use hexproof_operations::Budget;
use hexproof_operations::json::merged;
use hexproof_operations::outside::{Credit, Estimator};
use serde_json::Value;

use crate::progress::note;
use crate::signals::stoppable;
use crate::status::Status;

const LONGEST_QUIET_WAIT: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct OutsideArguments {
    /// Take the estimates from this engine, such as KataHex. It must know kata-analyze
    #[arg(long = "engine", value_name = "CMD")]
    command: Option<String>,
}

impl OutsideArguments {
    /// With a budget that holds off the usual effect of Ctrl-C, which would leave the engine running.
    fn spawn(&self) -> Result<Option<(Analyst, Budget)>> {
        let Some(command) = &self.command else { return Ok(None) };
        let budget = stoppable(Budget::start())?;
        let analyst = Analyst::start(command).with_context(|| format!("--engine {command:?}"))?;
        Ok(Some((analyst, budget)))
    }

    /// Waits for the engine, so that its start is not taken from the time limit.
    pub fn start(&self) -> Result<Option<Analyst>> {
        let Some((analyst, budget)) = self.spawn()? else { return Ok(None) };
        let (stop, mut since) = (budget.stop.clone(), Some(Instant::now()));
        while !analyst.has_started() && !stop.load(Relaxed) {
            if since.take_if(|since| since.elapsed() > LONGEST_QUIET_WAIT).is_some() {
                note("Waiting for the engine to start, for up to a minute.");
            }
            std::thread::sleep(POLL);
        }
        // A terminal's Ctrl-C ends the engine too, which looks like a start that failed.
        if stop.load(Relaxed) {
            exit_after(Some(&analyst));
        }
        Ok(Some(analyst))
    }

    /// For a command that only Ctrl-C ends, which must then end the engine too.
    pub fn spawn_until_stopped(&self) -> Result<Option<Arc<Analyst>>> {
        let Some((analyst, budget)) = self.spawn()? else { return Ok(None) };
        let analyst = Arc::new(analyst);
        // An error elsewhere still drops the engine.
        let watched = Arc::downgrade(&analyst);
        Builder::new().spawn(move || {
            // All of it, since its clock holds the signals.
            let budget = budget;
            while !budget.stop.load(Relaxed) {
                std::thread::sleep(POLL);
            }
            exit_after(watched.upgrade().as_deref())
        })?;
        Ok(Some(analyst))
    }

    /// A result's fields, with whose estimates they are if there is a choice.
    pub fn credited(&self, object: Value, credit: &Credit) -> Value {
        if self.command.is_some() { merged(object, credit.json()) } else { object }
    }

    /// The same as a line for people.
    pub fn byline(&self, credit: &Credit) -> String {
        match (&self.command, &credit.engine) {
            (None, _) => String::new(),
            (_, Some(name)) => {
                format!("The estimates are by {name}, and the proofs by hexproof.\n")
            }
            (_, None) => "The proofs and any estimates are by hexproof.\n".to_owned(),
        }
    }
}

fn exit_after(analyst: Option<&Analyst>) -> ! {
    analyst.into_iter().for_each(Analyst::close);
    std::process::exit(Status::Stopped as i32)
}

pub fn as_estimator(analyst: &Option<Analyst>) -> Option<&dyn Estimator> {
    analyst.as_ref().map(|analyst| analyst as _)
}

pub fn warn_of_failure(credit: &Credit) {
    credit.failure.iter().for_each(|failure| note(&format!("warning: {failure}")));
}
