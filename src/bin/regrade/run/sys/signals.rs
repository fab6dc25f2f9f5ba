//! Signals on Unix: those that end a program, and the hang-up that may be sent to us.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr::{null, null_mut};

/// Calls `set_handlers`, and then ignores hang-ups again if we were started so, as by `nohup`.
pub fn keeping_hang_up_ignored(set_handlers: impl FnOnce()) {
    // SAFETY: all zeros is a valid action and a valid set, and each pointer is null or to one.
    unsafe {
        let mut before: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, null(), &mut before);
        if before.sa_sigaction != libc::SIG_IGN {
            return set_handlers();
        }
        // One that comes in between is held back, and then discarded.
        let mut hang_up: libc::sigset_t = std::mem::zeroed();
        libc::sigaddset(&mut hang_up, libc::SIGHUP);
        libc::pthread_sigmask(libc::SIG_BLOCK, &hang_up, null_mut());
        set_handlers();
        libc::signal(libc::SIGHUP, libc::SIG_IGN);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &hang_up, null_mut());
    }
}

/// From a status as `wait` gives it.
pub fn status_of(raw: i32) -> Option<ExitStatus> {
    Some(ExitStatus::from_raw(raw))
}

pub fn is_segmentation_fault(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGSEGV)
}

/// The name of the signal that ended a process, and its usual cause.
pub fn fatal_signal(status: ExitStatus) -> Option<String> {
    Some(match status.signal()? {
        libc::SIGSEGV => "SIGSEGV (a bad index or pointer, or a stack overflow)".into(),
        libc::SIGABRT => "SIGABRT (a failed assertion or an uncaught exception)".into(),
        libc::SIGFPE => "SIGFPE (division by zero)".into(),
        libc::SIGILL | libc::SIGTRAP => {
            "a trap (undefined behaviour, such as a missing return)".into()
        }
        libc::SIGKILL => "SIGKILL".into(),
        other => format!("signal {other}"),
    })
}
