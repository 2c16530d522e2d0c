//! Keeps the host from running far ahead of the device, since all that is queued holds memory.
//!
//! CUDA blocks when its queue is full, but counts a graph as one entry. Here the work in front may
//! wait for the host itself, so a wait that sees too little progress gives up, and doubles the limits.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub struct Limits {
    /// How much may be unfinished.
    pub lead: u64,
    pub patience: Duration,
}

/// For submissions.
pub const ON_DEVICE: Limits = Limits {
    lead: 2048,
    patience: Duration::from_millis(100),
};
/// For submissions behind a host function, which SYCL holds back, and walks through at each step.
pub const BEHIND_HOST: Limits = Limits {
    lead: 64,
    patience: Duration::from_millis(10),
};
/// For the queues of destroyed streams.
pub const ABANDONED_QUEUES: Limits = Limits {
    lead: 32,
    patience: Duration::from_millis(20),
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
        let factor = 1 << self.doublings.load(Relaxed).min(24);
        let deadline = Instant::now() + limits.patience * factor;
        while behind > limits.lead * u64::from(factor) {
            if Instant::now() > deadline {
                self.doublings.fetch_add(1, Relaxed);
                return;
            }
            std::thread::sleep(POLL);
            behind = unfinished();
        }
    }
}
