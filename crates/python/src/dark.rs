//! Fractions cross as text.

use std::borrow::Cow;

use hexproof::Color;
use hexproof::dark::{self, Game};
use pyo3::prelude::*;

use crate::errors::{InputError, parse, raised};
use crate::worker::{self, Allowance, Source};

/// Columns, rows, the rule and the announced opening.
type Variant = (i64, i64, String, Option<String>);
type Bytes = Cow<'static, [u8]>;

#[pyfunction]
pub fn dark_solve(
    py: Python,
    variant: Variant,
    allowance: Allowance,
) -> PyResult<([String; 2], [Bytes; 2])> {
    let (columns, rows, rule, opening) = variant;
    let (Ok(columns), Ok(rows)) = (columns.try_into(), rows.try_into()) else {
        return Err(InputError::new_err(format!("{columns}x{rows} is not a board")));
    };
    let mut game = Game::new(columns, rows, parse(&rule)?).map_err(raised)?;
    if let Some(cell) = opening {
        game = game.with_opening(parse(&cell)?).map_err(raised)?;
    }
    let found =
        worker::run(py, allowance, move |task| dark::solve(&game, &task.limits).map_err(raised))?;
    let strategies = [Color::Black, Color::White].map(|c| found.strategy(c).as_bytes().to_vec());
    Ok(([found.lower.to_string(), found.upper.to_string()], strategies.map(Cow::Owned)))
}

#[pyfunction]
pub fn dark_verify(
    py: Python,
    source: Source,
    rule: Option<&str>,
    allowance: Allowance,
) -> PyResult<(Variant, String, Option<String>)> {
    let rule = rule.map(parse).transpose()?;
    let dark::Guarantee { game, owner, bound, .. } = worker::run(py, allowance, move |task| {
        dark::verify(task.open(source)?, rule, &task.limits).map_err(raised)
    })?;
    let (rule, opening) = (game.rule().to_string(), game.opening().map(|cell| cell.to_string()));
    let variant = (game.columns() as i64, game.rows() as i64, rule, opening);
    Ok((variant, owner.to_string(), bound.map(|bound| bound.to_string())))
}
