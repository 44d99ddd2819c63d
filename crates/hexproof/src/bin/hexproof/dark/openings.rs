//! `hexproof dark openings`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::Result;
use hexproof_board::{Cell, Size};
use hexproof_dark::{Game, Options, Solution, Solver};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use super::bounds::{Bounds, Rounding, decimal, percentage, title};
use super::checkpoint::Saver;
use super::solve::progress_line;
use super::writing::{OutArguments, StrategyFile};
use super::{GameArguments, Limits, start_last_check, status, worded};
use crate::Status;
use crate::checkpoint::CheckpointArguments;
use crate::clock::Clock;
use crate::output::{print, print_json, seconds, seconds_json};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    out: OutArguments,
    #[command(flatten)]
    checkpoint: CheckpointArguments,
    #[command(flatten)]
    limits: Limits,
}

type Found = BTreeMap<Cell, Bounds>;

/// Threads take an opening each, since one solve cannot keep them all busy.
struct Survey<'a> {
    arguments: &'a Arguments,
    saver: Saver<'a>,
    files: BTreeMap<Cell, Vec<StrategyFile>>,
    /// The first file that could not be written.
    failure: Mutex<Option<anyhow::Error>>,
    options: Options,
    progress: Mutex<Progress>,
    waiting: Mutex<Vec<Game>>,
    /// Searches that were stopped, whose bounds are still to be found.
    unchecked: Mutex<Vec<(Cell, Solver)>>,
    found: Mutex<Found>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (hidden, limits) = (arguments.game.game(None)?, &arguments.limits);
    let size = hidden.size();
    // The other half are these, turned half round.
    let cells = size.cells().take(size.area().div_ceil(2));
    let mut games: Vec<Game> =
        cells.map(|cell| arguments.game.game(Some(cell))).collect::<Result<_>>()?;
    games.reverse();
    let prepare = |cell| Ok((cell, arguments.out.prepare(Some(cell), &arguments.checkpoint)?));
    let files = size.cells().map(prepare).collect::<Result<_>>()?;
    let Options { threads, memory } = limits.options();
    let at_once = threads.get().min(games.len());
    let threads = NonZeroUsize::new(threads.get() / at_once).unwrap_or(NonZeroUsize::MIN);
    let (options, start) = (Options { threads, memory: memory / at_once }, Instant::now());
    let survey = Survey {
        arguments,
        saver: arguments.checkpoint.open_dark(&games)?,
        files,
        failure: Mutex::default(),
        options,
        progress: Mutex::new(Progress::of_lines(limits.json)),
        waiting: Mutex::new(games),
        unchecked: Mutex::default(),
        found: Mutex::default(),
    };
    let result = survey.run(at_once);
    survey.progress.lock().clear();
    result?;
    let (found, elapsed) = (survey.found.into_inner(), start.elapsed());
    let value = |cell| found.get(&cell).and_then(Bounds::value);
    let is_complete = size.cells().all(|cell| value(cell).is_some());
    if limits.json {
        let by_cell = |entry: &dyn Fn(Cell) -> Value| {
            size.cells().map(|cell| (cell.to_string(), entry(cell))).collect::<Map<_, _>>()
        };
        let bounds = |cell| {
            let mut object = json!({});
            found.get(&cell).unwrap_or(&Bounds::default()).add_json(&mut object);
            object
        };
        print_json(&json!({
            "size": size.to_string(),
            "rule": hidden.rule().name(),
            "openings": by_cell(&|cell| json!(value(cell).map(|value| value.to_string()))),
            "bounds": by_cell(&bounds),
            "complete": is_complete,
            "seconds": seconds_json(elapsed),
        }))?;
    } else {
        let ending = if is_complete { "Solved in" } else { "Stopped after" };
        print(&format!(
            "{}\nBlack's probability of winning after announcing each first move:\n\n{}\n{}\n{ending} {} s.\n",
            title(hidden),
            map(size, &found),
            table(size, &found),
            seconds(elapsed.as_secs_f64()),
        ))?;
    }
    survey.failure.into_inner().map_or(Ok(survey.saver.ending(status(is_complete))), Err)
}

