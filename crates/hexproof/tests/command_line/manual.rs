//! Completions and manual pages.

use std::process::Command;

use crate::harness::{Run, run, run_in};

#[test]
fn every_shell_gets_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        run(&format!("completions {shell}")).assert_prints(0, &["openings", "checkpoint-every"]);
    }
    run("completions sh").assert_fails(2, &["bash"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_flag() {
    let script = run("completions bash").stdout
        + "COMP_WORDS=(hexproof dark solve --abr) COMP_CWORD=3
           _hexproof hexproof --abr solve; echo \"${COMPREPLY[@]}\"";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, script).unwrap();
    assert_eq!(Run::of(Command::new("bash").arg(file.path())).stdout, "--abrupt\n");
}

#[test]
fn every_command_has_a_page() {
    run("man").assert_prints(0, &[".TH hexproof 1", "hexproof\\-solve(1)", "Exit status"]);
    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "man --out pages").assert_prints(0, &[]);
    let page = std::fs::read_to_string(folder.path().join("pages/hexproof-dark-solve.1")).unwrap();
    assert!(page.contains("\\-\\-abrupt"), "{page}");
}
