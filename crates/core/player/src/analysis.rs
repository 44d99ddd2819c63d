//! The solver and the tree search together: what is proven, and an estimate of the rest.

use hexproof_board::{Cell, Color, Position};
use hexproof_mcts::{RootStats, Tree};
use hexproof_solver::{Goal, Report, SolveError, check_size};

use crate::clock::{Clock, share_of};
use crate::frame::Frame;
use crate::player::as_estimate;
use crate::swap::openers_chance;
use crate::{BookEntry, FirstStone, Player, SwapPhase, debiased, verdicts};

/// The visits behind the first impression, and behind the one that stands while the solver works.
const FIRST_VISITS: u32 = 8;
const EARLY_VISITS: u32 = 400;
const VISITS_PER_REPORT: u32 = 256;
/// The most of its time or visits that goes to giving unlikely moves an estimate.
const SWEEP_SHARE: f32 = 0.25;

/// What is known and guessed about a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// Who wins, if that is proven. Under the swap rule, this is a player's colour before any swap.
    pub winner: Option<Color>,
    /// The mover's chance: an estimate, unless there is a `winner`.
    pub win_rate: f32,
    /// The moves that were proven or considered, best first.
    pub moves: Vec<MoveValue>,
    /// The line that the tree search expects. It proves nothing.
    pub line: Vec<Cell>,
    /// If the mover may swap, the chance after that. It is proven if there is a `winner`.
    pub swap: Option<f32>,
    /// Whether the book of verdicts has given the winner or, while there is none, the verdict on any move.
    pub is_from_book: bool,
}

/// What is known or guessed about a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveValue {
    /// The move.
    pub cell: Cell,
    /// The mover's chance after it.
    pub win_rate: f32,
    /// Whether `win_rate` is a proven 0 or 1, and no estimate.
    pub is_proven: bool,
    /// How often the tree search tried it.
    pub visits: u32,
    /// The network's belief that it is the best. It is not asked about moves that a glance rules out.
    pub prior: f32,
    /// Whether it is a first stone that should be swapped.
    pub is_swapped: bool,
}

impl MoveValue {
    /// A move that the tree search has not seen.
    pub(crate) fn new(cell: Cell, win_rate: f32, is_proven: bool) -> MoveValue {
        MoveValue { cell, win_rate, is_proven, visits: 0, prior: 0.0, is_swapped: false }
    }
}

impl Player {
    /// Proves what it can about each move, and estimates the others. There is no swap rule.
    pub fn analyze(&self, position: &Position, clock: &mut Clock) -> Result<Analysis, SolveError> {
        self.analyze_watching(position, SwapPhase::Over, clock, &mut |_| ())
    }

    /// The same at any stage of the swap rule, showing `watch` a first impression and each gain on it.
    pub fn analyze_watching(
        &self,
        position: &Position,
        phase: SwapPhase,
        clock: &mut Clock,
        watch: &mut dyn FnMut(Analysis),
    ) -> Result<Analysis, SolveError> {
        check_size(position.size())?;
        let frame = self.frame(position);
        if phase == SwapPhase::FirstMove {
            let priors = self.with_tree(&frame.position, |tree| tree.stats());
            let stones = self.first_stones(&frame.position, clock)?;
            return Ok(Analysis::of_first_stones(&frame.position, &stones, &priors).out_of(&frame));
        }
        let bias = self.bias_in(position, clock);
        let finish = |analysis: Analysis| match phase {
            SwapPhase::MaySwap => analysis.without(bias).with_swap(&frame.position).out_of(&frame),
            _ => analysis.without(bias).out_of(&frame),
        };
        self.search(&frame.position, clock, &mut |so_far| watch(finish(so_far))).map(finish)
    }

    fn search(
        &self,
        position: &Position,
        clock: &mut Clock,
        watch: &mut dyn FnMut(Analysis),
    ) -> Result<Analysis, SolveError> {
        self.with_tree(position, |tree| {
            self.grow(tree, FIRST_VISITS, &mut |_| clock() < 1.0);
            watch(Analysis::of(position, &Report::default(), &tree.stats()));
            {
                let mut clock = share_of(clock, 0.05);
                self.grow(tree, EARLY_VISITS.min(self.most_visits / 4), &mut |_| clock() < 1.0);
            }
            let (early, mut known) = (tree.stats(), None);
            let report = self.try_solving(position, Goal::EveryMove, clock, &mut |report| {
                let settled = report.winning_moves.len() + report.losing_moves.len();
                if known.replace(settled) != Some(settled) {
                    watch(Analysis::of(position, report, &early));
                }
            })?;
            if !report.is_complete {
                report.losing_moves.iter().for_each(|&cell| tree.refute(cell));
                self.try_each_move(tree, &mut share_of(clock, SWEEP_SHARE));
                let mut due = 0;
                self.grow(tree, u32::MAX, &mut |tree| {
                    if tree.visits() >= due {
                        due = tree.visits() + VISITS_PER_REPORT;
                        watch(Analysis::of(position, &report, &tree.stats()));
                    }
                    clock() < 1.0
                });
            }
            Ok(Analysis::of(position, &report, &tree.stats()))
        })
    }

