//! The forms of puzzles, templates and the stages of the reduction.

use std::collections::BTreeMap;

use hexproof_board::Position;
use hexproof_puzzle::{Check, Puzzle, Try, Turn};
use hexproof_records::{Record, write_link};
use hexproof_reduction::{Layout, Reduction, Stage};
use hexproof_template::{Answer, Edge, Findings, Mark, Method, Template};
use serde_json::{Value, json};

use super::basics::{merged, position_json};

/// What a check found. A part of a list never passes for the whole.
pub fn check_json(check: &Check) -> Value {
    let attempt = |Try { cell, refutation, is_plausible }: &Try| json!({ "move": cell, "refutation": refutation, "plausible": is_plausible });
    let turn = |Turn { cell, duals, reply }: &Turn| json!({ "move": cell, "duals": duals, "reply": reply });
    let mut object = json!({
        "finished": check.position.winner().is_some(),
        "winner": check.winner,
        "winning_moves": check.is_settled.then_some(&check.winning_moves),
        "unique": check.is_unique(),
        "passing_wins": check.passing_wins,
        "tries": check.tries.iter().map(attempt).collect::<Value>(),
        "main_line": check.main_line.iter().map(turn).collect::<Value>(),
        "complete": check.is_complete,
    });
    if !check.is_settled {
        object["proven_winning"] = json!(check.winning_moves);
    }
    merged(linked(&check.position), object)
}

/// A composed puzzle.
pub fn puzzle_json(puzzle: &Puzzle) -> Value {
    let more = json!({
        "winning_moves": [puzzle.solution],
        "unique": true,
        "difficulty": puzzle.grade.difficulty().to_string(),
        "effort": puzzle.grade.effort,
        "plausible_tries": puzzle.grade.plausible_tries,
    });
    merged(linked(&puzzle.position), more)
}

fn linked(position: &Position) -> Value {
    merged(position_json(position), json!({ "link": write_link(&Record::of_position(position)) }))
}

/// A template's edge, stones and cells.
pub fn shape_json(template: &Template) -> Value {
    json!({
        "edge": template.edge().map(Edge::name),
        "stones": template.stones(),
        "either": template.cells(Mark::Either),
        "helpers": template.cells(Mark::Helper),
        "cells": template.cells(Mark::Empty),
    })
}

/// A template's cells, its verdict and its intrusions.
pub fn template_json(template: &Template, findings: &Findings) -> Value {
    let found = |answer| findings.cells(answer);
    // A part of a list must not pass for the whole.
    let whole = |answer, is_empty_if: bool| {
        (findings.has_every_intrusion || findings.holds == Some(is_empty_if)).then(|| found(answer))
    };
    let mut object = json!({
        "holds": findings.holds,
        "checked": findings.proof.is_some(),
        "minimal": findings.is_minimal(),
        "spare_cells": whole(Answer::Spare, false),
        "breaking_intrusions": whole(Answer::Breaks, true),
        "replies": findings.replies().collect::<BTreeMap<_, _>>(),
        "method": if findings.method == Method::HexGame { "hex" } else { "direct" },
    });
    if findings.was_stopped {
        object["proven_spare"] = json!(found(Answer::Spare));
        object["proven_breaking"] = json!(found(Answer::Breaks));
    }
    merged(shape_json(template), object)
}

/// A stage's name and size.
pub fn stage_json(reduction: &Reduction, stage: Stage) -> Value {
    let (size, unit) = reduction.size(stage).ok().unzip();
    let mut object = json!({ "name": stage.name(), "size": size, "unit": unit });
    if stage == Stage::Hex {
        let size = reduction.layout().ok().map(Layout::board_size);
        object["board"] = json!(size.map(|(columns, rows)| format!("{columns}x{rows}")));
    }
    object
}
