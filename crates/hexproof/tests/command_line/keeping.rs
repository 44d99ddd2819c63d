//! What a command has found, and the files that were there before it, outlast its failures.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{folder_with, run_in};

#[test]
fn a_refusal_leaves_nothing_behind() {
    let folder = folder_with(&[]);
    run_in(&folder, "solve 20 --checkpoint c").assert_fails(2, &["19x19"]);
    run_in(&folder, "openings 20 --proofs d").assert_fails(2, &["19x19"]);
    run_in(&folder, "openings 3 --proofs -").assert_fails(2, &["give a folder"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_stopped_search_keeps_an_older_proof() {
    let folder = folder_with(&[("p", "HEXPROOF older")]);
    // Black wins at once by a13, and few other moves could ever be settled.
    let column: String = (1..13).map(|row| format!("a{row} pass ")).collect();
    let line = format!("solve 13 {column} --all --time-limit 0 --json --proof");
    let object = run_in(&folder, &format!("{line} p")).object(3);
    assert_eq!((&object["winner"], &object["proof"]), (&json!("black"), &Value::Null));
    assert_eq!(fs::read_to_string(folder.path().join("p")).unwrap(), "HEXPROOF older");
    assert_eq!(run_in(&folder, &format!("{line} q")).object(3)["proof"]["file"], "q");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder_with(&[("p", "HEXPROOF older")]);
    let path = folder.path().join("p");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    run_in(&folder, "solve 3 --proof p").assert_prints(0, &["Proof: p"]);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
fn run_with_small_files(folder: &tempfile::TempDir, arguments: &str) -> crate::harness::Run {
    let script = format!("ulimit -f 2; exec \"$0\" {arguments}");
    let mut shell = std::process::Command::new("sh");
    crate::harness::Run::of(
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_hexproof")]).current_dir(folder),
    )
}

#[cfg(unix)]
#[test]
fn the_map_is_printed_though_its_proofs_do_not_fit() {
    let folder = folder_with(&[]);
    let run = run_with_small_files(&folder, "openings 6 --proofs d --json");
    let map = run.object(2);
    assert_eq!((&map["openings"]["c3"], run.stderr.lines().count()), (&json!("black"), 1));
    let files = fs::read_dir(folder.path().join("d")).unwrap().count();
    assert_eq!(map["proofs"].as_object().unwrap().len(), files);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_gives_status_2_and_the_verdict() {
    let wheel: String = (0..30).map(|number| format!("s -- v{number} -- t\n")).collect();
    let game = format!("(;GM[11]SZ[3]C[{}];B[b2])", "long ".repeat(1000));
    let folder =
        folder_with(&[("graph", &wheel), ("game", &game), ("formula", "p cnf 1 1\n1 0\n")]);
    for (line, verdict) in [
        ("dark solve 3x3 --abrupt --opening b2 --checkpoint a", "The value is exactly"),
        ("dark solve 3x4 --out b", "The value is exactly"),
        ("dark openings 2x3 --abrupt --checkpoint c", "Solved in"),
        ("dark openings 3x3 --abrupt --out d", "Solved in"),
        ("solve 4 --all --checkpoint e", "Proven: Black wins"),
        ("explain 3 --html f", "Black wins"),
        ("review game --out g", "Proven"),
        ("puzzle new 3 --seed 1 --sheet h", "Proven solutions"),
        ("shannon graph --svg i", "Proven: Short wins"),
        ("reduce formula --solve --out j", "The formula is true"),
    ] {
        let run = run_with_small_files(&folder, line);
        run.assert_prints(2, &[verdict]);
        assert_eq!(run.stderr.matches("error:").count(), 1, "{run:?}");
    }
    assert_eq!(fs::read_dir(folder.path().join("j")).unwrap().count(), 0);
}

#[test]
fn a_stopped_check_replaces_only_trees_that_it_covers() {
    let folder = folder_with(&[("easy", "3 a1"), ("other", "3 b1"), ("broken", "3 z9")]);
    let trees = || fs::read_to_string(folder.path().join("out")).unwrap().matches("SZ[").count();
    run_in(&folder, "puzzle check easy --out out").assert_prints(0, &[]);
    run_in(&folder, "puzzle check easy other broken --out out").assert_prints(2, &[]);
    assert_eq!(trees(), 2);
    run_in(&folder, "puzzle check easy broken --out out").assert_fails(2, &["left as it was"]);
    assert_eq!(trees(), 2);
}

#[cfg(unix)]
#[test]
fn a_full_disk_ends_a_round_with_one_error() {
    let folder = folder_with(&[]);
    assert!(run_in(&folder, "jobs split j 7 a4 --json").object(0)["tasks"][1].is_number());
    let run = run_with_small_files(&folder, "jobs run j --threads 1");
    assert_eq!((run.status, run.stderr.matches("error:").count()), (Some(2), 1), "{run:?}");
}

#[test]
fn a_task_that_is_cut_gives_up_its_checkpoint() {
    let folder = folder_with(&[]);
    let task = run_in(&folder, "jobs split j 8 c3 --tasks 1 --json").object(0)["tasks"][0].clone();
    let checkpoint = folder.path().join(format!("j/tasks/{task}.checkpoint"));
    run_in(&folder, "jobs run j --time-limit 0").assert_prints(3, &["out of time"]);
    run_in(&folder, "jobs split j").assert_prints(0, &["1 task"]);
    assert!(checkpoint.exists());
    run_in(&folder, "jobs run j --time-limit 0").assert_prints(3, &["out of time"]);
    run_in(&folder, "jobs split j --tasks 2").assert_prints(0, &["tasks"]);
    assert!(!checkpoint.exists());
}
