//! Writing a search's proofs. Neither a failure nor Ctrl-C here loses its verdicts.

use anyhow::Result;
use hexproof_solver::{Proofs, Subject, Written};

use crate::Status;
use crate::clock::Clock;
use crate::destination::Destination;
use crate::ended::Search;
use crate::progress::Progress;

/// Returns what was written, in order, and how the command is to end. Its time counts as the search's.
pub fn write_proofs(
    search: &mut Search,
    mut proofs: Proofs,
    wanted: &[(Subject, &Destination)],
    is_for_scripts: bool,
) -> (Vec<Written>, Result<Status>) {
    let (mut written, mut progress) = (Vec::new(), Progress::of_lines(is_for_scripts));
    let start = std::time::Instant::now();
    let mut write_all = || {
        // A pipe may never be read, and then Ctrl-C must have its usual effect.
        let is_on_disk = !wanted.iter().any(|(_, destination)| destination.is_stream());
        let clock = is_on_disk.then(|| Clock::start(None)).transpose()?;
        clock.iter().for_each(|clock| proofs.stop_on(clock.interrupt()));
        for (subject, destination) in wanted {
            progress.show_line(search.elapsed + start.elapsed(), || {
                format!("writing proof {} of {}", written.len() + 1, wanted.len())
            });
            match destination.write(|file| proofs.write(*subject, file)) {
                Err(_) if clock.as_ref().is_some_and(Clock::was_interrupted) => {
                    return Ok(Status::Stopped);
                }
                result => written.push(result?),
            }
        }
        search.ending()
    };
    let ending = write_all();
    progress.clear();
    search.elapsed += start.elapsed();
    (written, ending)
}
