//! What is reported of every search, once it has ended.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, anyhow};
use hexproof_board::Cell;
use hexproof_solver::Report;
use serde_json::{Value, json};

use crate::Status;
use crate::clock::Clock;
use crate::output::{counted, grouped, seconds, seconds_json};

/// A search that has ended.
pub struct Search {
    pub report: Report,
    pub elapsed: Duration,
    pub was_interrupted: bool,
    pub is_saved: bool,
    /// The disk failed, when the winner was already known.
    pub failure: Option<anyhow::Error>,
    /// For each move, the nodes and the time after which both it and the position were settled.
    pub settled: HashMap<Cell, (u64, Duration)>,
}

impl Search {
    pub fn of(report: Report, clock: Clock) -> Search {
        let (elapsed, was_interrupted) = (clock.elapsed(), clock.was_interrupted());
        let settled = HashMap::new();
        Search { report, elapsed, was_interrupted, is_saved: false, failure: None, settled }
    }

    /// How the command is to end, once it has printed what was found.
    pub fn ending(&self) -> Result<Status> {
        match &self.failure {
            Some(failure) => Err(anyhow!("{failure:#}")),
            None => Ok(if self.report.is_complete { Status::Done } else { Status::Stopped }),
        }
    }

    /// Adds the fields that every search reports.
    pub fn add_json(&self, object: &mut Value) {
        object["complete"] = json!(self.report.is_complete);
        object["nodes"] = json!(self.report.nodes);
        if self.is_saved {
            object["earlier_nodes"] = json!(self.report.earlier_nodes);
        }
        object["seconds"] = seconds_json(self.elapsed);
        if let Some(audit) = self.report.audit {
            object["audit"] = json!({ "confirmed": audit.confirmed, "too_large": audit.too_large });
        }
    }

    /// The closing lines for people: how it ended, and what it cost.
    pub fn footer(&self) -> String {
        let (nodes, time) = (self.report.nodes, seconds(self.elapsed.as_secs_f64()));
        let cost = format!("{} in {time} s", counted(nodes as usize, "node"));
        let mut text = match (self.report.is_complete, self.was_interrupted) {
            (true, _) => format!("{cost}.\n"),
            _ if self.failure.is_some() => format!("Stopped by the disk after {cost}.\n"),
            (false, true) => format!("Interrupted after {cost}.\n"),
            (false, false) => format!("Stopped by the time limit after {cost}.\n"),
        };
        if self.report.earlier_nodes > 0 {
            text += &format!("Earlier runs took {} nodes.\n", grouped(self.report.earlier_nodes));
        }
        if self.report.is_resuming {
            text += "The checkpoint was still being read, so this run has added nothing to it.\n";
        } else if self.is_saved && !self.report.is_complete {
            text += "The same command goes on from here.\n";
        }
        if let Some(audit) = self.report.audit {
            let (confirmed, left) = (grouped(audit.confirmed), grouped(audit.too_large));
            text += &format!(
                "Audit: minimax confirmed {confirmed} deductions; {left} were too large for it.\n"
            );
        }
        text
    }
}
