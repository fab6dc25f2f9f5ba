//! The seccomp filter: the system calls that reach past Landlock's rules.
//!
//! A call that a right solution has no use for is refused. One that a library may make in passing,
//! as `shutil.copy` calls `chmod`, is skipped: it does nothing and reports success.

use std::collections::BTreeMap;

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long};
use seccompiler::SeccompCmpOp::{self, Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

/// Calls from this number on, which came after Linux 6.5, are reported as not existing, and
/// libraries fall back on older ones. So neither a new kernel nor the x32 numbering opens a way
/// round the lists below.
const FIRST_UNKNOWN_CALL: u32 = 452;

const REFUSED: &[c_long] = &[
    // The network. An io_uring can open sockets without a system call.
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    // Stores that are not files, which outlast a run and are shared by all the user's processes.
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    // Ways to watch other processes and their files.
    libc::SYS_inotify_add_watch,
    libc::SYS_fanotify_init,
    libc::SYS_perf_event_open,
    libc::SYS_bpf,
    libc::SYS_syslog,
];

/// System V's shared memory, queues and semaphores, which also outlast a run.
#[cfg(target_pointer_width = "64")]
const SYSTEM_V: &[c_long] = &[
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
];
/// No filter is built for such a processor.
#[cfg(not(target_pointer_width = "64"))]
const SYSTEM_V: &[c_long] = &[];

const SKIPPED: &[c_long] = &[
    // A process that cannot leave its group is sure to be measured and ended with its run.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // These can slow any of the user's processes.
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
    // Landlock does not guard a file's owner, times or attributes.
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// Nor does it guard a file's mode. These are skipped for all but compilers.
const MODE_CHANGES: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// Each call, with the cases in which it is caught. With no case it always is.
type CaughtCalls = BTreeMap<i64, Vec<SeccompRule>>;

/// This fails for a processor that `seccompiler` does not know.
pub fn compile(may_change_modes: bool) -> Result<BpfProgram, BackendError> {
    let mut refused = always(&[REFUSED, SYSTEM_V]);
    for (call, argument, comparison, value) in refused_cases() {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, comparison, value);
        refused.entry(call as _).or_default().push(SeccompRule::new(vec![condition?])?);
    }
    let skipped = always(&[SKIPPED, if may_change_modes { &[] } else { MODE_CHANGES }]);

    // Installing a filter is slow, so the parts are joined into one. A compiled filter ends by
    // allowing every call that it does not list, and there the next takes over.
    let mut filter = opening();
    filter.extend(answering(refused, libc::EPERM)?);
    filter.pop();
    filter.extend(answering(skipped, 0)?);
    Ok(filter)
}

/// The calls that are refused only when an argument, counted from 0, compares so with a value.
fn refused_cases() -> [(c_long, u8, SeccompCmpOp, u64); 7] {
    const SOCKET_TYPE_MASK: u64 = 0xf;
    [
        // The limits of any process but the caller, which is 0.
        (libc::SYS_prlimit64, 0, Ne, 0),
        // Runtimes use a pair of stream sockets as a pipe. A datagram can be sent to any address.
        (libc::SYS_socketpair, 0, Ne, libc::AF_UNIX as u64),
        (libc::SYS_socketpair, 1, MaskedEq(SOCKET_TYPE_MASK), libc::SOCK_DGRAM as u64),
        (libc::SYS_socketpair, 1, MaskedEq(SOCKET_TYPE_MASK), libc::SOCK_RAW as u64),
        // Requests 0x54xx ask about a stream. Others can change a file that is open only to read.
        (libc::SYS_ioctl, 1, Lt, 0x5400),
        (libc::SYS_ioctl, 1, Gt, 0x54ff),
        // A lease holds up every other process that opens the file.
        (libc::SYS_fcntl, 1, Eq, libc::F_SETLEASE as u64),
    ]
}

fn always(lists: &[&[c_long]]) -> CaughtCalls {
    lists.concat().into_iter().map(|call| (call as _, Vec::new())).collect()
}

/// A filter that answers these calls with an error number, where 0 is success.
fn answering(calls: CaughtCalls, error: i32) -> Result<BpfProgram, BackendError> {
    let (answer, processor) = (SeccompAction::Errno(error as u32), std::env::consts::ARCH);
    SeccompFilter::new(calls, SeccompAction::Allow, answer, processor.try_into()?)?.try_into()
}

/// The instructions that `seccompiler` cannot express.
fn opening() -> BpfProgram {
    const CALL_NUMBER: u32 = 0;
    const CALLER_ADDRESS: u32 = 8;
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    let load = |field| instruction(BPF_LD | BPF_W | BPF_ABS, field, 0);
    // The kernel tries a new filter on every call number, to cache its answers, and that takes a
    // fifth of a short run. It gives up on a filter that first looks at anything else.
    let mut opening = vec![load(CALLER_ADDRESS), load(CALL_NUMBER)];
    for (comparison, number, answer) in [
        // With no cache, the calls that a solution makes by the million must be answered early.
        (BPF_JEQ, libc::SYS_read as u32, SeccompAction::Allow),
        (BPF_JEQ, libc::SYS_write as u32, SeccompAction::Allow),
        (BPF_JGE, FIRST_UNKNOWN_CALL, SeccompAction::Errno(libc::ENOSYS as u32)),
    ] {
        // If the comparison fails, the answer is jumped over.
        opening.push(instruction(BPF_JMP | comparison | BPF_K, number, 1));
        opening.push(instruction(BPF_RET | BPF_K, answer.into(), 0));
    }
    opening
}
