//! The one handler of Ctrl-C, `kill` and a closed terminal.
//!
//! They end the command at once, unless something needs cleaning up. Then they become an error,
//! which unwinds through every destructor.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::sys;
use crate::model::failure::{Failure, Result};

/// What a shell reports for a command that Ctrl-C ended.
const EXIT_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static GUARDS: AtomicUsize = AtomicUsize::new(0);

/// Fails once the command has been interrupted.
pub fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(SeqCst) { Err(Failure::Interrupted) } else { Ok(()) }
}

/// While one lives, an interrupt only makes [`check_interrupt`] fail, so its holder must call that.
pub struct InterruptGuard(());

impl InterruptGuard {
    pub fn hold() -> Self {
        static HANDLER: Once = Once::new();
        GUARDS.fetch_add(1, SeqCst);
        // If the handler cannot be set, Ctrl-C still stops us, only less tidily.
        HANDLER.call_once(|| sys::keeping_hang_up_ignored(|| drop(ctrlc::set_handler(handle))));
        Self(())
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, SeqCst);
    }
}

fn handle() {
    INTERRUPTED.store(true, SeqCst);
    if GUARDS.load(SeqCst) == 0 {
        std::process::exit(EXIT_CODE);
    }
}
