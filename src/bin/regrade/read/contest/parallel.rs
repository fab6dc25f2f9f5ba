//! Digests a large file on one thread or several. Each takes the next slice of the file and
//! summarises it, and the summaries join the answer in order. Nothing here counts lines.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::blocks::TextBlocks;
use super::grammar::read_count;
use super::scan::Scanner;
use super::sinks::Digest;
use super::token::is_space;
use crate::read::disk::{self, FileSlice};
use crate::read::options::Options;
use crate::read::stream::TextStream;

/// Small enough to share work evenly and keep summaries in cache, large enough that joining is free.
const SLICE: u64 = 1 << 20;
/// Past this, memory bandwidth is the limit, and more threads only cost memory.
const MOST_THREADS: usize = 16;

/// `None` if the input is small or at all unusual, which leaves it to the sequential reader.
pub fn digest<D: Digest>(source: &TextStream, digest: &D, options: &Options) -> Option<i128> {
    let (file, span) = source.on_disk.as_ref()?;
    let slices = span.end.checked_sub(span.start)? / SLICE;
    if slices < 2 || options.cases || options.decimals.is_some() {
        return None;
    }
    let threads = options.threads.or_else(|| thread::available_parallelism().ok())?.get();
    let (count, skipped) = if options.no_count { (None, 0) } else { leading_count(&source.head)? };
    let job = SliceWork {
        file,
        span: span.start + skipped..span.end,
        slices,
        digest,
        options,
        next_slice: AtomicU64::new(0),
        joined: Mutex::new(Joined {
            whole: digest.whole(),
            slices: 0,
            columns: 0,
            early: BTreeMap::new(),
        }),
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(MOST_THREADS).min(slices as usize) {
            // If a thread cannot start, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || job.work());
        }
        job.work();
    });
    let joined = job.joined.into_inner().ok()?;
    let is_whole = joined.slices == slices
        && joined.columns > 0
        && count.is_none_or(|count| count == joined.columns);
    (is_whole && options.rules.check_length(joined.columns).is_ok())
        .then(|| D::finish(joined.whole))
}

/// The count, and the offset just past it.
fn leading_count(head: &[u8]) -> Option<(Option<usize>, u64)> {
    let start = head.iter().position(|&byte| !is_space(byte))?;
    let end = start + head[start..].iter().position(|&byte| is_space(byte))?;
    Some((Some(read_count(str::from_utf8(&head[start..end]).ok()?)?), end as u64))
}

struct SliceWork<'a, D: Digest> {
    file: &'a File,
    span: Range<u64>,
    slices: u64,
    digest: &'a D,
    options: &'a Options,
    next_slice: AtomicU64,
    joined: Mutex<Joined<D>>,
}

struct Joined<D: Digest> {
    whole: D::Running,
    slices: u64,
    columns: usize,
    /// Summaries that were ready before their turn.
    early: BTreeMap<u64, D::Partial>,
}

impl<D: Digest> SliceWork<'_, D> {
    fn work(&self) {
        let (mut blocks, mut scanner) = (TextBlocks::new(), Scanner::new());
        loop {
            let slice = self.next_slice.fetch_add(1, Relaxed);
            if slice >= self.slices || self.read(slice, &mut blocks, &mut scanner).is_none() {
                // After a failure, the other threads stop too.
                self.next_slice.store(self.slices, Relaxed);
                return;
            }
        }
    }

    fn read(&self, slice: u64, blocks: &mut TextBlocks, scanner: &mut Scanner) -> Option<()> {
        let mut text =
            FileSlice { file: self.file, span: self.border(slice)?..self.border(slice + 1)? };
        let (mut chunk, mut columns) = (self.digest.piece(), 0);
        while let Some(block) = blocks.next(&mut text).ok()? {
            let heights = scanner.scan(block.padded).filter(|_| !block.is_cut)?;
            if self.options.rules.limits.is_some()
                && self.options.rules.allowed_prefix(heights) < heights.len()
            {
                return None;
            }
            D::extend_piece(&mut chunk, heights).ok()?;
            columns += heights.len();
        }
        let joined = &mut *self.joined.lock().ok()?;
        joined.columns += columns;
        joined.early.insert(slice, chunk);
        while let Some(chunk) = joined.early.remove(&joined.slices) {
            D::join(&mut joined.whole, chunk).ok()?;
            joined.slices += 1;
        }
        Some(())
    }

    /// Where a slice starts: at whitespace, so that no token is split.
    fn border(&self, slice: u64) -> Option<u64> {
        if slice == 0 || slice == self.slices {
            return Some(if slice == 0 { self.span.start } else { self.span.end });
        }
        let (near, mut bytes) = (self.span.start + slice * SLICE, [0; 64]);
        let count = disk::read_at(self.file, &mut bytes, near).ok()?;
        Some(near + bytes[..count].iter().position(|&byte| is_space(byte))? as u64)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::collections::HashSet;
    use std::io::Write;
    use std::num::NonZeroUsize;
    use std::sync::Condvar;
    use std::thread::ThreadId;
    use std::time::Duration;

    use super::*;
    use crate::model::failure::Result;

    /// Keeps the pieces in the order joined, and makes each thread wait for all the others.
    #[derive(Default)]
    struct Recorder {
        wanted: usize,
        threads: Mutex<HashSet<ThreadId>>,
        arrival: Condvar,
        joined: Mutex<Vec<Vec<i64>>>,
    }

    impl<'a> Digest for &'a Recorder {
        type Running = &'a Recorder;
        type Partial = Vec<i64>;

        fn whole(&self) -> Self::Running {
            self
        }

        fn piece(&self) -> Vec<i64> {
            let mut threads = self.threads.lock().unwrap();
            threads.insert(thread::current().id());
            self.arrival.notify_all();
            // The timeout only turns a hang into a failure.
            let patience = Duration::from_secs(60);
            drop(self.arrival.wait_timeout_while(threads, patience, |all| all.len() < self.wanted));
            Vec::new()
        }

        fn extend(_: &mut Self::Running, _: &[i64]) -> Result<()> {
            unreachable!("heights arrive only in pieces")
        }

        fn extend_piece(piece: &mut Vec<i64>, heights: &[i64]) -> Result<()> {
            piece.extend(heights);
            Ok(())
        }

        fn join(whole: &mut Self::Running, piece: Vec<i64>) -> Result<()> {
            whole.joined.lock().unwrap().push(piece);
            Ok(())
        }

        fn finish(whole: Self::Running) -> i128 {
            whole.joined.lock().unwrap().len() as i128
        }
    }

    /// The number of pieces, unless the text is left to the sequential reader.
    fn record(text: &str, threads: usize, no_count: bool) -> (Option<i128>, Recorder) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let source = TextStream::open(Some(file.path())).unwrap();
        let options =
            Options { threads: NonZeroUsize::new(threads), no_count, ..Options::default() };
        let recorder = Recorder { wanted: threads, ..Recorder::default() };
        (digest(&source, &&recorder, &options), recorder)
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
            let (pieces, recorder) =
                record(&format!("{count}{heights}"), threads, count.is_empty());
            assert_eq!(pieces, Some(slices.into()));
            assert_eq!(recorder.threads.into_inner().unwrap().len(), threads);
            assert!(recorder.joined.into_inner().unwrap().concat() == row);
        }
    }

    #[test]
    fn anything_unusual_is_left_to_the_sequential_reader() {
        let (_, heights) = row_and_text();
        for (count, end) in [(399_999, ""), (400_001, ""), (400_001, "1.5")] {
            assert_eq!(record(&format!("{count}\n{heights}{end}"), 1, false).0, None);
        }
    }
}
