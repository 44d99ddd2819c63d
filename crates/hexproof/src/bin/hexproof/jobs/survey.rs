//! What the proofs in a job's folder come to. Each is checked before it counts.

use std::time::Instant;

use anyhow::Result;
use hexproof_board::Color;
use hexproof_checker::Theorem;
use hexproof_solver::{Lemma, Plan};
use serde_json::{Value, json};

use super::folder::{Folder, lemma_of};
use super::stored::Job;
use crate::output::position_json;
use crate::progress::Progress;

pub struct Survey {
    pub job: Job,
    pub plan: Plan,
    /// The tasks with a valid proof, in the order of the plan's lemmas.
    pub proved: Vec<(usize, Theorem)>,
    /// The tasks whose proof is refused, with the cause.
    pub refused: Vec<(usize, anyhow::Error)>,
}

impl Survey {
    pub fn of(folder: &Folder, job: Job, is_for_scripts: bool) -> Result<Survey> {
        let (mut proved, mut refused) = (Vec::new(), Vec::new());
        let (mut progress, start) = (Progress::of_lines(is_for_scripts), Instant::now());
        for (position, task) in job.tasks.iter().zip(1..) {
            progress.show_line(start.elapsed(), || {
                format!("checking task {task} of {}", job.tasks.len())
            });
            match folder.check_proof(task, position) {
                Ok(theorem) => proved.extend(theorem.map(|theorem| (task, theorem))),
                Err(error) => refused.push((task, error)),
            }
        }
        progress.clear();
        let mut plan = Plan::new(&job.position, &job.lines, &folder.space())?;
        plan.add(&proved.iter().map(|(_, theorem)| lemma_of(theorem)).collect::<Vec<_>>());
        Ok(Survey { job, plan, proved, refused })
    }

    /// The tasks whose outcome claims something that their proof does not show, with what it does.
    /// Such a claim can make other tasks think that they are not needed.
    pub fn false_claims(&self, folder: &Folder) -> Vec<(usize, Option<Lemma>)> {
        let proved = self.proved.iter().map(|(task, theorem)| (*task, Some(lemma_of(theorem))));
        let is_false = |(task, shown): &(usize, Option<Lemma>)| {
            let claimed = folder.read_outcome(*task, self.job.position.size()).lemma;
            claimed.is_some() && claimed != *shown
        };
        proved.chain(self.refused.iter().map(|&(task, _)| (task, None))).filter(is_false).collect()
    }

    pub fn warn_of_refusals(&self) {
        for (task, error) in &self.refused {
            crate::warn(&format!("task {task} has no valid proof: {error:#}"));
        }
    }

    /// The fields that every command reports.
    pub fn to_json(&self) -> Value {
        let mut object = position_json(&self.job.position);
        object["round"] = json!(self.job.round);
        object["winner"] = json!(self.plan.winner().map(Color::name));
        object["best_move"] = json!(self.plan.best_move().map(|cell| cell.to_string()));
        object
    }

    /// A sentence, if the proofs settle the position.
    pub fn verdict(&self) -> Option<String> {
        let by = self.plan.best_move().map_or(String::new(), |cell| format!(" by playing {cell}"));
        self.plan.winner().map(|winner| format!("Proven: {winner} wins{by}."))
    }
}
