//! `show`, and the flags that say how to read a record.

use crate::harness::{cell_list, folder_with, run, run_in, run_with_input};

#[test]
fn scripts_get_the_stones_the_turn_and_the_winner() {
    let object = run("show 'https://hexworld.org/board/#5c1,b4:sc3,d4' --json").object(0);
    assert_eq!([cell_list(&object["black"]), cell_list(&object["white"])], ["c3", "d2"]);
    assert_eq!((&object["size"], &object["to_move"]), (&"5x5".into(), &"white".into()));
    assert!(object["winner"].is_null());
    assert_eq!(run("show 53x1 ba1 --json").object(0)["winner"], "black");
}

#[test]
fn each_notation_is_read_back_as_the_same_position() {
    for flags in ["", "--move 1", "--to-move black"] {
        let mut expected = run(&format!("show '#5x4,b4c3d1,e1' {flags} --json")).object(0);
        for notation in ["--as sgf", "--as hexworld", "--as diagram", "--as moves", ""] {
            let text = run(&format!("show '#5x4,b4c3d1,e1' {flags} {notation}")).stdout;
            let found = run_with_input("show - --json", text.as_bytes()).object(0);
            expected["moves"] = found["moves"].clone();
            assert_eq!(found, expected, "{text}");
        }
    }
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    for (text, flag, white) in [
        ("b1 c1", "--size 3", "c1"),
        ("3 b1 swap", "--swap pieces", "a2"),
        ("W W\n . .", "--to-move black", "a1 b1"),
        ("(;GM[11]SZ[3];W[ab])", "--dialect standard", "a2"),
    ] {
        run_with_input("show -", text.as_bytes())
            .assert_fails(2, &[flag.split(' ').next().unwrap()]);
        let object = run_with_input(&format!("show - {flag} --json"), text.as_bytes()).object(0);
        assert_eq!(cell_list(&object["white"]), white);
    }
}

#[test]
fn a_collection_is_converted_whole_or_picked_from() {
    let folder = folder_with(&[("all.sgf", "(;SZ[3]C[\u{1b}[1m];B[a1])\n(;SZ[4];B[b2])")]);
    run_in(&folder, "show all.sgf --as sgf").assert_prints(0, &["C[\u{1b}[1m]", "SZ[4]"]);
    assert_eq!(run_in(&folder, "show all.sgf --json").object(0)["size"], "3x3");
    assert_eq!(run_in(&folder, "show all.sgf --game 2 --json").object(0)["size"], "4x4");
    run_in(&folder, "show all.sgf --game 3").assert_fails(2, &["the last game is number 2"]);
}

#[test]
fn only_a_figure_takes_numbers() {
    run("show 3 b2 --as svg --numbers").assert_prints(0, &[r##"fill="#fff">1</text>"##]);
    run("show 3 b2 --as diagram --numbers").assert_fails(2, &["--numbers needs --as svg"]);
}
