//! `hexproof template`.

use hexproof_board::{Cell, Size};
use hexproof_template::{Entry, Template};
use serde_json::{Value, json};

use crate::harness::{cell_list, folder_with, run, run_in, run_with_input};

const WIDE_BRIDGE: &str = " B .\n. . .\n=====\n";
const NARROW_THIRD_ROW: &str = "  B\n . .\n. . .\n=====\n";

fn examine(flags: &str, diagram: &str, status: i32) -> Value {
    run_with_input(&format!("template - --json --threads 1 {flags}"), diagram.as_bytes())
        .object(status)
}

#[test]
fn every_entry_up_to_the_fifth_row_holds_with_a_proof_and_is_minimal() {
    let (folder, mut entries) = (folder_with(&[]), run("template --list --json").objects(0));
    // The larger ones take too long. The manual gives the commands that check them.
    entries.retain(|entry| !entry["name"].as_str().unwrap().starts_with("VI"));
    assert!(entries.len() >= 24);
    for entry in entries {
        let name = entry["name"].as_str().unwrap();
        let command = format!("template {name} --json --threads 1 --proof t.proof");
        let found = run_in(&folder, &command).object(0);
        assert_eq!((&found["holds"], &found["minimal"]), (&json!(true), &json!(true)), "{name}");
        assert_eq!(found["spare_cells"], json!([]), "{name}");
        assert_eq!((&found["cells"], &found["edge"]), (&entry["cells"], &entry["edge"]), "{name}");
        let cells = entry["cells"].as_array().unwrap().len();
        assert_eq!(found["replies"].as_object().unwrap().len(), cells, "{name}");
        let verified = run_in(&folder, "verify t.proof --json").object(0);
        let ends =
            found["stones"].as_array().unwrap().len() + usize::from(!found["edge"].is_null());
        assert_eq!(verified["connection"]["ends"].as_array().unwrap().len(), ends, "{name}");
        assert_eq!(verified["to_move"], "white", "{name}");
    }
}

#[test]
fn the_sixth_row_holds() {
    assert_eq!(run("template VI-1-a --verdict-only --json --threads 1").object(0)["holds"], true);
}

#[test]
fn spare_cells_are_named_and_the_rest_have_replies() {
    for (flags, method) in [("", "hex"), ("--direct", "direct")] {
        let found = examine(flags, WIDE_BRIDGE, 0);
        assert_eq!((&found["holds"], &found["minimal"]), (&json!(true), &json!(false)));
        assert_eq!(found["method"], method);
        assert_eq!(cell_list(&found["spare_cells"]), "c1 c2");
        assert_eq!(found["replies"]["b2"], "a2");
    }
    run_with_input("template -", WIDE_BRIDGE.as_bytes())
        .assert_prints(0, &["holds: Black joins b1 to the edge", "B s", "Spare cells: c1 c2"]);
}

#[test]
fn a_template_that_fails_names_the_intrusions_and_proves_whites_win() {
    let folder = folder_with(&[("narrow.txt", NARROW_THIRD_ROW)]);
    let found = run_in(&folder, "template narrow.txt --json --proof no.proof").object(0);
    assert_eq!((&found["holds"], &found["minimal"]), (&json!(false), &json!(false)));
    assert_eq!(found["spare_cells"], json!([]));
    assert_eq!(cell_list(&found["breaking_intrusions"]), "b3");
    assert_eq!(run_in(&folder, "verify no.proof --json").object(0)["winner"], "white");
    run_in(&folder, "template narrow.txt --direct --proof none.proof")
        .assert_prints(0, &["does not hold", "break it (!): b3", "No proof was written"]);
    assert!(!folder.path().join("none.proof").exists());
}

