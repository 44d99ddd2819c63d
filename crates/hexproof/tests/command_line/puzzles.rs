use serde_json::json;

use crate::harness::{cell_list, folder_with, run, run_in};

#[test]
fn a_check_tells_one_solution_from_several_and_from_none() {
    let hein = run("puzzle check hein-3 --json --strict").object(0);
    assert_eq!(
        (cell_list(&hein["winning_moves"]), &hein["unique"]),
        ("e2".to_owned(), &json!(true))
    );
    assert_eq!(hein["tries"].as_array().unwrap().len(), 30);
    run("puzzle check hein-1")
        .assert_prints(0, &["Piet Hein", "only f7 wins", "A pass loses", "refutes"]);
    let cooked = run("puzzle check 4x4 --json").object(0);
    assert_eq!(
        (cell_list(&cooked["winning_moves"]), &cooked["unique"]),
        ("d1 c2 b3 a4".to_owned(), &json!(false))
    );
    run("puzzle check 3x3 b2 --strict").assert_prints(1, &["no move wins"]);
    run("puzzle check 3x3 b2 pass").assert_prints(0, &["so does a pass"]);
    run("puzzle check 2x2 b1 a1 a2").assert_prints(0, &["The game is over"]);
    run("puzzle check 20").assert_fails(2, &["19x19"]);
}

#[test]
fn a_stopped_check_does_not_say_unique() {
    let found = run("puzzle check 11 --time-limit 0 --json").object(3);
    assert!(found["unique"].is_null() && found["winning_moves"].is_null());
    assert!(run("puzzle new 9 --time-limit 0 --json").objects(3).is_empty());
}

#[test]
fn a_folder_is_checked_past_a_broken_file() {
    let folder =
        folder_with(&[("set/a.txt", "3x3 z9"), ("set/deep/b.sgf", "(;SZ[3];B[b2])(;SZ[2])")]);
    let found = run_in(&folder, "puzzle check set --json --out trees.sgf");
    found.assert_fails(2, &["a.txt: line 1, column 5"]);
    let winners: Vec<_> = found
        .objects(2)
        .iter()
        .map(|each| (each["game"].clone(), each["winner"].clone()))
        .collect();
    assert_eq!(json!(winners), json!([[null, null], [1, "black"], [2, "black"]]));
    let again = run_in(&folder, "puzzle check trees.sgf --game 2 --json").object(0);
    assert_eq!(cell_list(&again["winning_moves"]), "b1 a2");
    assert_eq!((&again["file"], &again["game"]), (&json!("trees.sgf"), &json!(2)));
    run_in(&folder, "puzzle check trees.sgf --out trees.sgf").assert_fails(2, &["would replace"]);
}

#[test]
fn composed_puzzles_repeat_pass_their_check_and_are_printed() {
    let folder = folder_with(&[]);
    let order = "puzzle new 5x4 --count 7 --seed 9 --to-move white --json";
    let made =
        run_in(&folder, &format!("{order} --threads 3 --out set.sgf --sheet set.html")).objects(0);
    assert_eq!(run(&format!("{order} --threads 1")).objects(0), made);
    run_in(&folder, "puzzle new 4 --out x --sheet ./x").assert_fails(2, &["a file each"]);
    let checked = run_in(&folder, "puzzle check set.sgf --strict --json").objects(0);
    assert_eq!(checked.len(), 7);
    for (made, checked) in made.iter().zip(&checked) {
        assert_eq!(
            (&made["winning_moves"], &made["link"]),
            (&checked["winning_moves"], &checked["link"])
        );
    }
    run_in(&folder, "puzzle sheet hein-1 set.sgf --out all.html").assert_prints(0, &["all.html"]);
    run_in(&folder, "puzzle pad 9x7 --pages 3 --per-page 4 --out pad.html")
        .assert_prints(0, &["pad.html"]);
    let text = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        ["set.html", "all.html", "pad.html"].map(|name| text(name).matches("<svg").count()),
        [7, 8, 12]
    );
    assert!(text("all.html").contains("Piet Hein") && text("all.html").contains("<li>f7</li>"));
}

#[test]
fn a_board_that_runs_out_stops_the_series_and_keeps_it() {
    let folder = folder_with(&[]);
    let made = run_in(&folder, "puzzle new 2 --count 3 --seed 1 --threads 1 --json --out set.sgf");
    made.assert_fails(3, &["2 found", "no new one"]);
    assert_eq!(made.objects(3).len(), 2);
    assert_eq!(run_in(&folder, "puzzle check set.sgf --strict --json").objects(0).len(), 2);
}

#[test]
fn a_fault_among_several_puzzles_is_placed_and_litter_is_skipped() {
    let folder = folder_with(&[
        ("set/two.sgf", "(;SZ[2])(;SZ[20])"),
        ("set/Thumbs.db", "?"),
        ("set/.DS_Store", "?"),
    ]);
    let found = run_in(&folder, "puzzle check typo.sgf set --json");
    found.assert_fails(2, &["typo.sgf: ", "os error 2", "two.sgf, game 2: the board is 20x20"]);
    assert_eq!(found.objects(2).len(), 3);
    run_in(&folder, "puzzle sheet set --out s.html").assert_fails(2, &["two.sgf, game 2: "]);
}

#[test]
fn the_text_has_the_link_and_a_list_tells_of_later_duals() {
    run("puzzle check 3x3 b2").assert_prints(0, &["https://hexworld.org/board/#3,b2"]);
    let folder = folder_with(&[("dual.txt", "4x4 a2 c2")]);
    run_in(&folder, "puzzle check hein-3 dual.txt")
        .assert_prints(0, &["only e2 wins.\n", "The main line has a dual at move 2."]);
}

#[test]
fn each_limit_holds_at_its_edge() {
    let folder = folder_with(&[]);
    for (command, at, past, cause) in [
        ("new --time-limit 0", "11", "12x11", "sides from 2 to 11"),
        ("new --time-limit 0", "2x11", "1x11", "sides from 2 to 11"),
        ("new 7 --time-limit 0 --count", "10000", "10001", "--count"),
        ("pad 1 --out p.html --pages", "50", "51", "--pages"),
        ("pad 1 --out p.html --per-page", "18", "19", "--per-page"),
        ("pad --out p.html", "53x1", "54x1", "from 1 to 53"),
        ("sheet 2x2 --out p.html --per-page", "18", "19", "--per-page"),
    ] {
        let accepted = run_in(&folder, &format!("puzzle {command} {at}"));
        assert!(matches!(accepted.status, Some(0 | 3)), "{accepted:?}");
        run_in(&folder, &format!("puzzle {command} {past}")).assert_fails(2, &[cause]);
    }
}
