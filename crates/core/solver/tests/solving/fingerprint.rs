//! The search's fingerprint. A commit that changes these counts says so, and any other must not.

use hexproof_solver::{Goal, Options};

use crate::harness::{position, solved};

const SUITE: [(&str, u64); 6] = [
    ("6x6 a3", 786),
    ("7x7 b2", 1635),
    ("7x7 f2", 85),
    ("8x8 a2 h7 c6", 281),
    ("9x9 g7 h6 g5 g6 e7 e6 f6 g4 d4 d3 e3 f5", 134),
    (
        "11x11 b7 k8 i9 h11 h8 h7 i7 i6 k5 j4 i5 i4 g5 h3 f4 f3 g3 h1 g2 g1 f2 f1 d2 e2 d3 e3 d4 e4",
        99,
    ),
];

#[test]
fn the_node_counts_are_the_same() {
    let count = |moves| solved(&position(moves), Goal::Winner, &Options::default()).nodes;
    assert_eq!(SUITE.map(|(moves, _)| (moves, count(moves))), SUITE);
}
