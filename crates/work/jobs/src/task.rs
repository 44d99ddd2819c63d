//! One run of one task. It is safe to repeat, and to kill at any moment.

use std::cell::Cell;
use std::fs::File;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};
use hexproof_board::{Color, Position};
use hexproof_files::{self as files, InUse};
use hexproof_operations::{Budget, Error, share_in_words};
use hexproof_records::words::grouped;
use hexproof_solver::{
    Checkpoint, CheckpointError, Goal, LostProof, Plan, SolveError, inherit, resume,
};
use parking_lot::Mutex;

use crate::folder::{Folder, fact_of};
use crate::status::State;
use crate::stored::{Job, Outcome};

/// A task looks for new proofs after a fifth of the time that it has run, within these bounds.
const TIME_BETWEEN_LOOKS: (Duration, Duration) =
    (Duration::from_millis(100), Duration::from_secs(60));

/// How one run of a task ended.
pub struct Ending {
    /// [`State::Running`] means that another process has it.
    pub state: State,
    /// By its proof.
    pub winner: Option<Color>,
    /// Of this run.
    pub nodes: u64,
    /// Of this run.
    pub time: Duration,
}

/// What the tasks of one process have in common.
pub struct Runner<'a> {
    pub folder: &'a Folder,
    pub job: Job,
    pub time_limit: Duration,
    pub checkpoint_every: Duration,
    pub unchecked: Mutex<UncheckedFacts>,
}

