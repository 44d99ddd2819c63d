//! A solve that starts from strategies.

use hexproof_board::Color;
use hexproof_dark::{Checkpoint, Game, Solver};
use hexproof_dark_checker::Strategy;

use crate::{finish, game, options, solve};

fn read(text: &str) -> Strategy {
    Strategy::read(text.as_bytes(), false).unwrap()
}

fn starting_from(game: Game, strategies: &[Strategy]) -> Solver {
    let mut solver = Solver::new(game, options(1), &Checkpoint::default());
    assert!(strategies.iter().all(|strategy| solver.adopt(strategy, &|| false)));
    solver
}

#[test]
fn optimal_strategies_need_no_round() {
    for name in ["classic 3x4", "abrupt 3x3", "abrupt 2x3 a3", "abrupt 1x3", "classic 1x1 a1"] {
        let solution = solve(game(name));
        let strategies = Color::BOTH.map(|player| read(&solution.strategy(player).to_text()));
        let mut solver = starting_from(game(name), &strategies);
        solver.run(&|| false, &mut |_| panic!("{name} needed a round")).unwrap();
        assert_eq!(finish(solver).lower(), solution.lower(), "{name}");
    }
}

#[test]
fn a_solve_goes_on_from_its_own_unfinished_strategies_and_loses_nothing() {
    let game = game("classic 3x4");
    let mut stages: Vec<[Strategy; 2]> = Vec::new();
    let mut solver = Solver::new(game, options(1), &Checkpoint::default());
    for rounds in [12, 18] {
        let is_done = std::sync::atomic::AtomicBool::new(false);
        let order = std::sync::atomic::Ordering::Relaxed;
        let observe =
            &mut |solver: &Solver| is_done.store(solver.progress().rounds == rounds, order);
        solver.run(&|| is_done.load(order), observe).unwrap();
        let solution = solver.solution().unwrap();
        stages.push(Color::BOTH.map(|player| read(&solution.strategy(player).to_text())));
    }
    let best = solver.solution().unwrap();
    assert!(!best.is_exact());
    // The better pair comes last, and then first.
    for _ in 0..2 {
        let mut solver = starting_from(game, stages.as_flattened());
        let start = solver.solution().unwrap();
        assert_eq!((start.lower(), start.upper()), (best.lower(), best.upper()));
        assert_eq!(finish(solver).lower().to_string(), "14279/67484");
        stages.reverse();
    }
}

#[test]
fn a_lottery_of_priority_lists_is_no_worse_for_being_taken_in() {
    let (mut random, mut fractions) = (fastrand::Rng::with_seed(5), 0);
    for number in 0..24 {
        let (rule, mode) = [("classic", "STANDARD"), ("abrupt", "ABRUPT")][number % 2];
        let owner = Color::BOTH[number / 2 % 2];
        // Each policy begins with one of the owner's shortest ways.
        let ways = [[0, 3, 6], [1, 4, 7], [2, 5, 8], [4, 2, 6], [4, 1, 6], [4, 7, 2]];
        let mut text = format!(
            "DARKHEX_MIXTURE ROWS 3 COLUMNS 3 MODE {mode} OWNER {} POLICIES 12",
            owner.name().to_uppercase()
        );
        for weight in 1..=12 {
            let way = ways[weight % 6].map(|cell| [cell, cell % 3 * 3 + cell / 3][owner]);
            let mut cells: Vec<usize> = (0..9).collect();
            random.shuffle(&mut cells);
            cells.sort_by_key(|cell| !way.contains(cell));
            let order: String = cells.iter().map(|cell| format!("{cell} ")).collect();
            text += &format!(" POLICY {weight} PRIORITY {order} DECISIONS 0 END");
        }
        let strategy = read(&(text + " DONE"));
        let bound = strategy.bound(&|| false).unwrap();
        let mut solver = starting_from(game(&format!("{rule} 3x3")), &[strategy]);
        let start = solver.solution().unwrap();
        assert!([*start.lower() >= bound, *start.upper() <= bound][owner], "{number}");
        fractions += usize::from(!bound.denominator().is_one());
    }
    assert!(fractions >= 4, "only {fractions} bounds were neither 0 nor 1");
}

#[test]
fn a_stop_before_the_first_check_gives_back_what_was_taken_in() {
    let (game, value) = (game("abrupt 2x3"), "7/16");
    let solution = solve(game);
    let strategies = Color::BOTH.map(|player| read(&solution.strategy(player).to_text()));
    let mut solver = starting_from(game, &strategies);
    solver.run(&|| true, &mut |_| panic!("a round was played")).unwrap();
    assert!(solver.checked().is_none());
    let cut = solver.solution_until(&|| true).unwrap();
    assert!(!cut.is_checked());
    for player in Color::BOTH {
        let bound = read(&cut.strategy(player).to_text()).bound(&|| false).unwrap();
        assert_eq!(bound.to_string(), value);
    }
}
