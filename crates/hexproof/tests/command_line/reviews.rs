//! `review`: the worst moves, several games, one player's summary, and puzzles.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{folder_with, run, run_in};

/// Ann's a1 loses, and Bob hands the win back with c3.
const FIRST: &str = "(;SZ[3]PB[Ann]PW[Bob]RE[B+];B[a1];W[c3];B[b2])\n";
/// Bob's c3 loses, and Ann keeps the win.
const SECOND: &str = "(;SZ[3]PB[Bob]PW[ann]RE[W+];B[c3];W[b2])\n";
/// Ann trades sides, and then as Black ignores White's threat.
const TRADED: &str = "(;SZ[3]PB[Cy]PW[Ann];B[b2];W[swap-sides];W[b1];B[a1];W[c1];B[resign])\n";

fn games() -> TempDir {
    let home = folder_with(&[("all.sgf", &[FIRST, SECOND, TRADED].concat())]);
    std::fs::create_dir(home.path().join("games")).unwrap();
    for (name, text) in [("1.sgf", FIRST), ("2.sgf", SECOND), (".hidden", "junk")] {
        std::fs::write(home.path().join("games").join(name), text).unwrap();
    }
    home
}

fn fields(objects: &[Value], name: &str) -> Value {
    objects.iter().map(|object| object[name].clone()).collect()
}

#[test]
fn the_worst_moves_come_with_a_better_line_and_what_was_lost() {
    let mistakes = run("review 3 a1 c3 b2 --json").object(0)["mistakes"].take();
    assert_eq!(fields(mistakes.as_array().unwrap(), "number"), json!([2, 1]));
    let last = &mistakes[0];
    assert_eq!(
        json!([last["proven"], last["cost"], last["better_line"]]),
        json!([true, 1.0, ["b2"]])
    );
    assert_eq!(last["lesson"]["kind"], "ignored_threat");
    assert_eq!(last["lesson"]["ends"], json!(["top", "bottom"]));
    run("review 3 a1 c3 b2").assert_prints(0, &["Move 2, White c3. Proven:", "It ignores a"]);

    let guessed = "review 11 f6 a1 a2 f5 k11 f4 --visits 30 --threads 1";
    let first = run(&format!("{guessed} --json")).object(0)["mistakes"][0].take();
    assert!(first["proven"] == false && first["better_line"].as_array().unwrap().len() > 1);
    run(guessed).assert_prints(0, &["Estimated: from ~", "looks"]);
}

#[test]
fn a_folder_is_reviewed_whole_and_a_collection_when_that_is_asked() {
    let home = games();
    let objects = run_in(&home, "review games --json").objects(0);
    assert_eq!(fields(&objects, "decisive_move"), json!([2, 1, null]));
    assert_eq!(objects[2]["summary"]["proven_mistakes"], 3);
    let first = run_in(&home, "review all.sgf --json");
    first.assert_fails(0, &["taking game 1 of 3", "--each takes all"]);
    assert_eq!(first.object(0)["decisive_move"], 2);
    let objects = run_in(&home, "review all.sgf --each --json").objects(0);
    assert_eq!(fields(&objects, "game"), json!([1, 2, 3, null]));

    let mistyped = run_in(&home, "review games/1.sgf games/2.sgf games/3.sgf");
    mistyped.assert_fails(2, &["3.sgf"]);
    mistyped.assert_prints(2, &["2.sgf: The decisive move was 1"]);

    std::fs::write(home.path().join("games/1b.sgf"), "(;SZ[3];B[z9])").unwrap();
    let broken = run_in(&home, "review games");
    broken.assert_fails(2, &["1b.sgf"]);
    broken.assert_prints(2, &["2.sgf: The decisive move was 1", "proven in 2 of 2 games"]);
}

#[test]
fn a_player_is_followed_through_either_colour_and_a_swap_of_sides() {
    let home = games();
    let summary = |name: &str| {
        let mut objects =
            run_in(&home, &format!("review all.sgf --player {name} --json")).objects(0);
        let own = objects.pop().unwrap()["summary"].take();
        let counts = ["games", "won", "lost", "decisive_moves", "opponents_decisive_moves"];
        (
            json!(counts.map(|name| own[name].clone())),
            fields(own["worst"].as_array().unwrap(), "game"),
        )
    };
    assert_eq!(summary("ANN"), (json!([3, 2, 1, 1, 2]), json!([3, 1])));
    assert_eq!(summary("Cy"), (json!([1, 1, 0, 0, 1]), json!([])));
    assert_eq!(summary("white"), (json!([3, 1, 2, 2, 1]), json!([1, 3])));
    run_in(&home, "review all.sgf --player Dee")
        .assert_fails(2, &["the players are \"Ann\", \"Bob\""]);
    run("review 3 z9 --player Dee").assert_fails(2, &["no game that can be read", "z9"]);
    run("review 3 b2 --player Dee").assert_fails(2, &["name no players"]);
}

#[test]
fn proven_mistakes_become_puzzles_that_check() {
    let home = games();
    run_in(&home, "review all.sgf --player bob --puzzles p.sgf").assert_fails(0, &["2 puzzles"]);
    let checked = run_in(&home, "puzzle check p.sgf --json").objects(0);
    assert_eq!(fields(&checked, "to_move"), json!(["white", "black"]));
    assert_eq!(fields(&checked, "winner"), fields(&checked, "to_move"));
    assert_eq!(fields(&checked, "black"), json!([["a1"], []]));

    run_in(&home, "review games --puzzles p.sgf").assert_fails(0, &["2 puzzles"]);
    run_in(&home, "review games --puzzles all.sgf").assert_fails(2, &["not a set of puzzles"]);
    run_in(&home, "review games --puzzles games/1.sgf --force").assert_fails(2, &["the input"]);
    run_in(&home, "review games --puzzles x --out x").assert_fails(2, &["a file each"]);
    run_in(&home, "review 3 b2 --puzzles none.sgf").assert_fails(0, &["is not written"]);
    assert!(!home.path().join("none.sgf").exists());
}

