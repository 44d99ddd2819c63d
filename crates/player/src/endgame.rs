//! Playing on once the result is proven: briskly when winning, and stubbornly when losing.

use std::cmp::Reverse;

use hexproof_board::{Cell, Grid, Position};
use hexproof_solver::{Goal, SolveError};

use crate::analysis::after;
use crate::clock::{Clock, share_of};
use crate::road::Road;
use crate::{Facts, Player, WIDEST};

/// How many moves are put to the solver in the search for a better one.
const CANDIDATES: usize = 12;

impl Player {
    /// The winning move that leaves the fewest stones to place. `known` wins, if no other is found to.
    pub fn shortest_road(
        &self,
        position: &Position,
        known: Cell,
        clock: &mut Clock,
    ) -> Result<Cell, SolveError> {
        let (grid, mover) = (Grid::<WIDEST>::new(position.size()), position.to_move());
        let road = |&cell: &Cell| Road::of(&grid, grid.stones(&after(position, cell)), mover);
        let mut shorter: Vec<_> = position.cells_of(None).map(|cell| (road(&cell), cell)).collect();
        shorter.retain(|(length, _)| *length < road(&known));
        shorter.sort_unstable();
        for &(_, cell) in shorter.iter().take(CANDIDATES) {
            let report =
                self.solve(&after(position, cell), Goal::Winner, &mut share_of(clock, 0.1))?;
            if report.winner == Some(mover) {
                return Ok(cell);
            }
        }
        Ok(known)
    }

    /// The losing move that takes the most work to refute, and else the one that delays the most.
    /// The game must be open.
    pub fn most_stubborn(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<Cell, SolveError> {
        let (grid, mustplay) =
            (Grid::<WIDEST>::new(position.size()), Facts::of(position)?.mustplay());
        let road =
            |cell: Cell| Road::of(&grid, grid.stones(&after(position, cell)), !position.to_move());
        let mut moves: Vec<Cell> = position.cells_of(None).collect();
        moves.sort_by_cached_key(|&cell| Reverse((mustplay.contains(&cell), road(cell))));
        let mut best = (0, moves[0]);
        for &cell in moves.iter().take(CANDIDATES).filter(|cell| mustplay.contains(cell)) {
            let report =
                self.solve(&after(position, cell), Goal::Winner, &mut share_of(clock, 0.1))?;
            let work = if report.is_complete { report.nodes } else { u64::MAX };
            best = if work > best.0 { (work, cell) } else { best };
        }
        Ok(best.1)
    }

    /// A line of at most `length` moves, in which the winner's are proven to win and the loser resists.
    /// It ends early where the clock allows no proof.
    pub fn proven_line(
        &self,
        position: &Position,
        length: usize,
        clock: &mut Clock,
    ) -> Result<Vec<Cell>, SolveError> {
        let (mut position, mut line) = (position.clone(), Vec::new());
        while line.len() < length && position.winner().is_none() {
            let report = self.solve(&position, Goal::Winner, clock)?;
            let cell = match (report.winner, report.best_move) {
                (None, _) => break,
                (_, Some(cell)) => cell,
                (_, None) => self.most_stubborn(&position, &mut share_of(clock, 0.2))?,
            };
            position = after(&position, cell);
            line.push(cell);
        }
        Ok(line)
    }
}
