//! The search for minimal templates, against a trial of every subset.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use hexproof_board::Cell;
use hexproof_solver::{Options, ScratchSpace};
use hexproof_template::{Entry, Found, Frame, Mark, Template, Verdicts, Wanted, find};

use crate::brute_force::BruteForce;
use crate::verdicts::random_template;

fn search(frame: &Frame, wanted: Wanted, verdicts: &mut Verdicts, most_new: usize) -> Found {
    let last = verdicts.failing.len().saturating_add(most_new);
    let watch = |_, so_far: &Verdicts| match so_far.failing.len() < last {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    find(frame, wanted, verdicts, (&Options::default(), &ScratchSpace::in_memory()), watch).unwrap()
}

#[test]
fn the_list_is_that_of_every_minimal_subset() {
    let (mut rng, mut with_several) = (Rng::with_seed(5), 0);
    for _ in 0..400 {
        let (template, edge_row) = random_template(&mut rng, 4, 9);
        let (cells, mut truth) =
            (template.cells(Mark::Empty), BruteForce::new(&template, edge_row));
        let part =
            |set: usize| (0..cells.len()).filter(move |i| set >> i & 1 == 1).map(|i| cells[i]);
        let holds: Vec<bool> = (0..1 << cells.len())
            .map(|set: usize| truth.connects(&[], &Vec::from_iter(part(!set)), false))
            .collect();
        let needs_all =
            |set: usize| (0..cells.len()).all(|i| set >> i & 1 == 0 || !holds[set ^ 1 << i]);
        let minimal = (0..holds.len()).filter(|&set| holds[set] && needs_all(set));
        let expected: BTreeSet<Vec<Cell>> = minimal.map(|set| part(set).collect()).collect();
        let (frame, mut verdicts) = (Frame::of(&template), Verdicts::default());
        let found = search(&frame, Wanted::All, &mut verdicts, usize::MAX).templates;
        let found: BTreeSet<_> = found.iter().map(|it| it.cells(Mark::Empty)).collect();
        // Only a mirror image may be left out, and it has the same size.
        let sizes = |all: &BTreeSet<Vec<Cell>>| all.iter().map(Vec::len).collect::<BTreeSet<_>>();
        assert!(found.is_subset(&expected) && sizes(&found) == sizes(&expected), "{template:?}");
        assert!(verdicts.minimal.len() >= expected.len(), "{template:?}");
        let one = search(&frame, Wanted::One, &mut Verdicts::default(), usize::MAX).templates;
        assert_eq!(one.len(), expected.len().min(1));
        assert!(one.iter().all(|it| expected.contains(&it.cells(Mark::Empty))));
        with_several += usize::from(expected.len() > 1);
    }
    assert!(with_several >= 20, "{with_several}");
}

#[test]
fn the_third_and_fourth_rows_are_recovered_even_with_many_stops() {
    for (row, width, names) in [(3, 5, ["III-1-a", "III-1-b"]), (4, 8, ["IV-1-a", "IV-1-b"])] {
        let (frame, mut verdicts) = (Frame::of_row(row, width, 0).unwrap(), Verdicts::default());
        let runs = std::iter::repeat_with(|| search(&frame, Wanted::All, &mut verdicts, 1));
        let (stops, found) = runs.enumerate().find(|(_, found)| !found.was_stopped).unwrap();
        let found: Vec<_> = found.templates.iter().map(|it| Entry::of(it).unwrap().name).collect();
        assert_eq!(found, names);
        assert!(stops >= 2);
    }
}

#[test]
fn an_enclosed_stone_is_given_a_way_out() {
    let row = |shift: usize| " ".repeat(shift) + &". ".repeat(9 - shift);
    let rows = ["    . . . . .", "   . . B . . .", &row(2), &row(1), &row(0), "====="];
    let frame = Frame::of(&Template::read(&rows.join("\n")).unwrap());
    let found = search(&frame, Wanted::One, &mut Verdicts::default(), usize::MAX);
    assert!(frame.is_slit() && Entry::of(&found.templates[0]).unwrap().name.starts_with("IV-1"));
}

#[test]
fn a_region_that_is_put_off_is_settled_before_the_end() {
    let (frame, mut verdicts) = (Frame::of_row(5, 12, 1).unwrap(), Verdicts::default());
    let [first, again] = [(); 2].map(|()| search(&frame, Wanted::All, &mut verdicts, usize::MAX));
    let names: Vec<_> = first.templates.iter().map(|it| Entry::of(it).unwrap().name).collect();
    assert_eq!((names, again.nodes), (vec!["V-1-a"], 0));
}

#[test]
fn a_region_that_a_checkpoint_was_shrinking_is_proved_before_it_is_listed() {
    let frame = Frame::of(&Template::read("  B\n . .\n. . .\n=====").unwrap());
    let mut verdicts = Verdicts::default();
    assert!(search(&frame, Wanted::One, &mut verdicts, usize::MAX).templates.is_empty());
    let mut false_claim = Verdicts { shrinking: Some(verdicts.failing[0]), ..Verdicts::default() };
    let means = (&Options::default(), &ScratchSpace::in_memory());
    let found =
        find(&frame, Wanted::One, &mut false_claim, means, |_, _| ControlFlow::Continue(()));
    assert!(found.is_err() && false_claim.minimal.is_empty(), "{found:?}");
}
