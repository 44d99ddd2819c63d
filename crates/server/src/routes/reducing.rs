//! The stages of the reduction, and the Shannon game on any graph: their drawings, and playing them.

use std::time::Duration;

use hexproof_board::Color;
use hexproof_json::stage_json;
use hexproof_reduction::{Formula, Game, Reduction, Shannon, Spot, Stage, Stroke};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::request::{Answer, Refusal, Text, json_route};
use crate::search::{LONGEST_SEARCH, Lane, Search, search_route};
use crate::{App, Router};

const MOST_CELLS: usize = 1_500_000;
const LONGEST_GRAPH: usize = 64 << 10;
/// For all the searches of one turn, and for each.
const TURN: Duration = Duration::from_secs(20);
const EACH_SEARCH: f64 = 6.0;

pub fn routes() -> Router {
    Router::new()
        .route("/api/stage", json_route(draw))
        .route("/api/search/stage", search_route(Lane::Long, play))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Staging {
    /// A formula, unless the stage is `shannon`.
    text: String,
    stage: String,
}

impl Staging {
    /// The game, and the stages of its reduction.
    fn build(&self) -> Answer<(Box<dyn Game>, Vec<Value>)> {
        if self.stage == "shannon" {
            if self.text.len() > LONGEST_GRAPH {
                return Err(Refusal::of(
                    "the graph is past the app's limit of 64 KiB; use hexproof shannon",
                ));
            }
            return Ok((Box::new(Shannon::read(&self.text)?.within(8 << 20)), Vec::new()));
        }
        let stage =
            Stage::ALL.into_iter().find(|stage| stage.name() == self.stage).ok_or_else(|| {
                let names = Stage::ALL.map(Stage::name).join(", ");
                Refusal::of(format!("there is no such stage; choose from {names}, shannon"))
            })?;
        let reduction = Reduction::of(Formula::read(&self.text)?, MOST_CELLS)?;
        Ok((reduction.game(stage), Stage::ALL.map(|stage| stage_json(&reduction, stage)).into()))
    }
}

fn draw(_: &App, staging: Staging) -> Answer {
    let (game, stages) = staging.build()?;
    let picture = game.picture();
    let stroke = |Stroke { path, color, width, pitch }: &Stroke| json!({ "path": path, "color": color, "width": width, "pitch": pitch });
    let spot = |Spot { name, label, at: (x, y), owner, chooser }: &Spot| json!({ "name": name, "label": label, "x": x, "y": y, "owner": owner.map(Color::name), "chooser": chooser.map(Color::name) });
    Ok(json!({
        "stages": stages,
        "file": game.to_text(),
        "width": picture.width,
        "height": picture.height,
        "radius": picture.radius,
        "strokes": picture.strokes.iter().map(stroke).collect::<Value>(),
        "spots": picture.spots.iter().map(spot).collect::<Value>(),
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Playing {
    text: String,
    stage: String,
    you: Text<Color>,
    #[serde(default)]
    moves: Vec<String>,
    /// Whether a move that is the only sensible one is made at once, for either side.
    #[serde(default)]
    hurry: bool,
}

fn play(search: &Search, Playing { text, stage, you: Text(you), moves, hurry }: Playing) -> Answer {
    let (mut game, mut line) = (Staging { text, stage }.build()?.0, Vec::new());
    let mut make = |game: &mut dyn Game, name: &str| {
        line.push(json!({ "player": game.to_move().name(), "move": name }));
        game.play(name).map_err(|error| Refusal::of(format!("move {}: {error}", line.len())))
    };
    for name in &moves {
        if search.may_go_on(LONGEST_SEARCH).is_break() {
            return Err(Refusal::of("the search was stopped before its moves were made"));
        }
        make(&mut *game, name)?;
    }
    let (sensible, verdict) = loop {
        let mut sensible = game.sensible_moves();
        if hurry && sensible.len() == 1 && search.may_go_on(TURN).is_continue() {
            make(&mut *game, &sensible[0])?;
            continue;
        }
        let limit = TURN.min(Duration::from_secs_f64(search.seconds() + EACH_SEARCH));
        let verdict = game.solve(&mut || search.may_go_on(limit));
        if game.to_move() == you || sensible.is_empty() {
            break (sensible, verdict);
        }
        make(
            &mut *game,
            &verdict.and_then(|found| found.best_move).unwrap_or(sensible.swap_remove(0)),
        )?;
    };
    Ok(json!({
        "line": line,
        "over": game.winner().is_some(),
        "legal": game.moves(),
        "sensible": sensible,
        "winner": verdict.as_ref().map(|found| found.winner.name()),
        "best_move": verdict.and_then(|found| found.best_move),
    }))
}
