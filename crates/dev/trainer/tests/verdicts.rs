//! Adding proofs to a book of verdicts, whole and in parts.

use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;

use hexproof_board::{Cell, Color, Position, minimax};
use hexproof_player::Opening;
use hexproof_proof::ScratchSpace;
use hexproof_solver::{Goal, Options, Subject, prove};

fn position(moves: &str) -> Position {
    hexproof_records::read(moves).unwrap().last_position().clone()
}

fn after(position: &Position, cell: Cell) -> Position {
    let mut next = position.clone();
    next.play(cell).unwrap();
    next
}

/// Proves a position, and gives the proof to the trainer. Returns what it says, or its complaint.
fn add(folder: &Path, moves: &str, parts_of: Option<&str>) -> Result<String, String> {
    let (options, space) = (Options::default(), ScratchSpace::in_memory());
    let go_on = |_: &_| ControlFlow::Continue(());
    let (_, mut proofs) = prove(&position(moves), Goal::Winner, &options, &space, go_on).unwrap();
    let mut file = Vec::new();
    proofs.write(Subject::Position, &mut file).unwrap();
    std::fs::write(folder.join(moves), file).unwrap();
    let mut trainer = Command::new(env!("CARGO_BIN_EXE_hexproof-train"));
    trainer.current_dir(folder).args(["verdicts", "book", moves]);
    let output = trainer.args(parts_of.iter().flat_map(|of| ["--parts-of", of])).output().unwrap();
    let [said, complaint] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    if output.status.success() { Ok(said) } else { Err(complaint) }
}

fn book(folder: &Path) -> Vec<Opening> {
    Opening::read_all(&std::fs::read(folder.join("book")).unwrap()).unwrap()
}

fn only_opening(folder: &Path) -> Opening {
    <[Opening; 1]>::try_from(book(folder)).unwrap().into_iter().next().unwrap()
}

/// Compares each line from a position with minimax, and counts the positions that have a verdict.
fn check_lines(opening: &Opening, position: &Position) -> usize {
    let Some(verdict) = opening.follow(position) else { return 0 };
    assert_eq!(verdict.winner, minimax::winner(position), "{position:?}");
    assert_eq!(verdict.reply.is_some(), verdict.winner == position.to_move());
    let moves = position.cells_of(None).filter(|&cell| verdict.reply.is_none_or(|r| r == cell));
    1 + moves.map(|cell| check_lines(opening, &after(position, cell))).sum::<usize>()
}

#[test]
fn an_opening_has_no_verdict_until_its_parts_answer_every_move() {
    for (first, start, winner) in
        [("4 b3", "4 b3", Color::Black), ("4 a1", "4 a1 c2", Color::White)]
    {
        let folder = tempfile::tempdir().unwrap();
        let (folder, moves) = (folder.path(), position(start).cells_of(None).count());
        let (mut open, mut parts) = (Vec::from_iter(position(start).cells_of(None)), 0);
        while let Some(cell) = open.first().copied() {
            let said = add(folder, &format!("{start} {cell}"), Some(start)).unwrap();
            let opening = only_opening(folder);
            (open, parts) = (opening.open_moves().collect(), parts + 1);
            assert!(!open.contains(&cell) && said.starts_with(&format!("{} moves", open.len())));
            assert!(said.contains(&format!("has {} openings", usize::from(open.is_empty()))));
            for moves in [first, start] {
                let verdict = opening.follow(&position(moves)).map(|verdict| verdict.winner);
                assert_eq!(verdict, open.is_empty().then_some(winner));
            }
            for cell in position(start).cells_of(None) {
                let verdict = opening.follow(&after(&position(start), cell));
                assert_eq!(verdict.is_some(), open.is_empty());
            }
        }
        assert!((2..moves).contains(&parts), "a part also answers the moves that miss it");
        let lines = 1 + 2 * moves + 2 * moves * (moves - 2);
        assert_eq!(check_lines(&only_opening(folder), &position(start)), lines);
    }
}

#[test]
fn a_whole_proof_replaces_the_parts_of_its_opening_and_of_the_half_turn() {
    for (part, start, whole) in [("4 b3 c2", "4 b3", "4 c2"), ("4 a1 c2 b3", "4 a1 c2", "4 a1")] {
        let folder = tempfile::tempdir().unwrap();
        add(folder.path(), part, Some(start)).unwrap();
        add(folder.path(), whole, None).unwrap();
        assert!(check_lines(&only_opening(folder.path()), &position(whole)) > 360);
    }
}

#[test]
fn guesses_that_are_added_at_once_are_all_kept_until_one_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, start) = (folder.path(), "4 a1 c2");
    std::thread::scope(|scope| {
        for (part, start) in [("4 a1 b2 d4", "4 a1 b2"), ("4 a1 d4", "4 a1"), ("4 a1 c2 b3", start)]
        {
            scope.spawn(move || add(folder, part, Some(start)).unwrap());
        }
    });
    assert_eq!(book(folder).len(), 3);
    for cell in position(start).cells_of(None) {
        add(folder, &format!("{start} {cell}"), Some(start)).unwrap();
    }
    assert_eq!(only_opening(folder).follow(&position("4 a1")).unwrap().winner, Color::White);
}

#[test]
fn a_proof_that_is_no_part_is_refused_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), "4 b3", None).unwrap();
    let before = only_opening(folder.path());
    for (moves, parts_of, cause) in [
        ("4 a1 c2", Some("4 a1"), "the other player"),
        ("4 b3 c2", Some("4 a1"), "answers no move"),
        ("5 c3 a1", Some("4 b3"), "answers no move"),
        ("4 c2 b3", Some("4 c2"), "half-turn"),
        ("4 a1 c2 b3", Some("4 b3 c2"), "another winner"),
        ("4 b3 c2", Some("4 b3 c2 a4"), "not an opening"),
        ("4 b3 c2", None, "--parts-of"),
        ("3x1 a1", None, "too short"),
    ] {
        let complaint = add(folder.path(), moves, parts_of).unwrap_err();
        assert!(complaint.contains(cause), "{moves}: {complaint}");
        assert_eq!(only_opening(folder.path()), before);
    }
}
