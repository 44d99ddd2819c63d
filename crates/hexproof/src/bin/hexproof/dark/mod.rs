//! `hexproof dark`.

mod bounds;
mod checkpoint;
mod openings;
mod ranges;
mod solve;
mod verify;
mod writing;

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use hexproof_board::{Cell, Size};
use hexproof_dark::{Game, Options, Rule, SolveError};
use serde_json::{Value, json};

use crate::clock::Clock;
use crate::limits::{parse_memory, parse_seconds, parse_threads, threads_or_all};
use crate::progress::Progress;
use crate::{CheckFailed, Status};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find the value of a game, and an optimal strategy for each player
    Solve(solve::Arguments),
    /// Find the value of each first move, if Black must announce it
    Openings(openings::Arguments),
    /// Find how often an optimal strategy can probe each cell first
    Ranges(ranges::Arguments),
    /// Find exactly what strategy files guarantee
    Verify(verify::Arguments),
}

pub fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Solve(arguments) => solve::run(arguments),
        Command::Openings(arguments) => openings::run(arguments),
        Command::Ranges(arguments) => ranges::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
    }
}

#[derive(clap::Args)]
struct GameArguments {
    /// The board, of at most 25 cells: COLUMNSxROWS, or 4 for 4x4
    size: Size,
    /// A probe of an occupied cell costs the turn [default: the player probes again]
    #[arg(long)]
    abrupt: bool,
}

impl GameArguments {
    fn game(&self, opening: Option<Cell>) -> Result<Game> {
        Ok(Game::new(self.size, if self.abrupt { Rule::Abrupt } else { Rule::Classic }, opening)?)
    }
}

#[derive(clap::Args)]
struct OneGame {
    #[command(flatten)]
    board: GameArguments,
    /// Black's first stone goes here, and both players know it
    #[arg(long, value_name = "CELL")]
    opening: Option<Cell>,
}

impl OneGame {
    fn game(&self) -> Result<Game> {
        self.board.game(self.opening)
    }
}

#[derive(clap::Args)]
struct Limits {
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
    /// How many threads to work with [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Stop searching after this long, and print what is known
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The most memory for the tables of the search for best responses
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, default_value = "2G")]
    memory: usize,
    /// Accepted by every search. This one uses no chance, so the seed changes nothing
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Limits {
    fn options(&self) -> Options {
        Options { threads: threads_or_all(self.threads), memory: self.memory }
    }

    fn start_clock(&self) -> Result<Clock> {
        Clock::start(self.time_limit)
    }
}

/// For the check that follows a stopped search. It has no time limit, and heeds a new Ctrl-C.
fn start_last_check(progress: &mut Progress) -> Result<Clock> {
    let clock = Clock::start(None)?;
    // So late that the line is due whenever progress is shown at all.
    progress.show_line(Duration::from_secs(u32::MAX.into()), || {
        "Stopped. Finding the exact bounds, which Ctrl-C would give up...".to_owned()
    });
    Ok(clock)
}

fn game_json(game: Game) -> Value {
    let opening = game.opening().map(|cell| cell.to_string());
    json!({ "size": game.size().to_string(), "rule": game.rule().name(), "opening": opening })
}

fn worded(error: SolveError) -> anyhow::Error {
    CheckFailed(error.to_string()).into()
}

fn status(is_complete: bool) -> Status {
    if is_complete { Status::Done } else { Status::Stopped }
}
