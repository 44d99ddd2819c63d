//! Searches that share a library.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use hexproof_board::{Position, Symmetry};
use hexproof_library::Folder;
use hexproof_solver::{Goal, Options, Report, ScratchSpace, Subject, prove, solve};
use hexproof_strategy::{color_of, position_of};
use hexproof_testing::{assert_exercised, open_position};

/// Options with a library that has read nothing yet, and what it warns of.
fn with_library(folder: &Path) -> (Options, Arc<Mutex<Vec<String>>>) {
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let heard = warnings.clone();
    let library =
        Folder::open(folder, 1 << 24, move |text| heard.lock().unwrap().push(text.to_owned()));
    (Options { library: Some(Arc::new(library.unwrap())), ..Options::default() }, warnings)
}

/// Solves a position, and checks its proof alone.
fn proved(position: &Position, goal: Goal, options: &Options) -> Report {
    let (report, mut proofs) =
        prove(position, goal, options, &ScratchSpace::in_memory(), |_| ControlFlow::Continue(()))
            .unwrap();
    let mut file = Vec::new();
    proofs.write(Subject::Position, &mut file).unwrap();
    let theorem = hexproof_checker::check(&file[..]).unwrap();
    assert_eq!(
        (&position_of(&theorem.position), Some(color_of(theorem.player))),
        (position, report.winner)
    );
    report
}

fn after(size: &str, moves: &str) -> Position {
    let mut position = Position::empty(size.parse().unwrap());
    moves.split_whitespace().for_each(|cell| position.play(cell.parse().unwrap()).unwrap());
    position
}

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_proof_serves_all_four_forms_of_its_position_and_is_added_once() {
    for start in [after("7x7", "b2"), after("7x6", "a1")] {
        let folder = tempfile::tempdir().unwrap();
        let first = solve(&start, Goal::Winner, &with_library(folder.path()).0, |_| {
            ControlFlow::Continue(())
        })
        .unwrap();
        assert_exercised("nodes", first.nodes as usize, 2);
        for symmetry in Symmetry::all_from(&start) {
            let (options, warnings) = with_library(folder.path());
            let again = proved(&symmetry.position(&start), Goal::Winner, &options);
            assert_eq!(
                (again.nodes, again.winner),
                (1, first.winner.map(|color| symmetry.color(color)))
            );
            assert!(warnings.lock().unwrap().is_empty());
        }
        assert_eq!(files(folder.path()).len(), 1);
    }
}

#[test]
fn a_proof_serves_the_positions_that_follow() {
    let (folder, start) = (tempfile::tempdir().unwrap(), after("7x7", "b3"));
    let (options, _) = with_library(folder.path());
    proved(&start, Goal::Winner, &options);
    let (mut with, mut without) = (0, 0);
    for cell in ["d4", "c5", "e3", "b5", "c4"] {
        let next = after("7x7", &format!("b3 {cell}"));
        let [reused, fresh] =
            [&options, &Options::default()].map(|options| proved(&next, Goal::Winner, options));
        assert_eq!(reused.winner, fresh.winner);
        (with, without) = (with + reused.nodes, without + fresh.nodes);
    }
    assert!(10 * with < without, "{with} nodes, against {without}");
}

#[test]
fn a_growing_library_changes_no_verdict() {
    let (mut rng, folder) = (Rng::with_seed(1), tempfile::tempdir().unwrap());
    let ((options, warnings), mut spared) = (with_library(folder.path()), 0);
    for size in ["6x6", "5x6", "6x5"].into_iter().cycle().take(12) {
        let mut position = open_position(&mut rng, size.parse().unwrap(), 28);
        for _ in 0..6 {
            let [reused, fresh] = [&options, &Options::default()]
                .map(|options| proved(&position, Goal::EveryMove, options));
            assert_eq!(reused.winning_moves, fresh.winning_moves);
            spared += usize::from(reused.nodes < fresh.nodes);
            let free: Vec<_> = position.cells_of(None).collect();
            if position.play(free[rng.usize(..free.len())]).is_ok() {
                position = Symmetry::all_from(&position)[rng.usize(..4)].position(&position);
            }
        }
    }
    assert_exercised("searches that were shorter", spared, 3);
    assert!(warnings.lock().unwrap().is_empty());
}

