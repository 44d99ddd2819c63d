use std::str::FromStr;

use hexproof::{Error, ErrorKind};
use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyOSError, PyTimeoutError, PyValueError};
use pyo3::{PyErr, PyResult, create_exception};

create_exception!(hexproof, InputError, PyValueError, "Malformed, illegal, or past a limit.");
create_exception!(hexproof, CheckError, PyException, "A well-formed proof or strategy is wrong.");

pub fn raised(error: Error) -> PyErr {
    let text = error.to_string();
    match error.kind() {
        ErrorKind::CheckFailed => CheckError::new_err(text),
        ErrorKind::Io => PyOSError::new_err(text),
        ErrorKind::Cancelled => PyKeyboardInterrupt::new_err(text),
        ErrorKind::TimedOut => PyTimeoutError::new_err(text),
        _ => InputError::new_err(text),
    }
}

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(raised)
}
