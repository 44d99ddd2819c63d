//! The solver over one game. Each position's outlines and lemmas serve all the others.

use std::ops::ControlFlow;

use hexproof_board::{Cell, Color, Position, Symmetry};
use hexproof_solver::{Advice, Report, Session, SolveError, Way};

use crate::clock::Clock;
use crate::{Player, verdicts};

/// A session, in the one form in which the whole game is searched.
pub(crate) struct GameSolver {
    session: Session,
    /// The game's last position, which picks the form.
    end: Position,
    symmetry: Symmetry,
}

/// What a spell of search has found.
pub(crate) struct Attempt {
    pub winner: Option<Color>,
    /// A winning move, if the mover is the `winner`.
    pub best_move: Option<Cell>,
    pub nodes: u64,
    /// The lesser proof number and whose it is, if the position is still open.
    pub effort: Option<(u64, Color)>,
}

impl Player {
    /// Lends out the solver that was kept if `fits` says so of its game's end, or else a new one for
    /// a game that ends in `end`. It is then kept.
    pub(crate) fn with_solver<T>(
        &self,
        end: &Position,
        fits: impl FnOnce(&Position) -> bool,
        work: impl FnOnce(&mut GameSolver) -> T,
    ) -> T {
        let kept = self.kept.1.lock().take().filter(|solver| fits(&solver.end));
        let mut solver = kept.unwrap_or_else(|| GameSolver {
            session: Session::default(),
            end: end.clone(),
            symmetry: Symmetry::canonical(end),
        });
        let result = work(&mut solver);
        *self.kept.1.lock() = Some(solver);
        result
    }
}

impl GameSolver {
    /// Asks the book, or else searches for about so many nodes more.
    pub fn attempt(
        &mut self,
        player: &Player,
        position: &Position,
        most_nodes: u64,
        clock: &mut Clock,
    ) -> Result<Attempt, SolveError> {
        let (symmetry, form) = (self.symmetry, self.symmetry.position(position));
        let go_on = |so_far: &Report| match so_far.nodes < most_nodes && clock() < 1.0 {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        let report = match verdicts::report(&form).filter(|book| book.winner.is_some()) {
            Some(book) => book,
            None => self.session.solve(&form, &player.options.halved(), go_on)?,
        };
        Ok(Attempt {
            winner: report.winner.map(|winner| symmetry.color(winner)),
            best_move: report.best_move.map(|cell| symmetry.cell(form.size(), cell)),
            nodes: report.nodes,
            effort: report.advice.map(|Advice { nodes, way }| match way {
                Some(Way::Move(_)) => (nodes, position.to_move()),
                _ => (nodes, !position.to_move()),
            }),
        })
    }
}
