//! `hexproof verify`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hexproof_board::{Cell, Color, Position};
use hexproof_checker::Theorem;
use hexproof_strategy::{color_of, position_of, winner_of, winning_moves_of};
use serde_json::{Value, json};

use crate::input::RecordArguments;
use crate::output::{board, cell_list, cell_names, grouped, position_json, print, print_json};
use crate::{CheckFailed, Status, proof_file};

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("record").args(RecordArguments::FLAGS).multiple(true).requires("position")))]
pub struct Arguments {
    /// Proof files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Refuse a proof of anything but this position, given as one argument
    #[arg(long)]
    position: Option<OsString>,
    #[command(flatten)]
    record: RecordArguments,
    /// Print one JSON object for each file, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let read =
        |word: &OsString| arguments.record.read(std::slice::from_ref(word)).context("--position");
    let expected = arguments.position.as_ref().map(read).transpose()?;
    let (mut status, mut valid) = (Status::Done, 0);
    for path in &arguments.files {
        let result = verify(path, expected.as_ref());
        match &result {
            Ok(_) => valid += 1,
            Err(error) => status = status.max(Status::of(error)),
        }
        let file = path.display().to_string();
        match (result, arguments.json) {
            (Ok(proven), true) => print_json(&proven.to_json(&file))?,
            (Ok(proven), false) if arguments.files.len() == 1 => print(&proven.in_full(&file))?,
            (Ok(proven), false) => print(&proven.in_brief(&file))?,
            (Err(error), is_json) => {
                if is_json {
                    print_json(
                        &json!({ "file": file, "valid": false, "error": format!("{error:#}") }),
                    )?;
                }
                crate::complain(&error);
            }
        }
    }
    if !arguments.json && arguments.files.len() > 1 {
        print(&format!("{valid} of {} proofs are valid.\n", arguments.files.len()))?;
    }
    Ok(status)
}

fn verify(path: &Path, expected: Option<&Position>) -> Result<Proven> {
    let theorem = proof_file::read(path, hexproof_checker::check)?;
    let proven = Proven { position: position_of(&theorem.position), theorem };
    if let Some(expected) = expected {
        let refusal = |cause: String| CheckFailed(format!("{}: {cause}", path.display()));
        let (proved, wanted) = (describe(&proven.position), describe(expected));
        ensure!(
            proven.position == *expected,
            refusal(format!("it proves another position: {proved}; not {wanted}"))
        );
        ensure!(
            winner_of(&proven.theorem).is_some(),
            refusal("it proves a connection, and not who wins".to_owned())
        );
    }
    Ok(proven)
}

fn stones(position: &Position, color: Color) -> Vec<Cell> {
    position.cells_of(Some(color)).collect()
}

fn describe(position: &Position) -> String {
    let held = Color::BOTH.map(|color| match &stones(position, color)[..] {
        [] => String::new(),
        cells => format!(", {color} {}", cell_list(cells)),
    });
    format!("{}{}, {} to move", position.size(), held.concat(), position.to_move())
}

struct Proven {
    position: Position,
    theorem: Theorem,
}

impl Proven {
    fn connection(&self) -> Option<Vec<String>> {
        let (size, player) = (self.position.size(), color_of(self.theorem.player));
        let name = |&point: &usize| match point.checked_sub(size.area()) {
            None => size.cell(point).to_string(),
            Some(side) => player.edges()[side].to_owned(),
        };
        Some(self.theorem.connection.as_ref()?.iter().map(name).collect())
    }

    fn to_json(&self, file: &str) -> Value {
        let mut object = position_json(&self.position);
        (object["file"], object["valid"]) = (json!(file), json!(true));
        object["winner"] = json!(winner_of(&self.theorem).map(Color::name));
        object["winning_moves"] =
            json!(winning_moves_of(&self.theorem).map(|cells| cell_names(&cells)));
        (object["steps"], object["bytes"]) = (json!(self.theorem.steps), json!(self.theorem.bytes));
        if let Some(ends) = self.connection() {
            object["connection"] =
                json!({ "player": color_of(self.theorem.player).name(), "ends": ends });
        }
        object
    }

    fn verdict(&self) -> String {
        let player = color_of(self.theorem.player);
        match self.connection() {
            None => format!("{player} wins"),
            Some(ends) => format!("{player} can join {}", ends.join(", ")),
        }
    }

    fn in_brief(&self, file: &str) -> String {
        format!("{file}: valid. {}: {}.\n", describe(&self.position), self.verdict())
    }

    fn in_full(&self, file: &str) -> String {
        let (steps, bytes) = (grouped(self.theorem.steps), grouped(self.theorem.bytes));
        let mut text = board(&self.position, |_| None);
        text += &format!("\n{}. Proven: {}.\n", describe(&self.position), self.verdict());
        if let Some(moves) = winning_moves_of(&self.theorem).filter(|moves| !moves.is_empty()) {
            text += &format!(
                "All winning moves, and the loss of every other, are proven too: {}\n",
                cell_list(&moves)
            );
        }
        text + &format!("{file} is valid: {steps} steps, {bytes} bytes.\n")
    }
}
