//! The Shannon game's search, against plain minimax.

use std::collections::HashMap;

use fastrand::Rng;
use hexproof_board::{Color, minimax};
use hexproof_reduction::{Game, HexBoard, Shannon};
use hexproof_testing::{assert_exercised, small_position};

use crate::solved;

/// Vertices 0 and 1 are the terminals.
fn black_wins(
    edges: &[u32],
    held: [u32; 2],
    mover: Color,
    known: &mut HashMap<[u32; 2], bool>,
) -> bool {
    let free: Vec<usize> =
        (0..edges.len()).filter(|vertex| (held[0] | held[1]) >> vertex & 1 == 0).collect();
    if free.is_empty() {
        let grow = |set: u32, _| {
            (0..edges.len())
                .filter(|vertex| set >> vertex & 1 == 1)
                .fold(set, |set, vertex| set | edges[vertex] & held[0])
        };
        return (0..edges.len()).fold(1, grow) & 2 != 0;
    }
    if let Some(&result) = known.get(&held) {
        return result;
    }
    let wins = free.into_iter().any(|vertex| {
        let mut next = held;
        next[mover] |= 1 << vertex;
        black_wins(edges, next, !mover, known) == (mover == Color::Black)
    });
    *known.entry(held).or_insert(wins == (mover == Color::Black))
}

#[test]
fn random_graphs_agree_with_minimax() {
    let (mut rng, mut wins) = (Rng::with_seed(1), [0, 0]);
    for round in 0..4000 {
        let count = rng.usize(5..=12);
        let name = |vertex: usize| {
            ["s".to_owned(), "t".to_owned()].get(vertex).cloned().unwrap_or(format!("v{vertex}"))
        };
        let mover = Color::BOTH[round % 2];
        let (mut edges, mut held, mut text) =
            (vec![0u32; count], [3, 0], format!("first: {}\n", mover.name()));
        for edge in 0..rng.usize(count..2 * count + 2) {
            let (a, b) = (if edge < 2 { edge } else { rng.usize(..count) }, rng.usize(2..count));
            (edges[a], edges[b]) = (edges[a] | 1 << b, edges[b] | 1 << a);
            text += &format!("{} {}\n", name(a), name(b));
        }
        for vertex in 2..count {
            if let Some(&color) = [Color::Black, Color::Black, Color::White].get(rng.usize(..12)) {
                held[color] |= 1 << vertex;
                text += &format!("{}: {}\n", color.name(), name(vertex));
            }
        }
        let game = Shannon::read(&text).unwrap().within([0, 1 << 20][round / 2 % 2]);
        let (verdict, known) = (solved(&game), &mut HashMap::new());
        assert_eq!(
            verdict.winner == Color::Black,
            black_wins(&edges, held, mover, known),
            "{text}"
        );
        assert_eq!(
            verdict.best_move.is_some(),
            verdict.winner == mover && game.winner().is_none(),
            "{text}"
        );
        assert_eq!(game.sensible_moves().is_empty(), game.winner().is_some(), "{text}");
        if let Some(best) = verdict.best_move {
            held[mover] |= 1 << best[1..].parse::<u32>().unwrap();
            assert_eq!(
                black_wins(&edges, held, !mover, known),
                mover == Color::Black,
                "{best} in {text}"
            );
        }
        wins[verdict.winner] += usize::from(game.winner().is_none());
    }
    assert_exercised("Black's wins", wins[0], 500);
    assert_exercised("White's wins", wins[1], 500);
}

#[test]
fn contracted_hex_positions_agree_with_minimax() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let position = small_position(&mut rng, 1..=6, 1..=14);
        let game = Shannon::new(HexBoard::from(&position).contracted(), position.to_move());
        assert_eq!(solved(&game).winner, minimax::winner(&position), "{position:?}");
    }
}
