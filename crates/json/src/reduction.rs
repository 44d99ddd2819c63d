//! The stages of the reduction.

use hexproof_reduction::{Reduction, Stage};
use serde_json::{Value, json};

/// A stage's name and size.
pub fn stage_json(reduction: &Reduction, stage: Stage) -> Value {
    let ((size, unit), (columns, rows)) = (reduction.size(stage), reduction.board().size());
    let mut object = json!({ "name": stage.name(), "size": size, "unit": unit });
    if stage == Stage::Hex {
        object["board"] = json!(format!("{columns}x{rows}"));
    }
    object
}
