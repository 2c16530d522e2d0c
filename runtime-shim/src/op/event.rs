//! Events: a point in a queue's work, or the end of a captured stream so far.

use crate::device::owned::Marker;
use crate::error::Result;
use crate::handle::{CaptureId, EventId, NodeId};
use crate::lock::lock;
use crate::queue::{Queue, Ticket};
use std::sync::{Arc, Mutex, Weak};

/// Nodes share it, so it outlives its handle.
pub struct Event {
    pub handle: EventId,
    pub timed: bool,
    status: Mutex<Status>,
}

#[derive(Clone)]
pub enum Status {
    Unrecorded,
    Queued(Arc<Recording>),
    Captured(CaptureId, Arc<[NodeId]>),
}

pub struct Recording {
    pub marker: Marker,
    queue: Weak<Queue>,
    ticket: Ticket,
}

impl Recording {
    pub fn note_reached(&self) {
        if let Some(queue) = self.queue.upgrade() {
            queue.note_finished(self.ticket);
        }
    }
}

impl Event {
    pub fn new(handle: EventId, timed: bool) -> Self {
        Self {
            handle,
            timed,
            status: Mutex::new(Status::Unrecorded),
        }
    }

    pub fn record_in_capture(&self, capture: CaptureId, tail: &[NodeId]) {
        *lock(&self.status) = Status::Captured(capture, tail.into());
    }

    pub fn status(&self) -> Status {
        lock(&self.status).clone()
    }

    pub fn record(&self, queue: &Arc<Queue>) -> Result {
        let ticket = queue.ticket();
        let recording = Recording {
            marker: queue.mark(self.timed)?,
            queue: Arc::downgrade(queue),
            ticket,
        };
        queue.count_submission();
        let mut status = lock(&self.status);
        // Reusing the allocation keeps replays free of them.
        if let Status::Queued(earlier) = &mut *status
            && let Some(earlier) = Arc::get_mut(earlier)
        {
            *earlier = recording;
        } else {
            *status = Status::Queued(Arc::new(recording));
        }
        Ok(())
    }

    /// Makes later work of `queue` wait for the last recording.
    pub fn hold_back(&self, queue: &Queue) -> Result {
        if let Status::Queued(recording) = self.status() {
            queue.follow(&recording.marker)?;
            queue.count_submission();
        }
        Ok(())
    }
}
