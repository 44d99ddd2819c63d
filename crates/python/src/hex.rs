//! Each result becomes a dictionary with the fields of its Python class.

use std::path::PathBuf;

use hexproof::{Goal, Outlook};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::records::{Position, names};
use crate::worker::{self, Allowance, Source};

#[derive(IntoPyObject)]
pub struct Solution {
    complete: bool,
    winner: Option<String>,
    best_move: Option<String>,
    winning_moves: Option<Vec<String>>,
    nodes: u64,
}

#[pyfunction]
pub fn solve(
    py: Python,
    position: &Position,
    all_moves: bool,
    proof: Option<PathBuf>,
    allowance: Allowance,
) -> PyResult<Solution> {
    let (position, goal) =
        (position.0.clone(), if all_moves { Goal::EveryMove } else { Goal::Winner });
    let found = worker::run(py, allowance, move |task| {
        let found = match proof {
            Some(path) => hexproof::prove(&position, goal, &task.limits, task.create(&path)?),
            None => hexproof::solve(&position, goal, &task.limits),
        };
        found.map_err(raised)
    })?;
    Ok(Solution {
        complete: found.is_complete,
        winner: found.winner.map(|color| color.to_string()),
        best_move: found.best_move.map(|cell| cell.to_string()),
        winning_moves: found.winning_moves.map(names),
        nodes: found.nodes,
    })
}

#[derive(IntoPyObject)]
pub struct Theorem {
    position: Position,
    winner: Option<String>,
    winning_moves: Option<Vec<String>>,
    steps: u64,
}

#[pyfunction]
pub fn verify(py: Python, source: Source) -> PyResult<Theorem> {
    let check = |task: &worker::Task| hexproof::verify(task.open(source)?).map_err(raised);
    let theorem = worker::run(py, Allowance::default(), check)?;
    Ok(Theorem {
        position: Position(theorem.position),
        winner: theorem.winner.map(|color| color.to_string()),
        winning_moves: theorem.winning_moves.map(names),
        steps: theorem.steps,
    })
}

/// A proven winner, or an estimated chance.
#[derive(IntoPyObject)]
pub enum Appraisal {
    Proven(String),
    Estimated(f32),
}

impl Appraisal {
    fn of(outlook: Outlook) -> Appraisal {
        match outlook {
            Outlook::Proven(winner) => Appraisal::Proven(winner.to_string()),
            Outlook::Estimated(chance) => Appraisal::Estimated(chance),
        }
    }
}

#[pyfunction]
pub fn analyze(
    py: Python,
    position: &Position,
    allowance: Allowance,
) -> PyResult<(Appraisal, Vec<(String, Appraisal)>)> {
    let position = position.0.clone();
    let found = worker::run(py, allowance, move |task| {
        hexproof::analyze(&position, &task.limits).map_err(raised)
    })?;
    let moves = found.moves.iter().map(|&(cell, after)| (cell.to_string(), Appraisal::of(after)));
    Ok((Appraisal::of(found.outlook), moves.collect()))
}
