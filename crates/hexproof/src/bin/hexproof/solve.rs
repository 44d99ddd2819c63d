//! `hexproof solve`.

use std::path::PathBuf;

use anstyle::AnsiColor;
use anyhow::Result;
use hexproof_board::{Cell, Color, Position};
use hexproof_solver::{Goal, Report, Subject, check_size};
use serde_json::{Value, json};

use crate::Status;
use crate::checkpoint::CheckpointArguments;
use crate::destination::{Destination, Force};
use crate::ended::Search;
use crate::input::PositionArguments;
use crate::kind::Kind;
use crate::output::{
    board, cell_list, cell_names, describe_proof, paint, position_json, print, print_json,
    proof_json, stone,
};
use crate::proving::write_proofs;
use crate::search::SearchArguments;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// List every winning move
    #[arg(long)]
    all: bool,
    /// Write a proof of the verdict, and with --all of each move's, to this file or -
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    checkpoint: CheckpointArguments,
    #[command(flatten)]
    search: SearchArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let position = arguments.position.read()?;
    let goal = if arguments.all { Goal::EveryMove } else { Goal::Winner };
    let (path, saving) = (arguments.proof.as_deref(), &arguments.checkpoint);
    check_size(position.size())?;
    let prepare = |path| {
        saving.keep_apart_from(path)?;
        arguments.force.destination(path, Kind::PROOF, arguments.position.parts().0)
    };
    let destination = path.map(prepare).transpose()?;
    let scratch = destination.as_ref().map(Destination::space);
    let (mut search, proofs) = arguments.search.run_saving(&position, goal, scratch, saving)?;
    // A proof of some moves must not take the place of one that may cover all.
    let is_due = |(destination, _): &(Destination, _)| {
        search.report.winner.is_some()
            && (search.report.is_complete || destination.takes_partial(|_| false))
    };
    let (written, ending) = match destination.zip(proofs).filter(is_due) {
        Some((destination, proofs)) => {
            let wanted = [(Subject::Position, &destination)];
            write_proofs(&mut search, proofs, &wanted, arguments.search.json)
        }
        None => (Vec::new(), search.ending()),
    };
    let proof = path.map(|path| (path, written.first()));
    if arguments.search.json {
        let mut object = to_json(&position, goal, &search);
        if let Some((path, written)) = proof {
            object["proof"] = json!(written.map(|&written| proof_json(path, written)));
        }
        print_json(&object)?;
    } else {
        let mut text = draw(&position, &search.report) + "\n";
        text += &verdict(&position, goal, &search.report);
        text.extend(proof.map(|(path, written)| {
            written.map_or("No proof was written.\n".to_owned(), |&written| {
                describe_proof(path, written)
            })
        }));
        print(&(text + &search.footer()))?;
    }
    ending
}

fn to_json(position: &Position, goal: Goal, search: &Search) -> Value {
    let report = &search.report;
    let mut object = position_json(position);
    object["winner"] = json!(report.winner.map(Color::name));
    object["best_move"] = json!(report.best_move.map(|cell| cell.to_string()));
    if goal == Goal::EveryMove {
        // A part of the list must not pass for the whole.
        object["winning_moves"] =
            json!(report.is_complete.then(|| cell_names(&report.winning_moves)));
    }
    if !report.is_complete {
        object["proven_winning"] = json!(cell_names(&report.winning_moves));
        object["proven_losing"] = json!(cell_names(&report.losing_moves));
        object["unproven_line"] = json!(cell_names(&report.line));
    }
    search.add_json(&mut object);
    object
}

fn draw(position: &Position, report: &Report) -> String {
    let losing: &[Cell] = if report.is_complete { &[] } else { &report.losing_moves };
    let mut text = board(position, |cell| match report.winning_moves.contains(&cell) {
        true => Some(paint("*", AnsiColor::Green)),
        false => losing.contains(&cell).then(|| "x".to_owned()),
    });
    let (black, white) = (stone(Color::Black), stone(Color::White));
    text += &format!("\n{black} joins top and bottom, {white} left and right");
    for (moves, legend) in [(&report.winning_moves[..], "; * wins"), (losing, "; x loses")] {
        text += if moves.is_empty() { "" } else { legend };
    }
    text + "."
}

fn verdict(position: &Position, goal: Goal, report: &Report) -> String {
    let mover = position.to_move();
    if let Some(winner) = position.winner() {
        return format!("The game is over: {winner} has won.\n");
    }
    let mut text = match (report.winner, report.best_move) {
        (Some(winner), Some(cell)) => {
            format!("{mover} to move. Proven: {winner} wins by playing {cell}.\n")
        }
        (Some(winner), None) => {
            format!("{mover} to move. Proven: {winner} wins, whatever {mover} plays.\n")
        }
        (None, _) => format!("{mover} to move. Not solved: the winner is unknown.\n"),
    };
    let moves = position.cells_of(None).count();
    let mut list = |title: &str, cells: &[Cell]| {
        if !cells.is_empty() {
            text += &format!("{title} ({} of {moves}): {}\n", cells.len(), cell_list(cells));
        }
    };
    if !report.is_complete {
        list("Proven to win so far", &report.winning_moves);
        list("Proven to lose so far", &report.losing_moves);
        if !report.line.is_empty() {
            text += &format!("Line in hand, unproven: {}\n", cell_list(&report.line));
        }
    } else if goal == Goal::EveryMove {
        list("All winning moves", &report.winning_moves);
    }
    text
}
