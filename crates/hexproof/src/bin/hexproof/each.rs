//! `hexproof solve --each`: every position of a list, side by side.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hexproof_board::Position;
use hexproof_files as files;
use hexproof_operations::json::{merged, search_json, solution_json};
use hexproof_operations::{
    Budget, ErrorKind, Extras, Goal, News, Saving, Search, solve_with, verify,
};
use hexproof_solver::{LostProof, Report, Subject, check_size};
use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::destination::{Destination, Force, make_folder};
use crate::input::PositionArguments;
use crate::kind::Kind;
use crate::library::LibraryArguments;
use crate::output::{cell_list, counted, harmless, print};
use crate::proving::proof_json;
use crate::search::SearchArguments;
use crate::status::{Status, complain};

const BETWEEN_SAVES: Duration = Duration::from_secs(60);

pub struct Batch<'a> {
    pub goal: Goal,
    /// For the proofs, and the checkpoints of the positions that are not finished.
    pub folder: Option<&'a Path>,
    pub force: &'a Force,
    pub search: &'a SearchArguments,
}

/// What has come of one position.
struct Answer {
    report: Report,
    /// The JSON of what it cost.
    cost: Value,
    proof: Value,
    /// Whether an earlier run left its proof.
    is_resumed: bool,
}

impl Answer {
    fn of(search: Search, proof: Value) -> Answer {
        Answer { cost: search_json(&search), report: search.report, proof, is_resumed: false }
    }
}

/// The answers that wait for an earlier one, since they are printed in order.
#[derive(Default)]
struct Queue {
    waiting: BTreeMap<usize, Result<Answer>>,
    printed: usize,
    solved: usize,
    faults: Vec<Status>,
}

