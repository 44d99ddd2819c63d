//! What the player finds.

use hexproof_board::{Cell, Size};
use hexproof_player::{
    Analysis, FirstStone, GameReview, Lesson, Loss, Mistake, MoveValue, Turn, fairest,
};
use serde_json::{Map, Value, json};

use super::basics::rate_json;

/// The verdict or the estimate, for a position and its moves.
pub fn analysis_json(analysis: &Analysis) -> Value {
    let appraisal = |found: &MoveValue| {
        json!({
            "cell": found.cell,
            "win_rate": rate_json(found.win_rate),
            "proven": found.is_proven,
            "visits": found.visits,
            "prior": (f64::from(found.prior) * 1e5).round() / 1e5,
            "swapped": found.is_swapped,
        })
    };
    let swap = |chance: f32| {
        let proven = analysis.winner.is_some();
        json!({ "win_rate": rate_json(chance), "proven": proven, "recommended": chance > 0.5 })
    };
    json!({
        "winner": analysis.winner,
        "from_book": analysis.is_from_book,
        "win_rate": rate_json(analysis.win_rate),
        "moves": analysis.moves.iter().map(appraisal).collect::<Value>(),
        "unproven_line": analysis.line,
        "swap": analysis.swap.map(swap),
    })
}

/// The estimates of a board's first stones, which come best first.
pub fn swap_map_json(size: Size, stones: &[FirstStone]) -> Value {
    let estimate = |cell: Cell| {
        let stone = stones.iter().find(|stone| stone.cell == cell);
        (cell.to_string(), json!(stone.map(|stone| rate_json(stone.chance))))
    };
    let left = fairest(stones).iter().filter(|stone| stone.is_fair());
    json!({
        "size": size,
        "proven": false,
        "from_book": stones.iter().all(|stone| stone.visits.is_none()),
        "estimates": size.cells().map(estimate).collect::<Map<_, _>>(),
        "fairest": left.map(|stone| stone.cell).collect::<Vec<_>>(),
    })
}

/// The public name of a kind of lesson.
pub fn loss_name(loss: Loss) -> &'static str {
    match loss {
        Loss::IgnoredThreat => "ignored_threat",
        Loss::Missed => "missed_connection",
        Loss::Allowed => "allowed_connection",
    }
}

/// One of a game's worst moves.
pub fn mistake_json(mistake: &Mistake) -> Value {
    let lesson = |lesson: &Lesson| {
        json!({
            "kind": loss_name(lesson.loss),
            "player": lesson.player,
            "key": lesson.key,
            "ends": lesson.ends.map(|end| end.to_string()),
            "carrier": lesson.carrier,
            "text": lesson.words(),
        })
    };
    let turn = &mistake.turn;
    json!({
        "number": turn.number,
        "player": turn.mover,
        "move": turn.action,
        "proven": mistake.is_proven(),
        "cost": rate_json(turn.fall()),
        "better_line": mistake.line,
        "lesson": mistake.lesson.as_ref().map(lesson),
    })
}

/// Each move of a game, the decisive one and the worst.
pub fn review_json(review: &GameReview) -> Value {
    let turn = |turn: &Turn| {
        json!({
            "number": turn.number,
            "player": turn.mover,
            "move": turn.action,
            "proven": turn.after.winner.is_some(),
            "winner": turn.after.winner,
            "from_book": review.is_from_book(turn.number),
            "win_rate": rate_json(turn.win_rate()),
            "threw_away_a_win": turn.threw_away_a_win(),
            "better_move": turn.better_move(),
            "refutation": turn.refutation(),
        })
    };
    let moves = review.turns.len();
    json!({
        "size": review.positions[0].size(),
        "swap_rule": review.has_swap_rule,
        "winner": review.assessments[moves].winner,
        "proven_from": Some(review.proven_from()).filter(|&from| from <= moves),
        "decisive_move": review.decisive().map(|turn| turn.number),
        "turning_moves": review.turning_moves(),
        "moves": review.turns.iter().map(turn).collect::<Value>(),
        "mistakes": review.mistakes().iter().map(mistake_json).collect::<Value>(),
    })
}
