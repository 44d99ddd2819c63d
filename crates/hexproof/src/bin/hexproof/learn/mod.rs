//! `hexproof learn`: the classical arguments, and exercises.

mod exercise;
mod no_draws;
mod strategies;

use anyhow::Result;
use hexproof_player::{Clock, Player};
use hexproof_theory::TheoryError;
use serde_json::Value;

use crate::output::{print, print_json};
use crate::search::{SearchArguments, worded};
use crate::{Status, complain};

const DEFAULT_SECONDS: u64 = 120;

#[derive(clap::Subcommand)]
pub enum Topic {
    /// Fill a board, and find its winning chain by Gale's walk
    Walk(no_draws::WalkArguments),
    /// Find a point that a map of the square hardly moves, by the same walk
    FixedPoint(no_draws::MapArguments),
    /// Play a second-player strategy against a first player who steals it
    Steal(strategies::StealArguments),
    /// Play against the pairing strategy, on a board of n by n+1
    Pairing(strategies::PairingArguments),
    /// Try an exercise that the solver judges, or list them
    Exercise(exercise::Arguments),
}

pub fn run(topic: &Topic) -> Result<Status> {
    let result = match topic {
        Topic::Walk(arguments) => no_draws::walk(arguments),
        Topic::FixedPoint(arguments) => no_draws::fixed_point(arguments),
        Topic::Steal(arguments) => strategies::steal(arguments),
        Topic::Pairing(arguments) => strategies::pairing(arguments),
        Topic::Exercise(arguments) => exercise::run(arguments),
    };
    match result {
        Err(error) if error.downcast_ref() == Some(&TheoryError::Stopped) => {
            complain(&error);
            Ok(Status::Stopped)
        }
        result => result.map(|()| Status::Done),
    }
}

/// These commands have a time limit by default, and nothing to print past it.
fn time_help(flag: clap::Arg) -> clap::Arg {
    flag.help(format!("Give up after this long [default: {DEFAULT_SECONDS}]"))
}

fn with_solver<T>(
    search: &SearchArguments,
    work: impl FnOnce(&Player, &mut Clock) -> Result<T, TheoryError>,
) -> Result<T> {
    search.think(DEFAULT_SECONDS, |clock| Ok(work(&search.player(), clock)))?.map_err(|error| {
        match error {
            TheoryError::Solve(error) => worded(error),
            error => error.into(),
        }
    })
}

fn present(is_json: bool, object: &Value, text: &str) -> Result<()> {
    if is_json { print_json(object) } else { print(text) }
}
