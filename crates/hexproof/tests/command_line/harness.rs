//! Running the binary, and reading what it printed.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The binary with these arguments, which are split as a shell would.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hexproof"));
    command.args(shlex::split(arguments).unwrap()).env_remove("CLICOLOR_FORCE");
    command
}

pub fn run(arguments: &str) -> Run {
    Run::of(&mut command(arguments))
}

pub fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Run {
    Run::of(command(arguments).current_dir(&folder))
}

pub fn run_with_input(arguments: &str, input: &[u8]) -> Run {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).and_then(|()| file.rewind()).unwrap();
    Run::of(command(arguments).stdin(file))
}

/// A temporary folder with these files in it.
pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The strings of a JSON list, with spaces between them.
pub fn cell_list(list: &Value) -> String {
    let cells: Vec<_> =
        list.as_array().unwrap().iter().map(|cell| cell.as_str().unwrap()).collect();
    cells.join(" ")
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        Run::from_output(command.output().unwrap())
    }

    /// Sends Ctrl-C after the first line of standard error that has `cue`. Returns that line too.
    #[cfg(unix)]
    pub fn interrupted(command: &mut Command, cue: &str) -> (String, Run) {
        use std::io::{BufRead, BufReader};
        use std::process::Stdio;

        use nix::sys::signal::{Signal, kill};
        use nix::unistd::Pid;

        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
        let line = lines.map(Result::unwrap).find(|line| line.contains(cue)).expect(cue);
        kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
        (line, Run::from_output(child.wait_with_output().unwrap()))
    }

    fn from_output(output: Output) -> Run {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), stdout, stderr }
    }

    /// Asserts the exit status, and that standard output is one JSON object on each line.
    #[track_caller]
    pub fn objects(&self, status: i32) -> Vec<Value> {
        assert_eq!(self.status, Some(status), "{self:?}");
        let object = |line| Value::Object(serde_json::from_str(line).expect(line));
        self.stdout.lines().map(object).collect()
    }

    #[track_caller]
    pub fn object(&self, status: i32) -> Value {
        let [object] = self.objects(status).try_into().expect("one object");
        object
    }

    #[track_caller]
    pub fn assert_prints(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(parts.iter().all(|part| self.stdout.contains(part)), "no {parts:?} in {self:?}");
    }

    #[track_caller]
    pub fn assert_fails(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(parts.iter().all(|part| self.stderr.contains(part)), "no {parts:?} in {self:?}");
    }
}
