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

fn game_of((columns, rows, rule, opening): Variant) -> PyResult<Game> {
    let (Ok(columns), Ok(rows)) = (columns.try_into(), rows.try_into()) else {
        return Err(InputError::new_err(format!("{columns}x{rows} is not a board")));
    };
    let game = Game::new(columns, rows, parse(&rule)?).map_err(raised)?;
    opening.map_or(Ok(game), |cell| game.with_opening(parse(&cell)?).map_err(raised))
}

fn variant_of(game: Game) -> Variant {
    let (rule, opening) = (game.rule().to_string(), game.opening().map(|cell| cell.to_string()));
    (game.columns() as i64, game.rows() as i64, rule, opening)
}

/// Checks a variant, and spells it as results do.
#[pyfunction]
pub fn dark_variant(variant: Variant) -> PyResult<Variant> {
    game_of(variant).map(variant_of)
}

#[pyfunction]
pub fn dark_solve(
    py: Python,
    variant: Variant,
    allowance: Allowance,
) -> PyResult<([String; 2], [Bytes; 2])> {
    let game = game_of(variant)?;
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
) -> PyResult<(Variant, String, String)> {
    let rule = rule.map(parse).transpose()?;
    let dark::Guarantee { game, owner, bound, .. } = worker::run(py, allowance, move |task| {
        dark::verify(task.open(source)?, rule, &task.limits).map_err(raised)
    })?;
    Ok((variant_of(game), owner.to_string(), bound.to_string()))
}
