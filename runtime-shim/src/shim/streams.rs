//! Finding where work for a stream goes, making streams, and waiting for them.

use super::{Shim, State};
use crate::device::Target;
use crate::device::attributes::PRIORITIES;
use crate::error::{Error, Result, require, require_or};
use crate::handle::StreamId;
use crate::op::attributes::Attributes;
use crate::queue::{Queue, Role, pace};
use crate::thread;
use std::sync::atomic::Ordering;
use std::sync::{Arc, MutexGuard};

const LEGACY: StreamId = StreamId::from_bits(1);
const PER_THREAD: StreamId = StreamId::from_bits(2);
const NON_BLOCKING: u32 = 1;

/// Where work for a stream goes.
pub(super) enum Route<'a> {
    Capture(MutexGuard<'a, State>, StreamId),
    Queue(Arc<Queue>),
}

impl Shim {
    /// Checks a handle, and turns that of a default stream into its own.
    pub fn lock_stream(
        &'static self,
        stream: StreamId,
    ) -> Result<(MutexGuard<'static, State>, StreamId)> {
        if stream.bits() > PER_THREAD.bits() {
            let state = self.state();
            let target = state.streams.find(stream)?.queue.target;
            target.check_usable()?;
            return Ok((state, stream));
        }
        let target = self.current_device()?;
        let per_thread = stream == PER_THREAD
            || (stream != LEGACY && self.per_thread_default_stream.load(Ordering::Relaxed));
        let owner = if per_thread { thread::number() } else { 0 };
        let mut state = self.state();
        let stream = state.streams.default_stream(target, owner)?;
        Ok((state, stream))
    }

    pub(super) fn route(&'static self, stream: StreamId) -> Result<Route<'static>> {
        self.prepare_variables()?;
        let (mut state, stream) = self.lock_stream(stream)?;
        if state.streams.admit(stream)? {
            return Ok(Route::Capture(state, stream));
        }
        Ok(Route::Queue(state.streams.ordered_queue(stream)?))
    }

    /// The queue for a call that a capture cannot record.
    pub fn uncaptured_queue(&'static self, stream: StreamId) -> Result<Arc<Queue>> {
        match self.route(stream)? {
            Route::Queue(queue) => Ok(queue),
            Route::Capture(mut state, stream) => {
                state.streams.invalidate_capture_of(stream);
                Err(Error::CaptureUnsupported)
            }
        }
    }

    pub fn create_stream(&'static self, flags: u32, priority: i32) -> Result<StreamId> {
        require(flags <= NON_BLOCKING)?;
        let target = self.current_device()?;
        let role = match flags {
            NON_BLOCKING => Role::NonBlocking,
            _ => Role::Blocking,
        };
        let mut attributes = Attributes::default();
        if priority < PRIORITIES[0] {
            attributes.set_word(Attributes::PRIORITY, priority)?;
        }
        self.state().streams.create(target, role, attributes)
    }

    /// Wraps one of the program's own queues, once for as long as it is in use.
    pub fn adopt_queue(&'static self, own_queue: usize) -> Result<Arc<Queue>> {
        require(own_queue != 0)?;
        self.device_count()?;
        self.prepare_variables()?;
        let streams = &mut self.state().streams;
        let queue = match streams.queues.iter().find(|it| it.wraps(own_queue)) {
            Some(known) => known.clone(),
            None => {
                let (target, raw) = self.backend.adopt_queue(own_queue)?;
                streams.track(Queue::new(self.target_for(target)?, raw, Role::NonBlocking))
            }
        };
        queue.expose();
        Ok(queue)
    }

    pub fn create_stream_over(&'static self, own_queue: usize) -> Result<StreamId> {
        let queue = self.adopt_queue(own_queue)?;
        Ok(self.state().streams.create_over(queue))
    }

    pub fn expose_queue(&'static self, stream: StreamId) -> Result<usize> {
        self.prepare_variables()?;
        let (state, stream) = self.lock_stream(stream)?;
        let queue = state.streams.ordered_queue(stream)?;
        drop(state);
        Ok(queue.expose())
    }

    pub fn destroy_stream(&self, stream: StreamId) -> Result {
        self.check_usable()?;
        let mut state = self.state();
        let State {
            streams, graphs, ..
        } = &mut *state;
        streams.destroy(graphs, stream)?;
        drop(state);
        self.stream_pace.keep(&pace::ABANDONED_QUEUES, || {
            self.state().streams.count_abandoned_queues()
        });
        Ok(())
    }

    fn queue_to_wait_for(&'static self, stream: StreamId) -> Result<Arc<Queue>> {
        let queue = self.uncaptured_queue(stream)?;
        self.refuse_during_capture()?;
        Ok(queue)
    }

    pub fn synchronize_stream(&'static self, stream: StreamId) -> Result {
        let outcome = self.queue_to_wait_for(stream)?.wait();
        self.memory.trim_pools();
        outcome
    }

    pub fn query_stream(&'static self, stream: StreamId) -> Result {
        require_or(self.queue_to_wait_for(stream)?.is_done()?, Error::NotReady)
    }

    /// Waits for all of them even when one fails.
    pub fn wait_for_queues(&self, wanted: impl Fn(&Target) -> bool) -> Result {
        let mut queues = self.state().streams.queues.clone();
        queues.retain(|queue| wanted(queue.target) && queue.may_be_busy());
        let outcomes: Vec<Result> = queues.into_iter().map(|queue| queue.wait()).collect();
        self.memory.trim_pools();
        self.state().streams.forget_unused_queues();
        outcomes.into_iter().collect()
    }
}
