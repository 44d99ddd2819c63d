//! Choosing a move at full strength.

use hexproof_board::{Cell, Position, Size};
use hexproof_solver::{Goal, SolveError, check_size};
use hexproof_tree::Tree;

use crate::clock::{Clock, share_of};
use crate::player::after;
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
        check_size(position.size())?;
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

    /// What the search would give the second player after a first stone that is truly fair.
    ///
    /// On a large board its estimates lean to one side by as much as first stones differ. But on a
    /// square the acute corner is little better than a pass, which gives the second player what
    /// the centre gives the first, so a fair stone lies half way between the two.
    pub(crate) fn fair_chance(&self, size: Size, clock: &mut Clock) -> f32 {
        if size != size.mirrored() {
            return 0.5;
        }
        let centre = (size.rows() - 1) / 2 * size.columns() + size.columns() / 2;
        let chances = [(0, 0.5), (centre, 1.0)].map(|(index, share)| {
            let mut tree = Tree::new(&after(&Position::empty(size), size.cell(index)));
            let mut clock = share_of(clock, share);
            self.grow(&mut tree, OPENING_VISITS, &mut |_| clock() < 1.0);
            tree.opinion().win_rate
        });
        f32::midpoint(chances[0], chances[1]).clamp(0.4, 0.6)
    }

    /// A move that leaves the game close to even: one to open with under the swap rule.
    pub(crate) fn even_move(
        &self,
        position: &Position,
        fair: f32,
        random: &mut fastrand::Rng,
        clock: &mut Clock,
    ) -> Cell {
        let imbalance = |tree: &Tree| (tree.opinion().win_rate - fair).abs();
        let mut cells: Vec<Cell> = position.cells_of(None).collect();
        random.shuffle(&mut cells);
        let (mut tree, mut found) = (Tree::new(position), Vec::new());
        let mut scout = self.scout(position.size());
        for cell in cells {
            tree.move_to(&after(position, cell));
            tree.visit(&mut scout, None);
            found.push((imbalance(&tree), cell));
            if clock() >= 0.65 {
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
