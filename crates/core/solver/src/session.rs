//! Several positions solved with one set of tables.
//!
//! An outline or a lemma is true of any position that it fits, and a node of the table is known by
//! its whole position. So nothing that a search leaves behind depends on its root.

use std::any::Any;
use std::ops::ControlFlow;

use hexproof_board::{Position, WIDEST, with_width};
use hexproof_network::Network;

use crate::driver::{Observer, solve_in};
use crate::search::audit::Audit;
use crate::search::shared::Shared;
use crate::{Goal, Options, Report, SolveError, check_size, solve};

/// What earlier searches of one board have found. A position that was left unsolved is taken up
/// where it was left.
#[derive(Default)]
pub struct Session {
    /// A [`Shared`] of the board's width.
    tables: Option<Box<dyn Any + Send>>,
}

impl Session {
    /// Finds the winner, as [`solve`] does. The tables keep the memory, the techniques and the
    /// network of the first search of their board. With a library, that is all that is reused.
    pub fn solve(
        &mut self,
        position: &Position,
        options: &Options,
        mut observer: impl FnMut(&Report) -> ControlFlow<()>,
    ) -> Result<Report, SolveError> {
        if options.library.is_some() || position.winner().is_some() {
            return solve(position, Goal::Winner, options, observer);
        }
        check_size(position.size())?;
        self.go_on(position, options, &mut observer)
    }

    /// The same for a board of up to 384 cells, however long its sides. No proof can state such a
    /// board, so the library is left out. The network is the solver's own, whose features fit any board.
    pub fn solve_wide(
        &mut self,
        position: &Position,
        options: &Options,
        mut observer: impl FnMut(&Report) -> ControlFlow<()>,
    ) -> Result<Report, SolveError> {
        if position.size().area() > 64 * WIDEST {
            return Err(SolveError::TooLarge(position.size()));
        }
        if let winner @ Some(_) = position.winner() {
            return Ok(Report { is_complete: true, winner, ..Report::default() });
        }
        let options = Options { library: None, network: Network::embedded(), ..options.clone() };
        self.go_on(position, &options, &mut observer)
    }

    fn go_on(
        &mut self,
        position: &Position,
        options: &Options,
        observer: &mut Observer,
    ) -> Result<Report, SolveError> {
        let size = position.size();
        with_width!(size, W => {
            let kept = self.tables.take().and_then(|tables| tables.downcast::<Shared<W>>().ok());
            let kept = kept.filter(|shared| shared.tactics.grid.size() == size);
            let shared = Shared {
                audit: options.audit.then(Audit::default),
                nodes: 0.into(),
                is_stopped: false.into(),
                ..kept.map_or_else(|| Shared::new(size, options, None), |shared| *shared)
            };
            let (report, shared) = solve_in(shared, position, options, observer)?;
            self.tables = Some(Box::new(shared));
            Ok(report)
        })
    }
}