impl Runner<'_> {
    pub fn run(&self, task: usize, budget: &Budget) -> Result<Ending> {
        let start = budget.elapsed();
        let (state, winner, nodes) = self.attempt(task, budget)?;
        Ok(Ending { state, winner, nodes, time: budget.elapsed() - start })
    }

    fn attempt(&self, task: usize, budget: &Budget) -> Result<(State, Option<Color>, u64)> {
        let (folder, position) = (self.folder, &self.job.tasks[task - 1]);
        let nodes = folder.read_outcome(task, position.size()).nodes;
        let is_refused = match folder.check_proof(task, position) {
            Ok(Some(theorem)) => {
                let fact = fact_of(&theorem);
                folder.note_proved(task, &fact, nodes)?;
                return Ok((State::Proved, Some(fact.winner), 0));
            }
            Ok(None) => false,
            Err(error) => {
                budget.warn(&format!("task {task} starts again: {error:#}"));
                true
            }
        };
        // An unchecked fact may rest on the very proof that is refused.
        let is_needed = || is_refused || self.unchecked.lock().leaves_open(folder, position);
        if !is_needed() {
            return Ok((State::NotNeeded, None, 0));
        }
        let path = folder.task_file(task, "checkpoint");
        let place = || path.display().to_string();
        let attempt = || match files::lock(&path, "another process is running this task") {
            Err(error) if error.is::<InUse>() => Ok((State::Running, None, 0)),
            file => self.search(task, file.with_context(place)?, &is_needed, budget),
        };
        let result = attempt().or_else(|error| {
            use CheckpointError::{Damaged, Foreign, OtherPosition, OtherTechniques};
            let cause = match error.downcast_ref() {
                Some(SolveError::Checkpoint(
                    Damaged | Foreign | OtherPosition(_) | OtherTechniques,
                )) => error.to_string(),
                _ if error.downcast_ref().is_some_and(LostProof::is_cause_of) => {
                    LostProof::REFUSAL.to_owned()
                }
                _ => return Err(error),
            };
            // Nobody reads a cluster's logs in time, and the job would wait for ever.
            let aside = folder.task_file(task, "refused-checkpoint");
            std::fs::rename(&path, &aside).with_context(place)?;
            budget.warn(&format!("task {task} starts again: {}: {cause}", aside.display()));
            attempt()
        });
        result.map_err(|error| match error.downcast() {
            Ok(error @ SolveError::Checkpoint(_)) => Error::from(error).at(place()).into(),
            Ok(error) => Error::from(error).into(),
            Err(error) => error,
        })
    }

    /// Starts a task's checkpoint from that of the task that it is a part of, if `split` has left one.
    fn take_inheritance(
        &self,
        task: usize,
        file: &File,
        budget: &Budget,
    ) -> Result<ControlFlow<()>> {
        let path = self.folder.task_file(task, "inherited");
        let Ok(from) = File::open(&path) else { return Ok(ControlFlow::Continue(())) };
        file.set_len(0)?;
        let poll = &mut || budget.poll(None, || format!("task {task}: copying a checkpoint"));
        match inherit(Box::new(from), Box::new(file.try_clone()?), &self.job.tasks[task - 1], poll)
        {
            Ok(flow @ ControlFlow::Break(())) => return Ok(flow),
            Ok(_) => {}
            // The disk may have room next time.
            Err(error @ CheckpointError::Disk(_)) => {
                return Err(SolveError::Checkpoint(error).into());
            }
            Err(error) => {
                budget
                    .warn(&format!("task {task} starts from nothing: {}: {error}", path.display()));
                file.set_len(0)?;
            }
        }
        self.folder.remove(task, "inherited").map(ControlFlow::Continue)
    }

    fn search(
        &self,
        task: usize,
        file: File,
        is_needed: &dyn Fn() -> bool,
        budget: &Budget,
    ) -> Result<(State, Option<Color>, u64)> {
        let (folder, position) = (self.folder, &self.job.tasks[task - 1]);
        let outcome = folder.read_outcome(task, position.size());
        let (nodes, nodes_left) = (Cell::new(outcome.nodes), Cell::new(outcome.nodes_left));
        let note = |out_of_time_in| {
            let (nodes, nodes_left) = (nodes.get(), nodes_left.get());
            folder.write_outcome(task, &Outcome { nodes, nodes_left, out_of_time_in, fact: None })
        };
        note(None)?;
        if outcome.nodes == 0 && self.take_inheritance(task, &file, budget)?.is_break() {
            return Ok((State::Stopped, None, 0));
        }
        let mut is_time = budget.every(self.checkpoint_every);
        // A disk that fails will stop the save too.
        let is_due = &mut || is_time().then(|| note(None).ok()).is_some();
        let checkpoint = Checkpoint { file: Box::new(file), space: folder.space(), is_due };
        let (mut start, mut ending, mut next_look) = (None, None, TIME_BETWEEN_LOOKS.0);
        let (report, proofs) =
            resume(position, Goal::Winner, &budget.options, checkpoint, false, |report| {
                // Reading a long checkpoint must not use up the time.
                if report.is_resuming && !budget.is_stopped() {
                    return ControlFlow::Continue(());
                }
                let now = budget.elapsed();
                let elapsed = now - *start.get_or_insert(now);
                nodes.set(report.earlier_nodes + report.nodes);
                nodes_left.set(report.nodes_left.or(nodes_left.get()));
                let share = report.share_done();
                _ = budget.poll(share, || {
                    format!("task {task}: {}{} nodes", share_in_words(share), grouped(nodes.get()))
                });
                if budget.is_stopped() {
                    ending = Some(State::Stopped);
                } else if elapsed >= self.time_limit {
                    ending = Some(State::OutOfTime);
                } else if elapsed >= next_look {
                    ending = (!is_needed()).then_some(State::NotNeeded);
                    next_look =
                        elapsed + (elapsed / 5).clamp(TIME_BETWEEN_LOOKS.0, TIME_BETWEEN_LOOKS.1);
                }
                if ending.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
        if report.is_resuming {
            return Ok((State::Stopped, None, 0));
        }
        nodes.set(report.earlier_nodes + report.nodes);
        if report.winner.is_some() {
            let fact = folder.finish_task(task, position, proofs, nodes.get())?;
            return Ok((State::Proved, Some(fact.winner), report.nodes));
        }
        note((ending == Some(State::OutOfTime)).then_some(self.job.round))?;
        Ok((ending.unwrap_or(State::Stopped), None, report.nodes))
    }
}

/// What other tasks say that they have proved. It can only spare a task, and settles nothing.
pub struct UncheckedFacts {
    plan: Plan,
    unheard: Vec<usize>,
}

impl UncheckedFacts {
    pub fn new(folder: &Folder, job: &Job) -> Result<UncheckedFacts> {
        let plan = Plan::new(&job.position, &job.lines, &folder.space())?;
        Ok(UncheckedFacts { plan, unheard: (1..=job.tasks.len()).collect() })
    }

    fn leaves_open(&mut self, folder: &Folder, position: &Position) -> bool {
        let (proved, mut facts) = (folder.tasks_with_proofs(), Vec::new());
        self.unheard.retain(|task| {
            let outcome =
                proved.contains(task).then(|| folder.read_outcome(*task, position.size()));
            outcome.and_then(|outcome| outcome.fact).map(|fact| facts.push(fact)).is_none()
        });
        self.plan.add(&facts);
        self.plan.open_leaves().iter().any(|leaf| leaf.position == *position)
    }
}