impl Batch<'_> {
    pub fn run(&self, input: &PositionArguments, library: &LibraryArguments) -> Result<Status> {
        let (words, reading) = input.parts();
        let records = reading.read_list(words)?.into_iter();
        let positions: Vec<Result<Position>> =
            records.map(|record| Ok(record?.position_at_cursor())).collect();
        self.folder.map(|folder| make_folder("--proofs", folder)).transpose()?;
        let budget =
            library.read_first(positions.iter().flatten().map(Position::size), self.search)?;
        let (next, queue) = (AtomicUsize::new(0), Mutex::new(Queue::default()));
        let count = positions.len();
        budget.side_by_side(count, |share| -> Result<()> {
            while !share.is_stopped()
                && let index = next.fetch_add(1, Relaxed)
                && let Some(position) = positions.get(index)
            {
                let answer = match position {
                    Ok(position) => {
                        self.solve(index + 1, position, words, &for_one(share, index, count))
                    }
                    Err(error) => Err(anyhow::anyhow!("{error:#}")),
                };
                let mut queue = queue.lock();
                queue.waiting.insert(index, answer);
                while let Some(answer) = {
                    let due = queue.printed;
                    queue.waiting.remove(&due)
                } {
                    let position = positions[queue.printed].as_ref().ok();
                    // With nobody to read the rest, it need not be solved.
                    self.print(&mut queue, position, answer)
                        .inspect_err(|_| next.store(count, Relaxed))?;
                }
            }
            Ok(())
        })?;
        let Queue { solved, faults, .. } = queue.into_inner();
        if !self.search.json {
            let resumes = self.folder.is_some() && solved + faults.len() < count;
            let advice = if resumes { " The same command goes on from here." } else { "" };
            print(&format!("Solved {solved} of {}.{advice}\n", counted(count, "position")))?;
        }
        Ok(faults.into_iter().max().unwrap_or(Status::done_if(solved == count)))
    }

    fn solve(
        &self,
        number: usize,
        position: &Position,
        inputs: &[impl AsRef<Path>],
        budget: &Budget,
    ) -> Result<Answer> {
        check_size(position.size())?;
        let Some(folder) = self.folder else {
            let search = solve_with(position, self.goal, Extras::default(), budget)?;
            return Ok(Answer::of(search, Value::Null));
        };
        let [path, checkpoint] =
            ["proof", "checkpoint"].map(|kind| folder.join(format!("{number}.{kind}")));
        if let Some(answer) = self.recall(&path, position)? {
            return Ok(answer);
        }
        let destination = self.force.destination(&path, Kind::PROOF, inputs)?;
        let name = checkpoint.display().to_string();
        let budget = Budget { scratch: destination.space(), ..budget.clone() };
        let attempt = |is_afresh: bool| {
            let file =
                files::lock(&checkpoint, "another search is using it").context(name.clone())?;
            if is_afresh {
                file.set_len(0).context(name.clone())?;
            }
            let saving =
                Some(Saving { file: Box::new(file), name: name.clone(), every: BETWEEN_SAVES });
            anyhow::Ok(solve_with(
                position,
                self.goal,
                Extras { proofs: true, saving, watch: None },
                &budget,
            ))
        };
        let prove = || {
            let mut search = match attempt(false)? {
                // The list has changed, and the checkpoint is of another position.
                Err(error) if self.force.is_given() && error.kind() == ErrorKind::BadInput => {
                    attempt(true)??
                }
                search => search?,
            };
            search.failure.take().map_or(Ok(()), Err)?;
            let proof = write_proof(&mut search, &destination, &budget)?;
            anyhow::Ok(Answer::of(search, proof))
        };
        let answer = match prove() {
            Err(error) if error.downcast_ref().is_some_and(LostProof::is_cause_of) => {
                let aside = checkpoint.with_extension("refused-checkpoint");
                std::fs::rename(&checkpoint, &aside).context(name.clone())?;
                let (aside, cause) = (aside.display(), LostProof::REFUSAL);
                budget.warn(&format!("position {number} starts again: {aside}: {cause}"));
                prove()?
            }
            answer => answer?,
        };
        if !answer.proof.is_null() {
            std::fs::remove_file(&checkpoint).context(name)?;
        }
        Ok(answer)
    }

    /// The answer in a proof that an earlier run has left, if that is valid and says enough.
    fn recall(&self, path: &Path, position: &Position) -> Result<Option<Answer>> {
        let Some(proven) = File::open(path).ok().and_then(|file| verify(file).ok()) else {
            return Ok(None);
        };
        if proven.position != *position || proven.winner.is_none() {
            let cause = "it proves another position; give another folder, or --force to replace it";
            ensure!(self.force.is_given(), "{}: {cause}", path.display());
            return Ok(None);
        }
        if self.goal == Goal::EveryMove && proven.winning_moves.is_none() {
            return Ok(None);
        }
        let size = position.size();
        let [stones, carrier] =
            proven.theorem.claim.each_ref().map(|cells| cells.iter().map(|&cell| size.cell(cell)));
        // A claim that lacks no stone wins even after a pass, so then any move does.
        let mut moves = stones
            .chain(carrier)
            .chain(size.cells())
            .filter(|&cell| position.owner(cell).is_none());
        let is_to_win = proven.winner == Some(position.to_move()) && position.winner().is_none();
        let report = Report {
            is_complete: true,
            winner: proven.winner,
            best_move: moves.next().filter(|_| is_to_win),
            winning_moves: proven.winning_moves.unwrap_or_default(),
            ..Report::default()
        };
        let (steps, bytes) = (proven.theorem.steps, proven.theorem.bytes);
        let proof = json!({ "file": path.display().to_string(), "steps": steps, "bytes": bytes, "longest_line": null });
        Ok(Some(Answer {
            is_resumed: true,
            ..Answer::of(Search { report, ..Search::default() }, proof)
        }))
    }

    fn print(
        &self,
        queue: &mut Queue,
        position: Option<&Position>,
        answer: Result<Answer>,
    ) -> Result<()> {
        queue.printed += 1;
        let number = queue.printed;
        let (position, Answer { ref report, cost, proof, is_resumed }) = match (position, answer) {
            (Some(position), Ok(answer)) => (position, answer),
            (_, answer) => {
                let error = answer.err().expect("only a position has an answer");
                let (cause, error) =
                    (format!("{error:#}"), error.context(format!("position {number}")));
                complain(&error);
                queue.faults.push(Status::of(&error));
                let text = || format!("{number}. Error: {}\n", harmless(&cause));
                return self.search.present(|| json!({ "number": number, "error": cause }), text);
            }
        };
        let is_solved = report.is_complete && (self.folder.is_none() || !proof.is_null());
        queue.solved += usize::from(is_solved);
        let object = || {
            let solution =
                merged(json!({ "number": number }), solution_json(position, self.goal, report));
            merged(merged(solution, cost), json!({ "proof": proof, "resumed": is_resumed }))
        };
        self.search.present(object, || {
            let verdict = match (report.winner, report.best_move) {
                (Some(winner), Some(_)) if report.is_complete && self.goal == Goal::EveryMove => {
                    format!(
                        "Proven: {winner} wins by playing any of {}.",
                        cell_list(&report.winning_moves)
                    )
                }
                (Some(winner), Some(cell)) => format!("Proven: {winner} wins by playing {cell}."),
                (Some(winner), None) => format!("Proven: {winner} wins."),
                (None, _) => "Not solved.".to_owned(),
            };
            let note = if report.winner.is_some() && !is_solved {
                " It was stopped before the end."
            } else {
                ""
            };
            format!(
                "{number}. {}, {} to move. {verdict}{note}\n",
                position.size(),
                position.to_move()
            )
        })
    }
}

/// A budget whose time counts from now, and whose progress is that of the whole list.
fn for_one(budget: &Budget, index: usize, count: usize) -> Budget {
    let (whole, start) = (budget.clone(), budget.elapsed());
    let listener = move |news: News| match news {
        News::Progress { elapsed, line, .. } => {
            let line = &|| format!("position {} of {count}: {}", index + 1, line());
            let share = Some(index as f32 / count as f32);
            (whole.listener)(News::Progress { elapsed: start + elapsed, share, line });
        }
        news => (whole.listener)(news),
    };
    let clock = budget.clock.clone();
    Budget {
        clock: Arc::new(move || clock() - start),
        listener: Arc::new(listener),
        ..budget.clone()
    }
}

/// Its JSON, which is null unless the search has finished and Ctrl-C has let it be written.
fn write_proof(search: &mut Search, destination: &Destination, budget: &Budget) -> Result<Value> {
    let Some(mut proofs) = search.proofs.take().filter(|_| search.report.is_complete) else {
        return Ok(Value::Null);
    };
    proofs.stop_on(budget.stop.clone());
    match destination.write(|file| proofs.write(Subject::Position, file)) {
        Err(_) if budget.is_stopped() => Ok(Value::Null),
        written => Ok(proof_json(&destination.path, written?)),
    }
}
