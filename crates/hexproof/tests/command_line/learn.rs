use serde_json::json;

use crate::harness::{cell_list, run};

#[test]
fn count_gives_decimal_strings_and_leaves_out_what_it_did_not_count() {
    let expected = json!({
        "size": "3x3", "balanced": "6046", "balanced_up_to_rotation": "3050", "reachable": "5514",
        "reachable_up_to_rotation": "2781", "games": "257760", "complete": true,
    });
    assert_eq!(run("count 3 --json").object(0), expected);
    let large = run("count 19x20 --json").object(0);
    assert!(large["balanced"].is_string() && large.get("games").is_none());
    run("count 19").assert_prints(0, &["Left out: this board would take too long"]);
    run("count 11 --time-limit 0")
        .assert_prints(3, &["(about 2.38e56) up to rotation", "was stopped"]);
    run("count 54").assert_fails(2, &["from 1 to 53"]);
}

#[test]
fn the_walk_keeps_the_given_stones_and_fills_the_rest() {
    let walk = run("learn walk 3x3 b1 a1 b2 a2 b3 --seed 5 --json").object(0);
    assert_eq!(walk["winner"], "black");
    assert_eq!(cell_list(&walk["chain"]).split(' ').take(2).collect::<Vec<_>>(), ["b1", "b2"]);
    run("learn walk 11").assert_prints(0, &["chain (*)"]);
}

#[test]
fn a_fixed_point_is_found_for_the_map_of_the_flags() {
    let found =
        run("learn fixed-point --scale 0.5 --right -0.1 --tolerance 0.001 --json").object(0);
    let [x, y] = [0, 1].map(|axis| found["point"][axis].as_f64().unwrap());
    assert!((x - 0.3).abs() < 0.0021 && (y - 0.5).abs() < 0.0021, "{x} {y}");
    run("learn fixed-point --scale nan").assert_fails(2, &["scale must be from 0 to 2"]);
}

#[test]
fn stealing_and_pairing_play_their_games() {
    run("learn steal 3 --strategy solver --first a1")
        .assert_prints(0, &["a spare stone", "lost the game in the mirror"]);
    run("learn steal 4x5").assert_fails(2, &["square"]);
    run("learn steal 7 --strategy solver").assert_fails(2, &["at most 6x6"]);
    run("learn steal 3 --first z9").assert_fails(2, &["move 1: z9 is off the 3x3 board"]);

    let game = run("learn pairing 2x3 a1 a2 --json").object(0);
    assert_eq!(
        (cell_list(&game["line"]), &game["winner"]),
        ("a1 b3 a2 a3".to_owned(), &json!("white"))
    );
    run("learn pairing 2x3 a1 b3").assert_fails(2, &["move 2: b3 is already occupied"]);
    run("learn pairing 5").assert_fails(2, &["differ by one"]);
}

#[test]
fn exercises_are_listed_and_judged() {
    assert_eq!(run("learn exercise --json").objects(0)[0]["name"], "bridge");
    run("learn exercise bridge --hint").assert_prints(0, &["Proven to win: d4\n"]);
    run("learn exercise bridge a1").assert_prints(0, &["Proven: a1 loses. White answers"]);
    run("learn exercise swap swap").assert_prints(0, &["Proven: swap wins."]);
    run("learn exercise bridge swap").assert_fails(2, &["move 1", "not allowed"]);
    run("learn exercise bridge d4 --time-limit 0").assert_fails(3, &["stopped"]);
    run("learn exercise knots").assert_fails(2, &["choose from bridge"]);
}

#[test]
fn each_limit_holds_at_its_edge() {
    for (command, at, past, cause) in [
        ("steal", "19", "20", "at most 19x19"),
        ("fixed-point --turn", "360", "361", "turn must be"),
        ("fixed-point --swirl", "-360", "-361", "swirl must be"),
        ("fixed-point --scale", "2", "2.01", "scale must be"),
        ("fixed-point --ripple", "0.2", "0.21", "ripple must be"),
        ("fixed-point --right", "1", "1.01", "right must be"),
        ("fixed-point --down", "-1", "-1.01", "down must be"),
        ("fixed-point --tolerance", "0.0001", "0.00009", "tolerance must be"),
        ("fixed-point --tolerance", "0.25", "0.26", "tolerance must be"),
    ] {
        run(&format!("learn {command} {at} --json")).object(0);
        run(&format!("learn {command} {past}")).assert_fails(2, &[cause]);
    }
}
