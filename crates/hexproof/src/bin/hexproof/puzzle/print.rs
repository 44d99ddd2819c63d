//! `hexproof puzzle sheet` and `hexproof puzzle pad`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use hexproof_board::Size;
use hexproof_puzzle::{Problem, write_pad, write_sheet};
use hexproof_solver::{Goal, check_size};
use serde_json::json;

use super::inputs::{self, Given};
use crate::Status;
use crate::destination::{Destination, Force, NO_INPUT};
use crate::input::PositionArguments;
use crate::kind::Kind;
use crate::output::{print, print_json};
use crate::search::SearchArguments;

pub const PUZZLES_PER_PAGE: usize = 6;

#[derive(clap::Args)]
#[command(
    mut_arg("words", |words| words.help("A position; or files, folders, hein-1 and hein-3")),
    mut_arg("time_limit", |limit| limit.help("Leave a puzzle unsolved after this long")),
    mut_arg("game", |game| game.help("Take only game N of a collection")),
)]
pub struct SheetArguments {
    #[command(flatten)]
    puzzles: PositionArguments,
    /// The HTML file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// The heading of each page
    #[arg(long, value_name = "TEXT", default_value = "Hex puzzles")]
    title: String,
    /// How many puzzles to put on a page
    #[arg(long, value_name = "N", default_value_t = PUZZLES_PER_PAGE, value_parser = up_to(18))]
    per_page: usize,
    #[command(flatten)]
    search: SearchArguments,
}

#[derive(clap::Args)]
pub struct PadArguments {
    /// The board, as 11 or 6x5
    #[arg(default_value = "11")]
    size: Size,
    /// The HTML file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How many pages
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(50))]
    pages: usize,
    /// How many boards to put on a page
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = up_to(18))]
    per_page: usize,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

pub fn sheet(arguments: &SheetArguments) -> Result<Status> {
    let puzzles = inputs::read(&arguments.puzzles)?;
    let out =
        arguments.force.destination(&arguments.out, Kind::SHEET, inputs::files_of(&puzzles))?;
    let mut problems = Vec::new();
    // Every puzzle is read, and may be refused, before any is solved.
    for Given { origin, title, position } in puzzles {
        let position = position.map_err(|error| origin.placed(error))?;
        check_size(position.size()).map_err(|error| origin.placed(error.into()))?;
        problems.push((
            origin,
            Problem { caption: title.unwrap_or_default(), position, solutions: None },
        ));
    }
    for (origin, problem) in &mut problems {
        let search = arguments.search.run(&problem.position, Goal::EveryMove);
        let search = search.map_err(|error| origin.placed(error))?;
        if search.was_interrupted {
            break;
        }
        problem.solutions = search.report.is_complete.then_some(search.report.winning_moves);
    }
    let problems: Vec<Problem> = problems.into_iter().map(|(_, problem)| problem).collect();
    let unsolved = problems.iter().filter(|problem| problem.solutions.is_none()).count();
    if unsolved == 0 || out.takes_partial(|_| false) {
        let page = write_sheet(&arguments.title, &problems, arguments.per_page);
        save(&out, &page, problems.len(), arguments.search.json)?;
    } else if arguments.search.json {
        print_json(&json!({ "file": null, "boards": 0 }))?;
    }
    if unsolved > 0 {
        writeln!(std::io::stderr(), "Stopped, with {unsolved} of them not solved.").ok();
        return Ok(Status::Stopped);
    }
    Ok(Status::Done)
}

pub fn pad(arguments: &PadArguments) -> Result<Status> {
    let &PadArguments { size, ref out, ref force, pages, per_page, json } = arguments;
    let out = force.destination(out, Kind::PAD, NO_INPUT)?;
    save(&out, &write_pad(size, pages, per_page), pages * per_page, json)?;
    Ok(Status::Done)
}

fn save(out: &Destination, page: &str, boards: usize, is_json: bool) -> Result<()> {
    out.write_text(page)?;
    let path = &out.path;
    match is_json {
        true => print_json(&json!({ "file": path.display().to_string(), "boards": boards })),
        false if out.is_stream() => Ok(()),
        false => print(&format!("Wrote {}. Open it in a browser to print it.\n", path.display())),
    }
}
