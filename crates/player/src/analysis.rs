//! The solver and the tree search together: what is proven, and an estimate of the rest.

use hexproof_board::{Cell, Color, Position};
use hexproof_solver::{Goal, Report, SolveError, check_size};
use hexproof_tree::{Opinion, Tree};

use crate::Player;
use crate::clock::{Clock, share_of};
use crate::player::as_estimate;

/// The visits behind the first impression, and behind the one that stands while the solver works.
const FIRST_VISITS: u32 = 8;
const EARLY_VISITS: u32 = 400;
const VISITS_PER_REPORT: u32 = 256;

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
        check_size(position.size())?;
        self.with_tree(position, |tree| {
            self.grow(tree, FIRST_VISITS, &mut |_| clock() < 1.0);
            watch(Analysis::of(position, &Report::default(), &tree.opinion()));
            {
                let mut clock = share_of(clock, 0.05);
                self.grow(tree, EARLY_VISITS, &mut |_| clock() < 1.0);
            }
            let (early, mut known) = (tree.opinion(), None);
            let report = self.try_solving(position, Goal::EveryMove, clock, &mut |report| {
                let settled = report.winning_moves.len() + report.losing_moves.len();
                if known.replace(settled) != Some(settled) {
                    watch(Analysis::of(position, report, &early));
                }
            })?;
            if !report.is_complete {
                report.losing_moves.iter().for_each(|&cell| tree.refute(cell));
                self.try_each_move(tree, &mut share_of(clock, 0.25));
                let mut due = 0;
                self.grow(tree, u32::MAX, &mut |tree| {
                    if tree.visits() >= due {
                        due = tree.visits() + VISITS_PER_REPORT;
                        watch(Analysis::of(position, &report, &tree.opinion()));
                    }
                    clock() < 1.0
                });
            }
            Ok(Analysis::of(position, &report, &tree.opinion()))
        })
    }

    /// Gives unlikely moves an estimate of their own.
    fn try_each_move(&self, tree: &mut Tree, clock: &mut Clock) {
        let mut scout = self.scout(tree.position().size());
        for untried in tree.opinion().moves.iter().filter(|candidate| candidate.visits == 0) {
            if clock() < 1.0 && tree.visits() < self.most_visits {
                tree.visit(&mut scout, Some(untried.cell));
            }
        }
    }
}

impl Analysis {
    /// Adds estimates to what the solver has proven.
    pub(crate) fn of(position: &Position, report: &Report, opinion: &Opinion) -> Analysis {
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
        for candidate in opinion.moves.iter().filter(|candidate| is_open(&candidate.cell)) {
            // Before any move is tried, the likeliest stands for the position.
            let rate = candidate.win_rate.or(moves.is_empty().then_some(opinion.win_rate));
            let (cell, visits) = (candidate.cell, candidate.visits);
            moves.extend(rate.map(as_estimate).map(|win_rate| Appraisal {
                cell,
                win_rate,
                is_proven: false,
                visits,
            }));
        }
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
            line: if report.is_complete { Vec::new() } else { opinion.line.clone() },
        }
    }
}
