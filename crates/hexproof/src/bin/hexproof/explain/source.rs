//! Getting the proof to explain: from a file, or by solving a position.

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use anyhow::{Result, ensure};
use hexproof_board::Position;
use hexproof_solver::{Goal, Subject};
use hexproof_strategy::Certificate;

use crate::input::RecordArguments;
use crate::search::SearchArguments;
use crate::{CheckFailed, files, proof_file};

const MAGIC: &[u8] = b"HEXPROOF";

#[derive(clap::Args)]
pub struct SourceArguments {
    /// A proof file, or a position to solve first (7x7 d4), or - for either on standard input
    #[arg(required = true, value_name = "FILE|POSITION")]
    pub words: Vec<OsString>,
    #[command(flatten)]
    record: RecordArguments,
}

impl SourceArguments {
    /// The position, and a checked proof of who wins it unless the solver was stopped.
    pub fn read(&self, search: &SearchArguments) -> Result<(Position, Option<Certificate>)> {
        let path = Path::new(&self.words[0]);
        if holds_a_proof(path) {
            ensure!(self.words.len() == 1, "{}: give one proof at a time", path.display());
            ensure!(
                !self.record.is_given(),
                "--move, --to-move and --game are for positions, not proofs"
            );
            let certificate = proof_file::read(path, Certificate::read)?;
            ensure!(
                certificate.is_game(),
                "{}: this proves a connection; explain takes a proof of who wins",
                path.display()
            );
            return Ok((certificate.position().clone(), Some(certificate)));
        }
        let position = self.record.read(&self.words)?;
        let scratch = files::space_in(std::env::temp_dir());
        let (search, proofs) = search.prove(&position, Goal::Winner, &scratch)?;
        let Some(mut proofs) = proofs.filter(|proofs| proofs.covers(Subject::Position)) else {
            return search.ending().map(|_| (position, None));
        };
        let mut file = Vec::new();
        proofs.write(Subject::Position, &mut file)?;
        let refused = |error| CheckFailed(format!("the solver's own proof: {error}"));
        Ok((position, Some(Certificate::read(&file[..]).map_err(refused)?)))
    }
}

/// Looks without using anything up. A named pipe cannot be looked at, and is taken for a proof.
fn holds_a_proof(path: &Path) -> bool {
    if path == Path::new("-") {
        let agrees =
            |start: &[u8]| !start.is_empty() && start.iter().zip(MAGIC).all(|(a, b)| a == b);
        return std::io::stdin().lock().fill_buf().is_ok_and(agrees);
    }
    let mut start = [0; MAGIC.len()];
    path.extension().is_some_and(|extension| extension == "proof")
        || path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
        || File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == MAGIC
}
