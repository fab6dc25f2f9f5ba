//! What the reference has answered, and what its answers have cost.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use crate::judge::budgets::{REMEMBERED_BYTES, SLOW_ANSWER, SLOW_ANSWERS};
use crate::judge::test::{Purpose, Size, Test};
use crate::run::runner::Run;

/// What the reference did with one input.
#[derive(Clone)]
pub struct Reply {
    /// Or what went wrong.
    pub answer: Result<Arc<[u8]>, String>,
    /// `None` if it was quick.
    pub slow_time: Option<Duration>,
    pub is_confirmed: bool,
    /// What went wrong shows the input to be illegal.
    pub rules_out: bool,
}

/// What is known of the reference. A whole class shares it.
#[derive(Default)]
pub struct ReplyHistory {
    pub replies: HashMap<u64, Reply>,
    held_bytes: usize,
    quickest: Option<Duration>,
    /// A warm run once disagreed with a fresh one.
    pub needs_fresh: bool,
    /// It once had undefined behaviour, so now its sanitized build gets the large inputs too.
    pub needs_sanitizers: bool,
}

/// What one submission's search has cost. A remembered reply is charged like a new one, so that a
/// file gets the same tests in a class as alone.
#[derive(Default)]
pub struct Spending {
    charged: HashSet<u64>,
    /// Inputs that it was slow to fail on. It is spared any that is as big.
    pub too_hard: Vec<Size>,
    slow: Vec<Size>,
    slow_time: Duration,
    /// The shortest input that it failed on, with what went wrong.
    pub least_failure: Option<(usize, String)>,
    pub has_overflowed: bool,
    pub ruled_out: usize,
    pub has_answered: bool,
}

impl ReplyHistory {
    pub fn remember(&mut self, key: u64, reply: Reply) {
        let earlier = self.replies.get(&key).map(|earlier| &earlier.answer);
        if matches!((earlier, &reply.answer), (Some(Ok(warm)), Ok(fresh)) if warm != fresh) {
            self.needs_fresh = true;
            self.replies.retain(|_, reply| reply.is_confirmed || reply.answer.is_err());
        }
        let bytes = reply.answer.as_ref().map_or(0, |answer| answer.len());
        if self.held_bytes + bytes <= REMEMBERED_BYTES {
            self.held_bytes += bytes;
            self.replies.insert(key, reply);
        }
    }

    /// A large input may take its time, if it is answered.
    pub fn slow_time(&mut self, test: &Test, run: &Run) -> Option<Duration> {
        let start_up = *self.quickest.insert(self.quickest.unwrap_or(run.time).min(run.time));
        let counts = test.is_small() || !run.status.success();
        let is_slow = run.excess.is_some() || (counts && run.time > 2 * start_up + SLOW_ANSWER);
        is_slow.then_some(run.time)
    }
}

impl Spending {
    pub fn spares(&self, key: u64, size: Size, purpose: Purpose) -> bool {
        let reaches = |sizes: &[Size]| sizes.iter().any(|&other| size.is_at_least(other));
        let is_out_of_time = purpose == Purpose::Search && self.slow_time > SLOW_ANSWERS;
        purpose != Purpose::Confirm
            && !self.charged.contains(&key)
            && (reaches(&self.too_hard) || (is_out_of_time && reaches(&self.slow)))
    }

    pub fn charge(&mut self, key: u64, test: &Test, reply: &Reply) {
        if let Err(what) = &reply.answer {
            self.note_failure(test, what);
        }
        let is_new = self.charged.insert(key);
        self.ruled_out += usize::from(is_new && reply.rules_out);
        self.has_answered |= reply.answer.is_ok();
        match reply.slow_time.filter(|_| is_new) {
            Some(_) if reply.answer.is_err() => self.too_hard.push(test.size),
            Some(time) => {
                self.slow.push(test.size);
                self.slow_time += time;
            }
            None => {}
        }
    }

    pub fn note_failure(&mut self, test: &Test, what: &str) {
        if self.least_failure.as_ref().is_none_or(|(bytes, _)| test.bytes.len() < *bytes) {
            let note =
                format!("The reference cannot answer the input {}, where {what}", test.in_brief());
            self.least_failure = Some((test.bytes.len(), note));
        }
    }
}