#[test]
fn a_run_that_fails_in_part_leaves_what_it_cannot_match() {
    let home = games();
    let (line, read) = ("review games --out r.sgf --puzzles p.sgf", |name| {
        std::fs::read_to_string(home.path().join(name)).unwrap()
    });
    run_in(&home, line).assert_prints(0, &[]);
    let before = ["r.sgf", "p.sgf"].map(read);
    assert_eq!(before[0].matches("The decisive move was").count(), 2);
    run_in(&home, "review 3 b2 --out r.sgf").assert_fails(2, &["not a review"]);
    std::fs::write(home.path().join("games/1.sgf"), "(;SZ[3];B[z9])").unwrap();
    run_in(&home, line).assert_fails(3, &["r.sgf is left as it was", "p.sgf is left as it was"]);
    assert_eq!(["r.sgf", "p.sgf"].map(read), before);
}

#[test]
fn a_mistake_whose_player_wins_after_all_is_not_decisive() {
    // The book knows that a1 loses, and one visit leaves the middle of the game unsolved.
    let line = "review 8 a1 d1 g3 g7 g5 h1 f8 e1 g4 b1 e2 g2 e4 b6 --visits 1 --threads 1";
    let objects = run(&format!("{line} --player black --json")).objects(0);
    assert_eq!(objects[0]["moves"][0]["threw_away_a_win"], true);
    assert_eq!(
        (&objects[0]["winner"], &objects[0]["decisive_move"]),
        (&json!("black"), &json!(null))
    );
    assert_eq!(objects[1]["summary"]["decisive_moves"], 0);
}

#[test]
fn a_shorter_review_leaves_the_puzzles_of_a_longer_one() {
    let home = folder_with(&[]);
    let line = "review 7 a1 a2 g7 a7 b1 c1 a5 b2 g1 g2 a3 a4 --threads 1 --puzzles p.sgf --visits";
    run_in(&home, &format!("{line} 2000")).assert_fails(0, &["puzzles"]);
    run_in(&home, &format!("{line} 1")).assert_fails(3, &["p.sgf is left as it was"]);
}

#[test]
fn a_game_that_is_cut_short_keeps_its_swap_rule_in_a_series() {
    let home = folder_with(&[("g.sgf", "(;FF[4]GM[11]SZ[3];B[b2];W[swap-pieces];B[a1])")]);
    for flags in ["", "--each", "--each --game 1"] {
        let object = run_in(&home, &format!("review g.sgf --move 1 --json {flags}")).object(0);
        assert_eq!((&object["swap_rule"], &object["winner"]), (&json!(true), &json!("white")));
    }
}

#[test]
fn a_saved_review_keeps_the_swap_rule_that_it_was_made_under() {
    for rules in ["", "RU[Club]", "RU[swap]"] {
        let home = folder_with(&[("g.sgf", &format!("(;SZ[3]{rules};B[a1];W[b2])"))]);
        run_in(&home, "review g.sgf --swap-rule --out new.sgf --json").object(0);
        assert_eq!(run_in(&home, "review new.sgf --json").object(0)["swap_rule"], true, "{rules}");
        let new = std::fs::read_to_string(home.path().join("new.sgf")).unwrap();
        assert!(new.contains(rules) && new.matches("[swap]").count() == 1, "{new}");
    }
}

#[test]
fn a_second_review_replaces_the_estimates_and_keeps_what_people_wrote() {
    let comments = "C[Mine.\n\nEstimated: Black ~99%. c1 is estimated to be better.];\
        W[c3]C[Estimated: Black ~98%. I doubt it.];B[b2]C[Estimated: Black ~97%.]";
    let home = folder_with(&[("old.sgf", &format!("(;SZ[3];B[a1]{comments})"))]);
    run_in(&home, "review old.sgf --out new.sgf").assert_prints(0, &["decisive"]);
    let new = std::fs::read_to_string(home.path().join("new.sgf")).unwrap();
    let parts = ["C[Mine.\n\nProven", "~98%. I doubt it.", "B[b2]C[Proven", "~99%", "~97%"];
    assert_eq!(parts.map(|part| new.contains(part)), [true, true, true, false, false], "{new}");
}

#[test]
fn to_resign_after_the_end_throws_nothing_away() {
    let review = run("review 3 b2 a1 b1 a2 b3 a3 resign --json").object(0);
    assert_eq!(json!([review["decisive_move"], review["mistakes"]]), json!([null, []]));
}

#[test]
fn a_weak_first_stone_suggests_the_swap_rule_and_is_worth_the_same_after_a_swap() {
    run("review 3 a1 b2").assert_prints(0, &["give --swap-rule"]);
    let moves = &run("review 11 a3 swap-sides --visits 20 --threads 1 --json").object(0)["moves"];
    let [before, after] = [0, 1].map(|at| moves[at]["win_rate"].as_f64().unwrap());
    assert!((before - after.min(1.0 - after)).abs() < 1e-3, "{before}, {after}");
}
