//! `hexproof openings`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use hexproof_board::{Cell, Color, Position, Size};
use hexproof_records::diagram;
use hexproof_solver::{Goal, Proofs, Report, Subject, Written, check_size};
use serde_json::{Map, json};

use crate::Status;
use crate::checkpoint::CheckpointArguments;
use crate::destination::{Destination, Force, NO_INPUT, make_folder};
use crate::ended::Search;
use crate::kind::Kind;
use crate::output::{cell_list, grouped, print, print_json, proof_json, seconds_json, stone};
use crate::proving::write_proofs;
use crate::search::SearchArguments;

#[derive(clap::Args)]
pub struct Arguments {
    /// The board: COLUMNSxROWS, or 7 for 7x7
    size: Size,
    /// Write each opening's proof to DIR/<cell>.proof, and report its size and longest line
    #[arg(long, value_name = "DIR")]
    proofs: Option<PathBuf>,
    /// Prove nothing, but estimate Black's chance after each first move, and name the fairest. It
    /// takes at most 10 seconds unless there is a --time-limit
    #[arg(long, conflicts_with_all = ["proofs", "path"])]
    estimate: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    checkpoint: CheckpointArguments,
    #[command(flatten)]
    search: SearchArguments,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let size = arguments.size;
    check_size(size)?;
    if arguments.estimate {
        return crate::swap_map::run(size, &arguments.search);
    }
    let folder = arguments.proofs.as_deref();
    let files = folder.map(|folder| prepare(arguments, folder)).transpose()?;
    let scratch = files.as_ref().map(|files| files[0].space());
    let (mut search, proofs) = arguments.search.run_saving(
        &Position::empty(size),
        Goal::EveryMove,
        scratch,
        &arguments.checkpoint,
    )?;
    let (proofs, ending) = match files.zip(proofs) {
        Some((files, proofs)) => write_settled(arguments, &files, &mut search, proofs),
        None => (Vec::new(), search.ending()),
    };
    let report = &search.report;
    if arguments.search.json {
        let entry =
            |cell: Cell| (cell.to_string(), json!(winner_after(report, cell).map(Color::name)));
        let openings: Map<_, _> = size.cells().map(entry).collect();
        let mut object = json!({ "size": size.to_string(), "openings": openings });
        if let Some(folder) = &arguments.proofs {
            let entry = |&(cell, written): &(Cell, Written)| {
                (cell.to_string(), proof_json(&proof_path(folder, cell), written))
            };
            object["proofs"] = proofs.iter().map(entry).collect::<Map<_, _>>().into();
        }
        let settled = |cell: Cell| {
            let (nodes, time) = search.settled.get(&cell)?;
            Some((cell.to_string(), json!({ "nodes": nodes, "seconds": seconds_json(*time) })))
        };
        object["settled_after"] = size.cells().filter_map(settled).collect::<Map<_, _>>().into();
        search.add_json(&mut object);
        print_json(&object)?;
    } else {
        let map = diagram(size, |cell| winner_after(report, cell).map_or("?".to_owned(), stone));
        let (tally, swap) = (tally(size, report), swap_rule(size, report));
        let table = arguments.proofs.as_ref().map(|folder| proof_table(folder, &proofs, report));
        print(&format!("{map}\n{tally}{swap}\n{}{}", table.unwrap_or_default(), search.footer()))?;
    }
    ending
}

fn proof_path(folder: &Path, opening: Cell) -> PathBuf {
    folder.join(format!("{opening}.proof"))
}

/// Makes the folder for the proofs, and returns where each cell's goes.
fn prepare(arguments: &Arguments, folder: &Path) -> Result<Vec<Destination>> {
    make_folder("--proofs", folder)?;
    let destination = |cell| {
        let path = proof_path(folder, cell);
        arguments.checkpoint.keep_apart_from(&path)?;
        arguments.force.destination(&path, Kind::PROOF, NO_INPUT)
    };
    arguments.size.cells().map(destination).collect()
}

fn write_settled(
    arguments: &Arguments,
    files: &[Destination],
    search: &mut Search,
    proofs: Proofs,
) -> (Vec<(Cell, Written)>, Result<Status>) {
    let is_settled = |&cell: &Cell| {
        winner_after(&search.report, cell).is_some() && proofs.covers(Subject::After(cell))
    };
    let settled: Vec<Cell> = arguments.size.cells().filter(is_settled).collect();
    let file = |&cell: &Cell| (Subject::After(cell), &files[arguments.size.index(cell)]);
    let wanted: Vec<_> = settled.iter().map(file).collect();
    let (written, ending) = write_proofs(search, proofs, &wanted, arguments.search.json);
    (settled.into_iter().zip(written).collect(), ending)
}

fn proof_table(folder: &Path, proofs: &[(Cell, Written)], report: &Report) -> String {
    let mut text = format!(
        "\n{:<8}{:<7}{:>12}{:>14}  {}\n",
        "Opening", "Winner", "Steps", "Bytes", "Longest line"
    );
    for &(cell, Written { steps, bytes, longest_line }) in proofs {
        let winner = winner_after(report, cell).map_or(String::new(), |winner| winner.to_string());
        let (cell, steps, bytes) = (cell.to_string(), grouped(steps), grouped(bytes));
        text += &format!("{cell:<8}{winner:<7}{steps:>12}{bytes:>14}  {longest_line:>12}\n");
    }
    let bytes = grouped(proofs.iter().map(|(_, written)| written.bytes).sum());
    text += "The longest line bounds the moves, of both sides, that follow the opening.\n";
    text + &format!("{} proofs, {bytes} bytes in all, are in {}.\n", proofs.len(), folder.display())
}

fn winner_after(report: &Report, opening: Cell) -> Option<Color> {
    let moves = [&report.winning_moves, &report.losing_moves];
    Color::BOTH.into_iter().find(|&color| moves[color].contains(&opening))
}

fn tally(size: Size, report: &Report) -> String {
    let (wins, losses) = (report.winning_moves.len(), report.losing_moves.len());
    let (black, white) = (stone(Color::Black), stone(Color::White));
    let mut text =
        "Who wins after each first move by Black, who joins top and bottom.\n".to_owned();
    text += &format!("Proven: {wins} win for Black ({black}), {losses} for White ({white}).");
    if !report.is_complete {
        text += &format!(" Not solved: {} (?).", size.area() - wins - losses);
    }
    if wins > 0 && wins < size.area() {
        let title = if report.is_complete { "Winning first moves" } else { "Proven to win so far" };
        text += &format!("\n{title}: {}", cell_list(&report.winning_moves));
    }
    text + "\n"
}

fn swap_rule(size: Size, report: &Report) -> String {
    if size.rows() == 1 {
        return "The first stone ends the game, so there is no time to swap.".to_owned();
    }
    let advice = if !report.is_complete {
        "swap after a B, play on after a W; the ? are unknown"
    } else if report.losing_moves.is_empty() {
        "always swap"
    } else if report.winning_moves.is_empty() {
        "never swap"
    } else {
        "swap after a B, and play on after a W"
    };
    let kind = if size.columns() == size.rows() { "" } else { " (trading sides)" };
    format!("With the swap rule{kind} the second player wins: {advice}.")
}