#[test]
fn a_damaged_proof_is_named_once_and_nothing_in_it_is_used() {
    let (folder, start) = (tempfile::tempdir().unwrap(), after("7x7", "b2"));
    let first = proved(&start, Goal::Winner, &with_library(folder.path()).0);
    let path = files(folder.path()).remove(0);
    let bytes = std::fs::read(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    std::fs::write(folder.path().join("cut.proof"), &bytes[..bytes.len() - 1]).unwrap();
    std::fs::write(folder.path().join("text.proof"), "a letter").unwrap();
    std::fs::write(folder.path().join("notes.txt"), "no concern of the library's").unwrap();
    let (options, warnings) = with_library(folder.path());
    assert_eq!(proved(&start, Goal::Winner, &options).nodes, first.nodes);
    assert_eq!(proved(&start, Goal::Winner, &options).nodes, 1);
    let [text, cut] = &warnings.lock().unwrap()[..] else { panic!("two files are damaged") };
    assert!(cut.contains("cut.proof is skipped") && text.contains("text.proof is skipped"));
}

#[test]
fn a_player_on_a_clock_adds_only_proofs_that_took_some_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Folder::open(folder.path(), 1 << 24, |text| panic!("{text}")).unwrap();
    library.is_on_a_clock = true;
    let options = Options { library: Some(Arc::new(library)), ..Options::default() };
    for (moves, count) in [("d4 c3 e5", 0), ("b2", 1), ("f6", 1)] {
        proved(&after("7x7", moves), Goal::Winner, &options);
        assert_eq!(files(folder.path()).len(), count, "{moves}");
    }
}

#[test]
fn a_proof_cannot_rest_on_one_that_has_gone() {
    let (folder, start) = (tempfile::tempdir().unwrap(), after("7x7", "b2"));
    let (options, _) = with_library(folder.path());
    proved(&start, Goal::Winner, &options);
    let (_, mut proofs) = prove(&start, Goal::Winner, &options, &ScratchSpace::in_memory(), |_| {
        ControlFlow::Continue(())
    })
    .unwrap();
    std::fs::remove_file(&files(folder.path())[0]).unwrap();
    let error = proofs.write(Subject::Position, Vec::new()).unwrap_err();
    assert!(error.to_string().contains("no longer in"), "{error}");
    assert!(proved(&start, Goal::Winner, &options).nodes > 1, "its claims have gone with it");
}

#[test]
fn a_proof_is_not_lost_for_being_unchecked() {
    let (folder, start) = (tempfile::tempdir().unwrap(), after("7x7", "b2"));
    let (options, _) = with_library(folder.path());
    proved(&start, Goal::Winner, &options);
    let go_on = |_: &Report| ControlFlow::Continue(());
    let (_, mut proofs) =
        prove(&start, Goal::Winner, &options, &ScratchSpace::in_memory(), go_on).unwrap();
    proofs.import_by(with_library(folder.path()).0.library.unwrap().importer());
    let mut file = Vec::new();
    proofs.write(Subject::Position, &mut file).unwrap();
    hexproof_checker::check(&file[..]).unwrap();
}

#[test]
fn a_stopped_search_leaves_what_it_has_settled_and_only_if_that_is_new() {
    let (folder, start) = (tempfile::tempdir().unwrap(), after("7x7", ""));
    let library = Folder::open(folder.path(), 1 << 24, |text| panic!("{text}")).unwrap();
    let stop = library.stop.clone();
    let options = Options { library: Some(Arc::new(library)), ..Options::default() };
    for (losses, count) in [(8, 1), (4, 1), (12, 2)] {
        let report = solve(&start, Goal::EveryMove, &options, |known| {
            stop.store(known.losing_moves.len() >= losses, Relaxed);
            if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert!(!report.unwrap().is_complete);
        assert_eq!(files(folder.path()).len(), count, "after {losses} losses");
    }
}

#[test]
fn on_a_clock_a_proof_may_rest_on_a_long_file_if_its_search_was_longer() {
    let folder = tempfile::tempdir().unwrap();
    proved(&after("8x8", "c3"), Goal::Winner, &with_library(folder.path()).0);
    assert!(files(folder.path())[0].metadata().unwrap().len() > 1 << 18);
    let mut library = Folder::open(folder.path(), 1 << 24, |text| panic!("{text}")).unwrap();
    library.is_on_a_clock = true;
    library.read(None);
    let options = Options { library: Some(Arc::new(library)), ..Options::default() };
    proved(&after("8x8", "c4"), Goal::Winner, &options);
    assert_eq!(files(folder.path()).len(), 2);
}
