//! `hexproof puzzle sheet` and `hexproof puzzle pad`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use hexproof_board::Size;
use hexproof_puzzle::{Problem, write_pad, write_sheet};
use hexproof_solver::{Goal, check_size};
use serde_json::json;

use super::inputs::{self, Given};
use crate::input::PositionArguments;
use crate::output::{print, print_json};
use crate::search::SearchArguments;
use crate::{Status, files};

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
    let mut problems = Vec::new();
    // Every puzzle is read, and may be refused, before any is solved.
    for Given { origin, title, position } in inputs::read(&arguments.puzzles, Some(&arguments.out))?
    {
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
    let page = write_sheet(&arguments.title, &problems, arguments.per_page);
    save(&arguments.out, &page, problems.len(), arguments.search.json)?;
    let unsolved = problems.iter().filter(|problem| problem.solutions.is_none()).count();
    if unsolved > 0 {
        writeln!(std::io::stderr(), "Stopped, with {unsolved} of them not solved.").ok();
        return Ok(Status::Stopped);
    }
    Ok(Status::Done)
}

pub fn pad(arguments: &PadArguments) -> Result<Status> {
    let &PadArguments { size, ref out, pages, per_page, json } = arguments;
    files::scratch_beside(out)?;
    save(out, &write_pad(size, pages, per_page), pages * per_page, json)?;
    Ok(Status::Done)
}

fn save(path: &Path, page: &str, boards: usize, is_json: bool) -> Result<()> {
    files::replace(path, |file| file.write_all(page.as_bytes()))?;
    match is_json {
        true => print_json(&json!({ "file": path.display().to_string(), "boards": boards })),
        false => print(&format!("Wrote {}. Open it in a browser to print it.\n", path.display())),
    }
}
