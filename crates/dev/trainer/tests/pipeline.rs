//! The trainer's commands, and the recipes that run them.

use std::path::Path;
use std::process::{Command, Output};

use hexproof_network::Weights;

const TRAINER: &str = env!("CARGO_BIN_EXE_hexproof-train");

/// A folder with the shipped weights, and blank ones.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("player.net"),
        include_bytes!("../../../core/network/player.net"),
    )
    .unwrap();
    let blank = Weights::zero("solver 32 /128".parse().unwrap());
    std::fs::write(folder.path().join("blank.net"), blank.to_bytes()).unwrap();
    std::fs::write(folder.path().join("excluded"), "7 d4\n").unwrap();
    folder
}

fn run(folder: &Path, arguments: &str) -> Output {
    Command::new(TRAINER).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn printed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn numbers(text: &str) -> Vec<u64> {
    text.split([' ', ',', '\n']).filter_map(|word| word.parse().ok()).collect()
}

/// Writes a recipe of one stage, and follows it.
fn learn(folder: &Path, stage: &str, flags: &str) -> String {
    let recipe =
        format!("seed = 1\n[[stage]]\nwindow = 2\nbatch = 32\nrate = [0.02, 0.005]\n{stage}");
    std::fs::write(folder.join("recipe"), recipe).unwrap();
    printed(folder, &format!("learn recipe --exclude excluded {flags}"))
}

#[test]
fn the_player_learns_the_same_on_any_threads_and_if_stopped_and_goes_on_from_its_weights_alone() {
    let folder = folder();
    let folder = folder.path();
    let stage = "shape = 'player 32 /256 ring32 bridges32-mean+2'\ngenerations = 4\n\
        games = { 7 = 25, '7x8' = 5 }\neffort = 8\nhindsight = 0.85\nsteps = 50";
    for flags in ["whole", "parted --until 2 --threads 3", "parted --threads 2"] {
        learn(folder, stage, flags);
    }
    let weights = |name: &str| std::fs::read(folder.join(name)).unwrap();
    assert!(weights("whole/4.net") == weights("parted/4.net"));

    std::fs::create_dir(folder.join("moved")).unwrap();
    std::fs::write(folder.join("moved/3.net"), weights("whole/3.net")).unwrap();
    assert!(learn(folder, stage, "moved").starts_with("4: "));
    let gate = "gate moved/4.net whole/1.net --size 8 --visits 1 --sprt 0,200";
    assert_eq!(run(folder, gate).status.code(), Some(0));
}

#[test]
fn a_stage_that_starts_afresh_needs_only_the_weights_to_repeat() {
    let folder = folder();
    let folder = folder.path();
    let both = "generations = 2\ngames = { 7 = 4 }\neffort = 8\nsteps = 6";
    let stages = format!(
        "shape = 'player 32 /256 ring32'\n{both}\n\
        [[stage]]\nafresh = true\nwindow = 2\nbatch = 8\nrate = [0.02, 0.02]\n{both}"
    );
    learn(folder, &stages, "whole");
    let weights = |name: &str| std::fs::read(folder.join(name)).unwrap();
    std::fs::create_dir(folder.join("moved")).unwrap();
    std::fs::write(folder.join("moved/2.net"), weights("whole/2.net")).unwrap();
    learn(folder, &stages, "moved");
    assert!(weights("moved/4.net") == weights("whole/4.net"));
    assert!(weights("moved/4.net") != weights("moved/2.net"));
    assert!(!folder.join("moved/2.examples").exists());
}

#[test]
fn the_solver_s_network_learns_to_spare_nodes() {
    let folder = folder();
    let folder = folder.path();
    let stage = "shape = 'solver 32 /128 ring32-max+1'\ngenerations = 2\n\
        games = { 6 = 40 }\neffort = 60\nsteps = 150";
    learn(folder, stage, "new");
    let unseen = printed(folder, "positions 30 --sizes 6 --difficulty 50 --seed 7");
    std::fs::write(folder.join("list"), unseen).unwrap();
    let nodes =
        |network| numbers(&printed(folder, &format!("measure list --network {network}")))[0];
    assert!(nodes("new/2.net") < nodes("blank"));
}

#[test]
fn the_shipped_recipes_can_be_read() {
    let folder = folder();
    for recipe in [include_str!("../recipes/player.toml"), include_str!("../recipes/solver.toml")] {
        std::fs::write(folder.path().join("recipe"), recipe).unwrap();
        assert!(
            printed(folder.path(), "learn recipe run --exclude excluded --until 0")
                .contains("0.net")
        );
    }
}

#[test]
fn a_book_has_one_line_for_each_first_stone_and_follows_the_fair_ones() {
    let folder = folder();
    let book = |threads: usize| {
        let flags = format!("--visits 24 --games 4 --moves 2 --threads {threads}");
        printed(folder.path(), &format!("book player.net 9 book {flags}"));
        std::fs::read_to_string(folder.path().join("book")).unwrap()
    };
    let text = book(1);
    let lengths: Vec<_> =
        text.lines().map(|line| line.split('\t').next().unwrap().split(' ').count()).collect();
    assert_eq!(lengths.iter().filter(|&&length| length == 1).count(), 41);
    assert!(lengths.contains(&3) && text == book(3), "{text}");
}

#[test]
fn the_gate_passes_the_shipped_weights_and_fails_blank_ones() {
    let folder = folder();
    let gate = |nets| {
        run(folder.path(), &format!("gate {nets} --size 8 --visits 2 --sprt 0,200")).status.code()
    };
    assert_eq!([gate("player.net blank.net"), gate("blank.net player.net")], [Some(0), Some(1)]);
    let table = printed(folder.path(), "calibration player.net --size 8 --visits 2 --games 10");
    assert!(table.contains("up to  60%") && table.contains("won"), "{table}");
}

#[test]
fn made_up_positions_serve_to_measure_and_tune() {
    let folder = folder();
    let folder = folder.path();
    let list = printed(folder, "positions 50 --sizes 6,7 --difficulty 30");
    std::fs::write(folder.join("list"), list).unwrap();
    let nodes =
        |flags: &str| numbers(&printed(folder, &format!("measure list --budget 1000{flags}")))[0];
    assert!(nodes("") < nodes(" --network blank"));
    assert!(printed(folder, "tune list --steps 3").starts_with("step 3: slack"));
    let hits = |net| numbers(&printed(folder, &format!("accuracy {net} list --seconds 0")))[1];
    assert!(hits("player.net") > hits("blank.net"));
}

#[test]
fn a_file_of_the_wrong_kind_is_named() {
    let folder = folder();
    std::fs::write(folder.path().join("list.txt"), "5 c3\n5 c3 c3\n").unwrap();
    for (arguments, message) in [
        ("measure list.txt", "list.txt: line 2, column 6"),
        ("measure list.txt --network list.txt", "list.txt: not a weights file"),
        ("learn list.txt run --exclude excluded", "list.txt: TOML parse error at line 1"),
    ] {
        let output = run(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}
