//! Both methods against brute force, and against each other.

use std::collections::HashMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use hexproof_board::Cell;
use hexproof_solver::Options;
use hexproof_solver::ScratchSpace;
use hexproof_template::{Answer, Entry, Findings, Mark, Method, Settings, Template, examine};

use crate::brute_force::BruteForce;

fn findings(template: &Template, settings: &Settings) -> Findings {
    examine(template, settings, &ScratchSpace::in_memory(), |_| ControlFlow::Continue(())).unwrap()
}

fn by_both_methods(template: &Template) -> [Findings; 2] {
    [false, true]
        .map(|is_direct| findings(template, &Settings { is_direct, ..Settings::default() }))
}

fn catalogued(name: &str) -> Template {
    Template::read(Entry::named(name).unwrap().diagram).unwrap()
}

/// A template with at most so many empty cells, and the row that touches its edge.
pub fn random_template(
    rng: &mut Rng,
    longest_side: usize,
    most_empty: usize,
) -> (Template, Option<u8>) {
    loop {
        let (columns, rows) = (rng.usize(2..=longest_side), rng.usize(2..=longest_side));
        let edge_row = [None, Some(0), Some(rows - 1)][rng.usize(..3)];
        let mut signs = Vec::new();
        let ends = rng.usize(1..=3) + usize::from(edge_row.is_none());
        signs.extend(std::iter::repeat_n("B", ends));
        signs.extend(std::iter::repeat_n("+", rng.usize(..=3)));
        signs.extend(std::iter::repeat_n("W", rng.usize(..=1)));
        signs.extend(std::iter::repeat_n(".", most_empty));
        signs.resize(columns * rows, "-");
        rng.shuffle(&mut signs);
        let row = |(index, row): (usize, &[&str])| " ".repeat(index) + &row.join(" ");
        let mut lines: Vec<_> = signs.chunks(columns).enumerate().map(row).collect();
        if let Some(row) = edge_row {
            lines.insert(if row == 0 { 0 } else { rows }, "=====".to_owned());
        }
        if let Ok(template) = Template::read(&lines.join("\n")) {
            return (template, edge_row.map(|row| row as u8));
        }
    }
}

fn drawn(template: &Template) -> String {
    template.draw(|_, mark| mark.sign().to_owned())
}

/// All that does not depend on which of several replies was chosen.
fn essence(found: &Findings) -> (Option<bool>, Option<bool>, Vec<Cell>, Vec<Cell>) {
    (found.holds, found.is_minimal(), found.cells(Answer::Spare), found.cells(Answer::Breaks))
}

#[test]
fn every_verdict_and_reply_agrees_with_brute_force() {
    let (mut rng, mut seen) = (Rng::with_seed(1), HashMap::<_, usize>::new());
    for _ in 0..1500 {
        let (template, edge_row) = random_template(&mut rng, 5, 10);
        let (mut truth, diagram) = (BruteForce::new(&template, edge_row), drawn(&template));
        let holds = truth.connects(&[], &[], false);
        let both = by_both_methods(&template);
        for found in &both {
            assert_eq!(found.holds, Some(holds), "{:?}\n{diagram}", found.method);
            assert_eq!(found.proof.is_some(), holds || found.method == Method::HexGame);
            assert_eq!(found.intrusions.len(), template.cells(Mark::Empty).len());
            for &(cell, answer) in &found.intrusions {
                let is_spare = truth.connects(&[], &[cell], false);
                let is_right = match answer {
                    Answer::Spare => is_spare,
                    Answer::Reply(reply) => !is_spare && truth.connects(&[reply], &[cell], false),
                    Answer::Breaks => !truth.connects(&[], &[cell], true),
                };
                assert!(is_right, "{:?}: {cell} {answer:?}\n{diagram}", found.method);
            }
        }
        if both[0].intrusions.iter().any(|(_, answer)| matches!(answer, Answer::Reply(_))) {
            *seen
                .entry((both[0].method == Method::HexGame, holds, edge_row.is_some()))
                .or_default() += 1;
        }
    }
    assert!(seen.len() == 8 && seen.values().all(|&count| count >= 10), "{seen:?}");
}

#[test]
fn the_methods_agree_on_larger_regions() {
    let (mut rng, mut seen) = (Rng::with_seed(2), [0, 0]);
    while seen.iter().any(|&count| count < 40) {
        let template = random_template(&mut rng, 6, 18).0;
        let first = findings(&template, &Settings::default());
        if first.method == Method::HexGame && first.intrusions.len() > 12 {
            let second = findings(&template, &Settings { is_direct: true, ..Settings::default() });
            assert_eq!(essence(&first), essence(&second), "\n{}", drawn(&template));
            seen[usize::from(first.holds.unwrap())] += 1;
        }
    }
    for name in ["III-1-b", "IV-1-a", "IV-1-b", "parallelogram"] {
        let [first, second] = by_both_methods(&catalogued(name));
        assert_eq!((first.method, second.method), (Method::HexGame, Method::Direct));
        assert_eq!(essence(&first), essence(&second), "{name}");
    }
}

