//! What can be deduced, estimated and proven about a position or a game.

use std::io::ErrorKind;
use std::ops::ControlFlow;

use hexproof_board::Size;
use hexproof_operations::json::connections::facts_json;
use hexproof_operations::json::{analysis_json, merged, rate_json, review_json, swap_map_json};
use hexproof_operations::outside::{self, Credit};
use hexproof_operations::{self as operations, Budget, Extras, Goal, Search};
use hexproof_player::{Facts, SwapPhase, shows_swap_rule};
use hexproof_solver::Report;
use serde::Deserialize;
use serde_json::{Value, json};

use super::proofs::summary;
use crate::call::{Call, seconds};
use crate::game::{Game, OneGame, TimedGame};
use crate::proofs::BYTES_PER_STEP;
use crate::request::{Answer, Refusal, Text};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Analysing {
    game: Game,
    seconds: Option<f64>,
    swap_rule: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mapping {
    size: Text<Size>,
    seconds: Option<f64>,
}

pub fn facts(_: &Call, OneGame { game }: OneGame) -> Answer {
    let record = game.into_record()?;
    Ok(facts_json(record.last_position(), &Facts::of(record.last_position())?))
}

pub fn analyze(call: &Call, Analysing { game, seconds, swap_rule }: Analysing) -> Answer {
    let (record, budget) = (game.into_record()?, call.for_seconds(seconds)?);
    let has_swap_rule = swap_rule.unwrap_or_else(|| shows_swap_rule(&record));
    let phase = SwapPhase::after(&record, record.move_count(), has_swap_rule);
    let json = |found, credit: &Credit| credited(call, analysis_json(&found), credit);
    let watch = &mut |so_far, credit: &Credit| (call.report)(json(so_far, credit));
    let engine = call.app.estimator.as_deref();
    let (found, credit) = outside::analyze(record.last_position(), phase, engine, &budget, watch)?;
    Ok(json(found, &credit))
}

fn credited(call: &Call, object: Value, credit: &Credit) -> Value {
    if call.app.estimator.is_some() { merged(object, credit.json()) } else { object }
}

pub fn swap_map(call: &Call, Mapping { size: Text(size), seconds }: Mapping) -> Answer {
    Ok(swap_map_json(size, &operations::swap_map(size, &call.for_seconds(seconds)?)?))
}

pub fn review(call: &Call, Analysing { game, seconds, swap_rule }: Analysing) -> Answer {
    let (record, budget) = (game.into_record()?, after_review(call, seconds)?);
    let engine = call.app.estimator.as_deref();
    let (review, credit) = outside::review(&record, swap_rule == Some(true), engine, &budget)?;
    let start = review.assessments[0];
    let start =
        json!({ "winner": start.winner, "black_win_rate": rate_json(start.black_win_rate) });
    Ok(credited(call, merged(review_json(&review), json!({ "start": start })), &credit))
}

pub fn retry(call: &Call, TimedGame { game, seconds }: TimedGame) -> Answer {
    let (record, budget) = (game.into_record()?, after_review(call, seconds)?);
    let (found, reply) = operations::retry(record.last_position(), &budget)?;
    let black_win_rate = rate_json(found.black_win_rate);
    Ok(json!({ "winner": found.winner, "black_win_rate": black_win_rate, "reply": reply }))
}

fn after_review(call: &Call, seconds: Option<f64>) -> Answer<Budget> {
    Ok(Budget { kept: call.app.last_review.clone(), ..call.ticking(call.for_seconds(seconds)?) })
}

fn report_json(call: &Call, report: &Report) -> Value {
    json!({
        "complete": report.is_complete,
        "winner": report.winner,
        "best_move": report.best_move,
        "proven_wins": report.winning_moves,
        "proven_losses": report.losing_moves,
        "nodes": report.nodes,
        "seconds": seconds(call.budget.elapsed()),
    })
}

fn search(
    call: &Call,
    TimedGame { game, seconds }: TimedGame,
    goal: Goal,
    proofs: bool,
) -> Answer<Search> {
    let (record, budget) = (game.into_record()?, call.at_most(seconds)?);
    let watch = &mut |report: &Report| {
        (call.report)(report_json(call, report));
        ControlFlow::Continue(())
    };
    let extras = Extras { proofs, saving: None, watch: Some(watch) };
    Ok(operations::solve_with(record.last_position(), goal, extras, &budget)?)
}

pub fn solve(call: &Call, request: TimedGame) -> Answer {
    Ok(report_json(call, &search(call, request, Goal::EveryMove, false)?.report))
}

pub fn prove(call: &Call, request: TimedGame) -> Answer {
    let (mut search, mut file) = (search(call, request, Goal::Winner, true)?, Vec::new());
    let most_steps = call.budget.options.memory / BYTES_PER_STEP;
    search.proofs.iter_mut().for_each(|proofs| proofs.limit_steps(most_steps));
    let written = search.write_proof(&mut file).map_err(|error| match error.kind() {
ErrorKind::OutOfMemory => Refusal::of("the proof is too large for the app's memory; use hexproof solve --proof, or give hexproof serve a higher --memory"),
_ => error.into(),
})?;
    let opened = written.map(|_| call.app.proofs.add(file, None)).transpose()?;
    let proof = opened.map(|(id, opened)| summary(&id, &opened));
    Ok(merged(report_json(call, &search.report), json!({ "proof": proof })))
}
