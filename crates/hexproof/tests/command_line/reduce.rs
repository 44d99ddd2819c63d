//! `reduce` and `shannon`.

use serde_json::{Value, json};

use crate::harness::{folder_with, run_in, run_with_input};

const TRUE: &str = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0\n";

fn each(object: &Value, field: &str) -> Value {
    object["stages"].as_array().unwrap().iter().map(|stage| stage[field].clone()).collect()
}

#[test]
fn each_stage_is_written_drawn_and_solved() {
    let folder =
        folder_with(&[("true.qdimacs", TRUE), ("false.qdimacs", "p cnf 1 1\na 1 0\n1 0\n")]);
    let found = run_in(&folder, "reduce true.qdimacs --solve --out stages --json").object(0);
    assert_eq!(
        each(&found, "name"),
        json!(["qbf", "geography", "planar-geography", "graph-hex", "hex"])
    );
    assert_eq!(each(&found, "first_player_wins"), json!([true; 5].to_vec()));
    assert_eq!(std::fs::read_dir(folder.path().join("stages")).unwrap().count(), 10);
    let board = std::fs::read_to_string(folder.path().join("stages/5-hex.txt")).unwrap();
    assert_eq!(
        json!(board.lines().skip(4).map(str::len).sum::<usize>()),
        found["stages"][4]["size"]
    );
    assert_eq!(
        run_in(&folder, "shannon stages/4-graph-hex.txt --json").object(0)["winner"],
        "short"
    );
    run_in(&folder, "reduce false.qdimacs --solve")
        .assert_prints(0, &["second player wins", "The formula is false."]);
    assert!(
        run_in(&folder, "reduce true.qdimacs --json").object(0)["stages"][0]
            .get("first_player_wins")
            .is_none()
    );
    let stopped = run_in(&folder, "reduce true.qdimacs --solve --time-limit 0 --json").object(3);
    assert_eq!(stopped["stages"][4]["first_player_wins"], Value::Null);
}

#[test]
fn a_graph_is_solved_after_any_moves() {
    let graph = b"s a b\na c\nb c\nc t\n";
    run_with_input("shannon -", graph)
        .assert_prints(0, &["Short to move. Proven: Short wins, by taking c."]);
    let found = run_with_input("shannon - a --json", graph).object(0);
    assert_eq!((&found["winner"], &found["best_move"]), (&json!("cut"), &json!("c")));
    run_with_input("shannon - a a", graph).assert_fails(2, &["move 2: \"a\" is not a move here"]);
    run_with_input("reduce -", b"p cnf 1 1\n2 0\n").assert_fails(2, &["standard input: line 2"]);
}

#[test]
fn a_formula_with_too_many_crossings_is_refused() {
    let formula = format!("p cnf 10 10\n{}", "1 -2 3 -4 5 -6 7 -8 9 -10 0\n".repeat(10));
    run_with_input("reduce -", formula.as_bytes()).assert_fails(2, &["limit of 30000000 cells"]);
}