#[test]
fn a_full_table_changes_no_verdict() {
    let options = Options { memory: 16 << 10, ..Options::default() };
    let template = catalogued("IV-1-a");
    for is_direct in [false, true] {
        let settings = Settings { is_direct, options: options.clone(), ..Settings::default() };
        assert_eq!(findings(&template, &settings).is_minimal(), Some(true));
    }
}

#[test]
fn a_helper_need_not_be_connected_and_a_stone_must() {
    let holds = |diagram| findings(&Template::read(diagram).unwrap(), &Settings::default()).holds;
    assert_eq!(holds(" B W +\n. . W\n====="), Some(true));
    assert_eq!(holds(" B W B\n. . W\n====="), Some(false));
}

#[test]
fn an_enclosed_stone_is_searched_directly() {
    let template = Template::read("  . .\n . B .\n. . . .\n=======").unwrap();
    let found = findings(&template, &Settings::default());
    assert_eq!((found.method, found.holds), (Method::Direct, Some(true)));
}

#[test]
fn a_stop_keeps_what_was_settled() {
    for is_direct in [false, true] {
        let settings = Settings { is_direct, ..Settings::default() };
        let found =
            examine(&catalogued("ziggurat"), &settings, &ScratchSpace::in_memory(), |so_far| {
                if so_far.cells < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        let found = found.unwrap();
        assert_eq!(
            (found.holds, found.is_minimal(), found.intrusions.len()),
            (Some(true), None, 3)
        );
        assert!(found.was_stopped && found.proof.is_some());
    }
}

#[test]
fn either_of_two_stones_holds_just_if_a_chain_between_them_would() {
    let (mut rng, mut seen) = (Rng::with_seed(6), HashMap::<_, usize>::new());
    for _ in 0..1500 {
        let (plain, edge_row) = random_template(&mut rng, 5, 10);
        let diagram = drawn(&plain).replacen('B', "^", 2);
        let Ok(template) = Template::read(&diagram) else { continue };
        let holds = BruteForce::new(&template, edge_row).connects(&[], &[], false);
        for found in by_both_methods(&template) {
            assert_eq!(found.holds, Some(holds), "{diagram}");
            assert_eq!(found.proof.is_some(), found.method == Method::HexGame);
            *seen.entry((holds, found.proof.is_some())).or_default() += 1;
        }
    }
    assert!(seen.len() == 4 && seen.values().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn a_ladder_wider_than_any_board_is_decided_without_a_proof() {
    for (last, holds) in [("+", true), ("W", false)] {
        let diagram = format!("B {}{last}\n {}\n===", ". ".repeat(24), ". ".repeat(26));
        let found = findings(&Template::read(&diagram).unwrap(), &Settings::default());
        assert_eq!((found.holds, found.proof), (Some(holds), None));
    }
}

#[test]
fn the_methods_agree_on_regions_wider_than_any_board() {
    let (mut rng, mut seen) = (Rng::with_seed(3), [0, 0]);
    for _ in 0..400 {
        let (columns, mut lines) = (rng.usize(20..=26), Vec::new());
        for row in 0..3 {
            let mut signs: Vec<_> = (0..columns).map(|_| b"+++++++..W"[rng.usize(..10)]).collect();
            if row == 1 {
                (signs[0], signs[columns - 1]) = (b'B', b'B');
            }
            let signs: Vec<_> =
                signs.into_iter().map(|sign| char::from(sign).to_string()).collect();
            lines.push(" ".repeat(row) + &signs.join(" "));
        }
        let Ok(template) = Template::read(&lines.join("\n")) else { continue };
        let [first, second] = by_both_methods(&template);
        assert_eq!(essence(&first), essence(&second), "\n{}", drawn(&template));
        if first.method == Method::HexGame && first.replies().count() > 0 {
            seen[usize::from(first.holds.unwrap())] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count >= 20), "{seen:?}");
}

#[test]
fn a_wide_diagram_is_no_harder_than_what_is_in_it() {
    let rows = ["W W W W W . B . W W", "W W W W . . . . . W", "W W . . . . . . . ."];
    let rows = rows.into_iter().chain(["W . . . . . . . . .", ". . . . . . . . . ."]);
    let rows = rows.enumerate().map(|(at, row)| " ".repeat(at) + &"W ".repeat(16) + row + "\n");
    let template = Template::read(&(rows.collect::<String>() + "===")).unwrap();
    assert_eq!(Entry::of(&template).unwrap().name, "V-1-a");
    let found = findings(&template, &Settings::default());
    assert_eq!((found.is_minimal(), &found.proof), (Some(true), &None));
    assert!(found.nodes < 20_000, "{}", found.nodes);
}
