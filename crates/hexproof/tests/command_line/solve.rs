use serde_json::{Value, json};

use crate::harness::{Run, cell_list, command, folder_with, run, run_in, run_with_input};

const PROBLEM: &str = "(;FF[4]GM[11]SZ[4]AB[c1]AW[d1]PL[B])";
const SOLUTION: &str = "c2 a3 b3 c3 d3 a4";

/// The fields that do not depend on the search.
fn verdict(object: &Value) -> Value {
    json!([object["size"], object["to_move"], object["winner"], object["winning_moves"]])
}

#[test]
fn json_has_the_fields_that_scripts_rely_on() {
    let won = run("solve 4 --json").object(0);
    assert_eq!(verdict(&won), json!(["4x4", "black", "black", null]));
    assert!(["d1", "c2", "b3", "a4"].contains(&won["best_move"].as_str().unwrap()));
    assert!(won["nodes"].as_u64() > Some(0) && won["seconds"].is_f64(), "{won}");

    let lost = run("solve 3x4 --all --json").object(0);
    assert_eq!(verdict(&lost), json!(["3x4", "black", "white", []]));
    assert_eq!(lost.get("best_move"), Some(&Value::Null));
}

#[test]
fn people_get_the_board_and_the_verdict_without_colour_codes() {
    let printed = run("solve 3 a1 --all");
    let board = "  a b c\n1 B . .\n 2 . * .\n  3 . . .\n";
    printed
        .assert_prints(0, &[board, "White wins by playing b2", "All winning moves (1 of 8): b2"]);
    run("solve 3 b2").assert_prints(0, &["Black wins, whatever White plays"]);
}

#[test]
fn a_finished_game_has_a_winner_and_no_moves() {
    let over = run("solve 2 b1 a1 a2 --all --json").object(0);
    assert_eq!(verdict(&over), json!(["2x2", "white", "black", []]));
    run("solve 2 b1 a1 a2").assert_prints(0, &["The game is over: Black has won."]);
}

#[test]
fn a_position_may_be_words_a_file_or_standard_input() {
    let folder =
        folder_with(&[("problem.sgf", PROBLEM), ("moves", "4x4\r\nc1\r\nd1\r\n"), ("4", "9")]);
    for position in
        ["4x4 c1 d1", "4 c1d1", "'4 c1 d1'", "problem.sgf", "moves", &format!("'{PROBLEM}'")]
    {
        let object = run_in(&folder, &format!("solve {position} --all --json")).object(0);
        assert_eq!(cell_list(&object["winning_moves"]), SOLUTION, "{position}");
    }
    let utf16: Vec<u8> =
        format!("\u{feff}{PROBLEM}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let piped = run_with_input("solve - --all --json", &utf16).object(0);
    assert_eq!(cell_list(&piped["winning_moves"]), SOLUTION);
    assert_eq!(run_in(&folder, "solve 4 --json").object(0)["size"], "4x4");
}

#[test]
fn flags_pick_the_move_and_the_turn() {
    let solve =
        |flags: &str| verdict(&run(&format!("solve 3 a1 b2 --all --json {flags}")).object(0));
    assert_eq!(solve(""), json!(["3x3", "black", "white", []]));
    assert_eq!(solve("--move 1"), json!(["3x3", "white", "white", ["b2"]]));
    assert_eq!(
        solve("--move 0 --to-move blue"),
        json!(["3x3", "white", "white", ["b1", "c1", "b2", "a3", "b3"]])
    );
}

#[test]
fn one_thread_repeats_exactly_and_switches_change_only_the_work() {
    let solve =
        |flags: &str| run(&format!("solve 6 a1 --all --json --threads 1 {flags}")).object(0);
    let first = solve("--seed 1");
    for (flags, is_same_work) in [
        ("--seed 1", true),
        ("--simd plain", true),
        ("--without store,fill-in", false),
        ("--memory 16K", false),
    ] {
        let other = solve(flags);
        assert_eq!(verdict(&other), verdict(&first), "{flags}");
        assert_eq!(other["nodes"] == first["nodes"], is_same_work, "{flags}");
    }
}

#[test]
fn the_audit_says_how_much_it_confirmed() {
    let object = run("solve 4 --all --audit --json").object(0);
    assert!(object["audit"]["confirmed"].as_u64() > Some(10), "{object}");
    assert_eq!(object["audit"]["too_large"], 0);
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(command("solve 3").stdout(writer));
    assert_eq!((run.status, &*run.stderr), (Some(0), ""));
}
