//! Choosing a move at full strength.

use hexproof_board::{Cell, Position};
use hexproof_solver::{Goal, SolveError};
use hexproof_tree::{Scout, Tree};

use crate::clock::{Clock, share_of};
use crate::player::{after, check_size};
use crate::{Analysis, Appraisal, Player};

/// So many of the first moves that look most even are searched, with so many visits each.
const OPENINGS: usize = 6;
const OPENING_VISITS: u32 = 300;
/// Openings that differ by less than this are equally even.
const EVENNESS: f32 = 0.04;

impl Player {
    /// A move for the side to move, and its chance. There is none once the game is over.
    pub fn choose(
        &self,
        position: &Position,
        clock: &mut Clock,
    ) -> Result<Option<Appraisal>, SolveError> {
        check_size(position)?;
        if position.winner().is_some() {
            return Ok(None);
        }
        let report = self.try_solving(position, Goal::Winner, clock, &mut |_| ())?;
        let proven =
            |cell, win_rate| Some(Appraisal { cell, win_rate, is_proven: true, visits: 0 });
        Ok(match (report.winner, report.best_move) {
            (Some(_), Some(cell)) => proven(self.shortest_road(position, cell, clock)?, 1.0),
            (Some(_), None) => proven(self.most_stubborn(position, clock)?, 0.0),
            (None, _) => self.with_tree(position, |tree| {
                report.losing_moves.iter().for_each(|&cell| tree.refute(cell));
                self.grow_until_sure(tree, clock);
                Analysis::of(position, &report, &tree.opinion()).moves.first().copied()
            }),
        })
    }

    /// Searches until the time that is left could not change the choice.
    pub(crate) fn grow_until_sure(&self, tree: &mut Tree, clock: &mut Clock) {
        let (visits_before, start) = (tree.visits(), clock());
        self.grow(tree, u32::MAX, &mut |tree| {
            let (now, made) = (clock(), (tree.visits() - visits_before) as f32);
            let to_come = made * (1.0 - now) / (now - start);
            now < 1.0 && !(now > start + 0.05 && tree.lead() as f32 > to_come)
        });
    }

    /// A move that leaves the game close to even: one to open with under the swap rule.
    pub(crate) fn even_move(
        &self,
        position: &Position,
        random: &mut fastrand::Rng,
        clock: &mut Clock,
    ) -> Cell {
        let imbalance = |tree: &Tree| (tree.opinion().win_rate - 0.5).abs();
        let mut cells: Vec<Cell> = position.cells_of(None).collect();
        random.shuffle(&mut cells);
        let (mut tree, mut found) = (Tree::new(position), Vec::new());
        let mut scout = Scout::new(position.size(), self.network.clone());
        for cell in cells {
            tree.move_to(&after(position, cell));
            tree.visit(&mut scout, None);
            found.push((imbalance(&tree), cell));
            if clock() >= 0.5 {
                break;
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.truncate(OPENINGS);
        for (place, (distance, cell)) in found.iter_mut().enumerate() {
            let mut clock = share_of(clock, 1.0 / (OPENINGS - place) as f32);
            if clock() < 1.0 {
                tree.move_to(&after(position, *cell));
                self.grow(&mut tree, OPENING_VISITS, &mut |_| clock() < 1.0);
                *distance = imbalance(&tree);
            }
        }
        let least = found.iter().fold(1.0f32, |least, &(distance, _)| least.min(distance));
        found.retain(|&(distance, _)| distance < least + EVENNESS);
        found[random.usize(..found.len())].1
    }
}
