//! `hexproof explain`.

use serde_json::json;

use crate::harness::{folder_with, run, run_in, run_with_input};

/// The example of `docs/researchers/proof-format.md`: Black wins 2x2 by b1.
const PROOF: &[u8] =
    b"HEXPROOF\x01\x02\x02\x01\0\0\x01\x02\x02\x04\x05\x01\x01\0\x02\x02\0\x03\0\x08\0\0\0";

#[test]
fn a_proof_file_is_explained_as_its_position_is() {
    let folder = folder_with(&[]);
    run_in(&folder, "solve 5 d3 --proof d3.bin").assert_prints(0, &["Proof:"]);
    let [mut of_file, mut of_position] = ["d3.bin", "5 d3"]
        .map(|what| run_in(&folder, &format!("explain {what} --json --effort 0.02")).object(0));
    of_file["seconds"].take();
    of_position["seconds"].take();
    assert_eq!(of_file, of_position);
    let count = of_file["patterns"].as_u64().unwrap();
    assert!(count <= 6 && of_file["list"].as_array().unwrap().len() as u64 == count, "{of_file}");
    assert!((8..=24).contains(&of_file["longest_line"].as_u64().unwrap()), "{of_file}");
    assert_eq!((&of_file["winner"], &of_file["source"]), (&json!("black"), &json!("search")));
}

#[test]
fn the_text_draws_and_names_the_patterns() {
    let parts =
        ["Black wins with 2 patterns", "Pattern 1: ziggurat", "Pattern 2: bridge", "2. If "];
    run("explain 5 c3 --effort 0.01").assert_prints(0, &parts);
    run("explain 5 c3 --effort 0.01 --show 1").assert_prints(0, &["Not listed: 1 pattern."]);
    run("explain 3 a1").assert_prints(0, &["White wins", "White plays b2"]);
    run("explain 2 b1 a1 a2").assert_prints(0, &["The game is over: Black has won."]);
    run("explain 1").assert_prints(0, &["within 1 move. Black plays a1,"]);
    run("explain 19x2 --effort 0.01").assert_prints(0, &["Black wins with 1 pattern"]);
}

#[test]
fn standard_input_takes_a_proof_or_a_position() {
    for input in [PROOF, b"2x2"] {
        let object = run_with_input("explain - --json", input).object(0);
        assert_eq!((&object["patterns"], &object["longest_line"]), (&json!(1), &json!(3)));
    }
}

#[test]
fn the_page_stands_alone_and_its_links_lead_somewhere() {
    let folder = folder_with(&[]);
    for options in ["--effort 0.01", "--effort 0", "--effort 0 --show 2"] {
        let command = format!("explain 5 b3 --html b3.html {options}");
        run_in(&folder, &command).assert_prints(0, &["Wrote b3.html."]);
        let page = std::fs::read_to_string(folder.path().join("b3.html")).unwrap();
        assert!(!["<script", "src=", "url(", "http"].iter().any(|text| page.contains(text)));
        assert!(page.contains("<section id=\"p2\">") && page.contains("href=\"#p2\""));
        for link in page.split("href=\"#").skip(1) {
            let target = link.split('"').next().unwrap();
            assert!(page.contains(&format!("id=\"{target}\"")), "{target}");
        }
    }
}

#[test]
fn a_time_limit_leaves_the_proof_itself_or_nothing() {
    let object = run_with_input("explain - --json --time-limit 0", PROOF).object(0);
    assert_eq!((&object["patterns"], &object["complete"]), (&json!(1), &json!(false)));
    let object = run("explain 11 --json --time-limit 0.05").object(3);
    assert_eq!((&object["patterns"], &object["size"]), (&json!(null), &json!("11x11")));
    assert!(object["seconds"].is_number());
    assert_eq!(run("explain 3 --effort 0 --json").object(0)["source"], "proof");
}

#[test]
fn bad_proofs_and_options_are_refused() {
    let mut false_proof = PROOF.to_vec();
    // The second key becomes the first, so that one cell is in every region.
    false_proof[25] = 2;
    run_with_input("explain -", &false_proof).assert_fails(1, &["standard input", "step 1"]);
    run_with_input("explain -", &PROOF[..20]).assert_fails(2, &["standard input"]);
    run_with_input("explain - --to-move white", PROOF).assert_fails(2, &["not proofs"]);
    run("explain missing.proof").assert_fails(2, &["missing.proof"]);
    run("explain 20").assert_fails(2, &["at most 19x19"]);
    run("explain 3 --effort nan").assert_fails(2, &["expected a number"]);
    run("explain 3 --effort 1000001").assert_fails(2, &["from 0 to 1000000"]);
    run("explain 3 --html no/such/folder/page.html").assert_fails(2, &["page.html"]);
}

#[test]
fn a_proof_of_a_connection_is_explained_and_names_no_winner() {
    let folder = folder_with(&[]);
    for (name, source) in [("ziggurat", "search"), ("wheel", "proof")] {
        run_in(&folder, &format!("template {name} --proof t.proof")).assert_prints(0, &["Proof:"]);
        let found = run_in(&folder, "explain t.proof --effort 0.01 --json").object(0);
        assert!(found["winner"].is_null() && found["source"] == source, "{found}");
        let verified = run_in(&folder, "verify t.proof --json").object(0);
        assert_eq!(found["connection"], verified["connection"]);
        run_in(&folder, "explain t.proof --effort 0")
            .assert_prints(0, &["Black joins", "Pattern 1"]);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_so_far() {
    let mut command = crate::harness::command("explain 7 d4 --effort 1000 --show 0");
    let (_, stopped) = crate::harness::Run::interrupted(&mut command, "patterns so far");
    stopped.assert_prints(0, &["Black wins with", "Stopped early"]);
}

#[test]
fn the_page_never_replaces_the_input() {
    let folder = folder_with(&[("game.txt", "3x3 b2")]);
    run_in(&folder, "explain game.txt --html ./game.txt").assert_fails(2, &["would replace"]);
}
