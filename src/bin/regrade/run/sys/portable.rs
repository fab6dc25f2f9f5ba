//! Stand-ins that need only the standard library. They confine and measure nothing, and keep no
//! host warm.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use super::launch::{Ending, Launch, Usage, poll_until};

pub fn is_same_file(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

pub fn is_executable(path: &Path) -> bool {
    path.is_file()
}

pub fn open_unless_link(path: &Path) -> io::Result<File> {
    if path.is_symlink() { Err(io::ErrorKind::InvalidInput.into()) } else { File::open(path) }
}

pub fn why_unconfinable() -> Option<&'static str> {
    Some("only Linux can confine a program")
}

pub fn is_system_path(_: &Path) -> bool {
    false
}

pub fn keeping_hang_up_ignored(set_handlers: impl FnOnce()) {
    set_handlers();
}

pub fn is_readable_within(_: &PipeReader, _patience: Duration) -> bool {
    false
}

pub fn nameless_file(folder: &Path, appends: bool) -> io::Result<File> {
    Ok(tempfile::Builder::new().append(appends).tempfile_in(folder)?.into_file())
}

pub fn status_of(_raw: i32) -> Option<ExitStatus> {
    None
}

pub fn is_segmentation_fault(_: ExitStatus) -> bool {
    false
}

pub fn fatal_signal(_: ExitStatus) -> Option<String> {
    None
}

pub fn take_charge_of_children() {}

pub fn end_strays() {}

/// A child, and when it was started.
pub struct PortableProcess(Child, Instant);

impl PortableProcess {
    pub fn spawn(launch: &Launch) -> io::Result<Self> {
        Ok(Self(launch.command()?.spawn()?, Instant::now()))
    }

    pub fn spawn_host(_: Launch) -> io::Result<(Self, PipeWriter, PipeReader)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn exits_within(&mut self, patience: Duration) -> bool {
        poll_until(patience, || !matches!(self.0.try_wait(), Ok(None)))
    }

    pub fn usage(&mut self) -> Option<Usage> {
        None
    }

    pub fn end(mut self) -> io::Result<Ending> {
        let _ = self.0.kill();
        Ok(Ending { status: self.0.wait()?, peak_bytes: 0, time: self.1.elapsed() })
    }
}

impl Drop for PortableProcess {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}
