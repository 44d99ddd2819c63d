//! Files that commands write. A reader never sees part of one, and a failure leaves the old one.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hexproof_solver::ScratchSpace;
use tempfile::NamedTempFile;

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A pipe or a device, which is written as it is and never replaced.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| !file.is_file() && !file.is_dir())
}

/// A nameless file on the disk that will hold `path`. Making it shows, before any long work, that
/// `path` can be written.
pub fn scratch_beside(path: &Path) -> Result<File> {
    check_name(path)?;
    let folder = disk_of(path);
    let file = folder.metadata().and_then(|_| tempfile::tempfile_in(folder));
    file.with_context(|| path.display().to_string())
}

/// Refuses a name that no file should be written to.
pub fn check_name(path: &Path) -> Result<()> {
    let name = path.display().to_string();
    let names_a_folder = path.is_dir() || name.ends_with(std::path::is_separator);
    ensure!(!names_a_folder, "{name}: this is a folder, and a file is needed");
    ensure!(name != "-", "-: this result goes to a file, so give its name");
    Ok(())
}

/// As many such files as the work needs.
pub fn space_beside(path: &Path) -> Result<ScratchSpace> {
    scratch_beside(path).map(|_| space_in(disk_of(path)))
}

pub fn space_in(folder: PathBuf) -> ScratchSpace {
    ScratchSpace::new(move || {
        let named = |error: io::Error| {
            io::Error::new(
                error.kind(),
                format!("a temporary file in {}: {error}", folder.display()),
            )
        };
        tempfile::tempfile_in(&folder).map_err(named)
    })
}

fn disk_of(path: &Path) -> PathBuf {
    if is_stream(path) { std::env::temp_dir() } else { folder_of(path).to_owned() }
}

/// Whether two paths name one file, which need not exist yet.
pub fn is_same(first: &Path, second: &Path) -> bool {
    let whole = |path: &Path| {
        let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder).unwrap_or(path.to_owned())
    };
    whole(first) == whole(second)
}

/// Another process has locked a file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InUse(&'static str);

/// Opens a file to read and write, for this process alone. It is made if it is missing.
pub fn lock(path: &Path, if_in_use: &'static str) -> Result<File> {
    ensure!(path.is_file() || !path.exists(), "this is not a file");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // Some shared file systems have no locks, which is no reason not to work. And `jobs status`
    // holds one for an instant, to see whether it can.
    let is_held = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_held() {
        std::thread::sleep(Duration::from_millis(100));
        ensure!(!is_held(), InUse(if_in_use));
    }
    Ok(file)
}

/// Writes a file under a temporary name, and then renames it.
pub fn replace<T>(path: &Path, write: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
    check_name(path)?;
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
        // The old file stays until the new one is on the disk, and hands its permissions on.
        file.as_file().sync_data()?;
        if let Ok(old) = path.metadata() {
            file.as_file().set_permissions(old.permissions()).ok();
        }
        rename_over(file, &path)?;
        // Not every system can sync a folder.
        File::open(folder_of(&path)).and_then(|folder| folder.sync_all()).ok();
        Ok(result)
    };
    attempt().with_context(|| path.display().to_string())
}

/// Windows refuses this while the old file is being read, by another task or a virus scanner.
fn rename_over(mut file: NamedTempFile, path: &Path) -> io::Result<()> {
    let mut pauses = (0..12).map(|attempt| Duration::from_millis(1 << attempt));
    while let Err(refusal) = file.persist(path) {
        let may_pass = cfg!(windows) && refusal.error.kind() == io::ErrorKind::PermissionDenied;
        std::thread::sleep(pauses.next().filter(|_| may_pass).ok_or(refusal.error)?);
        file = refusal.file;
    }
    Ok(())
}
