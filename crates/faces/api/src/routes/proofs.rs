//! Proof files: the shipped maps of openings, and opening and checking a proof.

use hexproof_board::{Position, Size};
use hexproof_operations::json::{merged, position_json, seconds_json};
use hexproof_player::Verdict;
use hexproof_strategy::{color_of, position_of};
use http::StatusCode;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::call::Call;
use crate::proofs::{Opened, shipped};
use crate::request::{Answer, Nothing, Refusal, Text};

pub const LONGEST_PROOF: usize = 16 << 20;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OneSize {
    pub size: Text<Size>,
}

/// The map is what the checker finds in the shipped files, or found in those too large to ship.
/// Of the largest, only the book's verdicts are kept.
pub fn openings(call: &Call, OneSize { size: Text(size) }: OneSize) -> Answer {
    let (mut winners, mut proofs) = (Map::new(), Map::new());
    for cell in size.cells() {
        let (id, mut position) = (shipped::id(size, cell), Position::empty(size));
        position.play(cell)?;
        let (winner, proof) = if let Some(file) = shipped::file(&id, &*call.app.keeper) {
            let theorem = hexproof_checker::check(file)?;
            if position_of(&theorem.position) != position || theorem.connection.is_some() {
                let cause = format!("{id} proves something else");
                return Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, cause));
            }
            let proof = json!({ "id": id, "steps": theorem.steps, "bytes": theorem.bytes });
            (color_of(theorem.player), proof)
        } else if let Some(shipped::Listed { winner, steps, bytes }) = shipped::listed(size, cell) {
            (winner, json!({ "id": null, "steps": steps, "bytes": bytes }))
        } else if let Some(verdict) = Verdict::of(&position) {
            (verdict.winner, json!({ "id": null, "steps": null, "bytes": null }))
        } else {
            let cause = format!("no map of {size} is shipped; try hexproof openings");
            return Err(Refusal::new(StatusCode::NOT_FOUND, cause));
        };
        winners.insert(cell.to_string(), json!(winner));
        proofs.insert(cell.to_string(), proof);
    }
    Ok(json!({ "size": size, "openings": winners, "proofs": proofs }))
}

pub fn open(call: &Call, _: Nothing, file: &[u8]) -> Answer {
    let (id, opened) = call.app.proofs.add(file.to_vec(), None)?;
    Ok(summary(&id, &opened))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Naming {
    proof: String,
}

pub fn about(call: &Call, Naming { proof }: Naming) -> Answer {
    Ok(summary(&proof, &*call.app.proofs.get(&proof)?))
}

pub fn verify(call: &Call, Naming { proof }: Naming) -> Answer {
    let (opened, start) = (call.app.proofs.get(&proof)?, call.budget.elapsed());
    let steps = opened.verify(call.app.proofs.memory)?.steps;
    let seconds = seconds_json(call.budget.elapsed() - start);
    Ok(json!({ "valid": true, "steps": steps, "seconds": seconds }))
}

/// What a proof shows, and how large it is.
pub fn summary(id: &str, opened: &Opened) -> Value {
    let (theorem, player) = (&opened.theorem, color_of(opened.theorem.player));
    let position = position_of(&theorem.position);
    let size = position.size();
    let end = |&point: &usize| match point.checked_sub(size.area()) {
        None => opened.shown(size.cell(point)).map(|cell| cell.to_string()),
        Some(side) => Some(player.edges()[side].to_owned()),
    };
    let more = json!({
        "id": id,
        "player": player,
        "ends": theorem.connection.as_ref().map(|points| points.iter().filter_map(end).collect::<Value>()),
        "steps": theorem.steps,
        "bytes": theorem.bytes,
        "longest_line": opened.certificate().ok().map(|certificate| certificate.longest_line()),
    });
    merged(position_json(&position), more)
}
