//! Choosing a move at full strength.

use hexproof_board::Position;
use hexproof_mcts::Tree;
use hexproof_solver::{Goal, Report, SolveError, check_size};

use crate::clock::Clock;
use crate::{Analysis, Level, MoveValue, Player, is_in_book};

impl Player {
    /// A move for the side to move, and its chance. There is none once the game is over.
    pub fn choose(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<Option<MoveValue>, SolveError> {
        check_size(position.size())?;
        if position.winner().is_some() {
            return Ok(None);
        }
        let frame = self.frame(position);
        let position = &frame.position;
        let report = self.try_solving(position, Goal::Winner, clock, &mut |_| ())?;
        let proven = |cell, win_rate| Some(MoveValue::new(cell, win_rate, true));
        let by_search = |refuted: &Report, clock: &mut Clock| {
            self.with_tree(position, |tree| {
                refuted.losing_moves.iter().for_each(|&cell| tree.refute(cell));
                self.grow_until_sure(tree, clock);
                Analysis::of(position, refuted, &tree.stats()).moves.first().copied()
            })
        };
        // Where only the book knows the winner, the solver could not tell one move from another.
        let is_out_of_reach = position.size().area() > Level::PERFECT_AREA && is_in_book(position);
        let choice = match (report.winner, report.best_move) {
            (Some(_), Some(cell)) if is_out_of_reach => proven(cell, 1.0),
            (Some(_), None) if is_out_of_reach => {
                by_search(&Report::default(), clock).and_then(|found| proven(found.cell, 0.0))
            }
            (Some(_), Some(cell)) => proven(self.fastest_win(position, cell, clock)?, 1.0),
            (Some(_), None) => proven(self.most_stubborn(position, clock)?, 0.0),
            (None, _) => by_search(&report, clock),
        };
        Ok(choice.map(|choice| MoveValue { cell: frame.cell(choice.cell), ..choice }))
    }

    /// Searches until the time that is left could not make up the best move's lead in visits.
    fn grow_until_sure(&self, tree: &mut Tree, clock: &mut Clock) {
        let (visits_before, start) = (tree.visits(), clock());
        self.grow(tree, u32::MAX, &mut |tree| {
            let (now, made) = (clock(), (tree.visits() - visits_before) as f32);
            let to_come = made * (1.0 - now) / (now - start);
            now < 1.0 && !(now > start + 0.05 && tree.lead() as f32 > to_come)
        });
    }
}
