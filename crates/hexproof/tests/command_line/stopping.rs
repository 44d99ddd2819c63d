//! A search that is stopped gets exit status 3, and prints what is known. No machine solves 13x13.

use serde_json::Value;

use crate::harness::{Run, command, folder_with, run};

#[test]
fn the_time_limit_leaves_the_verdict_null() {
    let object = run("solve 13 --all --time-limit 0.05 --json").object(3);
    for field in ["winner", "best_move", "winning_moves"] {
        assert_eq!(object.get(field), Some(&Value::Null), "{object}");
    }
    assert!(
        object["nodes"].as_u64() > Some(0) && object["unproven_line"][0].is_string(),
        "{object}"
    );
    let map = run("openings 13 --time-limit 0 --json").object(3);
    assert_eq!(map["openings"].get("g7"), Some(&Value::Null), "{map}");
}

#[test]
fn people_are_told_that_the_time_ran_out() {
    run("solve 13 --time-limit 0")
        .assert_prints(3, &["the winner is unknown", "Stopped by the time limit"]);
    run("openings 13 --time-limit 0")
        .assert_prints(3, &["Not solved: 169 (?)", "the ? are unknown"]);
}

#[cfg(unix)]
#[test]
fn a_long_search_shows_progress_and_ends_on_ctrl_c() {
    // The limit only keeps a failing test from running for ever.
    let mut solve = command("solve 13 --threads 2 --time-limit 120");
    let (progress, stopped) = Run::interrupted(&mut solve, "");
    assert!(
        ["nodes/s", "/169 moves refuted", "trying"].iter().all(|part| progress.contains(part)),
        "{progress}"
    );
    stopped.assert_prints(3, &["Line in hand", "Interrupted after"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_what_was_settled_in_the_library() {
    // j10 completes a chain of bridges. Most other moves leave a long fight.
    let position = "19 n2 a1 m4 b1 l6 c1 k8 d1 i12 s19 h14 r19 g16 q19 f18 p19";
    let folder = folder_with(&[]);
    let mut solve =
        command(&format!("solve {position} --all --threads 1 --library lib --time-limit 120"));
    let (_, stopped) = Run::interrupted(solve.current_dir(&folder), "");
    stopped.assert_prints(3, &["Interrupted after"]);
    let added = Vec::from_iter(std::fs::read_dir(folder.path().join("lib")).unwrap());
    assert_eq!(added.len(), 1);
    let mut verify = command(&format!("verify --json --position '{position}'"));
    let proven = Run::of(verify.arg(added[0].as_ref().unwrap().path())).object(0);
    assert_eq!(proven["winner"], "black");
}

#[test]
fn a_refused_thread_is_no_panic() {
    let folder = folder_with(&[]);
    for (line, status) in [
        ("solve 7 b2 --threads 4", 0),
        ("dark solve 3x2 --abrupt --threads 4 --out .", 0),
        ("dark verify black-lower.dark white-upper.dark --threads 4", 0),
        ("dark openings 3x2 --threads 4", 0),
        ("puzzle new 3 --threads 4", 0),
        ("match --black true --white true", 2),
        ("htp", 2),
    ] {
        // No system has room for a stack of this size.
        let mut command = command(line);
        command.env("RUST_MIN_STACK", (1u64 << 60).to_string()).current_dir(&folder);
        Run::of(&mut command).assert_prints(status, &[]);
    }
}
