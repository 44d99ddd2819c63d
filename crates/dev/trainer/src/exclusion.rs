//! The positions that are kept out of training, because speed or strength is measured on them.

use std::collections::HashSet;
use std::sync::Arc;

use hexproof_board::{Grid, Position, Size, WIDEST};
use hexproof_mcts::{Cells, Evaluation, LeafEvaluator};
use hexproof_network::Network;
use hexproof_solver::check_size;

use crate::examples::Example;

/// The cells with a stone in each position after fill-in, turned and mirrored too.
pub struct Exclusion(HashSet<(Size, Cells)>);

impl Exclusion {
    pub fn of(positions: &[Position]) -> Exclusion {
        let (mut banned, blank) = (HashSet::new(), Arc::new(Network::blank()));
        for position in positions.iter().filter(|position| check_size(position.size()).is_ok()) {
            let (size, grid) = (position.size(), Grid::<WIDEST>::new(position.size()));
            let evaluation = LeafEvaluator::new(size, blank.clone())
                .evaluate(grid.stones(position), position.to_move());
            let Evaluation::Open { stones: [black, white], .. } = evaluation else { continue };
            let mirror = size.mirrored();
            for taken in [black | white, grid.turned(black | white)] {
                let mirrored = grid.cells(taken).into_iter().map(|c| mirror.index(c.mirrored()));
                banned.extend([(size, taken), (mirror, mirrored.collect())]);
            }
        }
        Exclusion(banned)
    }

    pub fn covers(&self, example: &Example) -> bool {
        self.0.contains(&(example.size, example.stones[0] | example.stones[1]))
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use hexproof_board::Symmetry;

    use super::*;
    use crate::self_play::{Manner, play};

    #[test]
    fn a_listed_position_is_excluded_in_each_of_its_forms_and_no_other_is() {
        let size = "8x9".parse().unwrap();
        let game = play(size, &Network::embedded(), Manner::default(), &mut Rng::with_seed(1));
        let [.., next, first] = &game[..] else { panic!("the game is too short") };
        let position = Grid::<WIDEST>::new(size).position(first.stones, first.mover);
        for symmetry in Symmetry::all_from(&position) {
            let exclusion = Exclusion::of(&[symmetry.position(&position)]);
            assert!(exclusion.covers(first) && !exclusion.covers(next));
        }
    }
}