fn on_threads(count: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    std::thread::scope(|scope| {
        // If the system has no more threads to give, those there are will do.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..count).map_while(spawn).collect();
        let own = work();
        helpers
            .into_iter()
            .map(|helper| helper.join().expect("a solve panicked"))
            .fold(own, Result::and)
    })
}

impl Survey<'_> {
    fn run(&self, at_once: usize) -> Result<()> {
        let clock = self.arguments.limits.start_clock()?;
        on_threads(at_once, || self.search(&clock))?;
        if clock.may_go_on().is_break() {
            let clock = start_last_check(&mut self.progress.lock())?;
            on_threads(at_once, || self.check(&clock))?;
        }
        Ok(())
    }

    fn start_next(&self) -> Option<(Cell, Solver)> {
        let game = self.waiting.lock().pop()?;
        Some((game.opening().expect("an announced opening"), self.saver.solver(game, self.options)))
    }

    fn search(&self, clock: &Clock) -> Result<()> {
        let stop = || clock.may_go_on().is_break();
        while !stop()
            && let Some((cell, mut solver)) = self.start_next()
        {
            let result = solver.run(&stop, &mut |solver| {
                self.saver.note(solver);
                let (elapsed, done) = (clock.elapsed(), self.found.lock().len());
                self.progress.lock().show_line(elapsed, || {
                    let (seconds, all) = (elapsed.as_secs(), self.arguments.game.size.area());
                    let line = progress_line(solver.progress());
                    format!("{seconds} s, {done}/{all} done, {cell}: {line}")
                });
            });
            self.saver.save(&solver);
            let solution = result.and_then(|()| solver.solution_until(&stop)).map_err(worded)?;
            match solution.is_exact() || solution.is_checked() && !stop() {
                true => self.record(cell, &solution, clock),
                false => self.unchecked.lock().push((cell, solver)),
            }
        }
        Ok(())
    }

    fn check(&self, clock: &Clock) -> Result<()> {
        let stopped = || self.unchecked.lock().pop();
        // Files that were asked for are written even for openings that had no time.
        let untried = || self.arguments.out.is_wanted().then(|| self.start_next()).flatten();
        while let Some((cell, mut solver)) = stopped().or_else(untried) {
            let solution = solver.solution_until(&|| clock.may_go_on().is_break());
            self.record(cell, &solution.map_err(worded)?, clock);
        }
        Ok(())
    }

    fn record(&self, cell: Cell, solution: &Solution, clock: &Clock) {
        let mate = self.arguments.game.size.turned(cell);
        self.found.lock().extend([cell, mate].map(|cell| (cell, Bounds::of(solution))));
        for (file, mates) in self.files[&cell].iter().zip(&self.files[&mate]) {
            let strategy = solution.strategy(file.player);
            let mut result = file.write(strategy, solution, clock);
            if mate != cell {
                result = result.and(mates.write(&strategy.turned(), solution, clock));
            }
            if let Err(error) = result {
                self.failure.lock().get_or_insert(error);
            }
        }
    }
}

/// The board, with a percentage in each cell.
fn map(size: Size, found: &Found) -> String {
    let names = size.cells().take(size.columns()).map(|cell| format!("{:>10}", cell.column_name()));
    let mut text = names.collect::<String>() + "\n";
    for (row, cells) in size.cells().collect::<Vec<_>>().chunks(size.columns()).enumerate() {
        text += &format!("{:>width$}", row + 1, width = 2 + 5 * row);
        for cell in cells {
            let value = found.get(cell).and_then(Bounds::value);
            text += &format!("{:>10}", value.map_or("?".to_owned(), |value| percentage(&value)));
        }
        text += "\n";
    }
    text
}

fn table(size: Size, found: &Found) -> String {
    let line = |(&cell, bounds): (&Cell, &Bounds)| {
        let mate = size.turned(cell);
        let cells = if mate == cell { cell.to_string() } else { format!("{cell}, {mate}") };
        let (lower, upper) = bounds.lower.as_ref().zip(bounds.upper.as_ref())?;
        let range = || {
            format!(
                "from {} to {}",
                decimal(lower, 9, Rounding::Down),
                decimal(upper, 9, Rounding::Up)
            )
        };
        let value = bounds.value().map_or_else(range, |value| value.to_string());
        (cell <= mate).then(|| format!("{cells:<10}{value}\n"))
    };
    found.iter().filter_map(line).collect()
}
