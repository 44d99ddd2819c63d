//! `jobs merge`.

use std::fs::File;
use std::io::{self, Seek};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hexproof_solver::Subject;
use hexproof_strategy::{color_of, import, position_of};
use serde_json::Value;

use super::folder::Folder;
use super::script::quoted;
use super::survey::Survey;
use crate::destination::{Force, NO_INPUT};
use crate::kind::Kind;
use crate::limits::parse_memory;
use crate::output::{describe_proof, print, print_json, proof_json};
use crate::{CheckFailed, Status, files};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// Where the proof goes [default: DIR/merged.proof]
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The most memory for the steps that join the tasks' proofs
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, default_value = "1G")]
    memory: usize,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (folder, job) = (&arguments.folder, arguments.folder.read_job()?);
    let path = arguments.proof.clone().unwrap_or(folder.path.join("merged.proof"));
    let is_the_jobs = files::is_same(&path, &folder.job_file())
        || files::is_same(files::folder_of(&files::target(&path)), &folder.path.join("tasks"));
    ensure!(!is_the_jobs, "--proof {}: the job's own files are there", path.display());
    let destination = arguments.force.destination(&path, Kind::PROOF, NO_INPUT)?;
    let mut merged = destination.scratch()?;
    let survey = Survey::of(folder, job, arguments.json)?;
    survey.warn_of_refusals();
    let (mut object, verdict) = (survey.to_json(), survey.verdict());
    let Survey { job, plan, proved, refused } = survey;
    let Some((winner, verdict)) = plan.winner().zip(verdict) else {
        object["proof"] = Value::Null;
        let name = quoted(&folder.path);
        match arguments.json {
            true => print_json(&object)?,
            false => print(&format!(
                "Not solved: the tasks' proofs do not settle it.\nNext: hexproof jobs status {name}\n"
            ))?,
        }
        return Ok(if refused.is_empty() { Status::Stopped } else { Status::CheckFailed });
    };
    let tasks = folder.clone();
    let importer = move |lemma: usize, spool: &mut _| {
        let (path, theorem) = (tasks.task_file(proved[lemma].0, "proof"), &proved[lemma].1);
        let place = File::open(&path).and_then(|file| import(file, theorem, spool));
        place.map_err(|error| io::Error::other(format!("adding {}: {error}", path.display())))
    };
    let mut proofs = plan.into_proofs(arguments.memory, Box::new(importer));
    let place = || path.display().to_string();
    let written = proofs.write(Subject::Position, &mut merged).with_context(place);
    drop(proofs);
    let written = written.and_then(|written| {
        merged.rewind().with_context(place)?;
        let theorem = hexproof_checker::check(&merged)
            .map_err(|error| CheckFailed(format!("the merged proof: {error}")))?;
        let is_right =
            position_of(&theorem.position) == job.position && color_of(theorem.player) == winner;
        ensure!(is_right, CheckFailed("the merged proof proves something else".to_owned()));
        destination.write(|file| merged.rewind().and_then(|()| io::copy(&mut merged, file)))?;
        Ok(written)
    });
    // The verdict outlasts a disk that fails, but not a proof that does.
    let written = match written {
        Err(error) if error.is::<CheckFailed>() => return Err(error),
        written => written,
    };
    let proof = written.as_ref().ok().copied();
    object["proof"] = proof.map(|proof| proof_json(&path, proof)).into();
    let line = proof.map(|proof| describe_proof(&path, proof)).unwrap_or_default();
    match arguments.json {
        true => print_json(&object)?,
        false => print(&format!("{verdict}\n{line}"))?,
    }
    written.map(|_| Status::Done)
}
