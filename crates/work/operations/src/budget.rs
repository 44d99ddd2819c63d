//! All that an operation gets from outside: what it may use, when to stop, and whom to tell.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use hexproof_player::{Clock, KeptTree, Player};
use hexproof_solver::{Options, ScratchSpace, useful_threads};

/// What one piece of work may use. It decides how much is proven, and never changes a verdict.
#[derive(Clone)]
pub struct Budget {
    /// The threads, the memory, and how the solver runs.
    pub options: Options,
    /// Without one, work that has no end of its own takes its usual time.
    pub time: Option<Duration>,
    /// For each search of the player.
    pub most_visits: u32,
    /// Whether the visits take the place of the usual time, so that no choice depends on the clock.
    pub counts_visits: bool,
    /// The player's tree, from one search to the next.
    pub kept: KeptTree,
    /// For what outgrows the memory.
    pub scratch: ScratchSpace,
    /// Any thread may set it, to end the work with what is known.
    pub stop: Arc<AtomicBool>,
    /// If not, a stopped search is still put in order, unless that is stopped too.
    pub is_stop_final: bool,
    /// The time since the work began.
    pub clock: Arc<dyn Fn() -> Duration + Send + Sync>,
    /// Is told many times a second, from any thread.
    pub listener: Arc<dyn Fn(News) + Send + Sync>,
}

/// What an operation has to say while it works.
pub enum News<'a> {
    /// It goes on.
    Progress {
        /// By the budget's clock.
        elapsed: Duration,
        /// How much is done, from 0 to 1, if that can be told.
        share: Option<f32>,
        /// Words for a person.
        line: &'a dyn Fn() -> String,
    },
    /// It has turned to something that a person would not expect to wait for.
    Stage(&'a str),
    /// Something is amiss, though it goes on.
    Warning(&'a str),
}

/// As many threads as this machine runs at once.
pub fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

impl Budget {
    /// One thread, the usual memory and no limit, from now by the system's clock.
    pub fn start() -> Budget {
        let start = Instant::now();
        Budget::by(Arc::new(move || start.elapsed()), ScratchSpace::new(tempfile::tempfile))
    }

    /// The same where the system has no clock or files.
    pub fn by(clock: Arc<dyn Fn() -> Duration + Send + Sync>, scratch: ScratchSpace) -> Budget {
        Budget {
            options: Options::default(),
            time: None,
            most_visits: u32::MAX,
            counts_visits: false,
            kept: KeptTree::default(),
            scratch,
            stop: Arc::default(),
            is_stop_final: true,
            clock,
            listener: Arc::new(|_| ()),
        }
    }

    /// The same with another limit, which also counts from the start.
    pub fn with_time(&self, time: Option<Duration>) -> Budget {
        Budget { time, ..self.clone() }
    }

    /// The time since the work began.
    pub fn elapsed(&self) -> Duration {
        (self.clock)()
    }

    /// Whether someone has said stop.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Whether the work must end, for that or for the time.
    pub fn is_spent(&self) -> bool {
        // In a browser, the stop is heard only when the clock is read.
        self.elapsed() >= self.time.unwrap_or(Duration::MAX) || self.is_stopped()
    }

    /// Tells of progress, and says whether to go on. The share of the time stands in for `share`.
    pub fn poll(&self, share: Option<f32>, line: impl Fn() -> String) -> ControlFlow<()> {
        let elapsed = self.elapsed();
        let share = share.or(self.time.map(|time| elapsed.div_duration_f32(time)));
        (self.listener)(News::Progress { elapsed, share, line: &line });
        if self.is_spent() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Tells of something amiss.
    pub fn warn(&self, text: &str) {
        (self.listener)(News::Warning(text));
    }

    /// For putting a stopped search in order, which has no time limit and heeds a new stop.
    pub(crate) fn after_stop(&self, stage: &str) -> Budget {
        self.stop.fetch_and(self.is_stop_final, Relaxed);
        (self.listener)(News::Stage(stage));
        self.with_time(None)
    }

    /// Says when a save is due. The interval starts after a save, which may itself take longer than that.
    pub fn every(&self, interval: Duration) -> impl FnMut() -> bool {
        let mut since = None;
        move || {
            since.get_or_insert_with(|| self.elapsed());
            since.take_if(|since| self.elapsed() - *since >= interval).is_some()
        }
    }

    /// Lets a player work for the time, or the visits, or else for the `usual` time.
    pub(crate) fn think<T>(
        &self,
        usual: Duration,
        work: impl FnOnce(&Player, &mut Clock) -> T,
    ) -> T {
        let Budget { options, most_visits, kept, .. } = self.clone();
        let time = self.time.or((!self.counts_visits).then_some(usual));
        let (budget, pace) = (self.with_time(time), time.filter(|_| !self.counts_visits));
        work(&Player { options, most_visits, kept, ..Player::default() }, &mut || match budget
            .poll(None, || "searching".to_owned())
        {
            ControlFlow::Break(()) => 1.0,
            _ => pace.map_or(0.0, |time| budget.elapsed().div_duration_f32(time)),
        })
    }

    /// Runs `work` on a thread for each of so many tasks, as far as the threads go, and shares out
    /// the threads and the memory. Each run takes tasks until none is left, and then leaves its
    /// threads to the solves that go on.
    pub fn side_by_side<E: Send>(
        &self,
        tasks: usize,
        work: impl Fn(&Budget) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let Options { threads, memory, .. } = self.options;
        let at_once = tasks.clamp(1, threads.get());
        let mut share = self.clone();
        let each = threads.get() / at_once;
        share.options.threads = NonZeroUsize::new(each).expect("at least 1");
        share.options.memory = memory / at_once;
        let useful = useful_threads(threads).get();
        share.options.spare_threads = Arc::new(useful.saturating_sub(each * at_once).into());
        let lenders = useful / each;
        let run = |number: usize| {
            let result = work(&share);
            share.options.spare_threads.fetch_add(if number < lenders { each } else { 0 }, Relaxed);
            result
        };
        std::thread::scope(|scope| {
            // If the system has no more threads to give, those there are will do.
            let spawn =
                |number| std::thread::Builder::new().spawn_scoped(scope, move || run(number)).ok();
            let helpers: Vec<_> = (1..at_once).map_while(spawn).collect();
            let own = run(0);
            let results = helpers.into_iter().map(|helper| helper.join().expect("a task panicked"));
            results.fold(own, Result::and)
        })
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use super::*;

    #[test]
    fn the_last_task_is_left_every_other_thread() {
        let (mut budget, is_taken) = (Budget::start(), AtomicBool::new(false));
        budget.options.threads = NonZeroUsize::new(5).unwrap();
        let Ok(()) = budget.side_by_side(3, |share| {
            if !is_taken.swap(true, Relaxed) {
                while share.options.spare_threads.load(Relaxed) != 4 {
                    // The limit only keeps a failing test from running for ever.
                    assert!(share.elapsed() < Duration::from_secs(120));
                    std::thread::yield_now();
                }
            }
            Ok::<_, Infallible>(())
        });
    }
}
