use std::{fmt, io};

use hexproof_solver::SolveError;

/// Why there is no result. Its text names the place and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, illegal or past a limit.
    BadInput,
    /// A proof or a strategy is well formed, and wrong.
    CheckFailed,
    /// Reading or writing failed.
    Io,
    /// The work was [cancelled](crate::Limits::cancel_on).
    Cancelled,
    /// The [time](crate::Limits::time) ran out in work that has no partial result.
    TimedOut,
}

impl Error {
    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Error {
        Error { kind, message: cause.to_string() }
    }

    pub(crate) fn bad_input(cause: impl fmt::Display) -> Error {
        Error::new(ErrorKind::BadInput, cause)
    }

    pub(crate) fn io(error: io::Error) -> Error {
        Error::new(ErrorKind::Io, error)
    }

    pub(crate) fn of_search(error: SolveError) -> Error {
        let kind = match error {
            SolveError::TooLarge(_) => ErrorKind::BadInput,
            SolveError::Unsound(_) => ErrorKind::CheckFailed,
            SolveError::Scratch(_) | SolveError::Checkpoint(_) => ErrorKind::Io,
        };
        Error::new(kind, error)
    }
}

/// Parses a word, and quotes it if that fails.
pub(crate) fn parse<T: std::str::FromStr<Err: fmt::Display>>(word: &str) -> Result<T, Error> {
    word.parse().map_err(|error| Error::bad_input(format!("{word:?}: {error}")))
}
