//! Samples the time and memory of a running program, and says when it must be stopped.

use std::time::Duration;

use super::job::{Allowance, Excess};
use super::sys::Usage;

/// Linux counts processor time in hundredths of a second, so more samples would tell no more.
pub const BETWEEN_SAMPLES: Duration = Duration::from_millis(10);
/// After a longer gap we were ourselves held up, and cannot say what the program did.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// A program is stopped only this far past its memory limit, so that one that is about to overflow
/// its stack always gets to.
const SPARE_MEMORY: u64 = 32 << 20;

#[derive(Default)]
pub struct UsageMeter {
    pub time: Duration,
    pub peak_bytes: u64,
    /// Time in which no thread was ready to run.
    idle: Duration,
    /// Time in which the system could not say what the program did.
    unseen: Duration,
    elapsed: Duration,
}

impl UsageMeter {
    /// Adds a sample, taken `elapsed` after the start. It is `None` where the system cannot tell.
    pub fn record(&mut self, usage: Option<Usage>, elapsed: Duration) {
        let gap = (elapsed - std::mem::replace(&mut self.elapsed, elapsed)).min(LONGEST_GAP);
        let Some(usage) = usage else { return self.unseen += gap };
        if !usage.is_working {
            self.idle += gap.saturating_sub(usage.time.saturating_sub(self.time));
        }
        self.time = self.time.max(usage.time);
        self.peak_bytes = self.peak_bytes.max(usage.peak_bytes);
    }

    /// All its time, except for waiting for a processor.
    pub fn spent(&self) -> Duration {
        self.time + self.idle + self.unseen
    }

    /// Why the program must be stopped, if it must.
    pub fn excess(&self, allowance: Allowance) -> Option<Excess> {
        // Whether unseen time was busy shows once the program has ended.
        let idle = self.idle + self.unseen.saturating_sub(allowance.time);
        match () {
            () if self.peak_bytes.saturating_sub(SPARE_MEMORY) > allowance.memory_bytes => {
                Some(Excess::Memory)
            }
            () if self.time > allowance.time => Some(Excess::Time),
            () => (idle > allowance.idleness()).then_some(Excess::Idle),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When a program with a limit of one second is stopped, given its state at each sample.
    fn stop(gap_ms: u64, state: impl Fn(u64) -> (u64, bool)) -> Option<(u64, Excess)> {
        let allowance =
            Allowance { time: Duration::from_secs(1), memory_bytes: 1, output_bytes: 1 };
        let mut meter = UsageMeter::default();
        (1..10_000).map(|sample| sample * gap_ms).find_map(|now| {
            let (time, is_working) = state(now);
            let usage = Usage { time: Duration::from_millis(time), peak_bytes: 0, is_working };
            meter.record(Some(usage), Duration::from_millis(now));
            Some((now, meter.excess(allowance)?))
        })
    }

    #[test]
    fn only_processor_time_counts_for_a_program_that_is_ready_to_run() {
        assert_eq!(stop(10, |now| (2 * now, true)), Some((510, Excess::Time)));
        assert_eq!(stop(10, |now| (now / 50, true)), Some((50_050, Excess::Time)));
        assert_eq!(stop(10, |_| (0, true)), None);
    }

    #[test]
    fn sleep_has_its_own_limit() {
        assert_eq!(stop(10, |_| (0, false)), Some((3010, Excess::Idle)));
        assert_eq!(stop(10, |now| (now / 10, false)), Some((3340, Excess::Idle)));
    }

    #[test]
    fn a_long_gap_between_samples_is_not_charged_as_sleep() {
        assert_eq!(stop(60_000, |now| (0, now > 60_000)), None);
    }
}
