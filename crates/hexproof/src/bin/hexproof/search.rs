//! Running the solver from the terminal: its flags, the clock and Ctrl-C.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hexproof_board::{Cell, Position};
use hexproof_player::Player;
use hexproof_records::write_move_list;
use hexproof_simd::Isa;
use hexproof_solver::{
    Checkpoint, Goal, Options, Proofs, Report, ScratchSpace, SolveError, Technique, Techniques,
};
use serde_json::{Value, json};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::checkpoint::{CheckpointArguments, every};
use crate::limits::{all_cores, parse_memory, parse_seconds, parse_threads};
use crate::output::{counted, grouped, seconds, seconds_json};
use crate::progress::Progress;
use crate::{CheckFailed, Status, files};

pub const SEED_HELP: &str = "Repeats the mistakes of a weak level, and the choice of an opening";

#[derive(clap::Args)]
pub struct SearchArguments {
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
    /// How many threads to search with [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Stop after this long, and print what is known
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// The most memory for the search's tables. They grow as needed
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, default_value = "1G")]
    memory: usize,
    /// Accepted by every search. This one uses no chance, so the seed changes nothing
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Check each deduction against minimax as it is made. Very slow
    #[arg(long, help_heading = "Diagnosis")]
    audit: bool,
    #[command(flatten)]
    engine: EngineArguments,
}

/// Switches that change only the speed.
#[derive(clap::Args)]
#[command(next_help_heading = "Diagnosis")]
pub struct EngineArguments {
    /// Switch techniques off, to see what they are worth
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',', value_parser = technique_parser())]
    without: Vec<Technique>,
    /// The vector instructions to use: plain, avx2 or avx512 [default: the fastest here]
    #[arg(long, value_name = "NAME", value_parser = parse_isa)]
    simd: Option<Isa>,
}

fn technique_parser() -> impl TypedValueParser<Value = Technique> {
    PossibleValuesParser::new(Technique::ALL.iter().map(|technique| technique.name())).try_map(
        |name| Technique::ALL.iter().copied().find(|t| t.name() == name).ok_or("no such technique"),
    )
}

fn parse_isa(name: &str) -> Result<Isa, String> {
    let available = Isa::available();
    let names: Vec<_> = available.iter().map(|isa| isa.name()).collect();
    let found = available.iter().copied().find(|isa| isa.name() == name);
    found.ok_or_else(|| format!("this processor has {}", names.join(", ")))
}

impl EngineArguments {
    pub fn isa(&self) -> Isa {
        self.simd.unwrap_or_else(Isa::best)
    }

    /// The flags that would set these switches again.
    pub fn to_flags(&self) -> Vec<String> {
        let without =
            self.without.iter().map(|technique| format!("--without={}", technique.name()));
        without.chain(self.simd.map(|isa| format!("--simd={}", isa.name()))).collect()
    }
}

type Observer<'a> = dyn FnMut(&Report) -> ControlFlow<()> + 'a;

/// A search that has ended.
pub struct Search {
    pub report: Report,
    elapsed: Duration,
    pub was_interrupted: bool,
    is_saved: bool,
    /// For each move, the nodes and the time after which both it and the position were settled.
    pub settled: HashMap<Cell, (u64, Duration)>,
}

impl SearchArguments {
    pub fn run(&self, position: &Position, goal: Goal) -> Result<Search> {
        let solve = |options: &Options, observer: &mut Observer| {
            hexproof_solver::solve(position, goal, options, observer).map(|report| (report, ()))
        };
        Ok(self.supervise(position, solve)?.0)
    }

    pub fn prove(
        &self,
        position: &Position,
        goal: Goal,
        scratch: &ScratchSpace,
    ) -> Result<(Search, Proofs)> {
        self.supervise(position, |options, observer| {
            hexproof_solver::prove(position, goal, options, scratch, observer)
        })
    }

    /// Goes on from the checkpoint if there is one, and keeps notes for proofs if there is scratch space.
    pub fn run_saving(
        &self,
        position: &Position,
        goal: Goal,
        scratch: Option<ScratchSpace>,
        saving: &CheckpointArguments,
    ) -> Result<(Search, Option<Proofs>)> {
        let wants_proofs = scratch.is_some();
        let (search, proofs) = match (saving.lock()?, scratch) {
            (None, None) => return Ok((self.run(position, goal)?, None)),
            (None, Some(scratch)) => self.prove(position, goal, &scratch)?,
            (Some(file), scratch) => {
                let beside =
                    || files::folder_of(saving.path.as_deref().unwrap_or(Path::new(""))).to_owned();
                let space = scratch.unwrap_or_else(|| files::space_in(beside()));
                let checkpoint =
                    Checkpoint { file: Box::new(file), space, is_due: &mut every(saving.every) };
                let result = self.supervise(position, |options, observer| {
                    hexproof_solver::resume(
                        position,
                        goal,
                        options,
                        checkpoint,
                        wants_proofs,
                        observer,
                    )
                });
                let (search, proofs) = result.map_err(|error| match error.downcast_ref() {
                    Some(SolveError::Checkpoint(_)) => error.context(saving.place()),
                    _ => error,
                })?;
                (Search { is_saved: true, ..search }, proofs)
            }
        };
        Ok((search, wants_proofs.then_some(proofs)))
    }

