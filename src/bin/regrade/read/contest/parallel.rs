//! Solves a large file on one thread or several. Each takes the next slice of the file and
//! summarises it, and the summaries join the answer in order. Nothing here counts lines.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use regrade::{Chunk, Problem, Stream};

use super::blocks::TextBlocks;
use super::grammar::read_count;
use super::scan::Scanner;
use super::token::is_space;
use crate::read::disk::{self, FileSlice};
use crate::read::options::Options;
use crate::read::stream::TextStream;

/// Small enough to share work evenly and keep summaries in cache, large enough that joining is free.
const SLICE: u64 = 1 << 20;
/// Past this, memory bandwidth is the limit, and more threads only cost memory.
const MOST_THREADS: usize = 16;

/// `None` if the input is small or at all unusual, which leaves it to the sequential reader.
pub fn answer(source: &TextStream, problem: Problem, options: &Options) -> Option<i128> {
    let mut whole = Stream::new(problem);
    let extend = |chunk: &mut Chunk, heights: &[i64]| chunk.push(heights).ok();
    share(source, options, || Chunk::new(problem), extend, |chunk| whole.append(chunk).ok())?;
    Some(whole.finish())
}

/// For each slice, a thread will `start` a summary and `extend` it. They `join` in the file's order.
fn share<S: Send>(
    source: &TextStream,
    options: &Options,
    start: impl Fn() -> S + Sync,
    extend: impl Fn(&mut S, &[i64]) -> Option<()> + Sync,
    join: impl FnMut(S) -> Option<()> + Send,
) -> Option<()> {
    let (file, span) = source.on_disk.as_ref()?;
    let slices = span.end.checked_sub(span.start)? / SLICE;
    if slices < 2 || options.cases || options.decimals.is_some() {
        return None;
    }
    let threads = options.threads.or_else(|| thread::available_parallelism().ok())?.get();
    let (count, skipped) = if options.no_count { (None, 0) } else { leading_count(&source.head)? };
    let border = |slice: u64| match span.start + skipped + slice * SLICE {
        start if slice == 0 => Some(start),
        _ if slice == slices => Some(span.end),
        near => next_space(file, near),
    };

    let joined = Mutex::new(Joined { join, slices: 0, columns: 0, early: BTreeMap::new() });
    let read = |slice: u64, blocks: &mut TextBlocks, scanner: &mut Scanner| {
        let mut text = FileSlice { file, span: border(slice)?..border(slice + 1)? };
        let (mut summary, mut columns, rules) = (start(), 0, &options.rules);
        while let Some(block) = blocks.next(&mut text).ok()? {
            let heights = scanner.scan(block.padded).filter(|_| !block.is_cut)?;
            if rules.limits.is_some() && rules.allowed_prefix(heights) < heights.len() {
                return None;
            }
            extend(&mut summary, heights)?;
            columns += heights.len();
        }
        joined.lock().ok()?.add(slice, summary, columns)
    };
    let next_slice = AtomicU64::new(0);
    let work = || {
        let (mut blocks, mut scanner) = (TextBlocks::new(), Scanner::new());
        while let slice = next_slice.fetch_add(1, Relaxed)
            && slice < slices
            && read(slice, &mut blocks, &mut scanner).is_some()
        {}
        // After a failure, the other threads stop too.
        next_slice.store(slices, Relaxed);
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(MOST_THREADS).min(slices as usize) {
            // If a thread cannot start, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let Joined { slices: done, columns, .. } = joined.into_inner().ok()?;
    let is_whole = done == slices && columns > 0 && count.is_none_or(|count| count == columns);
    options.rules.check_length(columns).ok().filter(|()| is_whole)
}

/// The count, and the offset just past it.
fn leading_count(head: &[u8]) -> Option<(Option<usize>, u64)> {
    let start = head.iter().position(|&byte| !is_space(byte))?;
    let end = start + head[start..].iter().position(|&byte| is_space(byte))?;
    Some((Some(read_count(str::from_utf8(&head[start..end]).ok()?)?), end as u64))
}

/// Slices start at whitespace, so that no token is split.
fn next_space(file: &File, near: u64) -> Option<u64> {
    let mut bytes = [0; 64];
    let count = disk::read_at(file, &mut bytes, near).ok()?;
    Some(near + bytes[..count].iter().position(|&byte| is_space(byte))? as u64)
}

struct Joined<S, J> {
    join: J,
    slices: u64,
    columns: usize,
    /// Summaries that were ready before their turn.
    early: BTreeMap<u64, S>,
}

impl<S, J: FnMut(S) -> Option<()>> Joined<S, J> {
    fn add(&mut self, slice: u64, summary: S, columns: usize) -> Option<()> {
        self.columns += columns;
        self.early.insert(slice, summary);
        while let Some(summary) = self.early.remove(&self.slices) {
            (self.join)(summary)?;
            self.slices += 1;
        }
        Some(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::collections::HashSet;
    use std::io::Write;
    use std::num::NonZeroUsize;
    use std::sync::Condvar;
    use std::time::Duration;

    use super::*;

    /// The slices in the order joined, unless the text is left to the sequential reader.
    fn slices_of(text: &str, threads: usize, no_count: bool) -> Option<Vec<Vec<i64>>> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let source = TextStream::open(Some(file.path())).unwrap();
        let options =
            Options { threads: NonZeroUsize::new(threads), no_count, ..Options::default() };
        let (arrived, arrival, mut joined) = (Mutex::new(HashSet::new()), Condvar::new(), vec![]);
        let wait_for_all = || {
            let mut arrived = arrived.lock().unwrap();
            arrived.insert(thread::current().id());
            arrival.notify_all();
            // The timeout only turns a hang into a failure.
            let patience = Duration::from_secs(60);
            drop(arrival.wait_timeout_while(arrived, patience, |all| all.len() < threads));
            Vec::new()
        };
        let extend = |slice: &mut Vec<i64>, heights: &[i64]| {
            slice.extend(heights);
            Some(())
        };
        share(&source, &options, wait_for_all, extend, |slice| {
            joined.push(slice);
            Some(())
        })?;
        assert_eq!(arrived.into_inner().unwrap().len(), threads);
        Some(joined)
    }

    fn row_and_text() -> (Vec<i64>, String) {
        let row = Vec::from_iter((0..400_000i64).map(|at| (at * at * at - 999) >> (at % 50)));
        let gaps = [" ", "\n", "\r\n", "\t  "].iter().cycle();
        let text = row.iter().zip(gaps).map(|(height, gap)| format!("{height}{gap}")).collect();
        (row, text)
    }

    #[test]
    fn every_thread_takes_part_and_the_pieces_join_in_order() {
        let (row, heights) = row_and_text();
        let slices = heights.len() as u64 / SLICE;
        for (count, threads) in [("400000\n", 1), ("\u{feff}400000\r\n", 2), ("", 3)] {
            let joined =
                slices_of(&format!("{count}{heights}"), threads, count.is_empty()).unwrap();
            assert_eq!(joined.len() as u64, slices);
            assert!(joined.concat() == row);
        }
    }

    #[test]
    fn anything_unusual_is_left_to_the_sequential_reader() {
        let (_, heights) = row_and_text();
        for (count, end) in [(399_999, ""), (400_001, ""), (400_001, "1.5")] {
            assert!(slices_of(&format!("{count}\n{heights}{end}"), 1, false).is_none());
        }
    }
}
