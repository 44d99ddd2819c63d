//! The search for a win that takes few patterns. `docs/players/explain.md` describes it.

mod chains;
mod cover;
mod export;
mod game;
mod improve;
mod lemma;
mod library;
mod oracle;
mod plans;
mod prover;
mod quota;
mod scene;

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use hexproof_board::{Color, Grid, Position};
use hexproof_solver::check_size;

use crate::Explanation;
use crate::illustrate::illustrate;
use crate::names::give_names;
use game::Game;
use lemma::Threat;
use library::Library;
use oracle::Oracle;
use prover::Prover;
pub use quota::Progress;
use quota::Quota;
use scene::Scene;

const WORK_PER_EFFORT: f64 = 5e9;

/// How to search. The same options always give the same explanation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Starts the random choices.
    pub seed: u64,
    /// Scales the most work that the search may do. With 1, that is some fifteen seconds.
    pub effort: f64,
}

impl Default for Options {
    fn default() -> Self {
        Options { seed: 0, effort: 1.0 }
    }
}

/// Looks for few patterns that win `position` for `winner`. What it returns has been
/// [validated](Explanation::validate).
///
/// `observer` is called many times a second. If it breaks, the best so far is returned. There is
/// none if the work runs out first, if `winner` loses, or if the solver does not take the board.
pub fn search(
    position: &Position,
    winner: Color,
    options: &Options,
    mut observer: impl FnMut(Progress) -> ControlFlow<()>,
) -> Option<Explanation> {
    let quota = Quota::new((options.effort * WORK_PER_EFFORT) as u64, &mut observer);
    search_within(position, winner, options.seed, quota)
}

/// Were it generic, it would be compiled with its callers, which are barely optimised.
#[inline(never)]
fn search_within(
    position: &Position,
    winner: Color,
    seed: u64,
    quota: Quota,
) -> Option<Explanation> {
    let size = position.size();
    check_size(size).ok()?;
    let mut explanation = match size.area() {
        ..=64 => run::<1>(position, winner, seed, quota),
        65..=128 => run::<2>(position, winner, seed, quota),
        _ => run::<6>(position, winner, seed, quota),
    }?;
    illustrate(&mut explanation);
    give_names(&mut explanation.patterns);
    let verdict = explanation.validate();
    debug_assert_eq!(verdict, Ok(()), "{position:?}");
    verdict.is_ok().then_some(explanation)
}

fn run<const W: usize>(
    position: &Position,
    winner: Color,
    seed: u64,
    quota: Quota,
) -> Option<Explanation> {
    let grid = Grid::<W>::new(position.size());
    let stones = grid.stones(position);
    let scene = Scene {
        game: Game::new(&grid, stones, winner),
        witnesses: [stones[winner]; 2],
        is_exact: true,
    };
    let mut prover = Prover {
        grid: &grid,
        winner,
        room: scene.game.cells,
        oracle: Oracle::new(position.size(), winner),
        quota,
        rng: Rng::with_seed(seed),
        library: Library::default(),
        hopeless: HashSet::new(),
        allowance: 0,
    };
    let win = match position.winner() {
        None => prover.smallest_win(&scene, position.to_move())?,
        Some(color) => (color == winner).then_some(Threat { reply: None, pieces: Vec::new() })?,
    };
    Some(export::explanation(&grid, position, winner, &win))
}