#[test]
fn the_shift_leads_from_the_diagram_to_the_proof() {
    let folder = folder_with(&[("ii.txt", "  e f\n8   B\n 9 . .\n  =====\n")]);
    let found = run_in(&folder, "template ii.txt --json --proof ii.proof").object(0);
    assert_eq!(found["stones"], json!(["f8"]));
    assert_eq!(found["proof"]["shift"], json!({ "columns": -4, "rows": -6 }));
    let verified = run_in(&folder, "verify ii.proof --json").object(0);
    assert_eq!(verified["connection"], json!({ "player": "black", "ends": ["b2", "bottom"] }));
}

#[test]
fn a_stopped_search_claims_nothing() {
    for flags in ["", "--direct"] {
        let found = run(&format!("template V-1-b --json --time-limit 0 {flags}")).object(3);
        for field in ["holds", "minimal", "spare_cells", "breaking_intrusions"] {
            assert_eq!(found[field], Value::Null, "{field}");
        }
    }
    run("template V-1-b --time-limit 0").assert_prints(3, &["Not solved", "time limit"]);
    let found = examine("--verdict-only", WIDE_BRIDGE, 0);
    assert_eq!((&found["holds"], &found["minimal"]), (&json!(true), &Value::Null));
}

#[test]
fn names_are_forgiving_and_a_file_comes_first() {
    for name in ["ziggurat", "iii1a", "III-1-A"] {
        run(&format!("template {name}")).assert_prints(0, &["holds", "minimal", "8 in all"]);
    }
    let folder = folder_with(&[("ziggurat", NARROW_THIRD_ROW)]);
    run_in(&folder, "template ziggurat").assert_prints(0, &["does not hold"]);
    run("template --list").assert_prints(0, &["III-1-a, ziggurat", "interior"]);
}

#[test]
fn errors_name_the_file_the_place_and_the_cause() {
    let folder = folder_with(&[("bad.txt", " B\n. ?\n===\n")]);
    run_in(&folder, "template bad.txt").assert_fails(2, &["bad.txt: line 2, column 3", "'?'"]);
    run_in(&folder, "template IX").assert_fails(2, &["IX: no such file", "--list"]);
    run_in(&folder, "template II --proof gone/ii.proof").assert_fails(2, &["gone/ii.proof"]);
    run_with_input("template -", b"").assert_fails(2, &["standard input", "no diagram"]);
    run("template").assert_fails(2, &["FILE"]);
}

#[test]
fn the_proof_never_replaces_the_diagram() {
    let folder = folder_with(&[("t.txt", WIDE_BRIDGE)]);
    run_in(&folder, "template t.txt --proof ./t.txt").assert_fails(2, &["would replace"]);
}

#[test]
fn one_template_of_several_is_named_and_any_is_converted() {
    let folder = crate::harness::folder_with(&[(
        "two.hdg",
        "   A\n .   .\n-------\n\n   A\n .   O\n-------\n",
    )]);
    let run = |flags: &str| crate::harness::run_in(&folder, &format!("template two.hdg {flags}"));
    run("").assert_fails(0, &["template 1 of 2", "--number"]);
    run("--number 3").assert_fails(2, &["the last template is number 2"]);
    run("--number 2 --as hexwiki")
        .assert_prints(0, &["edges=\"bottom\"", "contents=\"R ↑:b1 b2\""]);
}

#[test]
fn all_of_a_file_is_examined_even_if_one_is_not_read() {
    let text = format!("{WIDE_BRIDGE}\n{NARROW_THIRD_ROW}\n ?\n===\n\n^ W ^\n . .\n===\n");
    let found = run_with_input("template - --all --json", text.as_bytes()).objects(2);
    let verdicts: Vec<_> = found.iter().map(|one| one["holds"].as_bool()).collect();
    assert_eq!(verdicts, [Some(true), Some(false), None, Some(true)]);
    assert!(found[2]["error"].as_str().unwrap().contains("line 10, column 2"));
    assert_eq!(cell_list(&found[3]["either"]), "a1 c1");
}

