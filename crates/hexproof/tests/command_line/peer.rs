//! `bench --peer`, with a shell script for the other solver.

use crate::bench::TWO_CASES;
use crate::harness::{Run, folder_with, run, run_in};

/// Returns the run, and the commands that the peer was sent.
fn bench_beside(on_solve: &str, flags: &str) -> (Run, String) {
    let script = format!(
        r#"while read -r command; do
            echo "$command" >> heard
            case $command in
                dfpn-solve-state*) {on_solve} ;;
                quit) exit ;;
                *) printf '= \n\n' ;;
            esac
        done"#
    );
    let folder = folder_with(&[("midgame.tsv", TWO_CASES), ("peer.sh", &script)]);
    let run =
        run_in(&folder, &format!("bench --cases . --suite midgame --peer 'sh peer.sh' {flags}"));
    (run, std::fs::read_to_string(folder.path().join("heard")).unwrap())
}

#[test]
fn a_peer_that_agrees_is_given_each_position_with_an_empty_table_and_each_board_in_a_new_process() {
    let (run, heard) = bench_beside(r"printf '= black\n\n'", "");
    run.assert_prints(0, &["ratio", "Both solvers agree"]);
    let first = "boardsize 3 3\nplay b b2\ndfpn-clear-tt\ndfpn-solve-state w\n";
    let second = "boardsize 4 3\nplay b a1\nplay w b2\ndfpn-clear-tt\ndfpn-solve-state b\n";
    assert_eq!(heard, format!("{first}quit\n{second}quit\n"));

    let lines = bench_beside(r"printf '= black\r\n\r\n'", "--json").0.objects(0);
    assert_eq!(lines[0]["peer_winner"], "black");
    assert!(lines[2]["peer_cpu_seconds"].is_f64() && lines[2]["ratio"].is_f64(), "{lines:?}");
}

#[test]
fn a_peer_that_disagrees_fails_the_check() {
    let (run, _) = bench_beside(r"printf '= white\n\n'", "");
    run.assert_fails(1, &["3x3, line 2: hexproof says Black, the peer says White"]);
}

#[test]
fn a_peer_that_runs_out_of_time_gives_no_ratio() {
    let (run, heard) = bench_beside(r"printf '= empty\n\n'", "--time-limit 60 --json");
    assert!(heard.starts_with("param_dfpn timelimit 60\n"), "{heard}");
    assert!(run.objects(3)[2]["ratio"].is_null());
}

#[test]
fn a_broken_peer_is_reported_with_the_position() {
    for (on_solve, cause) in [
        ("exit", "it ended without answering"),
        (r"printf '? unknown command\n\n'", "unknown command"),
        ("echo hello", "not HTP"),
        (r"printf '= maybe\n\n'", "expected black or white"),
    ] {
        bench_beside(on_solve, "").0.assert_fails(2, &["peer, on 3x3, line 2", cause]);
    }
    run("bench --peer ./no-such-solver").assert_fails(2, &["--peer \"./no-such-solver\""]);
}
