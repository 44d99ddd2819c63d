//! Thinking longer where much work hangs on one choice.
//!
//! Proof numbers share the work among all moves that may win, and near the root of a long search
//! several take millions of nodes before one is proved. The player's tree search tells them apart far
//! sooner. So a node asks it each time that its work has grown fourfold, and doubts the moves that
//! it rates below its best.

use std::num::NonZeroUsize;
use std::sync::Arc;

use hexproof_mcts::{MoveStats, Tree, calibrated};
use hexproof_network::Network;
use hexproof_simd::floats::pow;
use hexproof_tactics::Technique;
use parking_lot::MutexGuard;

use super::dfpn::Poll;
use super::worker::{Ply, Worker};
use crate::node::{Child, Node};
use crate::store::table::Entry;

/// A node gets this share of this power of its work in visits, which is a few percent of the time.
const VISITS_SHARE: f32 = 0.27;
const VISITS_POWER: f32 = 0.75;
const MOST_VISITS: u32 = 16_384;
/// A tree search that runs out of memory before so many visits is not heeded.
const ENOUGH_VISITS: u32 = 256;
/// A thread with less memory for advice than the player's network takes asks for none.
const LEAST_BYTES: usize = 1 << 20;
/// Each time, a move is doubted with this power of the best chance against its own.
const DOUBT_POWER: f32 = 1.5;
/// That is added to each chance, since moves that all seem to lose are not told apart.
const LEAST_CHANCE: f32 = 0.15;

impl<const W: usize> Worker<'_, W> {
    /// Asks for advice at a node that has taken so much `work`, if it is time to. Returns
    /// whether it did, and so let go of the node for a while.
    pub(crate) fn seek_advice(
        &mut self,
        entry: &Arc<Entry<W>>,
        node: &mut MutexGuard<Node<W>>,
        work: u32,
        poll: &mut Poll<W>,
    ) -> bool {
        let (shared, at) = (self.shared, node.position);
        if work < shared.tuning.advice_work
            || work / 4 < node.advised_at.max(1)
            || node.children.len() < 2
            || shared.advice_bytes < LEAST_BYTES
            || !shared.uses(Technique::Advice)
            || !shared.uses(Technique::Network)
        {
            return false;
        }
        // Where all moves must be refuted, it matters little which comes first.
        let numbers = node.move_numbers();
        if 4.0 * numbers.delta < numbers.phi {
            return false;
        }
        (node.advised_at, node.has_changed) = (work, true);
        let grid = &shared.tactics.grid;
        let visits = MOST_VISITS.min((VISITS_SHARE * pow(work as f32, VISITS_POWER)) as u32);
        let mut tree = Tree::new(&grid.position(at.stones, at.mover));
        tree.use_instructions(shared.tactics.isa);
        let grow = |worker: &mut Self| {
            tree.grow(&Network::of_player(), NonZeroUsize::MIN, &mut |tree| {
                worker.maybe_poll(poll);
                let has_room = tree.bytes() < shared.advice_bytes;
                tree.visits() < visits && has_room && !worker.is_unwinding()
            });
        };
        MutexGuard::unlocked(node, || self.below(Ply { entry: entry.clone(), cell: None }, grow));
        if tree.visits() >= visits.min(ENOUGH_VISITS) {
            let moves = tree.stats().moves.into_iter();
            let moves: Vec<_> = moves.map(|m| (grid.size().index(m.cell) as u16, m)).collect();
            heed(node, &moves);
        }
        true
    }
}

/// Sets the doubts of a node's moves from the tree search's, which come best first.
fn heed<const W: usize>(node: &mut Node<W>, moves: &[(u16, MoveStats)]) {
    let open = node.mustplay.open();
    let Some((cell, best)) = moves.iter().find(|(cell, _)| open.has((*cell).into())) else {
        return;
    };
    let chance = |stats: &MoveStats| LEAST_CHANCE + stats.win_rate.map_or(0.0, calibrated);
    let least_doubt = |node: &Node<W>| node.children.iter().fold(f32::MAX, |a, c| a.min(c.doubt));
    let before = least_doubt(node);
    for child in &mut node.children {
        let stats = moves.iter().find(|(cell, _)| *cell == child.cell);
        let own = stats.map_or(LEAST_CHANCE, |(_, stats)| chance(stats));
        child.doubt_more(pow((chance(best) / own).max(1.0), DOUBT_POWER));
    }
    // Advice says which move to try, and leaves it to the node's parent whether to try any.
    let relief = before / least_doubt(node);
    node.children.iter_mut().for_each(|child| child.doubt_more(relief));
    if node.children.iter().all(|child| child.cell != *cell) {
        node.children.sort_by(|a, b| a.numbers.phi.total_cmp(&b.numbers.phi));
        if node.children.is_full() {
            node.unlisted += node.children.pop().map_or(0.0, |child| child.numbers.delta);
        }
        // It wins the tie with the easiest move. Its delta is already among the unlisted.
        let mut child = Child::forced((*cell).into());
        child.numbers.phi = node.move_numbers().phi;
        node.children.insert(0, child);
    }
}

#[cfg(test)]
mod tests {
    use hexproof_board::{Bits, Cell, Color};

    use super::*;
    use crate::node::{Key, LISTED_MOVES, ProofNumbers};

    /// A node whose moves look harder one by one, after advice with these chances.
    fn advised(chances: &[(u16, f32)]) -> Node<1> {
        let at = Key { stones: [Bits::EMPTY; 2], mover: Color::Black };
        let mut node = Node::new(at, Bits([0xffff]));
        let child = |cell: usize| {
            let numbers = ProofNumbers { phi: 100.0 + 10.0 * cell as f32, delta: 5.0 };
            Child { numbers, ..Child::forced(cell) }
        };
        node.list(&(0..16).map(child).collect::<Vec<_>>());
        let cell: Cell = "a1".parse().unwrap();
        let stats = |chance| MoveStats { cell, prior: 0.1, visits: 10, win_rate: Some(chance) };
        heed(
            &mut node,
            &chances.iter().map(|&(at, chance)| (at, stats(chance))).collect::<Vec<_>>(),
        );
        node
    }

    fn easiest(node: &Node<1>) -> u16 {
        node.children.iter().min_by(|a, b| a.numbers.phi.total_cmp(&b.numbers.phi)).unwrap().cell
    }

    #[test]
    fn a_likelier_win_goes_first_but_a_surer_one_does_not() {
        assert_eq!(easiest(&advised(&[(3, 0.7), (0, 0.5)])), 3);
        assert_eq!(easiest(&advised(&[(3, 0.99), (0, 0.9)])), 0);
    }

    #[test]
    fn the_best_move_is_listed_if_it_is_open() {
        let node = advised(&[(20, 0.9), (14, 0.8), (0, 0.5)]);
        assert_eq!((easiest(&node), node.children.len()), (14, LISTED_MOVES));
        let ProofNumbers { phi, delta } = node.move_numbers();
        assert!(phi > 99.0 && (delta - 80.0).abs() < 0.1, "{phi} and {delta}");
    }

    #[test]
    fn the_hardest_move_makes_way_for_the_best() {
        let last = LISTED_MOVES as u16 - 1;
        let node = advised(&[(14, 0.9), (last, 0.9)]);
        assert!(node.children.iter().any(|child| child.cell == last));
        assert!(node.children.iter().all(|child| child.cell != last - 1));
    }
}
