//! `--checkpoint`, with real files and real kills.

use std::process::Stdio;
use std::time::Duration;

use crate::harness::{command, folder_with, run_in};

#[test]
fn a_solve_that_is_killed_at_random_moments_ends_with_a_valid_proof() {
    let (folder, mut rng) = (folder_with(&[]), fastrand::Rng::with_seed(1));
    let line = "solve 7 g2 --proof p --checkpoint c --checkpoint-every 0.01 --threads 2 --json";
    let length = || folder.path().join("c").metadata().map_or(0, |file| file.len());
    for _ in 0..5 {
        let (goal, mut command) = (length() + rng.u64(1..100_000), command(line));
        let mut child = command.current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
        while length() < goal && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(rng.u64(..5000)));
        }
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    let report = run_in(&folder, line).object(0);
    assert!(report["winner"] == "black" && report["earlier_nodes"].as_u64() > Some(0), "{report}");
    run_in(&folder, "verify p --position '7 g2'").assert_prints(0, &[]);
    run_in(&folder, "solve 7 g2 --checkpoint c")
        .assert_prints(0, &["Black wins", "0 nodes in", "Earlier runs"]);
}

#[test]
fn a_stopped_map_goes_on_and_can_be_asked_for_its_proofs_later() {
    let folder = folder_with(&[("notes", "precious")]);
    run_in(&folder, "openings 6 --checkpoint c --time-limit 0").assert_prints(3, &["goes on from"]);
    run_in(&folder, "openings 6 --checkpoint c").assert_prints(0, &["24 win for Black"]);
    assert_eq!(
        run_in(&folder, "openings 6 --checkpoint c --proofs p --json").object(0)["nodes"],
        0
    );
    run_in(&folder, "verify p/a1.proof p/f6.proof p/c3.proof").assert_prints(0, &[]);
    for (line, message) in [
        ("openings 5 --checkpoint c", "--checkpoint c: it belongs to another position, on 6x6"),
        ("solve 5 --checkpoint notes", "--checkpoint notes: this is not the checkpoint of a solve"),
        ("solve 5 --checkpoint p", "--checkpoint p: this is not a file"),
        ("solve 6 --checkpoint new --proof p/../new", "new: the result would overwrite this file"),
        ("solve 5 --checkpoint-every 1", "--checkpoint <PATH>"),
    ] {
        run_in(&folder, line).assert_fails(2, &[message]);
    }
    assert_eq!(std::fs::read(folder.path().join("notes")).unwrap(), b"precious");
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_gives_one_clear_line_and_keeps_the_last_save() {
    let (folder, line) =
        (folder_with(&[]), "openings 6 --checkpoint c --checkpoint-every 0 --threads 1 --json");
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        &format!("ulimit -f 200; exec \"$0\" {line}"),
        env!("CARGO_BIN_EXE_hexproof"),
    ]);
    crate::harness::Run::of(limited.current_dir(&folder))
        .assert_fails(2, &["--checkpoint c: ", "what was saved before still holds"]);
    assert!(run_in(&folder, line).object(0)["earlier_nodes"].as_u64() > Some(0));
}
