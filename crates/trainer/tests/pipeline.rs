//! The trainer's commands, and the recipes that run them.

use std::path::Path;
use std::process::{Command, Output};

use hexproof_evaluation::Network;

const TRAINER: &str = env!("CARGO_BIN_EXE_hexproof-train");

/// A folder with the shipped weights, and blank ones.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("player.net"), include_bytes!("../../player/player.net"))
        .unwrap();
    std::fs::write(folder.path().join("blank.net"), Network::blank().to_bytes()).unwrap();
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

#[test]
fn games_depend_on_their_seed_and_not_on_the_threads() {
    let folder = folder();
    let games = |flags: &str| {
        printed(
            folder.path(),
            &format!(
                "self-play out --network player.net --sizes 7,12 --games 3 --visits 8 {flags}"
            ),
        );
        std::fs::read(folder.path().join("out")).unwrap()
    };
    let first = games("--seed 1");
    assert!(
        first.len() > 1000 && first == games("--seed 1 --threads 3") && first != games("--seed 2")
    );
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
fn made_up_positions_serve_to_measure_and_tune_and_can_be_kept_out_of_training() {
    let folder = folder();
    let folder = folder.path();
    printed(folder, "generate solved --sizes 6,7 --difficulty 30 --examples 150 --positions list");
    let nodes =
        |flags: &str| numbers(&printed(folder, &format!("measure list --budget 1000{flags}")))[0];
    assert!(nodes("") < nodes(" --network blank"));
    assert!(printed(folder, "tune list --steps 3").starts_with("step 3: slack"));
    let hits = |net| numbers(&printed(folder, &format!("accuracy {net} list --seconds 0")))[1];
    assert!(hits("player.net") > hits("blank.net"));

    printed(folder, "self-play played --network player.net --sizes 6 --games 150 --visits 1");
    std::fs::write(folder.join("empty"), "6\n").unwrap();
    // The sixth array of a batch has the number of cells in each position.
    let has_empty_board = |flags: &str| {
        let bytes = run(folder, &format!("batches played --count 1 --size 2000{flags}")).stdout;
        let numbers: Vec<_> =
            bytes.as_chunks().0.iter().map(|&b| u32::from_le_bytes(b) as usize).collect();
        let start = (0..5).fold(0, |start, _| start + 1 + numbers[start]);
        numbers[start + 1..][..numbers[start]].contains(&36)
    };
    assert!(has_empty_board("") && !has_empty_board(" --exclude empty"));
}

#[test]
fn a_file_of_the_wrong_kind_is_named() {
    let folder = folder();
    std::fs::write(folder.path().join("list.txt"), "5 c3\n5 c3 c3\n").unwrap();
    for (arguments, message) in [
        ("measure list.txt", "list.txt: line 2, column 6"),
        ("measure list.txt --network list.txt", "list.txt: not a weights file"),
        ("batches list.txt --count 1", "list.txt: not a file of examples"),
    ] {
        let output = run(folder.path(), arguments);
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
}

/// `HEXPROOF_PYTHON` names an interpreter that has PyTorch.
#[test]
fn the_recipes_learn_and_a_run_that_was_stopped_ends_with_the_same_weights() {
    let python = std::env::var("HEXPROOF_PYTHON").unwrap_or("python3".to_owned());
    if !Command::new(&python)
        .args(["-c", "import torch"])
        .output()
        .is_ok_and(|run| run.status.success())
    {
        return eprintln!("skipped: {python} has no PyTorch");
    }
    let folder = folder();
    let folder = folder.path();
    std::fs::write(folder.join("excluded"), "7 d4\n").unwrap();
    let learn = |arguments: &str| {
        let mut command = Command::new(&python);
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/learn")).args([
            "--trainer",
            TRAINER,
            "--exclude",
            "excluded",
        ]);
        let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    for (name, generations) in [("whole", 2), ("parted", 1), ("parted", 2)] {
        learn(&format!("player {name} --scale 0.002 --generations {generations}"));
    }
    let weights = |name: &str| std::fs::read(folder.join(name)).unwrap();
    assert!(
        weights("whole/2.net") == weights("parted/2.net")
            && weights("whole/2.net") != weights("whole/1.net")
    );

    learn("solver new --scale 0.1 --generations 1");
    printed(
        folder,
        "generate unseen --sizes 6 --difficulty 50 --examples 200 --positions list --seed 7",
    );
    let nodes =
        |network| numbers(&printed(folder, &format!("measure list --network {network}")))[0];
    assert!(nodes("new/1.net") < nodes("blank"));
}
