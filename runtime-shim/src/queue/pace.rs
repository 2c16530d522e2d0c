//! Keeps the host from running far ahead of the device, since all that is queued holds memory.
//!
//! CUDA blocks when its queue is full, but counts a graph as one entry. Here the work in front may
//! wait for the host itself, so a wait that sees no progress gives up, and doubles the lead.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Limits {
    /// How much may be unfinished.
    pub lead: u64,
    /// How long a wait lasts without progress.
    pub patience: Duration,
    /// By what the patience grows when the lead doubles. It must keep up with the time of a step.
    pub backoff: u32,
}

/// For submissions.
pub const ON_DEVICE: Limits = Limits {
    lead: 2048,
    patience: Duration::from_millis(100),
    backoff: 2,
};
/// For submissions behind a host function, which SYCL holds back, and walks through at each step.
pub const BEHIND_HOST: Limits = Limits {
    lead: 64,
    patience: Duration::from_millis(10),
    backoff: 4,
};
/// For the queues of destroyed streams.
pub const ABANDONED_QUEUES: Limits = Limits {
    lead: 32,
    patience: Duration::from_millis(20),
    backoff: 2,
};

const POLL: Duration = Duration::from_micros(50);

impl Limits {
    /// Submissions between the markers by which progress is seen.
    pub const fn stride(&self) -> u64 {
        self.lead / 4
    }
}

#[derive(Default)]
pub struct Pace {
    doublings: AtomicU32,
}

impl Pace {
    /// Waits while too much is `unfinished`.
    pub fn keep(&self, limits: &Limits, unfinished: impl Fn() -> u64) {
        let mut behind = unfinished();
        if behind <= limits.lead {
            return self.doublings.store(0, Relaxed);
        }
        let doublings = self.doublings.load(Relaxed).min(12);
        let allowed = limits.lead << doublings;
        if behind <= allowed {
            return;
        }
        // While the work moves, this waits for the first lead, or one stall would raise it for good.
        let patience = limits.patience * limits.backoff.pow(doublings);
        let mut moved = Instant::now();
        while behind > limits.lead {
            if moved.elapsed() > patience {
                self.doublings
                    .fetch_add(u32::from(behind > allowed), Relaxed);
                return;
            }
            std::thread::sleep(POLL);
            let before = std::mem::replace(&mut behind, unfinished());
            if behind < before {
                moved = Instant::now();
            }
        }
        self.doublings.store(0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;

    #[test]
    fn the_lead_that_a_stall_raised_returns_once_work_moves() {
        let limits = |patience| Limits {
            lead: 4,
            patience,
            backoff: 1,
        };
        let pace = Pace::default();
        let stalled = limits(Duration::ZERO);
        pace.keep(&stalled, || 5);
        pace.keep(&stalled, || 9);

        // Returns what is unfinished after the wait, when each look finds one more command done.
        let left_of = |queued: u64| {
            let left = Cell::new(queued + 1);
            pace.keep(&limits(Duration::from_secs(3600)), || {
                left.set(left.get() - 1);
                left.get()
            });
            left.get()
        };
        assert_eq!(left_of(16), 16, "two stalls allow four times the lead");
        assert_eq!(left_of(17), 4, "a wait goes on to the first lead");
        assert_eq!(left_of(5), 4, "the first lead holds again");
    }
}
