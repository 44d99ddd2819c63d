//! `--memory` bounds the process.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::harness::command;

const MEMORY_KIB: u64 = 1024;
/// The program's data, and the threads' stacks and scratch space.
const BASE_KIB: u64 = 4096;

/// Leaves out the program's own file, of which the system maps megabytes more in some runs.
fn private_kib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    line.split_whitespace().next()?.parse().ok()
}

/// Returns the nodes searched, and the most memory that was seen in use.
fn solve(memory: &str, seconds: u32) -> (u64, u64) {
    let mut child = command("solve 9 --json --threads=2")
        .args([format!("--memory={memory}"), format!("--time-limit={seconds}")])
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        peak = peak.max(private_kib(child.id()));
        thread::sleep(Duration::from_millis(5));
    }
    let output = child.wait_with_output().unwrap();
    let object: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    (object["nodes"].as_u64().unwrap(), peak.expect("the system reports memory"))
}

/// The peak of a search that gets as much time as it takes to make enough nodes.
fn peak_of_long_search(memory: &str) -> u64 {
    let mut runs = [2, 8, 32, 128].into_iter().map(|seconds| solve(memory, seconds));
    runs.find(|&(nodes, _)| nodes >= 15_000).expect("a search makes enough nodes").1
}

#[test]
fn peak_memory_stays_within_the_limit_and_a_small_base() {
    let allowed = BASE_KIB + MEMORY_KIB * 11 / 10;
    let peak = peak_of_long_search(&format!("{MEMORY_KIB}K"));
    assert!(peak <= allowed, "the peak was {peak} KiB, and {allowed} are allowed");
    let unlimited = peak_of_long_search("1G");
    assert!(unlimited > allowed, "{unlimited} KiB: the search is too short to test the limit");
}
