//! Reading a proof file, for the commands that take one.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use hexproof_checker::{Cause, Error};

use crate::CheckFailed;
use crate::input::name_of;

/// Runs a checking reader on a file, or on standard input for `-`.
pub fn read<T>(path: &Path, check: impl FnOnce(Box<dyn Read>) -> Result<T, Error>) -> Result<T> {
    let place = || name_of(path);
    let file: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(std::io::stdin()),
        false => Box::new(File::open(path).with_context(place)?),
    };
    check(file).map_err(|error| match error.cause {
        Cause::Invalid(_) => CheckFailed(format!("{}: {error}", place())).into(),
        Cause::Malformed(_) => anyhow!("{}: {error}", place()),
        Cause::Unreadable(cause) => anyhow!("{}: {cause}", place()),
    })
}
