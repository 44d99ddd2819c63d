//! The book of verdicts.

use std::ops::ControlFlow;

use fastrand::Rng;
use hexproof_board::{Cell, Color, Position, Symmetry};
use hexproof_player::{Player, Verdict, is_in_book};
use hexproof_solver::{Goal, Options, solve};

fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).unwrap();
    next
}

fn position(moves: &str) -> Position {
    hexproof_records::read(moves).unwrap().last_position().clone()
}

#[test]
fn the_book_has_the_published_maps() {
    let rows = include_str!("../../../hexproof/cases/openings.tsv").lines();
    for (size, winning) in
        rows.filter_map(|row| row.split_once('\t')).filter(|row| ["7x7", "8x8"].contains(&row.0))
    {
        let empty = position(size);
        let wins = |&cell: &Cell| Verdict::of(&after(&empty, cell)).unwrap().winner == Color::Black;
        let mut expected: Vec<Cell> =
            winning.split(' ').map(|cell| cell.parse().unwrap()).collect();
        expected.sort_unstable();
        assert_eq!(empty.size().cells().filter(wins).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn every_line_of_the_book_is_won_as_the_solver_sees_it_in_all_four_forms() {
    let mut rng = Rng::with_seed(1);
    for size in ["7", "7", "7", "8"].into_iter().cycle().take(24) {
        let (mut now, mut last) = (position(size), None);
        loop {
            let free: Vec<Cell> = now.cells_of(None).collect();
            let reply = last.and_then(|verdict: Verdict| verdict.reply);
            let next = after(&now, reply.unwrap_or(free[rng.usize(..free.len())]));
            let Some(verdict) = Verdict::of(&next) else { break };
            assert!(last.is_none_or(|last| last.winner == verdict.winner));
            assert_eq!(verdict.reply.is_some(), verdict.winner == next.to_move());
            for symmetry in Symmetry::all_from(&next) {
                assert_eq!(
                    Verdict::of(&symmetry.position(&next)).unwrap().winner,
                    symmetry.color(verdict.winner)
                );
            }
            (now, last) = (next, Some(verdict));
        }
        assert!(now.size().area() - now.cells_of(None).count() >= 5);
        let report = solve(&now, Goal::Winner, &Options::default(), |_| ControlFlow::Continue(()));
        assert_eq!(report.unwrap().winner, last.map(|verdict| verdict.winner));
    }
}

#[test]
fn the_book_says_nothing_once_the_winner_has_left_it() {
    let start = position("9 e5 a1");
    let reply = Verdict::of(&start).unwrap().reply.unwrap();
    assert_ne!(reply, "b1".parse().unwrap());
    assert_eq!(Verdict::of(&position("9 e5 a1 b1")), None);
    assert_eq!(
        Verdict::of(&position("9 pass e5 pass pass")).map(|verdict| verdict.winner),
        Some(Color::White)
    );
    assert_eq!(Verdict::of(&position("9 e5 pass")), None);
}

#[test]
fn the_player_uses_the_book_and_says_so() {
    let player = Player { most_visits: 20, ..Player::default() };
    let lost = player.analyze(&position("9 e5"), &mut || 0.0).unwrap();
    assert!(lost.is_from_book && lost.winner == Some(Color::Black));
    assert!(
        lost.moves.len() == 80
            && lost.moves.iter().all(|found| found.is_proven && found.win_rate == 0.0)
    );
    let won = position("9 e5 f3");
    let choice = player.choose(&won, &mut || 0.0).unwrap().unwrap();
    assert!(
        choice.is_proven && Verdict::of(&after(&won, choice.cell)).unwrap().winner == Color::Black
    );
    assert!(!player.analyze(&position("11 f6"), &mut || 0.0).unwrap().is_from_book);
}

#[test]
fn a_winner_that_the_solver_found_is_not_put_down_to_the_book() {
    // Black has made the book's reply to another move, so the book knows only that that move loses.
    let start = position("7 d4 a1");
    let mut replies = start.cells_of(None).map(|cell| after(&start, cell));
    let known_in_part = |now: &Position| {
        !is_in_book(now) && now.cells_of(None).any(|cell| Verdict::of(&after(now, cell)).is_some())
    };
    let now = replies.find(known_in_part).unwrap();
    let player = Player { most_visits: 20, ..Player::default() };
    let analysis = player.analyze(&now, &mut || 0.0).unwrap();
    assert!(analysis.winner.is_some() && !analysis.is_from_book);
}
