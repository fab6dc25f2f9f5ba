//! Spreads runs over the processors.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Each worker may use the whole memory limit.
pub const MOST_WORKERS: usize = 4;

/// Runs `work` once on each of up to `most` threads, this one included.
pub fn side_by_side<T: Send>(most: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let processors = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others = Vec::from_iter((1..processors.min(MOST_WORKERS).min(most)).filter_map(start));
        let own = work();
        let ended = others.into_iter().map(|other| other.join());
        ended.map(|one| one.unwrap_or_else(|panic| resume_unwind(panic))).chain([own]).collect()
    })
}

/// `work` on each item, with the results in the items' order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let share = || {
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        Vec::from_iter(indexes.map_while(|index| Some((index, work(items.get(index)?)))))
    };
    let mut results = Vec::from_iter(side_by_side(items.len(), share).into_iter().flatten());
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