    /// Gives unlikely moves an estimate of their own.
    fn try_each_move(&self, tree: &mut Tree, clock: &mut Clock) {
        let mut evaluator = self.evaluator(tree.position().size());
        let untried = tree.stats().moves.into_iter().filter(|candidate| candidate.visits == 0);
        for candidate in untried.take((SWEEP_SHARE * self.most_visits as f32) as usize) {
            if clock() < 1.0 && self.has_room(tree, self.most_visits) {
                tree.visit(&mut evaluator, Some(candidate.cell));
            }
        }
    }
}

impl Analysis {
    /// Adds estimates to what the solver has proven.
    pub(crate) fn of(position: &Position, report: &Report, stats: &RootStats) -> Analysis {
        let proven = |cells: &[Cell], win_rate| {
            cells.iter().map(|&cell| MoveValue::new(cell, win_rate, true)).collect::<Vec<_>>()
        };
        let mut moves = proven(&report.winning_moves, 1.0);
        let is_open = |cell: &Cell| {
            !report.winning_moves.contains(cell) && !report.losing_moves.contains(cell)
        };
        for candidate in stats.moves.iter().filter(|candidate| is_open(&candidate.cell)) {
            // Before any move is tried, the likeliest stands for the position.
            if let Some(rate) = candidate.win_rate.or(moves.is_empty().then_some(stats.win_rate)) {
                let unseen = MoveValue::new(candidate.cell, as_estimate(rate), false);
                moves.push(MoveValue { visits: candidate.visits, ..unseen });
            }
        }
        if moves.is_empty() && report.winner.is_none() {
            // The solver was stopped just as it refuted the last move that the tree considers.
            let left = position.cells_of(None).filter(is_open);
            moves.extend(left.map(|cell| MoveValue::new(cell, as_estimate(stats.win_rate), false)));
        }
        moves.extend(proven(&report.losing_moves, 0.0));
        let win_rate = report
            .winner
            .map_or(as_estimate(stats.win_rate), |winner| f32::from(winner == position.to_move()));
        let line = if report.is_complete { Vec::new() } else { stats.line.clone() };
        Analysis { winner: report.winner, win_rate, moves, line, swap: None, is_from_book: false }
            .with_priors(position, stats)
    }

    /// Under the swap rule a first stone is worth the lesser side of its game, so each that is settled loses.
    fn of_first_stones(empty: &Position, stones: &[FirstStone], priors: &RootStats) -> Analysis {
        let appraise = |stone: &FirstStone| {
            let is_proven = stone.is_won.is_some();
            let win_rate = if is_proven { 0.0 } else { stone.chance_under_the_rule() };
            let unseen = MoveValue::new(stone.cell, win_rate, is_proven);
            MoveValue {
                visits: stone.visits.unwrap_or(0),
                is_swapped: stone.is_swapped(),
                ..unseen
            }
        };
        let moves: Vec<MoveValue> = stones.iter().map(appraise).collect();
        let is_settled = moves.len() == empty.size().area() && moves.iter().all(|m| m.is_proven);
        let winner = is_settled.then_some(!empty.to_move());
        let win_rate = if is_settled { 0.0 } else { openers_chance(stones) };
        Analysis { winner, win_rate, moves, line: Vec::new(), swap: None, is_from_book: false }
            .with_priors(empty, priors)
    }

    fn with_priors(mut self, position: &Position, stats: &RootStats) -> Analysis {
        let size = position.size();
        let mut priors = vec![0.0; size.area()];
        stats
            .moves
            .iter()
            .for_each(|candidate| priors[size.index(candidate.cell)] = candidate.prior);
        self.moves.iter_mut().for_each(|found| found.prior = priors[size.index(found.cell)]);
        self
    }

    fn without(mut self, bias: f32) -> Analysis {
        let moves = self.moves.iter_mut().filter(|found| !found.is_proven);
        let own = self.winner.is_none().then_some(&mut self.win_rate);
        for chance in moves.map(|found| &mut found.win_rate).chain(own) {
            *chance = debiased(*chance, bias);
        }
        self
    }

    /// One who may swap has the better side of the game.
    fn with_swap(self, position: &Position) -> Analysis {
        let from_book = BookEntry::of(position).filter(|_| self.winner.is_none());
        let staying = from_book.map_or(self.win_rate, |entry| entry.chance);
        let swap = 1.0 - staying;
        Analysis {
            winner: self.winner.map(|_| position.to_move()),
            win_rate: staying.max(swap),
            line: if swap > staying { Vec::new() } else { self.line },
            swap: Some(swap),
            ..self
        }
    }

    fn out_of(mut self, frame: &Frame) -> Analysis {
        self.is_from_book = self.moves.iter().any(|found| found.is_proven)
            && verdicts::report(&frame.position)
                .is_some_and(|book| book.winner.is_some() || self.winner.is_none());
        self.winner = self.winner.map(|winner| frame.symmetry.color(winner));
        self.moves.iter_mut().for_each(|found| found.cell = frame.cell(found.cell));
        self.line.iter_mut().for_each(|cell| *cell = frame.cell(*cell));
        // What is proven comes row by row.
        let are_alike = |a: &MoveValue, b: &MoveValue| {
            a.is_proven && b.is_proven && (a.win_rate, a.is_swapped) == (b.win_rate, b.is_swapped)
        };
        self.moves.chunk_by_mut(are_alike).for_each(|run| run.sort_by_key(|found| found.cell));
        self
    }
}