#[test]
fn a_region_is_shrunk_to_a_template_whose_cells_keep_their_names() {
    let folder = folder_with(&[("t.txt", WIDE_BRIDGE), ("no.txt", NARROW_THIRD_ROW)]);
    let found = run_in(&folder, "template t.txt --minimise --proof t.proof --json").object(0);
    assert_eq!((&found["minimal"], &found["removed"]), (&json!(true), &json!(["c1", "c2"])));
    run_in(&folder, "verify t.proof").assert_prints(0, &["bottom"]);
    assert_eq!(run_in(&folder, "template no.txt --minimise --json").object(0)["holds"], false);
    run_in(&folder, "template t.txt --checkpoint c").assert_fails(2, &["--minimise"]);
}

#[test]
fn a_search_for_templates_goes_on_from_its_checkpoint() {
    let saved = include_str!("../fixtures/templates-1.checkpoint");
    let folder = folder_with(&[("old", saved), ("cut", &saved[..90])]);
    let find =
        |flags: &str| run_in(&folder, &format!("template find --above 0 --threads 1 {flags}"));
    let fresh = find("--row 3 --width 5 --checkpoint new --json").object(0);
    assert_eq!(
        (&fresh["templates"][1]["name"], &fresh["exhaustive"]),
        (&json!("III-1-b"), &json!(true))
    );
    for file in ["new", "old"] {
        let again = find(&format!("--row 3 --width 5 --checkpoint {file} --json")).object(0);
        assert_eq!((&again["nodes"], &again["templates"]), (&json!(0), &fresh["templates"]));
    }
    find("--row 4 --width 7 --checkpoint old").assert_fails(2, &["other stones"]);
    find("--row 3 --width 5 --checkpoint cut").assert_fails(2, &["damaged"]);
    find("--row 3 --width 27").assert_fails(2, &["26 columns"]);
    find("--row 5 --width 4").assert_fails(2, &["4 wide"]);
    let listed = find("--row 3 --width 5").stdout;
    assert_eq!(run_with_input("template - --all --json", listed.as_bytes()).objects(0).len(), 2);
}

#[test]
fn a_search_that_no_proof_can_state_says_so() {
    let found = run("template find --row 3 --width 20 --above 0 --first --json").object(0);
    assert_eq!(
        (&found["checked"], &found["templates"][0]["name"]),
        (&json!(true), &json!("III-1-a"))
    );
    let ladder = format!("B {}+\n {}\n===", ". ".repeat(20), ". ".repeat(22));
    for command in ["template -", "template - --all", "template find - --first"] {
        let run = |flag| run_with_input(&format!("{command} {flag}"), ladder.as_bytes());
        run("").assert_prints(0, &["rests on the search alone"]);
        assert_eq!(run("--json").object(0)["checked"], false);
    }
    assert_eq!(examine("", WIDE_BRIDGE, 0)["checked"], true);
    assert_eq!(examine("--minimise", NARROW_THIRD_ROW, 0)["checked"], false);
    run("template find --row 3 --width 5 --first").assert_prints(0, &["there may be others"]);
}

#[test]
fn the_stored_proof_is_of_the_asymmetric_seventh_row() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../results/templates");
    let proof = run_in(folder, "verify VII-1-ab.proof --json").object(0);
    assert_eq!(proof["connection"], json!({ "player": "black", "ends": ["m2", "bottom"] }));
    assert_eq!((&proof["black"], &proof["to_move"]), (&json!(["m1", "m2"]), &json!("white")));
    let (size, white) = (proof["size"].as_str().unwrap(), proof["white"].as_array().unwrap());
    let sign = |cell: Cell| match cell.to_string() {
        name if name == "m2" => "B ",
        name if white.contains(&json!(name)) => "W ",
        _ => ". ",
    };
    let cells: Vec<Cell> = size.parse::<Size>().unwrap().cells().collect();
    let rows = cells.chunk_by(|a, b| a.row == b.row).enumerate().skip(1);
    let rows = rows
        .map(|(at, row)| " ".repeat(at) + &String::from_iter(row.iter().copied().map(sign)) + "\n");
    let template = Template::read(&(rows.collect::<String>() + "===")).unwrap();
    assert_eq!(Entry::of(&template).unwrap().name, "VII-1-ab");
}
