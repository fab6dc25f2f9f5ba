//! A temporary folder, and the promise that neither it nor any process outlives the command.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use super::sys;
use crate::model::failure::{Failure, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How many folders are in use. Strays are ended with the last, when no run can be under way.
static IN_USE: Mutex<usize> = Mutex::new(0);

/// Fails once Ctrl-C is pressed. Unwinding as an error lets every cleanup run.
pub fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
}

pub struct Scratch {
    path: PathBuf,
    _folder: TempDir,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        // Without a handler Ctrl-C still stops us, only less tidily.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        sys::take_charge_of_children();
        let folder = tempfile::Builder::new().prefix("regrade-").tempdir().map_err(unusable)?;
        let path = std::path::absolute(folder.path()).map_err(unusable)?;
        *locked(&IN_USE) += 1;
        Ok(Self { path, _folder: folder })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut in_use = locked(&IN_USE);
        *in_use -= 1;
        if *in_use == 0 {
            sys::end_strays();
        }
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn unusable(error: io::Error) -> Failure {
    Failure::new(
        format!("cannot use the temporary folder: {error}"),
        "free some space, or point TMPDIR at another folder",
    )
}
