//! `--engine`, with shell scripts and the binary's own engine.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{folder_with, run_in};

/// It is sure that a2 wins, which White is shown as b1.
const SURE: &str = r"printf '=\ninfo move pass visits 9 order 2 info move c1 visits 1 winrate 0.25 order 1 info move a2 visits 90 winrate 1 prior 0.5 order 0 pv a2 a3\n'; read -r _; printf '\n= \n\n'";
const ENGINE: &str = "--engine 'sh mock.sh' --threads 1";

/// A folder with `mock.sh`, an engine that writes what it hears to `heard`.
fn with_mock(on_analyze: &str) -> TempDir {
    let script = format!(
        r#"while read -r command; do
            echo "$command" >> heard
            case $command in
                kata-analyze*) {on_analyze} ;;
                known_command*) printf '= true\n\n' ;;
                name) printf '= Mock\n\n' ;;
                'boardsize 13'*) printf '? too large\n\n' ;;
                quit) exit ;;
                *) printf '= \n\n' ;;
            esac
        done"#
    );
    folder_with(&[("mock.sh", &script)])
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn its_estimates_are_named_as_its_own_and_are_never_proven() {
    let folder = with_mock(SURE);
    let found = run_in(&folder, &format!("analyze 11 f6 {ENGINE} --visits 20 --json")).object(0);
    assert_eq!(
        json!([found["engine"], found["engine_failure"], found["winner"]]),
        json!(["Mock", null, null])
    );
    assert_eq!(json!([found["win_rate"], found["unproven_line"]]), json!([0.99, ["b1", "c1"]]));
    let columns =
        ["cell", "win_rate", "proven", "visits"].map(|field| column(&found["moves"], field));
    assert_eq!(json!(columns), json!([["b1", "a3"], [0.99, 0.25], [false, false], [90, 1]]));
    let heard = std::fs::read_to_string(folder.path().join("heard")).unwrap();
    assert!(heard.contains("clear_board\nplay white f6\nkata-analyze B 3\n"), "{heard}");

    run_in(&folder, &format!("analyze 11 f6 {ENGINE} --visits 20"))
        .assert_prints(0, &["estimates are by Mock", "~99%"]);
    let opening =
        run_in(&folder, &format!("analyze 11 --swap-rule {ENGINE} --visits 20 --json")).object(0);
    assert_eq!(json!([opening["engine"], opening["engine_failure"]]), json!([null, null]));
}

#[test]
fn a_proof_stands_whatever_the_engine_says() {
    let found = run_in(with_mock(SURE), &format!("analyze 3 a1 {ENGINE} --json")).object(0);
    assert_eq!(
        json!([found["winner"], found["moves"][0]["cell"], found["engine"]]),
        json!(["white", "b2", null])
    );
    assert_eq!(column(&found["moves"], "proven"), json!(vec![true; 8]));
}

#[test]
fn a_review_has_its_estimates_before_our_proofs() {
    let folder = with_mock(SURE);
    let game = "10x9 e5 i9 e4 i8 e3 i7 e2 i6 e1 i5 e6 i4 e7 i3 e8 i2 e9";
    let found = run_in(&folder, &format!("review {game} {ENGINE} --visits 20 --out r.sgf --json"))
        .object(0);
    assert_eq!((&found["engine"], &found["moves"][16]["proven"]), (&json!("Mock"), &json!(true)));
    let first = &found["moves"][0];
    assert_eq!(
        json!([first["proven"], first["win_rate"], first["better_move"]]),
        json!([false, 0.01, "a2"])
    );
    assert!(
        std::fs::read_to_string(folder.path().join("r.sgf"))
            .unwrap()
            .contains("estimates are by Mock")
    );
}

#[test]
fn our_player_takes_over_from_one_that_dies_hangs_or_talks_nonsense() {
    let info = |record: &str| format!(r"printf '=\ninfo {record}\n'");
    for (on_analyze, flags, cause) in [
        (
            "echo out of memory >&2; exit".to_owned(),
            "11 f6",
            "ended without answering \"kata-analyze B 3\": out of memory",
        ),
        ("read -r _; read -r _; exit".to_owned(), "11 f6 --time-limit 0.2", "in time"),
        ("echo hello".to_owned(), "11 f6", "not HTP"),
        (r"printf '? busy\n\n'".to_owned(), "11 f6", "refused"),
        (info("move z9 visits 1 winrate 0.5"), "11 f6", "\"z9\" is no empty cell"),
        (info("move a1 visits 1 winrate 5000"), "11 f6", "winrate \"5000\" is out of range"),
        (info("move a1 visits 1 winrate nan"), "11 f6", "out of range"),
        (SURE.to_owned(), "13 f6", "too large"),
    ] {
        for command in ["analyze", "review"] {
            let run = run_in(
                with_mock(&on_analyze),
                &format!("{command} {flags} {ENGINE} --visits 20 --json"),
            );
            let found = run.object(0);
            assert!(
                found["engine"].is_null() && found["moves"][0]["win_rate"].is_number(),
                "{found}"
            );
            assert!(found["engine_failure"].as_str().unwrap().contains(cause), "{found}");
            run.assert_fails(0, &["warning: Mock: ", "hexproof's own"]);
        }
    }
    let folder = folder_with(&[]);
    run_in(&folder, "analyze 11 f6 --visits 5 --engine false")
        .assert_fails(0, &["false: it ended"]);
    run_in(&folder, "serve --port 0 --no-open --engine ./none")
        .assert_fails(2, &["--engine \"./none\""]);
}

#[test]
fn doubled_coordinates_are_found_out() {
    let binary = env!("CARGO_BIN_EXE_hexproof");
    let best = |dialect: &str| {
        let engine =
            format!("--engine \"'{binary}' htp --threads 1 --visits 2 --dialect {dialect}\"");
        let found =
            run_in(folder_with(&[]), &format!("analyze 11x9 c3 --visits 1 {engine} --json"))
                .object(0);
        assert_eq!(found["engine"], "hexproof", "{found}");
        found["moves"][0]["cell"].clone()
    };
    assert_eq!(best("katagomo"), best("hexgui"));
}

#[cfg(unix)]
#[test]
fn one_that_hangs_does_not_outlive_a_command_that_is_killed() {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    let commands = ["serve --port 0 --no-open", "analyze 11", "review 11 f6"];
    // A terminal signals the whole group, which is what a negative id stands for.
    for (command, sign) in commands.into_iter().flat_map(|command| [(command, 1), (command, -1)]) {
        let folder = folder_with(&[("mock.sh", "echo $$ > new; mv new id; exec sleep 100")]);
        let mut command = crate::harness::command(&format!("{command} {ENGINE}"));
        let command = command.current_dir(&folder).stdout(Stdio::null()).process_group(0);
        let mut child = command.spawn().unwrap();
        let engine = loop {
            assert_eq!(child.try_wait().unwrap(), None);
            match std::fs::read_to_string(folder.path().join("id")) {
                Ok(id) => break Pid::from_raw(id.trim().parse().unwrap()),
                Err(_) => std::thread::sleep(std::time::Duration::from_millis(10)),
            }
        };
        kill(Pid::from_raw(sign * child.id() as i32), Signal::SIGTERM).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{command:?}");
        assert!(kill(engine, None).is_err(), "{command:?}");
    }
}
