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
    let winner = trial.report.winner.filter(|_| trial.report.is_complete);
    search.present(object, || match (&cost, winner) {
        (_, Some(winner)) => {
            format!("No forecast is needed. Proven: {winner} wins, after {}", footer(&trial))
        }
        (None, _) => "The trial was too short for a forecast.\n".to_owned(),
        (Some(cost), _) => format!(
            "Estimated, from a trial of {:.0} s on one thread:{}",
            trial.elapsed.as_secs_f64(),
            cost_text(cost),
        ),
    })?;
    Ok(Status::done_if(cost.is_some()))
}

fn cost_text(cost: &Cost) -> String {
    if cost.seconds[0] > OUT_OF_REACH {
        return " out of reach. It would take over a year of CPU time.\n".to_owned();
    }
    format!(
        "\nCPU time: {}\nMemory:   {}. With less it is slower, and still ends.\n{}",
        in_words(cost.seconds, &SECONDS),
        in_words(cost.bytes, &BYTES),
        if cost.is_open_ended { OPEN_ENDED } else { "" },
    )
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_range_that_is_all_over_a_year_is_out_of_reach() {
        let text = |days: Range| {
            let seconds = days.map(|days| days * 86_400.0);
            cost_text(&Cost { nodes: [1e9; 3], seconds, bytes: [1e12; 3], is_open_ended: false })
        };
        let near = text([300.0, 900.0, 2700.0]);
        assert!(near.contains("~3 years, and probably from 300 days to 8 years"), "{near}");
        let far = text([400.0, 1200.0, 3600.0]);
        assert!(far.contains("out of reach") && !far.contains('~'), "{far}");
    }
}
