//! Files with several parts, which are read whole or refused.

use std::path::Path;

use serde_json::Value;

use crate::harness::{folder_with, run_in};

#[test]
fn each_sample_is_read_rightly_or_refused_with_its_place() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/inputs");
    let table = std::fs::read_to_string(cases.join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [file, command, right, refusal] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let folder = folder_with(&[]);
        std::fs::copy(cases.join(file), folder.path().join(file)).unwrap();
        let run = run_in(&folder, &(command.replace("{}", file).replace("{db}", "db") + " --json"));
        if !refusal.is_empty() {
            run.assert_fails(2, &[file, "line ", refusal]);
            continue;
        }
        let found = run.object(0);
        for (field, value) in serde_json::from_str::<Value>(right).unwrap().as_object().unwrap() {
            match field.as_str() {
                "text" => assert!(
                    found[field].as_str().unwrap().contains(value.as_str().unwrap()),
                    "{found}"
                ),
                _ => assert_eq!(&found[field], value, "{file}: {field}"),
            }
        }
    }
}

#[test]
fn a_command_that_takes_one_game_of_several_says_so() {
    let folder =
        folder_with(&[("two.txt", "3 b2\nhexworld.org/board/#3,a1\n"), ("one.txt", "3 b2")]);
    for command in ["show two.txt", "solve two.txt --json"] {
        run_in(&folder, command).assert_fails(0, &["two.txt", "game 1 of 2", "--game"]);
    }
    for command in ["show one.txt", "show two.txt --game 2", "show two.txt --as sgf"] {
        assert_eq!(run_in(&folder, command).stderr, "", "{command}");
    }
}

#[test]
fn the_flag_that_a_message_names_settles_bare_lines() {
    let folder = folder_with(&[("lines.txt", "d4 c5 e3\nb6 f2 a7\ng1 c2 e6\n")]);
    for (kind, games) in [("games", 3), ("moves", 1)] {
        let command = format!("games import lines.txt --db {kind} --size 7 --lines {kind} --json");
        assert_eq!(run_in(&folder, &command).object(0)["imported"], games);
    }
}

#[test]
fn a_solution_as_it_is_printed_reads_back_as_its_position() {
    let printed = run_in(folder_with(&[]), "solve 4 c1 d1 --all --proof c1.proof").stdout;
    let found = run_in(folder_with(&[("solved", &printed)]), "show solved --as moves");
    assert_eq!(found.stdout, "4x4 c1 d1\n");
}
