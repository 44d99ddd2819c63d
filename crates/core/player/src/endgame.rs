//! Playing on once the result is proven: briskly when winning, and stubbornly when losing.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use hexproof_board::{Cell, Grid, Position, WIDEST};
use hexproof_solver::{Goal, SolveError, solve};

use crate::clock::{Clock, go_on, share_of};
use crate::distance::Distance;
use crate::player::after;
use crate::{End, Facts, Player};

/// How many moves are put to the solver in the search for a better one.
const CANDIDATES: usize = 12;
/// The solver reads the clock only now and then, so it is not started later than this.
const LAST_TRY: f32 = 0.8;
/// A win of so few nodes is plain to see, and so many more go to counting the ways to miss it.
const LITTLE_WORK: u64 = 20;
const WORK_TO_COUNT: u64 = 100;

impl Player {
    /// The winning move that leaves the fewest stones to place. `known` wins, if no other is found to.
    pub fn fastest_win(
        &self,
        position: &Position,
        known: Cell,
        clock: &mut Clock,
    ) -> Result<Cell, SolveError> {
        let (grid, mover) = (Grid::<WIDEST>::new(position.size()), position.to_move());
        let distance =
            |&cell: &Cell| Distance::of(&grid, grid.stones(&after(position, cell)), mover);
        let mut shorter: Vec<_> =
            position.cells_of(None).map(|cell| (distance(&cell), cell)).collect();
        shorter.retain(|(length, _)| *length < distance(&known));
        shorter.sort_unstable();
        for &(_, cell) in shorter.iter().take(CANDIDATES) {
            if clock() >= LAST_TRY {
                break;
            }
            let report =
                self.solve(&after(position, cell), Goal::Winner, &mut share_of(clock, 0.1))?;
            if report.winner == Some(mover) {
                return Ok(cell);
            }
        }
        Ok(known)
    }

    /// The losing move that takes the most work to refute. Among those that take little, it is the
    /// one that leaves the fewest winning replies, and then the one that delays the most. The game
    /// must be open.
    pub fn most_stubborn(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<Cell, SolveError> {
        let (grid, facts, rival) =
            (Grid::<WIDEST>::new(position.size()), Facts::of(position)?, !position.to_move());
        let mut tries = facts.mustplay();
        if tries.is_empty() {
            let ways = facts.connections(rival, [End::Edge(rival, 0), End::Edge(rival, 1)]);
            tries = ways.into_iter().find(|way| way.key.is_none()).map_or(tries, |way| way.carrier);
        }
        let distance = |cell: Cell| Distance::of(&grid, grid.stones(&after(position, cell)), rival);
        let mut moves: Vec<Cell> = position.cells_of(None).collect();
        moves.sort_by_cached_key(|&cell| Reverse((tries.contains(&cell), distance(cell))));
        let mut best = (None, moves[0]);
        for &cell in moves.iter().take(CANDIDATES).filter(|cell| tries.contains(cell)) {
            if clock() >= LAST_TRY {
                break;
            }
            let resistance =
                Some(self.resistance(&after(position, cell), &mut share_of(clock, 0.1))?);
            best = if resistance > best.0 { (resistance, cell) } else { best };
        }
        Ok(best.1)
    }

    /// How hard a won position is: the work to win it, or if that is little, the moves that lose it.
    fn resistance(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<(u64, usize), SolveError> {
        let report = self.solve(position, Goal::Winner, clock)?;
        if !report.is_complete || report.nodes > LITTLE_WORK {
            return Ok((if report.is_complete { report.nodes } else { u64::MAX }, 0));
        }
        let every =
            solve(position, Goal::EveryMove, &self.options.halved(), |so_far| {
                match so_far.nodes {
                    ..=WORK_TO_COUNT => go_on(clock),
                    _ => ControlFlow::Break(()),
                }
            })?;
        Ok((0, every.losing_moves.len()))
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
