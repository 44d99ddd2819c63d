//! `hexproof solve --estimate`.

use anyhow::Result;
use hexproof_board::Position;
use hexproof_operations::json::{merged, position_json, search_json};
use hexproof_operations::{Budget, Cost, Forecast, Goal, Range, forecast};
use serde_json::{Value, json};

use crate::search::{SearchArguments, footer};
use crate::status::Status;

const SECONDS: [(f64, &str); 5] =
    [(1.0, "s"), (60.0, "minutes"), (3600.0, "hours"), (86_400.0, "days"), (31_557_600.0, "years")];
const BYTES: [(f64, &str); 3] =
    [((1u64 << 20) as f64, "MiB"), ((1u64 << 30) as f64, "GiB"), ((1u64 << 40) as f64, "TiB")];
/// A year, in seconds.
const OUT_OF_REACH: f64 = SECONDS[4].0;
const OPEN_ENDED: &str =
    "The trial saw only a small part of the search, so it may take far more, or be out of reach.\n";

pub fn run(
    position: &Position,
    goal: Goal,
    budget: Budget,
    search: &SearchArguments,
) -> Result<Status> {
    let Forecast { trial, cost } = forecast(position, goal, &budget)?;
    drop(budget);
    let object = || {
        let cost = cost.as_ref().map(|Cost { nodes, seconds, bytes, is_open_ended }| {
            json!({ "cpu_seconds": range_json(*seconds, 1e3), "memory_bytes": range_json(*bytes, 1.0), "nodes": range_json(*nodes, 1.0), "open_ended": is_open_ended })
        });
        let more = json!({ "winner": trial.report.winner, "estimate": cost });
        merged(merged(position_json(position), more), search_json(&trial))
    };
    search.present(object, || match (&cost, trial.report.winner.filter(|_| trial.report.is_complete)) {
        (_, Some(winner)) => format!("No forecast is needed. Proven: {winner} wins, after {}", footer(&trial)),
        (None, _) => "The trial was too short for a forecast.\n".to_owned(),
        (Some(Cost { seconds: [least, ..], .. }), _) if *least > OUT_OF_REACH => format!(
            "Estimated, from a trial of {:.0} s on one thread: out of reach. It would take over a year of CPU time.\n",
            trial.elapsed.as_secs_f64(),
        ),
        (Some(Cost { seconds, bytes, is_open_ended, .. }), _) => format!(
            "Estimated, from a trial of {:.0} s on one thread:\nCPU time: {}\nMemory:   {}. With less it is slower, and still ends.\n{}",
            trial.elapsed.as_secs_f64(),
            in_words(*seconds, &SECONDS),
            in_words(*bytes, &BYTES),
            if *is_open_ended { OPEN_ENDED } else { "" },
        ),
    })?;
    Ok(Status::done_if(cost.is_some()))
}

/// Each number is rounded to one part in `parts`.
fn range_json(range: Range, parts: f64) -> Value {
    let [low, likely, high] = range.map(|number| match (number * parts).round() {
        rounded if parts == 1.0 => json!(rounded as u64),
        rounded => json!(rounded / parts),
    });
    json!({ "low": low, "likely": likely, "high": high })
}

fn in_words(range: Range, units: &[(f64, &str)]) -> String {
    let [low, likely, high] = range.map(|amount| {
        let (size, unit) =
            units.iter().rfind(|(size, _)| amount >= 2.0 * size).unwrap_or(&units[0]);
        format!("{:.0} {unit}", (amount / size).ceil())
    });
    format!("~{likely}, and probably from {low} to {high}")
}
