//! A template's findings, for people and for scripts.

use std::collections::BTreeMap;
use std::path::Path;

use anstyle::AnsiColor;
use hexproof_board::{Cell, Color};
use hexproof_template::{Answer, Findings, Mark, Method, ProofFile, Template};
use serde_json::{Value, json};

use crate::output::{cell_list, grouped, paint, stone};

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
    let mut answered = BTreeMap::<Cell, Vec<Cell>>::new();
    findings.replies().for_each(|(cell, reply)| answered.entry(reply).or_default().push(cell));
    if !answered.is_empty() {
        lines.push("Reply  to an intrusion on".to_owned());
        lines.extend(
            answered.iter().map(|(reply, cells)| format!("{reply:6} {}", cell_list(cells))),
        );
    }
    if findings.was_stopped && findings.holds.is_some() {
        lines.push(format!("Only {settled} of the {cells} empty cells were tested."));
    }
    lines.join("\n") + "\n"
}

fn draw(template: &Template, findings: &Findings) -> String {
    template.draw(|cell, mark| match mark {
        Mark::End => stone(Color::Black),
        Mark::Helper => paint(mark.sign(), AnsiColor::Red),
        Mark::Opponent => stone(Color::White),
        _ if findings.intrusions.contains(&(cell, Answer::Spare)) => paint("s", AnsiColor::Green),
        _ if findings.intrusions.contains(&(cell, Answer::Breaks)) => paint("!", AnsiColor::Yellow),
        _ => mark.sign().to_owned(),
    })
}

fn verdict(template: &Template, holds: Option<bool>) -> String {
    let goal = template.edge().map_or("each other", |_| "the edge");
    let connection = format!("{} to {goal}", cell_list(&template.cells(Mark::End)));
    match holds {
        Some(true) => format!("The template holds: Black joins {connection}, even moving second."),
        Some(false) => {
            format!("The template does not hold: moving second, Black cannot join {connection}.")
        }
        None => format!("Not solved: whether Black joins {connection} is unknown."),
    }
}

pub fn proof_text(findings: &Findings, written: Option<Written>) -> String {
    let Some((path, ProofFile { bytes, steps, shift: (columns, rows) })) = written else {
        return match (findings.holds, findings.method) {
            (Some(false), Method::Direct) => {
                "No proof was written: the format cannot state this failure.\n".to_owned()
            }
            _ => "No proof was written.\n".to_owned(),
        };
    };
    let (path, steps, bytes) = (path.display(), grouped(*steps), grouped(bytes.len() as u64));
    format!(
        "Proof: {path}, {steps} steps, {bytes} bytes. \
         Its board shifts columns by {columns:+} and rows by {rows:+}.\n"
    )
}
