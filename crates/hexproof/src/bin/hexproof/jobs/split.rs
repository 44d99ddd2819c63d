//! `jobs split`: the tasks of the next round.

use std::collections::HashMap;
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hexproof_board::Position;
use hexproof_solver::{Advice, Goal, Leaf, Options, Way, check_size, prove};
use serde_json::json;

use super::folder::Folder;
use super::script::{self, quoted};
use super::stored::{Job, Outcome, Settings};
use super::survey::Survey;
use crate::clock::Clock;
use crate::input::RecordArguments;
use crate::limits::{parse_memory, parse_seconds, parse_threads};
use crate::output::{counted, print, print_json};
use crate::progress::Progress;
use crate::search::worded;
use crate::{Status, files};

/// By default Slurm takes no larger array.
const MOST_TASKS: usize = 1000;
/// A leaf that is guessed to take at most the first is searched for the second, since a task for
/// it would cost more.
const NODES_FOR_A_GLANCE: (u64, u64) = (15, 60);
/// A leaf that is guessed to be smaller than this is cut only if it must be.
const SMALL_TASK: u64 = 700;
/// The search for the way to cut a leaf takes this share of the leaf's work, within these bounds.
const SHARE_FOR_A_CUT: u64 = 40;
const NODES_FOR_A_CUT: (u64, u64) = (400, 200_000);

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("record").args(RecordArguments::FLAGS).multiple(true).requires("words")))]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// What to solve: a size and moves, a link, a file or -. Later rounds need none
    #[arg(value_name = "POSITION")]
    words: Vec<OsString>,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingArguments,
    #[command(flatten)]
    record: RecordArguments,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings, which later rounds keep")]
struct SettingArguments {
    /// Cut until there are so many tasks, up to 1000, or all are small [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_TASKS as i64))]
    tasks: Option<u16>,
    /// The threads of each task [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// The time for each task's search. One that runs out may be cut in the next round [default: 3600]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The memory for each task's tables [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
}

impl SettingArguments {
    fn or(&self, old: Settings) -> Settings {
        Settings {
            tasks: self.tasks.unwrap_or(old.tasks),
            threads: self.threads.unwrap_or(old.threads),
            seconds: self.time_limit.map_or(old.seconds, |limit| limit.as_secs_f64()),
            memory: self.memory.unwrap_or(old.memory),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let folder = &arguments.folder;
    let given = (!arguments.words.is_empty())
        .then(|| arguments.record.read(&arguments.words))
        .transpose()?;
    match &given {
        Some(position) => check_size(position.size())?,
        None => drop(folder.read_job()?),
    }
    folder.prepare()?;
    let lock = folder.path.join("split.lock");
    let _lock = files::lock(&lock, "another split is at work")
        .with_context(|| lock.display().to_string())?;
    let mut job = match given.clone().filter(|_| !folder.job_file().exists()) {
        Some(position) => Job::new(position),
        None => folder.read_job()?,
    };
    let is_same = given.is_none_or(|position| position == job.position);
    ensure!(is_same, "{}: it holds the job of another position", folder.path.display());
    let (old, new) = (job.settings, arguments.settings.or(job.settings));
    job.settings = new;
    let survey = Survey::of(folder, job, arguments.json)?;
    survey.warn_of_refusals();
    for (task, lemma) in survey.false_claims(folder) {
        let outcome = folder.read_outcome(task, survey.job.position.size());
        folder.write_outcome(task, &Outcome { lemma, ..outcome })?;
    }
    let (clock, progress) = (Clock::start(None)?, Progress::of_lines(arguments.json));
    let wants_more = new.tasks > old.tasks;
    let mut cutter =
        Cutter { folder, survey, wants_more, guesses: HashMap::new(), clock, progress };
    let leaves = cutter.cut(new.tasks.into());
    cutter.progress.clear();
    let (Some(leaves), mut survey) = (leaves?, cutter.survey) else {
        crate::warn("interrupted; the same command goes on from here");
        return Ok(Status::Stopped);
    };
    start_round(folder, &mut survey, &leaves)?;
    let script = script::write(folder, &survey.job)?;
    let (job, name) = (&survey.job, quoted(&folder.path));
    if arguments.json {
        let mut object = survey.to_json();
        object["tasks"] = json!(job.current);
        object["script"] = json!(script.map(|path| path.display().to_string()));
        print_json(&object)?;
    } else if let Some(script) = script {
        let (round, tasks, script) =
            (job.round, counted(job.current.len(), "task"), quoted(&script));
        print(&format!(
            "Round {round} has {tasks}.\nOn a cluster:     sbatch {script}\nOn this machine:  hexproof jobs run {name}\nThen:             hexproof jobs status {name}\n"
        ))?;
    } else {
        let verdict = survey.verdict().unwrap_or_default();
        print(&format!("{verdict} No task is left.\nNext: hexproof jobs merge {name}\n"))?;
    }
    Ok(Status::Done)
}

fn start_round(
    folder: &Folder,
    Survey { job, plan, .. }: &mut Survey,
    leaves: &[Position],
) -> Result<()> {
    let current: Vec<_> = leaves.iter().take(MOST_TASKS).map(|leaf| job.add_task(leaf)).collect();
    let is_same =
        current.len() == job.current.len() && current.iter().all(|task| job.current.contains(task));
    let has_run_out = |&task: &usize| {
        folder.read_outcome(task, job.position.size()).out_of_time_in == Some(job.round)
    };
    let is_new = !current.is_empty() && (!is_same || current.iter().any(has_run_out));
    job.round = job.round.saturating_add(is_new.into()).max(1);
    (job.current, job.lines) = (current, plan.lines());
    folder.write_job(job)?;
    // The checkpoints of tasks that were cut or spared are the largest files of all.
    let is_over =
        |&task: &usize| !leaves.contains(&job.tasks[task - 1]) && !folder.is_running(task);
    (1..=job.tasks.len()).filter(is_over).try_for_each(|task| folder.remove_checkpoint(task))
}

struct Cutter<'a> {
    folder: &'a Folder,
    survey: Survey,
    /// Whether the user has raised the number of tasks.
    wants_more: bool,
    /// What is guessed of each leaf that has had a glance.
    guesses: HashMap<Position, Guess>,
    clock: Clock,
    progress: Progress,
}

#[derive(Clone, Copy)]
struct Guess {
    nodes: u64,
    /// A task that may be queued or running, or that has work saved and time to go on, stays whole.
    may_be_cut: bool,
}

impl Cutter<'_> {
    /// The positions to solve, the hardest first, unless it was interrupted.
    fn cut(&mut self, wanted: usize) -> Result<Option<Vec<Position>>> {
        while !self.clock.was_interrupted() {
            self.survey.plan.widen();
            let mut leaves = self.survey.plan.open_leaves();
            self.progress
                .show_line(self.clock.elapsed(), || counted(leaves.len(), "task") + " so far");
            let unseen = leaves.iter().filter(|leaf| !self.guesses.contains_key(&leaf.position));
            if let Some(leaf) = unseen.min_by_key(|leaf| leaf.nodes) {
                self.glance_at(leaf)?;
                continue;
            }
            leaves.sort_by_key(|leaf| std::cmp::Reverse(self.guesses[&leaf.position].nodes));
            let hardest = leaves.iter().find(|leaf| {
                let Guess { nodes, may_be_cut } = self.guesses[&leaf.position];
                may_be_cut && (nodes >= SMALL_TASK || leaves.len() == 1)
            });
            let Some(leaf) = hardest.filter(|_| leaves.len() < wanted) else {
                let mut seen = std::collections::HashSet::new();
                let positions = leaves.into_iter().map(|leaf| leaf.position);
                return Ok(Some(
                    positions.filter(|position| seen.insert(position.clone())).collect(),
                ));
            };
            let advice = self.study(&leaf.position)?;
            if let Some(advice) = advice.filter(|_| !self.clock.was_interrupted()) {
                self.survey.plan.cut(&leaf.line, advice.way.as_ref());
            }
        }
        Ok(None)
    }

