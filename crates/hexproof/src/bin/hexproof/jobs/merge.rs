//! `jobs merge`.

use std::io::{self, Seek};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use hexproof_jobs::{Folder, Survey, merge, quoted};
use hexproof_operations::json::merged;
use serde_json::json;

use crate::destination::{Force, NO_INPUT};
use crate::kind::Kind;
use crate::library::LibraryArguments;
use crate::limits::parse_memory;
use crate::output::present;
use crate::progress::watched;
use crate::proving::{describe_proof, proof_json};
use crate::status::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// The job's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where the proof goes [default: DIR/merged.proof]
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The most memory for the steps that join the tasks' proofs
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, default_value = "1G")]
    memory: usize,
    #[command(flatten)]
    library: LibraryArguments,
    /// Print one JSON object, and nothing else, on standard output
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let folder = &Folder { path: arguments.folder.clone() };
    let job = folder.read_job()?;
    let path = arguments.proof.clone().unwrap_or(folder.path.join("merged.proof"));
    ensure!(!folder.owns(&path), "--proof {}: the job's own files are there", path.display());
    let destination = arguments.force.destination(&path, Kind::PROOF, NO_INPUT)?;
    let mut draft = destination.scratch()?;
    let mut budget = watched(arguments.json);
    budget.options.memory = arguments.memory;
    let library = arguments.library.or(job.library.clone()).open(0)?;
    let position = job.position.clone();
    let survey = Survey::of(folder, job, &budget)?;
    let object = survey.to_json();
    let Some(verdict) = survey.verdict() else {
        let next = format!("hexproof jobs status {}", quoted(&folder.path));
        let text = format!("Not solved: the tasks' proofs do not settle it.\nNext: {next}\n");
        present(arguments.json, || merged(object, json!({ "proof": null })), || text)?;
        return Ok(if survey.refused.is_empty() { Status::Stopped } else { Status::CheckFailed });
    };
    let written = merge(folder, survey, &draft, &budget)
        .map_err(|error| error.at(path.display()).into())
        .and_then(|written| destination.write(|file| io::copy(&mut draft, file)).map(|_| written));
    // The verdict outlasts a disk that fails, but not a proof that does.
    if !written.as_ref().is_err_and(|error| Status::of(error) == Status::CheckFailed) {
        let proof = written.as_ref().ok().copied();
        let more = json!({ "proof": proof.map(|proof| proof_json(&path, proof)) });
        let line = proof.map(|proof| describe_proof(&path, proof)).unwrap_or_default();
        present(arguments.json, || merged(object, more), || format!("{verdict}\n{line}"))?;
    }
    if let Some(library) =
        library.filter(|library| written.is_ok() && !library.has_verdict(&position))
    {
        library.put(&position, |file| {
            draft.rewind().and_then(|()| io::copy(&mut draft, file)).map(drop)
        });
    }
    written.map(|_| Status::Done)
}
