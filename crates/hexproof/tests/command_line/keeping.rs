//! What a command has found, and the files that were there before it, outlast its failures.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{folder_with, run_in};

#[test]
fn a_proof_never_takes_the_place_of_its_record() {
    let folder = folder_with(&[("game.sgf", "(;GM[11]SZ[3];B[a1])")]);
    run_in(&folder, "solve game.sgf --proof ./game.sgf").assert_fails(2, &["would overwrite"]);
    let object = run_in(&folder, "solve game.sgf --json").object(0);
    assert_eq!((&object["black"], &object["white"]), (&json!(["a1"]), &json!([])));
}

#[test]
fn a_refusal_leaves_nothing_behind() {
    let folder = folder_with(&[]);
    run_in(&folder, "solve 20 --checkpoint c").assert_fails(2, &["19x19"]);
    run_in(&folder, "openings 20 --proofs d").assert_fails(2, &["19x19"]);
    run_in(&folder, "solve 3 --proof -").assert_fails(2, &["give its name"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_stopped_search_keeps_an_older_proof() {
    let folder = folder_with(&[("p", "older")]);
    // Black wins at once by a13, and few other moves could ever be settled.
    let column: String = (1..13).map(|row| format!("a{row} pass ")).collect();
    let line = format!("solve 13 {column} --all --time-limit 0 --json --proof");
    let object = run_in(&folder, &format!("{line} p")).object(3);
    assert_eq!((&object["winner"], &object["proof"]), (&json!("black"), &Value::Null));
    assert_eq!(fs::read_to_string(folder.path().join("p")).unwrap(), "older");
    assert_eq!(run_in(&folder, &format!("{line} q")).object(3)["proof"]["file"], "q");
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let folder = folder_with(&[("p", "older")]);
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
