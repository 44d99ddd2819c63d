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
    status_kib(process, "RssAnon:")
}

fn status_kib(process: u32, field: &str) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(field))?;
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

#[test]
fn the_server_stays_within_its_memory_under_many_uploads() {
    use std::io::{BufRead, BufReader, Read, Write};

    let mut server = command("serve --no-open --port 0 --memory 128M --json");
    let mut server = server.stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let (host, body) = (line.split('/').nth(2).unwrap(), vec![b'x'; 16 << 20]);
    let upload = || -> std::io::Result<String> {
        let (mut stream, mut reply) = (std::net::TcpStream::connect(host)?, String::new());
        let headers =
            format!("Host: {host}\r\nConnection: close\r\nContent-Length: {}", body.len());
        write!(stream, "POST /api/proof/open HTTP/1.1\r\n{headers}\r\n\r\n")?;
        stream.write_all(&body)?;
        stream.read_to_string(&mut reply).map(|_| reply)
    };
    let replies: Vec<_> = thread::scope(|scope| {
        let uploads: Vec<_> = (0..30).map(|_| scope.spawn(upload)).collect();
        uploads.into_iter().map(|upload| upload.join().unwrap()).collect()
    });
    let peak = status_kib(server.id(), "VmHWM:");
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(replies.into_iter().all(|reply| reply.unwrap().contains("not a proof file")));
    assert!(peak.unwrap() < 128 << 10, "the peak was {peak:?} KiB");
}

#[test]
fn the_largest_pad_is_small() {
    let pad = crate::harness::run("puzzle pad 53 --pages 50 --per-page 18 --out -").stdout;
    assert_eq!(pad.matches("<figure>").count(), 900);
    assert!(pad.len() < 1 << 20, "{} bytes", pad.len());
}
