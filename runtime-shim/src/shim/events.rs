//! Recording events, waiting for them, and their times.

use super::Shim;
use super::streams::Route;
use crate::error::{Error, Result, require, require_or};
use crate::handle::{EventId, StreamId};
use crate::op::Op;
use crate::op::event::{Event, Recording, Status};
use std::sync::Arc;

const DISABLE_TIMING: u32 = 2;
const INTERPROCESS: u32 = 4;
/// As a flag of a record or a wait: under capture, make a node instead of an edge.
const EXTERNAL: u32 = 1;

impl Shim {
    pub fn create_event(&self, flags: u32) -> Result<EventId> {
        self.check_usable()?;
        require(flags < 2 * INTERPROCESS)?;
        require_or(flags & INTERPROCESS == 0, Error::NotSupported)?;
        let event = |handle: EventId| Arc::new(Event::new(handle, flags & DISABLE_TIMING == 0));
        Ok(self.state().events.insert_with(event))
    }

    pub fn destroy_event(&self, event: EventId) -> Result {
        self.check_usable()?;
        self.state().events.remove(event).map(drop)
    }

    pub fn event(&self, event: EventId) -> Result<Arc<Event>> {
        self.check_usable()?;
        Ok(self.state().events.get(event)?.clone())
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
                event.record_in_capture(tail.capture, &tail.nodes);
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
            self.memory.trim_pools();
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