    fn supervise<T>(
        &self,
        position: &Position,
        search: impl FnOnce(&Options, &mut Observer) -> Result<(Report, T), SolveError>,
    ) -> Result<(Search, T)> {
        let (options, mut progress) = (self.options(), Progress::new(position, self.json));
        let clock = self.start_clock()?;
        let mut settled = HashMap::new();
        let mut note_verdicts = |report: &Report| {
            let moves = report.winning_moves.iter().chain(&report.losing_moves);
            for &cell in moves.filter(|_| report.winner.is_some()) {
                settled.entry(cell).or_insert_with(|| (report.nodes, clock.elapsed()));
            }
        };
        let result = search(&options, &mut |report| {
            note_verdicts(report);
            progress.show(report, clock.elapsed());
            clock.may_go_on()
        });
        progress.clear();
        let (report, extra) = result.map_err(worded)?;
        note_verdicts(&report);
        Ok((Search { settled, ..clock.stop(report) }, extra))
    }

    /// Lets a player work for the time limit, or until Ctrl-C.
    pub fn think<T>(
        &self,
        default_seconds: u64,
        work: impl FnOnce(&mut hexproof_player::Clock) -> Result<T, SolveError>,
    ) -> Result<T> {
        let (clock, limit) = (self.start_clock()?, self.time_or(default_seconds));
        let mut progress = Progress::of_lines(self.json);
        let result = work(&mut || {
            let elapsed = clock.elapsed();
            progress.show_line(elapsed, || {
                format!("{} s of at most {} s", elapsed.as_secs(), limit.as_secs_f64())
            });
            if clock.may_go_on().is_break() { 1.0 } else { elapsed.div_duration_f32(limit) }
        });
        progress.clear();
        result.map_err(worded)
    }

    pub fn time_or(&self, default_seconds: u64) -> Duration {
        self.time_limit.unwrap_or(Duration::from_secs(default_seconds))
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }

    pub fn player(&self) -> Player {
        Player { options: self.options(), ..Player::default() }
    }

    pub fn options(&self) -> Options {
        Options {
            threads: self.threads.unwrap_or_else(all_cores),
            memory: self.memory,
            audit: self.audit,
            techniques: self.engine.without.iter().fold(Techniques::ALL, |on, &t| on.without(t)),
            isa: self.engine.isa(),
            ..Options::default()
        }
    }

    pub fn start_clock(&self) -> Result<Clock> {
        Clock::start(self.time_limit)
    }
}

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

pub fn worded(error: SolveError) -> anyhow::Error {
    match error {
        SolveError::Unsound(fault) => {
            CheckFailed(format!("{fault}: {}", write_move_list(&fault.position))).into()
        }
        _ => anyhow::Error::from(error),
    }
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

    pub fn stop(self, report: Report) -> Search {
        Search {
            report,
            elapsed: self.elapsed(),
            was_interrupted: self.signals.interrupt.load(Relaxed),
            is_saved: false,
            settled: HashMap::new(),
        }
    }
}

impl Search {
    /// Does work that follows from the search, and counts its time as the search's.
    pub fn extend<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (start, result) = (Instant::now(), work());
        self.elapsed += start.elapsed();
        result
    }

    pub fn status(&self) -> Status {
        if self.report.is_complete { Status::Done } else { Status::Stopped }
    }

    /// Adds the fields that every search reports.
    pub fn add_json(&self, object: &mut Value) {
        object["complete"] = json!(self.report.is_complete);
        object["nodes"] = json!(self.report.nodes);
        if self.is_saved {
            object["earlier_nodes"] = json!(self.report.earlier_nodes);
        }
        object["seconds"] = seconds_json(self.elapsed);
        if let Some(audit) = self.report.audit {
            object["audit"] = json!({ "confirmed": audit.confirmed, "too_large": audit.too_large });
        }
    }

    /// The closing lines for people: how it ended, and what it cost.
    pub fn footer(&self) -> String {
        let (nodes, time) = (self.report.nodes, seconds(self.elapsed.as_secs_f64()));
        let cost = format!("{} in {time} s", counted(nodes as usize, "node"));
        let mut text = match (self.report.is_complete, self.was_interrupted) {
            (true, _) => format!("{cost}.\n"),
            (false, true) => format!("Interrupted after {cost}.\n"),
            (false, false) => format!("Stopped by the time limit after {cost}.\n"),
        };
        if self.report.earlier_nodes > 0 {
            text += &format!("Earlier runs took {} nodes.\n", grouped(self.report.earlier_nodes));
        }
        if self.is_saved && !self.report.is_complete {
            text += "The same command goes on from here.\n";
        }
        if let Some(audit) = self.report.audit {
            let (confirmed, left) = (grouped(audit.confirmed), grouped(audit.too_large));
            text += &format!(
                "Audit: minimax confirmed {confirmed} deductions; {left} were too large for it.\n"
            );
        }
        text
    }
}
