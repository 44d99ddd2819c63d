//! Long work runs on a thread of its own, while the caller's waits unlocked and hears Ctrl-C.

use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use hexproof::Limits;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::InputError;

const POLL: Duration = Duration::from_millis(50);
/// Work that cannot stop this soon after Ctrl-C is left to end by itself.
const PATIENCE: Duration = Duration::from_secs(1);
/// As much as a main thread has.
const STACK: usize = 8 << 20;

/// Threads, bytes and seconds.
#[derive(Default, FromPyObject)]
pub struct Allowance(Option<usize>, Option<usize>, Option<f64>);

/// What the work may use, and whether it is still wanted.
pub struct Task {
    pub limits: Limits,
    is_cancelled: Arc<AtomicBool>,
}

impl Task {
    fn new(Allowance(threads, memory, seconds): Allowance) -> PyResult<Task> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let mut limits = Limits::new().cancel_on(is_cancelled.clone());
        if let Some(threads) = threads {
            limits = limits.threads(threads);
        }
        if let Some(bytes) = memory {
            limits = limits.memory(bytes);
        }
        if let Some(seconds) = seconds {
            limits = limits.time(Duration::try_from_secs_f64(seconds).map_err(|_| {
                InputError::new_err(format!("time_limit: {seconds} is not a number of seconds"))
            })?);
        }
        Ok(Task { limits, is_cancelled })
    }

    pub fn open(&self, source: Source) -> io::Result<impl Read> {
        let file: Box<dyn Read> = match source {
            Source::Bytes(bytes) => Box::new(Cursor::new(bytes)),
            Source::Path(path) => Box::new(File::open(path)?),
        };
        Ok(Watched(file, self))
    }

    pub fn create(&self, path: &Path) -> io::Result<impl Write> {
        Ok(Watched(File::create(path)?, self))
    }

    fn check(&self) -> io::Result<()> {
        if self.is_cancelled.load(Relaxed) { Err(io::Error::other("cancelled")) } else { Ok(()) }
    }
}

/// A file's contents, or its name.
#[derive(FromPyObject)]
pub enum Source {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

/// A file that fails once its task is cancelled.
struct Watched<'a, F>(F, &'a Task);

impl<F: Read> Read for Watched<'_, F> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.1.check().and_then(|()| self.0.read(bytes))
    }
}

impl<F: Write> Write for Watched<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().and_then(|()| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn run<T: Send + 'static>(
    py: Python,
    allowance: Allowance,
    work: impl FnOnce(&Task) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (task, (sender, mut receiver)) = (Task::new(allowance)?, channel());
    let is_cancelled = task.is_cancelled.clone();
    let thread = std::thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || drop(sender.send(work(&task))))?;
    loop {
        match wait(py, &mut receiver, POLL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| {
                is_cancelled.store(true, Relaxed);
                wait(py, &mut receiver, PATIENCE).ok();
            })?,
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(thread.join().expect_err("only a panic sends nothing"))
            }
        }
    }
}

fn wait<T: Send>(
    py: Python,
    receiver: &mut Receiver<T>,
    time: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || receiver.recv_timeout(time))
}
