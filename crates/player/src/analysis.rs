//! The solver and the tree search together: what is proven, and an estimate of the rest.

use hexproof_board::{Cell, Color, Position};
use hexproof_solver::{Goal, LONGEST_SIDE, Options, Report, SolveError, solve};

use crate::clock::{Clock, go_on, share_of};
use crate::tree;

/// With more empty cells than this after fill-in, the solver seldom finishes in a move's time.
const SOLVABLE_CELLS: u32 = 110;
/// The visits of the tree search that come before the solver starts.
const FIRST_VISITS: u32 = 200;

/// Plays and appraises. Each method takes boards up to the solver's limit.
#[derive(Clone, Debug)]
pub struct Player {
    /// How the solver runs. The tree search takes its memory and network, and one thread.
    pub options: Options,
    /// The tree search stops after this many visits, even with time left.
    pub most_visits: u32,
}

/// What is known and guessed about a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Who wins, if that is proven.
    pub winner: Option<Color>,
    /// The mover's chance: an estimate, unless there is a `winner`.
    pub win_rate: f32,
    /// The moves that were proven or considered, best first.
    pub moves: Vec<Appraisal>,
    /// The line that the tree search expects. It proves nothing.
    pub line: Vec<Cell>,
}

/// What is known or guessed about a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// The move.
    pub cell: Cell,
    /// The mover's chance after it.
    pub win_rate: f32,
    /// Whether `win_rate` is a proven 0 or 1, and no estimate.
    pub is_proven: bool,
    /// How often the tree search tried it.
    pub visits: u32,
}

impl Default for Player {
    fn default() -> Self {
        Player { options: Options::default(), most_visits: u32::MAX }
    }
}

impl Player {
    /// Proves what it can about each move, and estimates the others.
    pub fn analyze(&self, position: &Position, clock: &mut Clock) -> Result<Analysis, SolveError> {
        self.analyze_watching(position, clock, &mut |_| ())
    }

    /// The same, showing `watch` a first impression, and then each gain on it.
    pub fn analyze_watching(
        &self,
        position: &Position,
        clock: &mut Clock,
        watch: &mut dyn FnMut(Analysis),
    ) -> Result<Analysis, SolveError> {
        check_size(position)?;
        let visits = FIRST_VISITS.min(self.most_visits);
        let first = tree::search(position, &self.options, visits, &mut share_of(clock, 0.05));
        let mut known = None;
        let report = {
            let clock = &mut share_of(clock, solver_share(&first));
            solve(position, Goal::EveryMove, &self.options, |report| {
                let settled = report.winning_moves.len() + report.losing_moves.len();
                if known.replace(settled) != Some(settled) {
                    watch(Analysis::of(position, report, first.clone()));
                }
                go_on(clock)
            })?
        };
        let mut show = |opinion: tree::Opinion| {
            if opinion.visits >= first.visits {
                watch(Analysis::of(position, &report, opinion));
            }
        };
        let last = match report.is_complete {
            true => tree::Opinion::default(),
            false => {
                tree::search_watching(position, &self.options, self.most_visits, clock, &mut show)
            }
        };
        Ok(Analysis::of(position, &report, if last.visits < first.visits { first } else { last }))
    }

    /// A move for the side to move, and its chance. There is none once the game is over.
    pub fn choose(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<Option<Appraisal>, SolveError> {
        check_size(position)?;
        let share = solver_share(&tree::search(position, &self.options, 1, clock));
        let report = self.solve(position, Goal::Winner, &mut share_of(clock, share))?;
        let proven =
            |cell, win_rate| Some(Appraisal { cell, win_rate, is_proven: true, visits: 0 });
        Ok(match (report.winner, report.best_move) {
            _ if position.winner().is_some() => None,
            (Some(_), Some(cell)) => proven(self.shortest_road(position, cell, clock)?, 1.0),
            (Some(_), None) => proven(self.most_stubborn(position, clock)?, 0.0),
            (None, _) => {
                let opinion = tree::search(position, &self.options, self.most_visits, clock);
                Analysis::of(position, &report, opinion).moves.first().copied()
            }
        })
    }

    /// The move that leaves the game closest to even: the one to open with under the swap rule.
    pub fn most_even_move(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<Option<Cell>, SolveError> {
        check_size(position)?;
        let imbalance = |&cell: &Cell| {
            let next = after(position, cell);
            let chance = next.winner().map_or_else(
                || tree::search(&next, &self.options, 1, &mut || 0.0).win_rate,
                |_| 0.0,
            );
            (chance - 0.5).abs().to_bits()
        };
        let in_time = position
            .cells_of(None)
            .enumerate()
            .take_while(|&(index, _)| index == 0 || clock() < 1.0);
        Ok(in_time.map(|(_, cell)| cell).min_by_key(imbalance))
    }

    pub(crate) fn solve(
        &self,
        position: &Position,
        goal: Goal,
        clock: &mut Clock,
    ) -> Result<Report, SolveError> {
        solve(position, goal, &self.options, |_| go_on(clock))
    }
}

/// The solver's share of the time depends on its chance of finishing.
fn solver_share(first: &tree::Opinion) -> f32 {
    if first.open_cells <= SOLVABLE_CELLS { 0.5 } else { 0.1 }
}

impl Analysis {
    /// Adds estimates to what the solver has proven.
    fn of(position: &Position, report: &Report, opinion: tree::Opinion) -> Analysis {
        let proven = |cells: &[Cell], win_rate| {
            cells
                .iter()
                .map(|&cell| Appraisal { cell, win_rate, is_proven: true, visits: 0 })
                .collect()
        };
        let mut moves: Vec<Appraisal> = proven(&report.winning_moves, 1.0);
        let is_open = |cell: &Cell| {
            !report.winning_moves.contains(cell) && !report.losing_moves.contains(cell)
        };
        let guessed = opinion.moves.iter().filter(|(cell, ..)| is_open(cell));
        moves.extend(guessed.map(|&(cell, visits, rate)| Appraisal {
            cell,
            win_rate: as_estimate(rate),
            is_proven: false,
            visits,
        }));
        if moves.is_empty() && report.winner.is_none() {
            // The solver was stopped just as it refuted the last move that the tree considers.
            let left = position.cells_of(None).filter(is_open);
            moves.extend(left.map(|cell| Appraisal {
                cell,
                win_rate: as_estimate(opinion.win_rate),
                is_proven: false,
                visits: 0,
            }));
        }
        moves.extend(proven(&report.losing_moves, 0.0));
        let win_rate = report.winner.map_or(as_estimate(opinion.win_rate), |winner| {
            f32::from(winner == position.to_move())
        });
        Analysis {
            winner: report.winner,
            win_rate,
            moves,
            line: if report.is_complete { Vec::new() } else { opinion.line },
        }
    }
}

/// Only a proof may say 0 or 1.
pub(crate) fn as_estimate(chance: f32) -> f32 {
    chance.clamp(0.01, 0.99)
}

pub(crate) fn check_size(position: &Position) -> Result<(), SolveError> {
    let size = position.size();
    if size.columns().max(size.rows()) > LONGEST_SIDE {
        Err(SolveError::TooLarge(size))
    } else {
        Ok(())
    }
}

pub(crate) fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).expect("only empty cells are tried");
    next
}
