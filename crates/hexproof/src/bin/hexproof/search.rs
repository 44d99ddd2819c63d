//! Running the solver from the terminal, as its flags say.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hexproof_board::Position;
use hexproof_player::Player;
use hexproof_records::write_move_list;
use hexproof_simd::Isa;
use hexproof_solver::{
    Checkpoint, Goal, Observer, Options, Proofs, Report, ScratchSpace, SolveError, Technique,
    Techniques,
};

use crate::checkpoint::{CheckpointArguments, every};
use crate::clock::Clock;
use crate::ended::Search;
use crate::limits::{parse_memory, parse_seconds, parse_threads, threads_or_all};
use crate::progress::Progress;
use crate::{CheckFailed, files};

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
    /// The vector instructions to use: plain, avx2, avx2-vnni or avx512 [default: the fastest here]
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

impl SearchArguments {
    pub fn run(&self, position: &Position, goal: Goal) -> Result<Search> {
        let solve = |options: &Options, observer: &mut Observer| {
            hexproof_solver::solve(position, goal, options, observer).map(|report| (report, ()))
        };
        Ok(self.supervise(position, solve)?.0)
    }

    /// There are no proofs if the scratch space failed.
    pub fn prove(
        &self,
        position: &Position,
        goal: Goal,
        scratch: &ScratchSpace,
    ) -> Result<(Search, Option<Proofs>)> {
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
                let placed = |error: anyhow::Error| match error.downcast_ref() {
                    Some(SolveError::Checkpoint(_)) => error.context(saving.place()),
                    _ => error,
                };
                let (search, proofs) = result.map_err(placed)?;
                (Search { is_saved: true, failure: search.failure.map(placed), ..search }, proofs)
            }
        };
        Ok((search, proofs.filter(|_| wants_proofs)))
    }

    fn supervise<T>(
        &self,
        position: &Position,
        search: impl FnOnce(&Options, &mut Observer) -> Result<(Report, T), SolveError>,
    ) -> Result<(Search, Option<T>)> {
        let (options, mut progress) = (self.options(), Progress::new(position, self.json));
        let clock = self.start_clock()?;
        let mut settled = HashMap::new();
        let mut note_verdicts = |report: &Report| {
            let moves = report.winning_moves.iter().chain(&report.losing_moves);
            for &cell in moves.filter(|_| report.winner.is_some()) {
                settled.entry(cell).or_insert_with(|| (report.nodes, clock.elapsed()));
            }
        };
        let mut decided = None;
        let result = search(&options, &mut |report| {
            note_verdicts(report);
            decided = report.winner.map(|_| report.clone());
            progress.show(report, clock.elapsed());
            clock.may_go_on()
        });
        progress.clear();
        let (report, extra, failure) = match (result, decided) {
            (Ok((report, extra)), _) => (report, Some(extra), None),
            (Err(error @ (SolveError::Checkpoint(_) | SolveError::Scratch(_))), Some(report)) => {
                (report, None, Some(error.into()))
            }
            (Err(error), _) => return Err(worded(error)),
        };
        note_verdicts(&report);
        Ok((Search { settled, failure, ..Search::of(report, clock) }, extra))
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
            threads: threads_or_all(self.threads),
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

pub fn worded(error: SolveError) -> anyhow::Error {
    match error {
        SolveError::Unsound(fault) => {
            CheckFailed(format!("{fault}: {}", write_move_list(&fault.position))).into()
        }
        _ => anyhow::Error::from(error),
    }
}
