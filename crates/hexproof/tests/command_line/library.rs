//! `--library`, and the book of verdicts.

use std::process::Stdio;

use crate::harness::{Run, command, folder_with, run_in, run_with_input};

#[test]
fn each_command_reuses_what_another_has_proved() {
    let folder = folder_with(&[("lib/junk.proof", "junk")]);
    let first = run_in(&folder, "solve 8 a2 h7 c6 --library lib --threads 1 --json");
    first.assert_fails(0, &["junk.proof is skipped"]);
    assert!(first.object(0)["nodes"].as_u64().unwrap() > 20);
    let turned = run_in(&folder, "solve 8 h7 a2 f3 --library lib --proof alone --json").object(0);
    assert_eq!((&turned["nodes"], &turned["winner"]), (&1.into(), &first.object(0)["winner"]));
    run_in(&folder, "verify alone --position '8 h7 a2 f3'").assert_prints(0, &["is valid"]);
    let winner = |line: &str| {
        run_in(&folder, &format!("{line} --visits 1 --json")).object(0)["winner"].clone()
    };
    for name in ["analyze", "review"] {
        assert_eq!(winner(&format!("{name} 8 a2 h7 c6 --library lib")), turned["winner"]);
    }
    let engine = format!("htp --library '{}'", folder.path().join("lib").display());
    let script = b"boardsize 8\nplay b a2\nplay w h7\nplay b c6\nparam_dfpn timelimit 0.000001\ndfpn-solve-state white\n";
    run_with_input(&engine, script)
        .assert_prints(0, &[&format!("= {}", turned["winner"].as_str().unwrap())]);
    let job = run_in(&folder, "jobs split j 8 a2 h7 c6 --library lib --json").object(0);
    assert_eq!((&job["winner"], &job["tasks"]), (&turned["winner"], &serde_json::json!([])));
    run_in(&folder, "jobs merge j").assert_prints(0, &["Proven"]);
    run_in(&folder, "solve 3 --library alone")
        .assert_fails(2, &["--library alone: this is not a folder"]);
}

#[test]
fn a_map_is_drawn_again_with_one_node_for_each_opening() {
    let folder = folder_with(&[]);
    let [first, second] = ["", "--proofs again"]
        .map(|more| run_in(&folder, &format!("openings 6 --library lib --json {more}")).object(0));
    assert_eq!((&second["openings"], &second["nodes"]), (&first["openings"], &19.into()));
    run_in(&folder, "verify again/a3.proof again/f1.proof")
        .assert_prints(0, &["2 of 2 proofs are valid"]);
    assert_eq!(std::fs::read_dir(folder.path().join("lib")).unwrap().count(), 1);
}

#[test]
fn processes_share_a_library() {
    let folder = folder_with(&[]);
    let start = |cell| {
        let mut command = command(&format!("solve 7 {cell} --library lib --threads 1 --json"));
        command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in ["b2", "b2", "f6", "c2", "b3"].map(start) {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
    let files =
        std::fs::read_dir(folder.path().join("lib")).unwrap().map(|entry| entry.unwrap().path());
    Run::of(command("verify").args(files)).assert_prints(0, &["proofs are valid"]);
}

#[test]
fn a_checkpoint_that_rests_on_a_library_needs_it_for_the_proof() {
    let folder = folder_with(&[]);
    run_in(&folder, "solve 7 b2 --library lib").assert_prints(0, &[]);
    run_in(&folder, "solve 7 b2 --library lib --checkpoint saved").assert_prints(0, &["1 node in"]);
    let without = run_in(&folder, "solve 7 b2 --checkpoint saved --proof p");
    without.assert_prints(2, &["Proven: White wins"]);
    without.assert_fails(2, &["used a library"]);
    run_in(&folder, "solve 7 b2 --checkpoint saved --proof p --library lib")
        .assert_prints(0, &["Proof: p"]);
}

#[test]
fn a_job_or_a_list_starts_again_when_the_library_has_lost_a_proof() {
    let folder = folder_with(&[("list", "7x7 b2\n")]);
    let lose_all = || {
        for entry in std::fs::read_dir(folder.path().join("lib")).unwrap() {
            std::fs::write(entry.unwrap().path(), "damaged").unwrap();
        }
    };
    // Each checkpoint is made by hand, so that it is sure to rest on the library.
    let rest_on_the_library = |position: &str, checkpoint: &str| {
        run_in(&folder, &format!("solve {position} --library lib")).assert_prints(0, &[]);
        run_in(&folder, &format!("solve {position} --library lib --checkpoint {checkpoint}"))
            .assert_prints(0, &["1 node in"]);
        lose_all();
    };
    rest_on_the_library("7 b2", "saved");
    run_in(&folder, "solve 7 b2 --library lib --checkpoint saved --proof p")
        .assert_fails(2, &["no longer in lib", "without the checkpoint"]);

    std::fs::create_dir(folder.path().join("out")).unwrap();
    rest_on_the_library("7 b2", "out/1.checkpoint");
    run_in(&folder, "solve list --each --library lib --proofs out")
        .assert_fails(0, &["position 1 starts again", "1.refused-checkpoint"]);
    run_in(&folder, "verify out/1.proof").assert_prints(0, &["is valid"]);

    lose_all();
    let job = run_in(&folder, "jobs split j 7 a4 --tasks 1 --library lib --json").object(0);
    assert_eq!(job["tasks"].as_array().unwrap().len(), 1);
    std::fs::create_dir_all(folder.path().join("j/tasks")).unwrap();
    rest_on_the_library("7 a4", "j/tasks/1.checkpoint");
    run_in(&folder, "jobs run j").assert_fails(0, &["task 1 starts again"]);
    let count = || std::fs::read_dir(folder.path().join("lib")).unwrap().count();
    let before = count();
    run_in(&folder, "jobs merge j").assert_prints(0, &["Proven"]);
    assert_eq!(count(), before, "the library had this verdict");
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_not_taken_for_a_lost_proof() {
    let folder = folder_with(&[("list", "7x7 a4\n"), ("out/notes", "")]);
    for more in ["", "--checkpoint out/1.checkpoint"] {
        run_in(&folder, &format!("solve 7 a4 --library lib {more}")).assert_prints(0, &[]);
    }
    let script =
        "ulimit -f 80; exec \"$0\" solve list --each --library lib --proofs out --memory 1M";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_hexproof")]).current_dir(&folder);
    Run::of(&mut shell).assert_fails(2, &["too large"]);
    assert!(!folder.path().join("out/1.refused-checkpoint").exists());
}

#[test]
fn the_book_serves_advice_and_never_a_solve() {
    let folder = folder_with(&[]);
    run_in(&folder, "analyze 9 e5").assert_prints(0, &["Proven: Black wins", "from the book"]);
    let review = run_in(&folder, "review 9 e5 f3 a1 i9 b1 h9 --visits 5 --json").object(0);
    let from_book =
        review["moves"].as_array().unwrap().iter().map(|turn| turn["from_book"] == true);
    assert_eq!(from_book.collect::<Vec<_>>(), [true, true, false, false, false, false]);
    assert!(run_in(&folder, "solve 9 e5 --time-limit 0 --json").object(3)["winner"].is_null());
    assert!(
        run_in(&folder, "openings 8 --time-limit 0 --json").object(3)["openings"]["a1"].is_null()
    );
}
