//! Files that commands write. A reader never sees part of one, and a failure leaves the old one.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A pipe or a device, which is written as it is and never replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// A nameless file on the disk that will hold `path`. Making it shows, before any long work, that
/// `path` can be written.
pub fn scratch_beside(path: &Path) -> Result<File> {
    let place = || path.display().to_string();
    let names_a_folder = path.is_dir() || place().ends_with(std::path::is_separator);
    ensure!(!names_a_folder, "{}: this is a folder, and a file is needed", place());
    let folder = if is_stream(path) { &std::env::temp_dir() } else { folder_of(path) };
    folder.metadata().and_then(|_| tempfile::tempfile_in(folder)).with_context(place)
}

/// Writes a file under a temporary name, and then renames it.
pub fn replace<T>(path: &Path, write: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
    let attempt = || {
        if is_stream(path) {
            return write(&mut File::create(path)?);
        }
        // A link keeps pointing at the file that it names.
        let path = path.canonicalize().unwrap_or(path.to_owned());
        let create = |name: &Path| File::create_new(name);
        let mut file =
            tempfile::Builder::new().prefix(".partial").make_in(folder_of(&path), create)?;
        let result = write(file.as_file_mut())?;
        file.persist(path)?;
        Ok(result)
    };
    attempt().with_context(|| path.display().to_string())
}
