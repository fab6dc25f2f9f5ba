//! Confines a child: the parent prepares the rules, and the child enters them.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::Path;
use std::sync::LazyLock;

use seccompiler::BpfProgram;

use super::super::child::checked;
use super::{call_filter, file_rules};
use crate::run::policy::Access;

/// The filters for a program and for a compiler, or why this system cannot confine.
static FILTERS: LazyLock<Result<[BpfProgram; 2], &str>> = LazyLock::new(|| {
    file_rules::forbidding_all()
        .map_err(|_| "this is not Linux 6.12 or later with Landlock enabled")?;
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: the pointer is to a live value.
    if unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_GET_ACTION_AVAIL, 0, &action) } < 0 {
        return Err("this kernel has no seccomp filters");
    }
    match [false, true].map(call_filter::compile) {
        [Ok(program), Ok(compiler)] => Ok([program, compiler]),
        _ => Err("only x86-64, AArch64 and RISC-V processors can confine a program"),
    }
});

pub fn why_unconfinable() -> Option<&'static str> {
    FILTERS.as_ref().err().copied()
}

pub struct Sandbox {
    file_rules: OwnedFd,
    call_filter: &'static BpfProgram,
}

impl Sandbox {
    /// `None` if this system cannot confine.
    pub fn new(access: &Access, work_folder: Option<&Path>) -> io::Result<Option<Self>> {
        let Ok([program, compiler]) = &*FILTERS else { return Ok(None) };
        Ok(Some(Self {
            file_rules: file_rules::allowing(access, work_folder)?,
            call_filter: if access.writable.is_empty() { program } else { compiler },
        }))
    }

    /// Confines the calling process for good. It makes system calls and nothing else.
    pub fn enter(&self) -> io::Result<()> {
        self.allow_own_proc_folder()?;
        drop_capabilities()?;
        // This also sets `no_new_privs`, which Landlock requires, and which keeps `exec` from
        // giving the capabilities back.
        seccompiler::apply_filter(self.call_filter).map_err(|_| io::Error::last_os_error())?;
        let rules = self.file_rules.as_raw_fd();
        // SAFETY: this call takes no pointers.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules, 0) }).map(drop)
    }

    /// Sanitizers and virtual machines read `/proc/self`, which only the child can name. The
    /// `landlock` crate does not promise not to allocate, so the call is made directly.
    fn allow_own_proc_folder(&self) -> io::Result<()> {
        const RULE_PATH_BENEATH: c_int = 1;
        #[repr(C, packed)]
        struct PathBeneathAttr(u64, c_int);
        // SAFETY: the path ends in a zero, and the rule is laid out as the kernel's.
        unsafe {
            let folder = libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC);
            if folder >= 0 {
                let rule = PathBeneathAttr(file_rules::reading().bits(), folder);
                let (call, rules) = (libc::SYS_landlock_add_rule, self.file_rules.as_raw_fd());
                checked(libc::syscall(call, rules, RULE_PATH_BENEATH, &raw const rule, 0))?;
            }
        }
        Ok(())
    }
}

/// Run as root, as in many containers, a program could otherwise set the clock or restart the
/// machine. Root keeps only its leave to ignore file modes, which Landlock bounds, so that a
/// toolchain in another user's home still works.
fn drop_capabilities() -> io::Result<()> {
    const VERSION_3: u32 = 0x2008_0522;
    const DAC_OVERRIDE: u32 = 1 << 1;
    // The header names this process. The sets are the effective, permitted and inheritable
    // capabilities 0 to 31, and then the same for the rest.
    let (mut header, mut sets) = ([VERSION_3, 0], [0_u32; 6]);
    // SAFETY: the pointers are to live arrays of the sizes that this version takes.
    unsafe {
        checked(libc::syscall(libc::SYS_capget, &raw mut header, &raw mut sets))?;
        let kept = [sets[0] & DAC_OVERRIDE, sets[1] & DAC_OVERRIDE, 0, 0, 0, 0];
        checked(libc::syscall(libc::SYS_capset, &raw mut header, &raw const kept)).map(drop)
    }
}
