//! The tree search, against minimax. Its guide is the solver's network: any would do.

use std::num::NonZeroUsize;

use fastrand::Rng;
use hexproof_board::{Position, minimax};
use hexproof_mcts::Tree;
use hexproof_network::Network;
use hexproof_testing::{assert_exercised, small_position};

fn grow(tree: &mut Tree, threads: usize, visits: u32) {
    let threads = NonZeroUsize::new(threads).unwrap();
    tree.grow(&Network::embedded(), threads, &mut |tree| tree.visits() < visits);
}

fn after_best(tree: &Tree) -> Option<Position> {
    let mut next = tree.position().clone();
    next.play(tree.stats().moves.first()?.cell).unwrap();
    Some(next)
}

#[test]
fn a_search_without_limit_agrees_with_minimax_through_a_whole_game() {
    let (mut rng, mut searched) = (Rng::with_seed(1), 0);
    for round in 0..1200 {
        let mut tree = Tree::new(&small_position(&mut rng, 4..=6, 11..=15));
        loop {
            grow(&mut tree, 1 + round % 3, u32::MAX);
            let Some(next) = after_best(&tree) else { break };
            let (mover, winner) = (tree.position().to_move(), minimax::winner(tree.position()));
            assert_eq!(tree.is_won(), Some(winner == mover), "{:?}", tree.position());
            assert_eq!(minimax::winner(&next), winner, "{:?}", tree.position());
            tree.move_to(&next);
            searched += 1;
        }
    }
    assert_exercised("searched positions", searched, 30);
}

#[test]
fn several_threads_reach_the_known_winners_of_first_moves() {
    for (size, cell, is_won) in [("5", "a1", true), ("5", "b2", false), ("6", "e1", true)] {
        let mut position = Position::empty(size.parse().unwrap());
        position.play(cell.parse().unwrap()).unwrap();
        let mut tree = Tree::new(&position);
        grow(&mut tree, 4, u32::MAX);
        assert_eq!(tree.is_won(), Some(is_won), "{size} {cell}");
    }
}

#[test]
fn what_lies_below_the_moves_that_were_played_is_kept_and_nothing_else() {
    let start = Position::empty("9".parse().unwrap());
    let mut tree = Tree::new(&start);
    grow(&mut tree, 1, 400);
    let (stats, bytes, mut position) = (tree.stats(), tree.bytes(), start.clone());
    stats.line[..2].iter().for_each(|&cell| position.play(cell).unwrap());
    tree.move_to(&position);
    assert!((2..stats.moves[0].visits).contains(&tree.visits()) && tree.bytes() < bytes);
    assert_eq!(tree.stats().line, stats.line[2..]);
    grow(&mut tree, 2, 500);
    assert!(tree.visits() >= 500);

    for other in [start, Position::empty("13".parse().unwrap())] {
        tree.move_to(&other);
        assert_eq!((tree.visits(), tree.bytes()), (0, 0));
        grow(&mut tree, 1, 20);
    }
}

#[test]
fn a_refuted_move_gets_no_more_visits_and_ranks_last() {
    let mut tree = Tree::new(&Position::empty("9".parse().unwrap()));
    grow(&mut tree, 1, 50);
    let best = tree.stats().moves[0];
    tree.refute(best.cell);
    grow(&mut tree, 1, 100);
    let last = *tree.stats().moves.last().unwrap();
    assert_eq!((last.cell, last.visits, last.win_rate), (best.cell, best.visits, Some(0.0)));
}

#[test]
fn a_move_with_fewer_visits_comes_first_only_for_a_better_win_rate() {
    let mut overtakings = 0;
    for cell in Position::empty("7".parse().unwrap()).cells_of(None) {
        let mut position = Position::empty("9".parse().unwrap());
        position.play(cell).unwrap();
        let mut tree = Tree::new(&position);
        grow(&mut tree, 1, 60);
        let moves = tree.stats().moves;
        let rival = moves[1..].iter().map(|other| other.visits).max().unwrap();
        assert_eq!(tree.lead(), moves[0].visits.saturating_sub(rival));
        for pair in moves.windows(2).filter(|pair| pair[0].visits < pair[1].visits) {
            assert!(pair[0].win_rate > pair[1].win_rate, "{pair:?}");
            overtakings += 1;
        }
    }
    assert_exercised("overtakings", overtakings, 10);
}
