//! `analyze`, `review`, and what `play` reads.

use serde_json::json;

use crate::harness::{cell_list, folder_with, run, run_in, run_with_input};

#[test]
fn a_small_position_is_analysed_exactly() {
    let object = run("analyze 4 b2 --json").object(0);
    let moves = object["moves"].as_array().unwrap();
    assert!(moves.len() == 15 && moves.iter().all(|appraisal| appraisal["proven"] == true));
    let winning: Vec<_> =
        moves.iter().filter(|m| m["win_rate"] == 1.0).map(|m| m["cell"].clone()).collect();
    assert_eq!(json!(winning), run("solve 4 b2 --all --json").object(0)["winning_moves"]);
    assert!(
        winning.iter().all(|cell| cell_list(&object["mustplay"]).contains(cell.as_str().unwrap()))
    );
    let bridge =
        json!({ "player": "black", "ends": ["b2", "top"], "carrier": ["b1", "c1"], "key": null });
    assert!(object["connections"].as_array().unwrap().contains(&bridge), "{object}");
    assert!(
        object["inferior"]
            .as_array()
            .unwrap()
            .contains(&json!({ "cell": "b1", "kind": "captured", "by": "black" }))
    );
    assert!(!run("analyze 4 b2").stdout.contains('~'));
}

#[test]
fn the_edges_are_top_bottom_left_and_right() {
    for (moves, player, edge, carrier) in [
        ("b2", "Black", "top", "b1 c1"),
        ("b2", "Black", "bottom", "a3 b3"),
        ("pass b2", "White", "left", "a2 a3"),
        ("pass b2", "White", "right", "c1 c2"),
    ] {
        let object = run(&format!("analyze 3 {moves} --json")).object(0);
        let mut connections = object["connections"].as_array().unwrap().iter();
        let bridge = connections.find(|each| each["ends"] == json!(["b2", edge])).expect(edge);
        assert_eq!(cell_list(&bridge["carrier"]), carrier);
        run(&format!("analyze 3 {moves}"))
            .assert_prints(0, &[&format!("{player} joins b2 to {edge} within {carrier}\n")]);
    }
}

#[test]
fn an_estimate_never_looks_like_a_proof() {
    let object = run("analyze 13 g7 --time-limit 0.2 --json").object(0);
    assert!(object["winner"].is_null() && !object["moves"].as_array().unwrap().is_empty());
    for appraisal in object["moves"].as_array().unwrap() {
        assert_eq!(
            appraisal["proven"],
            [0.0, 1.0].contains(&appraisal["win_rate"].as_f64().unwrap())
        );
    }
    run("analyze 13 g7 --time-limit 0").assert_prints(0, &["Not solved", "estimated at ~"]);
    run("analyze 20").assert_fails(2, &["at most 19x19"]);
}

#[test]
fn review_names_the_last_move_that_threw_a_win_away() {
    // a1 loses; White hands the win back with c3, where b2 would have won.
    let folder = folder_with(&[("game.sgf", "(;SZ[3]PB[x];B[a1]C[mine];W[c3]ZZ[kept];B[b2])")]);
    let object = run_in(&folder, "review game.sgf --json --out out.sgf").object(0);
    assert_eq!((&object["decisive_move"], &object["proven_from"]), (&json!(2), &json!(0)));
    let moves = object["moves"].as_array().unwrap();
    assert_eq!(
        moves.iter().map(|m| m["winner"].as_str().unwrap()).collect::<Vec<_>>(),
        ["white", "black", "black"]
    );
    assert_eq!(moves[1]["refutation"], "b2");
    let better = moves[1]["better_move"].as_str().unwrap();
    assert_eq!(run(&format!("solve 3 a1 {better} --json")).object(0)["winner"], "white");

    let saved = std::fs::read_to_string(folder.path().join("out.sgf")).unwrap();
    for part in
        ["C[mine\n\nProven: White wins.", "ZZ[kept]", &format!("(;W[{better}]C[Proven to win.])")]
    {
        assert!(saved.contains(part), "no {part:?} in {saved}");
    }
    assert_eq!(
        run_in(&folder, "show out.sgf --json").object(0),
        run_in(&folder, "show game.sgf --json").object(0)
    );
    run_in(&folder, "review out.sgf --out again.sgf").assert_prints(0, &[]);
    assert_eq!(
        std::fs::read_to_string(folder.path().join("again.sgf"))
            .unwrap()
            .matches("Proven to win.")
            .count(),
        2
    );
    run_in(&folder, "review game.sgf --out ./game.sgf").assert_fails(2, &["replace the input"]);
    run_in(&folder, "review game.sgf")
        .assert_prints(0, &["The decisive move was 2, White c3", "solve --move 1 --proof FILE"]);
}

#[test]
fn a_swap_or_a_resignation_throws_nothing_away() {
    let object = run("review '#3,b2:sa1:rw' --json").object(0);
    assert!(object["decisive_move"].is_null(), "{object}");
    run("review 3 b2 swap-pieces a2")
        .assert_prints(0, &["Proven: White wins after move 2, and no later"]);
    assert!(run("review 3 a1 swap-pieces b2 --json").object(0)["decisive_move"].is_null());
}

#[test]
fn a_game_without_moves_can_be_reviewed() {
    for record in ["'(;GM[11]SZ[11]RE[Void])'", "'#11'"] {
        let object = run(&format!("review {record} --time-limit 0.05 --json")).object(0);
        assert_eq!((&object["moves"], &object["decisive_move"]), (&json!([]), &json!(null)));
        run(&format!("review {record} --time-limit 0"))
            .assert_prints(0, &["At the start, with Black to move", "not solved. Estimated"]);
    }
}

#[test]
fn a_review_takes_2000_moves_and_no_more() {
    let game = |moves: usize| format!("1 {}", "pass ".repeat(moves));
    let review = |moves| {
        run_with_input("review - --threads 1 --time-limit 0 --json", game(moves).as_bytes())
    };
    assert_eq!(review(2000).object(0)["moves"][1999]["number"], 2000);
    review(2001).assert_fails(2, &["more than 2000 moves"]);
    run("review 20 a1").assert_fails(2, &["at most 19x19"]);
}

#[test]
fn play_reads_the_swap_as_it_prints_it_from_a_windows_pipe_and_limits_a_line() {
    let play =
        |input: &str| run_with_input("play 3 b2 --swap-rule --level 1 --json", input.as_bytes());
    assert!(play("\u{feff}swap-pieces\r\n").objects(0)[1]["reply"].is_string());
    assert!(play(&("x".repeat(1000) + "\n")).objects(0)[1]["error"].is_string());
    play(&"x".repeat(1001)).assert_fails(2, &["longer than 1000 bytes"]);
}
