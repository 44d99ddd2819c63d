//! A template's findings, for people and for scripts.

use std::collections::BTreeMap;
use std::path::Path;

use anstyle::AnsiColor;
use hexproof_board::{Cell, Color};
use hexproof_template::{Answer, Findings, Mark, ProofFile, Template};
use serde_json::{Value, json};

use crate::output::{cell_list, grouped, paint, stone};

pub const UNCHECKED: &str = "This rests on the search alone: the proof format cannot state it.";

type Written<'a> = (&'a Path, &'a ProofFile);

pub fn proof_json((path, proof): Written) -> Value {
    json!({
        "file": path.display().to_string(),
        "steps": proof.steps,
        "bytes": proof.bytes.len(),
        "shift": { "columns": proof.shift.0, "rows": proof.shift.1 },
    })
}

pub fn to_text(template: &Template, findings: &Findings) -> String {
    let mut lines = vec![draw(template, findings), verdict(template, findings.holds)];
    let (cells, settled) = (template.cells(Mark::Empty).len(), findings.intrusions.len());
    let (spare, breaking) = (findings.cells(Answer::Spare), findings.cells(Answer::Breaks));
    if findings.is_minimal() == Some(true) {
        lines.push(format!("It is minimal: every empty cell is needed ({cells} in all)."));
    }
    if !spare.is_empty() {
        lines.push("It is not minimal. Any one spare cell (s) can go, and needs no reply.".into());
        lines.push(format!("Spare cells: {}", cell_list(&spare)));
    }
    if !breaking.is_empty() {
        lines.push(format!("Intrusions that break it (!): {}", cell_list(&breaking)));
    }
    lines.extend(caveat(findings).map(str::to_owned));
    lines.extend(reply_table(findings.replies()).lines().map(str::to_owned));
    if findings.was_stopped && findings.holds.is_some() {
        lines.push(format!("Only {settled} of the {cells} empty cells were tested."));
    }
    lines.join("\n") + "\n"
}

pub fn caveat(findings: &Findings) -> Option<&'static str> {
    (findings.holds == Some(true) && findings.proof.is_none()).then_some(UNCHECKED)
}

/// Each reply, with the intrusions that it answers.
pub fn reply_table(replies: impl Iterator<Item = (Cell, Cell)>) -> String {
    let mut answered = BTreeMap::<Cell, Vec<Cell>>::new();
    replies.for_each(|(cell, reply)| answered.entry(reply).or_default().push(cell));
    let rows = answered.iter().map(|(reply, cells)| format!("{reply:6} {}\n", cell_list(cells)));
    let heading = (!answered.is_empty()).then(|| "Reply  to an intrusion on\n".to_owned());
    heading.into_iter().chain(rows).collect()
}

fn draw(template: &Template, findings: &Findings) -> String {
    template.draw(|cell, mark| match mark {
        Mark::End => stone(Color::Black),
        Mark::Either | Mark::Helper => paint(mark.sign(), AnsiColor::Red),
        Mark::Opponent => stone(Color::White),
        _ if findings.intrusions.contains(&(cell, Answer::Spare)) => paint("s", AnsiColor::Green),
        _ if findings.intrusions.contains(&(cell, Answer::Breaks)) => paint("!", AnsiColor::Yellow),
        _ => mark.sign().to_owned(),
    })
}

pub fn verdict(template: &Template, holds: Option<bool>) -> String {
    let [stones, either] = [Mark::End, Mark::Either].map(|mark| cell_list(&template.cells(mark)));
    let connection = match (template.edge(), either.is_empty()) {
        (Some(_), true) => format!("{stones} to the edge"),
        (None, true) => format!("{stones} to each other"),
        (Some(_), false) => format!("one of {either} to the edge"),
        (None, false) => format!("one of {either} to {stones}"),
    };
    match holds {
        Some(true) => format!("The template holds: Black joins {connection}, even moving second."),
        Some(false) => {
            format!("The template does not hold: moving second, Black cannot join {connection}.")
        }
        None => format!("Not solved: whether Black joins {connection} is unknown."),
    }
}

pub fn proof_text(findings: &Findings, written: Option<Written>) -> String {
    match (written, findings.holds, &findings.proof) {
        (Some(written), ..) => written_text(written),
        (_, Some(false), None) => {
            "No proof was written: the format cannot state this failure.\n".to_owned()
        }
        _ => "No proof was written.\n".to_owned(),
    }
}

pub fn written_text((path, ProofFile { bytes, steps, shift: (columns, rows) }): Written) -> String {
    let (path, steps, bytes) = (path.display(), grouped(*steps), grouped(bytes.len() as u64));
    format!(
        "Proof: {path}, {steps} steps, {bytes} bytes. \
         Its board shifts columns by {columns:+} and rows by {rows:+}.\n"
    )
}
