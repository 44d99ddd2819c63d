//! How long a solve would take.

use std::ops::ControlFlow;
use std::time::Duration;

use hexproof_board::Position;
use hexproof_solver::{Goal, Report};

use crate::{Budget, Extras, Result, Search, solve_with};

/// The trial search, unless the budget has a time of its own.
const TRIAL_TIME: Duration = Duration::from_secs(30);
/// A range reaches this many times below the best guess, and above it.
const SPREAD: f64 = 3.0;
/// The same where the trial has seen too little of the whole.
const OPEN_SPREAD: f64 = 10.0;
/// A trial of fewer nodes gives no forecast.
const FEWEST_NODES: u64 = 200;
/// One of fewer than this gives an open-ended one.
const SHORT_TRIAL: u64 = 20_000;
/// So does one that seems to be a smaller share of the whole. Those can be seven times too low.
const LEAST_SHARE: f64 = 0.25;
/// The cost of a node grows with this power of their number, since the stores grow.
const SLOWING: f64 = 0.1;
/// The tables' memory for each node, and for each node and cell of the board, if nothing is forgotten.
const BYTES_PER_NODE: (f64, f64) = (300.0, 2.5);

/// The least that is likely, the best guess, and the most.
pub type Range = [f64; 3];

/// A guess at the cost of a whole solve. If the trial has finished, it is what that cost.
pub struct Forecast {
    /// The short search that it rests on.
    pub trial: Search,
    /// `None` if the trial was too short to tell.
    pub cost: Option<Cost>,
}

/// What a solve takes.
pub struct Cost {
    /// Its nodes.
    pub nodes: Range,
    /// Its CPU time, on this machine.
    pub seconds: Range,
    /// The memory in which it would forget nothing.
    pub bytes: Range,
    /// Whether the trial has seen so little that the solve may take any amount more.
    pub is_open_ended: bool,
}

/// Searches for a while on one thread, and says what the whole solve would take.
pub fn forecast(position: &Position, goal: Goal, budget: &Budget) -> Result<Forecast> {
    let mut budget = budget.with_time(budget.time.or(Some(TRIAL_TIME)));
    budget.options.threads = std::num::NonZeroUsize::MIN;
    let mut guess = None;
    let watch = &mut |report: &Report| {
        guess = report.nodes_left.or(guess);
        ControlFlow::Continue(())
    };
    let trial =
        solve_with(position, goal, Extras { watch: Some(watch), ..Extras::default() }, &budget)?;
    let done = trial.report.nodes.max(1) as f64;
    let nodes = match trial.report.is_complete {
        true => Some(([done; 3], false)),
        false => guess.filter(|_| trial.report.nodes >= FEWEST_NODES).map(|left| {
            let total = done + left as f64;
            let is_open_ended = trial.report.nodes < SHORT_TRIAL || done < LEAST_SHARE * total;
            let spread = if is_open_ended { OPEN_SPREAD } else { SPREAD };
            ([(total / spread).max(done), total, total * spread], is_open_ended)
        }),
    };
    let bytes_per_node = BYTES_PER_NODE.0 + BYTES_PER_NODE.1 * position.size().area() as f64;
    let cost = nodes.map(|(nodes, is_open_ended)| Cost {
        is_open_ended,
        nodes,
        seconds: nodes
            .map(|nodes| trial.elapsed.as_secs_f64() * (nodes / done).powf(1.0 + SLOWING)),
        bytes: nodes.map(|nodes| nodes * bytes_per_node),
    });
    Ok(Forecast { trial, cost })
}
