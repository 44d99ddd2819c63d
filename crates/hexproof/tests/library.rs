//! What the library promises beyond the examples in its documentation.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use hexproof::dark::{self, Game, Rule};
use hexproof::{Color, Error, ErrorKind, Goal, Limits, Position, Record};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn kind<T: std::fmt::Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

#[test]
fn a_proof_of_every_move_shows_what_the_search_found() {
    for text in ["4x4", "4x4 c2", "4x3 a1 b2", "2x2 b1 a1 b2"] {
        let (start, mut proof) = (position(text), Vec::new());
        let found = hexproof::prove(&start, Goal::EveryMove, &Limits::new(), &mut proof).unwrap();
        let theorem = hexproof::verify(&proof[..]).unwrap();
        assert!(found.is_complete && found.winning_moves.is_some(), "{text}");
        assert_eq!((theorem.winner, theorem.winning_moves), (found.winner, found.winning_moves));
        assert_eq!(theorem.position, start);
    }
}

#[test]
fn cancelled_work_has_no_result() {
    let (limits, start) =
        (Limits::new().cancel_on(Arc::new(AtomicBool::new(true))), position("13"));
    let game = Game::new(5, 5, Rule::Classic).unwrap();
    let kinds = [
        kind(hexproof::solve(&start, Goal::Winner, &limits)),
        kind(hexproof::prove(&start, Goal::Winner, &limits, Vec::new())),
        kind(hexproof::analyze(&start, &limits)),
        kind(dark::solve(&game, &limits)),
    ];
    assert_eq!(kinds, [ErrorKind::Cancelled; 4]);
}

#[test]
fn a_dark_solve_out_of_time_gives_an_interval() {
    let game = Game::new(2, 3, Rule::Abrupt).unwrap();
    let exact = dark::solve(&game, &Limits::new()).unwrap();
    let early = dark::solve(&game, &Limits::new().time(Duration::ZERO)).unwrap();
    assert!(!early.is_exact() && early.lower <= exact.lower && exact.upper <= early.upper);
    let checked = dark::verify(early.strategy(Color::Black).as_bytes(), None, &Limits::new());
    assert_eq!(checked.unwrap().bound, early.lower);
    let late = Limits::new().time(Duration::ZERO);
    let unchecked = dark::verify(exact.strategy(Color::Black).as_bytes(), None, &late);
    assert_eq!(kind(unchecked), ErrorKind::TimedOut);
}

#[test]
fn errors_say_whose_fault_they_are() {
    let (start, limits) = (position("3"), Limits::new());
    let kinds = [
        kind(Position::empty(54, 1)),
        kind(start.after("d1".parse().unwrap())),
        kind(hexproof::solve(&position("20"), Goal::Winner, &limits)),
        kind(hexproof::solve(&start, Goal::Winner, &Limits::new().threads(1025))),
        kind(hexproof::solve(&start, Goal::Winner, &Limits::new().memory(16383))),
        kind(Record::read_all(std::io::repeat(b' '))),
    ];
    assert_eq!(kinds, [ErrorKind::BadInput; 6]);
    let full = &mut [0; 4][..];
    assert_eq!(kind(hexproof::prove(&start, Goal::Winner, &limits, full)), ErrorKind::Io);
}
