//! What the player finds.

use hexproof_board::{Cell, Color};
use hexproof_player::{Analysis, Appraisal, Connection, Facts, GameReview, Inferior, Turn};
use serde_json::{Value, json};

use crate::{cell_names, rate_json};

/// The verdict or the estimate, for a position and its moves.
pub fn analysis_json(analysis: &Analysis) -> Value {
    let appraisal = |found: &Appraisal| {
        json!({
            "cell": found.cell.to_string(),
            "win_rate": rate_json(found.win_rate),
            "proven": found.is_proven,
            "visits": found.visits,
        })
    };
    json!({
        "winner": analysis.winner.map(Color::name),
        "win_rate": rate_json(analysis.win_rate),
        "moves": analysis.moves.iter().map(appraisal).collect::<Value>(),
        "unproven_line": cell_names(&analysis.line),
    })
}

/// The mustplay, the inferior cells and the connections.
pub fn facts_json(facts: &Facts) -> Value {
    let inferior = |(cell, kind): (Cell, Inferior)| {
        let (kind, by) = match kind {
            Inferior::Dead => ("dead", Value::Null),
            Inferior::Captured(color) => ("captured", json!(color.name())),
            Inferior::Vulnerable(cells) => ("vulnerable", json!(cell_names(&cells))),
            Inferior::Dominated(cells) => ("dominated", json!(cell_names(&cells))),
        };
        json!({ "cell": cell.to_string(), "kind": kind, "by": by })
    };
    let connections = Color::BOTH.into_iter().flat_map(|color| {
        facts.main_connections(color).into_iter().map(move |Connection { ends, carrier, key }| {
            json!({
                "player": color.name(),
                "ends": ends.map(|end| end.to_string()),
                "carrier": cell_names(&carrier),
                "key": key.map(|key| key.to_string()),
            })
        })
    });
    json!({
        "mustplay": cell_names(&facts.mustplay()),
        "inferior": facts.inferior().into_iter().map(inferior).collect::<Value>(),
        "connections": connections.collect::<Value>(),
    })
}

/// Each move of a game, and the decisive one.
pub fn review_json(review: &GameReview) -> Value {
    let turn = |turn: &Turn| {
        json!({
            "number": turn.number,
            "player": turn.mover.name(),
            "move": turn.action.to_string(),
            "proven": turn.after.winner.is_some(),
            "winner": turn.after.winner.map(Color::name),
            "win_rate": rate_json(turn.win_rate()),
            "threw_away_a_win": turn.threw_away_a_win(),
            "better_move": turn.better_move().map(|cell| cell.to_string()),
            "refutation": turn.refutation().map(|cell| cell.to_string()),
        })
    };
    let moves = review.turns.len();
    json!({
        "size": review.positions[0].size().to_string(),
        "winner": review.assessments[moves].winner.map(Color::name),
        "proven_from": Some(review.proven_from()).filter(|&from| from <= moves),
        "decisive_move": review.decisive().map(|turn| turn.number),
        "moves": review.turns.iter().map(turn).collect::<Value>(),
    })
}
