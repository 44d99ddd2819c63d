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
    let bridge = json!({ "player": "black", "ends": ["b2", "top"], "carrier": ["b1", "c1"], "key": null, "template": "II" });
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
        run(&format!("analyze 3 {moves}")).assert_prints(
            0,
            &[&format!("{player} joins b2 to {edge} within {carrier} (template II)\n")],
        );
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
    assert_eq!(object.get("turning_moves"), Some(&json!(null)));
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
fn a_wrong_swap_or_a_missed_one_is_the_decisive_move() {
    for swap in ["swap-pieces c3 d2", "swap-sides c3 d2"] {
        let object = run(&format!("review 5 a1 {swap} --json")).object(0);
        assert_eq!((&object["decisive_move"], &object["swap_rule"]), (&json!(2), &json!(true)));
        assert!(object["moves"][0]["better_move"].is_null());
    }
    run("review 3 b2 swap-pieces a2").assert_prints(0, &["Proven: White wins from the start"]);
    let folder = folder_with(&[]);
    run_in(&folder, "review 3 b2 a1 --swap-rule --out out.sgf")
        .assert_prints(0, &["decisive move was 2, White a1", "swap-pieces wins", "swapping wins"]);
    let saved = std::fs::read_to_string(folder.path().join("out.sgf")).unwrap();
    assert!(saved.contains("(;W[swap-pieces]C[Proven to win.])"), "{saved}");
    assert!(run("review 3 b2 a1 --json").object(0)["decisive_move"].is_null());
}

#[test]
fn giving_up_a_won_game_throws_the_win_away() {
    run("review 3 b2 a1 resign")
        .assert_prints(0, &["decisive move was 3, Black resign", "Black wins if played on"]);
    run("review 3 b2 resign").assert_prints(0, &["from the start if the game is played on"]);
}

#[test]
fn the_swap_rule_comes_from_the_flag_or_from_a_later_move_of_the_record() {
    let swap =
        |arguments: &str| run(&format!("analyze {arguments} --json")).object(0)["swap"].clone();
    let taken = json!({ "win_rate": 1.0, "proven": true, "recommended": true });
    assert_eq!(swap("3 b2 --swap-rule"), taken);
    assert_eq!(swap("3 b2 swap-pieces a1 --move 1"), taken);
    assert_eq!(swap("'(;SZ[3]RU[swap];B[b2])'"), taken);
    assert!(swap("3 b2").is_null() && swap("3 b2 swap-pieces").is_null());
    run("analyze 3 a1 --swap-rule").assert_prints(0, &["White wins", "Do not swap"]);
    run("analyze 13 g7 --swap-rule --visits 5").assert_prints(0, &["Swap: that gives ~"]);
    run("analyze 13 --swap-rule --visits 5").assert_prints(0, &["Estimated fairest"]);
    run("analyze 4x3 --swap-rule").assert_prints(0, &["that was tried would be swapped"]);
    let first = &run("analyze 4 --swap-rule --json").object(0)["moves"][0];
    let game = format!("solve 4 {} --json", first["cell"].as_str().unwrap());
    assert_eq!(
        (&first["swapped"], &run(&game).object(0)["winner"]),
        (&json!(false), &json!("white"))
    );
}

#[test]
fn a_search_by_visits_repeats_and_gives_each_move_its_prior() {
    let flags = "--visits 60 --threads 1";
    let analysis = |more: &str| run(&format!("analyze 12 b3 h5 {flags} --json {more}")).object(0);
    let first = analysis("");
    assert_eq!(first, analysis("--time-limit 1000"));
    let total = |field: &str| -> f64 {
        first["moves"].as_array().unwrap().iter().map(|m| m[field].as_f64().unwrap()).sum()
    };
    assert!(total("visits") == 59.0 && (0.1..1.001).contains(&total("prior")), "{first}");
    let review = || run(&format!("review 12 b3 h5 d9 {flags} --json")).object(0);
    assert_eq!(review(), review());
    let commands =
        b"boardsize 11\nparam_game allow_swap 1\ngenmove b\ngenmove w\ngenmove b\ngenmove w\n";
    let game = || run_with_input(&format!("htp {flags}"), commands).stdout;
    assert!(game() == game() && !game().contains('?'));
    run("analyze 5 --visits 0").assert_fails(2, &["--visits"]);
}

#[test]
fn the_estimated_swap_map_has_every_cell_and_proves_nothing() {
    let map = run("openings 13 --estimate --json").object(0);
    let chance = |cell: &str| map["estimates"][cell].as_f64().unwrap();
    assert!(chance("g7") > 0.55 && chance("a1") < 0.45 && chance("c2") == chance("k12"));
    let fairest = map["fairest"].as_array().unwrap();
    assert!(
        !fairest.is_empty() && (&map["from_book"], &map["proven"]) == (&json!(true), &json!(false))
    );
    assert!(fairest.iter().all(|cell| (0.3..=0.5).contains(&chance(cell.as_str().unwrap()))));
    run("openings 4 --estimate").assert_prints(0, &["not proven", " ~99", "No first move is near"]);
    run("openings 11 --estimate").assert_prints(0, &["the opening book", "Fairest"]);
    run("openings 4x1 --estimate").assert_prints(0, &["no time to swap"]);
    run("openings 17 --estimate --time-limit 0").assert_prints(3, &["The time ran out"]);
    run("openings 20 --estimate").assert_fails(2, &["at most 19x19"]);
    run("openings 5 --estimate --proofs folder").assert_fails(2, &["--estimate"]);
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
