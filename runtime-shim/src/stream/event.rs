//! Events: a point in a queue's work, or the end of a captured stream so far.

use super::capture::CaptureId;
use super::{Route, StreamId};
use crate::backend::owned::Marker;
use crate::error::{Error, Result, require, require_or};
use crate::graph::NodeId;
use crate::handle::{Handle, Named, Tag};
use crate::op::Op;
use crate::queue::{Queue, Ticket};
use crate::shim::{Shim, lock};
use std::sync::{Arc, Mutex, Weak};

pub type EventId = Handle<SharedEvent>;

const DISABLE_TIMING: u32 = 2;
const INTERPROCESS: u32 = 4;
/// As a flag of a record or a wait: under capture, make a node instead of an edge.
const EXTERNAL: u32 = 1;

/// Nodes share the event, which so outlives its handle.
pub struct SharedEvent(Arc<Event>);

impl Named for SharedEvent {
    const TAG: Tag = Tag::Event;
    const INVALID: Error = Error::InvalidHandle;
}

pub struct Event {
    pub handle: EventId,
    timed: bool,
    status: Mutex<Status>,
}

#[derive(Clone)]
enum Status {
    Unrecorded,
    Queued(Arc<Recording>),
    Captured(CaptureId, Arc<[NodeId]>),
}

struct Recording {
    marker: Marker,
    queue: Weak<Queue>,
    ticket: Ticket,
}

impl Recording {
    fn note_reached(&self) {
        if let Some(queue) = self.queue.upgrade() {
            queue.note_finished(self.ticket);
        }
    }
}

impl Event {
    fn status(&self) -> Status {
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

impl Shim {
    pub fn create_event(&self, flags: u32) -> Result<EventId> {
        self.check_usable()?;
        require(flags < 2 * INTERPROCESS)?;
        require_or(flags & INTERPROCESS == 0, Error::NotSupported)?;
        Ok(self.state().events.insert_with(|handle| {
            SharedEvent(Arc::new(Event {
                handle,
                timed: flags & DISABLE_TIMING == 0,
                status: Mutex::new(Status::Unrecorded),
            }))
        }))
    }

    pub fn destroy_event(&self, event: EventId) -> Result {
        self.check_usable()?;
        self.state().events.remove(event).map(drop)
    }

    pub fn event(&self, event: EventId) -> Result<Arc<Event>> {
        self.check_usable()?;
        Ok(self.state().events.get(event)?.0.clone())
    }

    pub fn record_event(&'static self, event: EventId, stream: StreamId, flags: u32) -> Result {
        require(flags <= EXTERNAL)?;
        let event = self.event(event)?;
        match (self.route(stream)?, flags) {
            (Route::Queue(_), EXTERNAL) => Err(Error::IllegalState),
            (Route::Queue(queue), _) => event.record(&queue),
            (Route::Capture(mut state, id), EXTERNAL) => state.capture(id, Op::Record(event)),
            (Route::Capture(state, id), _) => {
                let tail = state.streams.tail(id)?;
                *lock(&event.status) = Status::Captured(tail.capture, tail.nodes[..].into());
                Ok(())
            }
        }
    }

    pub fn wait_for_event(&'static self, stream: StreamId, event: EventId, flags: u32) -> Result {
        require(flags <= EXTERNAL)?;
        let event = self.event(event)?;
        let status = event.status();
        if let (Status::Captured(capture, nodes), 0) = (&status, flags) {
            let (mut state, stream) = self.lock_stream(stream)?;
            return state.streams.join(stream, *capture, nodes);
        }
        match (self.route(stream)?, flags, status) {
            (Route::Queue(_), EXTERNAL, _) => Err(Error::IllegalState),
            (Route::Queue(queue), ..) => event.hold_back(&queue),
            (Route::Capture(mut state, id), EXTERNAL, _) => state.capture(id, Op::Wait(event)),
            (Route::Capture(..), _, Status::Unrecorded) => Ok(()),
            (Route::Capture(mut state, id), ..) => {
                state.streams.invalidate_capture_of(id);
                Err(Error::CaptureIsolation)
            }
        }
    }

    /// The recording that the host may look at, if there is one.
    fn recording(&self, event: &Event) -> Result<Option<Arc<Recording>>> {
        match event.status() {
            Status::Unrecorded => Ok(None),
            Status::Queued(recording) => Ok(Some(recording)),
            Status::Captured(capture, _) => {
                self.state().streams.invalidate(capture)?;
                Err(Error::CapturedEvent)
            }
        }
    }

    /// With `wait` false, an event that is not reached gives "not ready".
    pub fn reach_event(&self, event: EventId, wait: bool) -> Result {
        let recording = self.recording(&*self.event(event)?)?;
        self.refuse_during_capture()?;
        if let Some(recording) = recording {
            if wait {
                recording.marker.wait()?;
            } else {
                require_or(recording.marker.is_done()?, Error::NotReady)?;
            }
            recording.note_reached();
        }
        Ok(())
    }

    pub fn elapsed_milliseconds(&self, start: EventId, end: EventId) -> Result<f32> {
        let recording = |event: EventId| {
            let event = self.event(event)?;
            let recording = self.recording(&event)?.filter(|_| event.timed);
            recording.ok_or(Error::InvalidHandle)
        };
        let (start, end) = (&recording(start)?.marker, &recording(end)?.marker);
        require_or(start.target.is(end.target), Error::InvalidHandle)?;
        require_or(start.is_done()? && end.is_done()?, Error::NotReady)?;
        let nanoseconds = end.nanoseconds_since(start)?;
        Ok((nanoseconds as f64 / 1e6) as f32)
    }
}
