//! A line on standard error that shows a long search at work.

use std::io::{IsTerminal, Write};
use std::time::Duration;

use hexproof_board::Position;
use hexproof_solver::Report;

use crate::output::{cell_list, grouped};

const FIRST_SHOWN: Duration = Duration::from_secs(1);
/// A longer line could wrap, and then could not be overwritten.
const WIDTH: usize = 79;

pub struct Progress {
    /// On a terminal one line is rewritten often; a log gets a new line now and then.
    is_terminal: bool,
    due: Duration,
    drawn: usize,
    moves: usize,
}

impl Progress {
    pub fn new(position: &Position, is_for_scripts: bool) -> Progress {
        Progress { moves: position.cells_of(None).count(), ..Progress::of_lines(is_for_scripts) }
    }

    /// For scripts, nothing is shown unless a person is watching.
    pub fn of_lines(is_for_scripts: bool) -> Progress {
        let is_terminal = std::io::stderr().is_terminal();
        let due = if is_for_scripts && !is_terminal { Duration::MAX } else { FIRST_SHOWN };
        Progress { is_terminal, due, drawn: 0, moves: 0 }
    }

    pub fn show(&mut self, report: &Report, elapsed: Duration) {
        if elapsed < self.due {
            return;
        }
        if report.is_resuming {
            let line = || format!("{} s, reading the checkpoint", elapsed.as_secs());
            return self.show_line(elapsed, line);
        }
        let rate = grouped((report.nodes as f64 / elapsed.as_secs_f64()) as u64);
        let (refuted, winning) = (report.losing_moves.len(), report.winning_moves.len());
        let mut line = format!(
            "{} s, {rate} nodes/s, {refuted}/{} moves refuted",
            elapsed.as_secs(),
            self.moves
        );
        if winning > 0 {
            line += &format!(", {winning} win");
        }
        line += &format!(", trying {}", cell_list(&report.line));
        self.show_line(elapsed, || line);
    }

    /// Shows any line, if it is time for one.
    pub fn show_line(&mut self, elapsed: Duration, line: impl FnOnce() -> String) {
        if elapsed < self.due {
            return;
        }
        let mut line = line();
        while line.len() > WIDTH {
            line.truncate(line.rfind(' ').unwrap_or(0));
        }
        // Progress that cannot be shown is no reason to stop a search.
        if self.is_terminal {
            write!(std::io::stderr(), "\r{line:width$}", width = self.drawn).ok();
            (self.drawn, self.due) = (line.len(), elapsed + Duration::from_millis(200));
        } else {
            writeln!(std::io::stderr(), "{line}").ok();
            self.due = elapsed + elapsed.min(Duration::from_secs(30));
        }
    }

    pub fn clear(&self) {
        if self.drawn > 0 {
            // Two more columns, for the ^C that a terminal echoes.
            write!(std::io::stderr(), "\r{:width$}\r", "", width = (self.drawn + 2).min(WIDTH))
                .ok();
        }
    }
}
