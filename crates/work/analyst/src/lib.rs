//! Estimates from another engine, by `kata-analyze`. See `docs/players/engines.md`.

mod conversation;
mod report;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, OnceLock};
use std::thread::{Builder, JoinHandle};
use std::time::Duration;

use hexproof_arena::{Engine, Failure, excerpt};
use hexproof_board::Position;
use hexproof_operations::outside::Estimator;
use hexproof_player::Candidate;
use parking_lot::Mutex;

use crate::conversation::Conversation;
pub use crate::report::read_report;

const POLL: Duration = Duration::from_millis(20);

/// A running engine, which takes positions in the order that they come.
///
/// It has a thread of its own, so that a caller can give up at any moment without leaving an answer
/// half read. Dropping it ends the engine.
pub struct Analyst {
    command: String,
    /// Known once the engine has started, or failed to.
    name: Arc<OnceLock<String>>,
    /// The way to its thread, and that thread, until it is closed.
    worker: Mutex<Option<(Sender<Job>, JoinHandle<()>)>>,
    is_closing: Arc<AtomicBool>,
}

/// It is wanted for as long as its caller holds the other half of `token`.
struct Job {
    position: Position,
    reports: Sender<Result<Vec<Candidate>, String>>,
    token: Arc<()>,
}

impl Analyst {
    /// Starts a command line, and does not wait for it.
    pub fn start(command: &str) -> anyhow::Result<Analyst> {
        let engine = Engine::start(command)?;
        let (jobs, queue) = channel();
        let (name, is_closing) = (Arc::<OnceLock<String>>::default(), Arc::<AtomicBool>::default());
        let (own_name, conversation) =
            (name.clone(), Conversation::new(engine, is_closing.clone()));
        let thread = Builder::new().spawn(move || serve(conversation, &queue, &own_name))?;
        let worker = Mutex::new(Some((jobs, thread)));
        Ok(Analyst { command: excerpt(command), name, worker, is_closing })
    }

    /// Ends the engine, though others may still hold it. They get no more estimates.
    pub fn close(&self) {
        self.is_closing.store(true, Relaxed);
        let worker = self.worker.lock().take();
        if let Some((jobs, thread)) = worker {
            drop(jobs);
            thread.join().ok();
        }
    }

    /// Whether it has started, or failed to. Loading a network takes a while.
    pub fn has_started(&self) -> bool {
        self.name.get().is_some()
    }
}

/// After any fault but a refusal the engine is in no known state, and is not asked again.
fn serve(mut conversation: Conversation, queue: &Receiver<Job>, name: &OnceLock<String>) {
    let greeting = conversation.greet();
    name.get_or_init(|| greeting.clone().unwrap_or_default());
    let mut state = greeting.map(|_| conversation);
    for Job { position, reports, token } in queue {
        let is_wanted = || Arc::strong_count(&token) > 1;
        let report = &mut |report| drop(reports.send(Ok(report)));
        match state.as_mut().map(|conversation| conversation.analyze(&position, &is_wanted, report))
        {
            Ok(Ok(())) => {}
            Ok(Err(failure)) => {
                reports.send(Err(failure.to_string())).ok();
                if !matches!(failure, Failure::Refused(..)) {
                    state = Err(failure);
                }
            }
            Err(failure) => drop(reports.send(Err(failure.to_string()))),
        }
    }
}

impl Estimator for Analyst {
    fn name(&self) -> String {
        self.name.get().filter(|name| !name.is_empty()).unwrap_or(&self.command).clone()
    }

    fn estimate(
        &self,
        position: &Position,
        watch: &mut dyn FnMut(Option<Vec<Candidate>>) -> ControlFlow<()>,
    ) -> Result<(), String> {
        let (token, (reports, inbox)) = (Arc::new(()), channel());
        let job = Job { position: position.clone(), reports, token: token.clone() };
        self.worker.lock().as_ref().map(|(jobs, _)| jobs.send(job));
        loop {
            let report = match inbox.recv_timeout(POLL) {
                Ok(report) => Some(report?),
                Err(RecvTimeoutError::Timeout) => None,
                // The engine has ended its answer, and has no more to say.
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            if watch(report).is_break() {
                return Ok(());
            }
        }
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.close();
    }
}
