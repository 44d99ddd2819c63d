//! What the observer is told, and what is left when it stops the search.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use hexproof_board::Color;
use hexproof_solver::{Goal, Options, Report, Tuning, solve};
use hexproof_testing::assert_exercised;

use crate::harness::{position, stop_if, winning_openings, with_threads};

#[test]
fn the_observer_stops_a_hopeless_search() {
    for (goal, threads) in [(Goal::Winner, 1), (Goal::EveryMove, 4)] {
        let mut board = position("13");
        let report =
            solve(&board, goal, &with_threads(threads), |known| stop_if(known.nodes > 600))
                .unwrap();
        assert_eq!((report.is_complete, report.winner, report.best_move), (false, None, None));
        assert!(report.nodes > 600 && !report.line.is_empty(), "{report:?}");
        for cell in report.line {
            board.play(cell).expect("the line in hand is legal");
        }
    }
}

#[test]
fn all_that_is_reported_on_the_way_is_true() {
    let (winning, mut partial) = (winning_openings("7x7"), 0);
    let mut assert_true = |known: &Report| {
        assert_ne!(known.winner, Some(Color::White));
        assert!(known.winning_moves.iter().all(|cell| winning.contains(cell)), "{known:?}");
        assert!(known.losing_moves.iter().all(|cell| !winning.contains(cell)), "{known:?}");
        partial += usize::from(!known.winning_moves.is_empty() && !known.losing_moves.is_empty());
    };
    let report = solve(&position("7"), Goal::EveryMove, &Options::default(), |known| {
        assert_true(known);
        stop_if(known.losing_moves.len() >= 4)
    });
    let report = report.unwrap();
    assert_true(&report);
    assert_eq!((report.is_complete, report.winner), (false, Some(Color::Black)));
    assert_exercised("reports with wins and losses", partial, 1);
}

#[test]
fn refuted_moves_are_reported_before_the_winner_is_known() {
    // White is lost after this opening, so the search has to refute move after move.
    let (lost, mut counts) = (position("7 c2"), Vec::new());
    let report = solve(&lost, Goal::Winner, &Options::default(), |known| {
        counts.push(known.losing_moves.len());
        stop_if(known.losing_moves.len() >= 10)
    });
    let report = report.unwrap();
    assert!(counts.is_sorted(), "a refutation was forgotten: {counts:?}");
    assert_eq!(report.winner, None);
    assert!(report.losing_moves.len() >= 10);
    assert!(report.losing_moves.iter().all(|&cell| lost.owner(cell).is_none()));
}

#[test]
fn a_search_that_is_asking_for_advice_still_reports_what_it_knows() {
    let tuning = Tuning { advice_work: 1000, ..Tuning::default() };
    let (options, mut at_the_root) = (Options { tuning, ..Options::default() }, 0);
    let report = solve(&position("9 i3"), Goal::Winner, &options, |known| {
        assert!(known.nodes_left.is_some(), "{known:?}");
        at_the_root += usize::from(known.line.is_empty());
        stop_if(known.nodes > 2500)
    });
    assert!(!report.unwrap().is_complete);
    assert_exercised("reports during advice", at_the_root, 1);
}

#[test]
fn the_larger_the_board_the_fewer_nodes_before_a_search_can_be_stopped() {
    for (moves, most) in [("8 a2", 150), ("11 a2", 50), ("13 a2", 15), ("19 a2", 5)] {
        let report = solve(&position(moves), Goal::Winner, &Options::default(), |_| stop_if(true));
        assert!(report.unwrap().nodes <= most, "{moves}");
    }
}

#[test]
fn the_making_of_a_proof_can_be_stopped_and_taken_up_again() {
    use std::sync::Arc;

    use hexproof_solver::{ScratchSpace, Subject, prove};

    let (start, space) = (position("5"), ScratchSpace::in_memory());
    let (_, mut proofs) =
        prove(&start, Goal::Winner, &Options::default(), &space, |_| stop_if(false)).unwrap();
    let mut file = Vec::new();
    proofs.stop_on(Arc::new(true.into()));
    let error = proofs.write(Subject::Position, &mut file).unwrap_err();
    assert_eq!((error.kind(), file.len()), (std::io::ErrorKind::Interrupted, 0));
    proofs.stop_on(Arc::default());
    proofs.write(Subject::Position, &mut file).unwrap();
    hexproof_checker::check(&file[..]).unwrap();
}

#[test]
fn a_panic_on_one_thread_ends_the_search_on_all() {
    let observer = |known: &Report| {
        assert!(known.nodes < 600, "a bug");
        stop_if(false)
    };
    let search = || solve(&position("13"), Goal::Winner, &with_threads(3), observer);
    assert!(std::panic::catch_unwind(search).is_err());
}

#[test]
fn threads_are_limited_only_far_beyond_the_cores() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let useful = |asked: usize| hexproof_solver::useful_threads(asked.try_into().unwrap()).get();
    assert_eq!([1, 16, cores].map(useful), [1, 16, cores]);
    assert!(useful(100_000) <= 16.max(4 * cores));
}

#[test]
fn a_spare_thread_is_borrowed_and_given_back() {
    let options = Options { spare_threads: Arc::new(1.into()), ..Options::default() };
    let report = solve(&position("13"), Goal::Winner, &options, |known| {
        stop_if(options.spare_threads.load(Relaxed) == 0 || known.nodes > 5000)
    });
    assert!(report.unwrap().nodes < 5000);
    assert_eq!(options.spare_threads.load(Relaxed), 1);
}

#[test]
fn a_position_that_looks_lost_is_no_longer_for_wanting_every_move() {
    let [winner, every] = [Goal::Winner, Goal::EveryMove].map(|goal| {
        let report = solve(&position("7 a4"), goal, &Options::default(), |known| {
            stop_if(known.nodes > 4000)
        });
        report.unwrap().nodes_left.unwrap()
    });
    assert_eq!(every, winner);
}

#[test]
fn a_search_that_settles_nothing_is_forecast_to_be_out_of_reach() {
    let report = solve(&position("19"), Goal::Winner, &Options::default(), |known| {
        stop_if(known.nodes > 3000)
    });
    assert!(report.unwrap().nodes_left.unwrap() > 1_000_000_000);
}

#[test]
fn a_long_search_without_a_favourite_is_forecast_to_take_millions() {
    // It takes 7 million nodes.
    let report = solve(&position("9 i3"), Goal::Winner, &Options::default(), |known| {
        stop_if(known.nodes > 26_000)
    });
    assert!((700_000..70_000_000).contains(&report.unwrap().nodes_left.unwrap()));
}