    fn glance_at(&mut self, Leaf { position, nodes, .. }: &Leaf) -> Result<()> {
        let guess = match self.survey.job.task_of(position) {
            Some(task) => {
                let outcome = self.folder.read_outcome(task, position.size());
                let is_fresh = !self.folder.task_file(task, "checkpoint").exists();
                let has_run_out = outcome.out_of_time_in.is_some() && !self.folder.is_running(task);
                let may_be_cut = has_run_out || is_fresh && self.wants_more;
                let least = if has_run_out { SMALL_TASK } else { 0 };
                Guess { nodes: outcome.nodes.saturating_mul(2).max(*nodes).max(least), may_be_cut }
            }
            None => {
                if *nodes <= NODES_FOR_A_GLANCE.0 {
                    self.search(position, NODES_FOR_A_GLANCE.1)?;
                }
                Guess { nodes: *nodes, may_be_cut: true }
            }
        };
        self.guesses.insert(position.clone(), guess);
        Ok(())
    }

    /// Searches a leaf, and again for longer while a move must be guessed and much turns out to be
    /// at stake.
    fn study(&mut self, position: &Position) -> Result<Option<Advice>> {
        let share =
            |work: u64| (work / SHARE_FOR_A_CUT).clamp(NODES_FOR_A_CUT.0, NODES_FOR_A_CUT.1);
        let mut nodes = share(self.guesses[position].nodes);
        loop {
            match self.search(position, nodes)? {
                Some(Advice { nodes: work, way: Some(Way::Move(_)) })
                    if share(work) >= 2 * nodes =>
                {
                    nodes = share(work)
                }
                advice => return Ok(advice),
            }
        }
    }

    /// A short search. If that solves the position, it becomes a finished task, and there is no advice.
    fn search(&mut self, position: &Position, nodes: u64) -> Result<Option<Advice>> {
        let (report, proofs) =
            prove(position, Goal::Winner, &Options::default(), &self.folder.space(), |report| {
                if report.nodes < nodes { self.clock.may_go_on() } else { ControlFlow::Break(()) }
            })
            .map_err(worded)?;
        let Survey { job, plan, .. } = &mut self.survey;
        job.nodes = job.nodes.saturating_add(report.nodes);
        if report.winner.is_none() {
            return Ok(Some(report.advice.unwrap_or_default()));
        }
        // The number is taken before its files are written, so that it never has another's.
        let task = job.add_task(position);
        job.lines = plan.lines();
        self.folder.write_job(job)?;
        let earlier = self.folder.read_outcome(task, position.size()).nodes;
        plan.add([&self.folder.finish_task(task, position, proofs, earlier)?]);
        Ok(None)
    }
}
