//! How much graph memory a device holds, and how much CUDA would need.

use crate::queue::{Queue, Ticket};
use std::sync::{Arc, Weak};

#[derive(Default)]
pub struct GraphUsage {
    pub live: u64,
    /// What launches that may still be running have freed, by queue. Other queues cannot reuse it.
    lingering: Vec<Lingering>,
    /// The most that was needed at once since the last trim, which is what CUDA would hold on to.
    pub used: u64,
    pub used_high: u64,
    pub reserved: u64,
    pub reserved_high: u64,
}

struct Lingering {
    queue: Weak<Queue>,
    ticket: Ticket,
    bytes: u64,
}

impl GraphUsage {
    /// Counts a launch on `queue`, during which `peak` bytes were live.
    pub fn count_launch(&mut self, queue: &Arc<Queue>, peak: u64) {
        let mut bytes = peak.saturating_sub(self.live);
        self.lingering.retain(|it| match it.queue.upgrade() {
            Some(other) if other.has_finished(it.ticket) => false,
            Some(other) if Arc::ptr_eq(&other, queue) => {
                bytes = bytes.max(it.bytes);
                false
            }
            other => other.is_some(),
        });
        let elsewhere: u64 = self.lingering.iter().map(|it| it.bytes).sum();
        self.used = self.used.max(peak + elsewhere);
        self.used_high = self.used_high.max(self.used);
        self.lingering.push(Lingering {
            queue: Arc::downgrade(queue),
            ticket: queue.ticket() + 1,
            bytes,
        });
    }
}
