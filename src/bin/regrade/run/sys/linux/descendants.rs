//! Finds and measures a process and all that it has started.
//!
//! A confined process cannot leave its process group. Any other can, and can outlive its parent.
//! And we may have children that we never started, from a shell that became us. So an unconfined
//! run carries a tag that all its descendants inherit: a huge, unique value for `RLIMIT_RSS`, a
//! limit that Linux never enforces.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use libc::{pid_t, rlim_t};
use procfs::process::Process as ProcFolder;

use super::super::child::{self, set_limit};
use super::super::launch::Usage;

/// Listing every process is slow beside reading a few, so it is done less often.
const BETWEEN_SEARCHES: Duration = Duration::from_millis(40);

/// It is random, so that two copies of regrade do not take each other's processes for their own.
static FIRST_TAG: LazyLock<rlim_t> = LazyLock::new(|| {
    let quarter = rlim_t::MAX / 4;
    quarter + RandomState::new().hash_one(()) as rlim_t % quarter
});
static TAGS_GIVEN: AtomicU32 = AtomicU32::new(0);

#[derive(Clone, Copy)]
pub struct RunTag(rlim_t);

impl RunTag {
    pub fn unused() -> Self {
        Self(*FIRST_TAG + rlim_t::from(TAGS_GIVEN.fetch_add(1, Relaxed)))
    }

    /// For a child to call before it becomes the program.
    pub fn attach(self) {
        set_limit!(libc::RLIMIT_RSS, self.0);
    }
}

/// A child of ours, which leads a process group, and its descendants.
pub struct Descendants {
    leader: pid_t,
    /// The run's one tag, or none.
    tags: Range<rlim_t>,
    members: Vec<pid_t>,
    searched: Instant,
    /// Landlock's rule for `/proc/self` would lapse if the kernel dropped that folder from its
    /// cache and made it anew, so it is held open.
    _leaders_folder: Option<ProcFolder>,
}

impl Descendants {
    pub(super) fn new(leader: pid_t, tag: Option<RunTag>) -> Self {
        Self {
            leader,
            tags: tag.map_or(0..0, |tag| tag.0..tag.0 + 1),
            members: vec![leader],
            searched: Instant::now(),
            _leaders_folder: ProcFolder::new(leader).ok(),
        }
    }

    pub fn usage(&mut self) -> Option<Usage> {
        if self.searched.elapsed() >= BETWEEN_SEARCHES {
            self.members = process_ids().filter(|&pid| self.includes(pid)).collect();
            self.searched = Instant::now();
        }
        let (mut usage, mut together) = (None::<Usage>, 0);
        for &pid in self.members.iter().filter(|&&pid| self.includes(pid)) {
            let Ok(member) = ProcFolder::new(pid) else { continue };
            let Some(time) = processor_time(&member) else { continue };
            let usage = usage.get_or_insert_default();
            usage.time += time;
            usage.is_working = usage.is_working || is_working(&member);
            // Peaks need not coincide, so the members are summed by what they hold now.
            together += private_bytes(&member);
            usage.peak_bytes = usage.peak_bytes.max(together).max(peak_bytes(&member));
        }
        usage
    }

    /// Ends those that left the group, if any were seen, and gives their processor time. Others
    /// are left to [`end_strays`], since a search would double the cost of a short run.
    pub fn end(&self) -> Duration {
        let may_have_left = self.members.len() > 1 && !self.tags.is_empty();
        if may_have_left { end_children(&self.tags) } else { Duration::ZERO }
    }

    fn includes(&self, pid: pid_t) -> bool {
        // SAFETY: this call takes no pointers.
        let group = unsafe { libc::getpgid(pid) };
        pid == self.leader || group == self.leader || is_tagged(pid, &self.tags)
    }
}

/// Ends whatever is left of any run. Call when none is under way.
pub fn end_strays() {
    end_children(&(*FIRST_TAG..RunTag::unused().0));
}

/// The peak memory of a child, or 0 if it is unknown. The peak that Linux reports starts from the
/// parent's, so it is the child's own only when it is clearly greater: here, by an eighth.
pub fn own_peak(reported: u64) -> u64 {
    static OURS: AtomicU64 = AtomicU64::new(0);
    let is_own = || reported > OURS.load(Relaxed) / 8 * 9;
    if is_own() {
        OURS.fetch_max(ProcFolder::myself().map_or(0, |us| peak_bytes(&us)), Relaxed);
    }
    if is_own() { reported } else { 0 }
}

/// Ends our tagged children, whose orphans become our children in turn, until none is left.
fn end_children(tags: &Range<rlim_t>) -> Duration {
    let is_our_child = |pid| {
        let about = ProcFolder::new(pid).and_then(|process| process.stat());
        about.is_ok_and(|about| about.ppid as u32 == std::process::id())
    };
    let mut time = Duration::ZERO;
    loop {
        let ours = process_ids().filter(|&pid| is_tagged(pid, tags) && is_our_child(pid));
        let killed = Vec::from_iter(ours.filter(|&pid| child::kill(pid)));
        let reaped = killed.into_iter().filter_map(|pid| child::reap(pid).ok());
        match reaped.map(|child| child.time).reduce(|sum, time| sum + time) {
            Some(more) => time += more,
            None => return time,
        }
    }
}

/// `procfs::process::all_processes` would open every process's folder, and we need few of them.
fn process_ids() -> impl Iterator<Item = pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn is_tagged(pid: pid_t, tags: &Range<rlim_t>) -> bool {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the new limit may be null, and the other pointer is to a live value.
    !tags.is_empty()
        && unsafe { libc::prlimit(pid, libc::RLIMIT_RSS, std::ptr::null(), &mut limit) } == 0
        && tags.contains(&limit.rlim_cur)
}

/// User and system time, its own and that of the children that it has waited for.
fn processor_time(process: &ProcFolder) -> Option<Duration> {
    let about = process.stat().ok()?;
    let ticks = about.utime + about.stime + (about.cutime + about.cstime) as u64;
    Some(Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()))
}

/// Whether any thread is ready to run (R) or waiting for the disk (D).
fn is_working(process: &ProcFolder) -> bool {
    let mut threads = process.tasks().into_iter().flatten().flatten();
    threads.any(|thread| thread.stat().is_ok_and(|about| matches!(about.state, 'R' | 'D')))
}

fn private_bytes(process: &ProcFolder) -> u64 {
    let pages = process.statm().map_or(0, |pages| pages.resident.saturating_sub(pages.shared));
    pages * procfs::page_size()
}

fn peak_bytes(process: &ProcFolder) -> u64 {
    process.status().ok().and_then(|status| status.vmhwm).unwrap_or(0) << 10
}
