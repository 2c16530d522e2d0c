//! Streams: their handles, the default ones, and their order with the legacy stream.

pub mod capture;
pub mod event;
mod work;

use crate::device::Target;
use crate::device::attributes::PRIORITIES;
use crate::error::{Error, Result, require, require_or};
use crate::handle::{Handle, Named, Slab, Tag};
use crate::op::attributes::Attributes;
use crate::queue::{Queue, Role, pace};
use crate::shim::{Shim, State};
use crate::thread;
use capture::{Capture, Tail};
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, MutexGuard};

pub type StreamId = Handle<Stream>;

const LEGACY: StreamId = StreamId::from_bits(1);
const PER_THREAD: StreamId = StreamId::from_bits(2);
pub const NON_BLOCKING: u32 = 1;

pub struct Stream {
    pub queue: Arc<Queue>,
    pub role: Role,
    /// The priority among them. Kernel nodes that are captured here inherit them.
    pub attributes: Attributes,
    /// The legacy queue, for a stream that is ordered with it.
    legacy: Option<Arc<Queue>>,
    is_default: bool,
    /// Set while the stream takes part in a capture.
    tail: Option<Tail>,
}

impl Named for Stream {
    const TAG: Tag = Tag::Stream;
    const INVALID: Error = Error::InvalidHandle;
}

#[derive(Default)]
pub struct Streams {
    by_handle: Slab<Stream>,
    /// By device and thread number; number 0 is the legacy stream.
    defaults: HashMap<(usize, u64), StreamId>,
    /// All that may hold work, those of destroyed streams too.
    queues: Vec<Arc<Queue>>,
    captures: Vec<Capture>,
    captures_begun: u64,
}

/// Where work for a stream goes.
pub enum Route<'a> {
    Capture(MutexGuard<'a, State>, StreamId),
    Queue(Arc<Queue>),
}

impl Streams {
    pub fn get(&self, stream: StreamId) -> &Stream {
        &self.by_handle[stream]
    }

    pub fn get_mut(&mut self, stream: StreamId) -> &mut Stream {
        &mut self.by_handle[stream]
    }

    fn track(&mut self, queue: Queue) -> Arc<Queue> {
        self.forget_unused_queues();
        let queue = Arc::new(queue);
        self.queues.push(queue.clone());
        queue
    }

    fn forget_unused_queues(&mut self) {
        self.queues
            .retain(|queue| Arc::strong_count(queue) > 1 || queue.is_done() == Ok(false));
    }

    /// Those of destroyed streams that still hold work. Asks the device only if they are many.
    fn count_abandoned_queues(&mut self) -> u64 {
        let count = |streams: &Self| {
            let queues = streams.queues.iter();
            queues.filter(|it| Arc::strong_count(it) == 1).count() as u64
        };
        if count(self) > pace::ABANDONED_QUEUES.lead {
            self.forget_unused_queues();
        }
        count(self)
    }

    fn create(
        &mut self,
        target: &'static Target,
        role: Role,
        attributes: Attributes,
    ) -> Result<StreamId> {
        let legacy = match role {
            Role::Legacy => None,
            _ => {
                let legacy = self.default_stream(target, 0)?;
                Some(self.get(legacy).queue.clone())
            }
        };
        let queue = match &legacy {
            Some(legacy) if target.settings.single_queue => legacy.clone(),
            _ => {
                let raw = target.backend().create_queue(target.raw)?;
                self.track(Queue::new(target, raw, role))
            }
        };
        // See `Shim::finish_blocking_call`: this covers the calls that came before the stream.
        if let (Role::NonBlocking, Some(legacy)) = (role, &legacy)
            && !self.has_other_non_blocking_queue(&queue)
        {
            queue.catch_up_with(legacy, &AtomicU64::new(0))?;
        }
        Ok(self.by_handle.insert(Stream {
            queue,
            role,
            attributes,
            legacy: legacy.filter(|_| role == Role::Blocking),
            is_default: false,
            tail: None,
        }))
    }

    fn has_other_non_blocking_queue(&self, queue: &Arc<Queue>) -> bool {
        let mut others = self.queues.iter().filter(|it| !Arc::ptr_eq(it, queue));
        others.any(|other| other.role == Role::NonBlocking)
    }

    fn default_stream(&mut self, target: &'static Target, thread: u64) -> Result<StreamId> {
        if let Some(&stream) = self.defaults.get(&(target.ordinal, thread)) {
            return Ok(stream);
        }
        let role = match thread {
            0 => Role::Legacy,
            _ => Role::Blocking,
        };
        let stream = self.create(target, role, Attributes::default())?;
        self.by_handle[stream].is_default = true;
        self.defaults.insert((target.ordinal, thread), stream);
        Ok(stream)
    }

    /// The stream's queue, made to follow the work that CUDA's legacy stream puts before it.
    fn ordered_queue(&self, stream: StreamId) -> Result<Arc<Queue>> {
        let Stream {
            queue,
            role,
            legacy,
            ..
        } = self.get(stream);
        if let Some(legacy) = legacy {
            queue.catch_up_with(legacy, &queue.legacy_followed)?;
        } else if *role == Role::Legacy {
            for other in &self.queues {
                if other.role == Role::Blocking && other.target.is(queue.target) {
                    queue.catch_up_with(other, &other.followed_by_legacy)?;
                }
            }
        }
        Ok(queue.clone())
    }
}

impl State {
    /// Ends a device's captures, and forgets the streams that the program made on it.
    pub fn remove_streams_of(&mut self, device: usize) {
        let is_there = |stream: &Stream| stream.queue.target.ordinal == device;
        let all = self.streams.by_handle.iter();
        let streams: Vec<_> = all.filter(|it| is_there(it.1)).map(|it| it.0).collect();
        for stream in streams {
            self.withdraw_from_capture(stream);
        }
        let streams = &mut self.streams.by_handle;
        streams.remove_where(|stream| !stream.is_default && is_there(stream));
    }
}

impl Shim {
    /// Checks a handle, and turns that of a default stream into its own.
    pub fn lock_stream(
        &'static self,
        stream: StreamId,
    ) -> Result<(MutexGuard<'static, State>, StreamId)> {
        if stream.bits() > PER_THREAD.bits() {
            let state = self.state();
            let target = state.streams.by_handle.get(stream)?.queue.target;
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

    pub fn route(&'static self, stream: StreamId) -> Result<Route<'static>> {
        self.allocate_managed_variables()?;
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
        self.allocate_managed_variables()?;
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
        Ok(self.state().streams.by_handle.insert(Stream {
            queue,
            role: Role::NonBlocking,
            attributes: Attributes::default(),
            legacy: None,
            is_default: false,
            tail: None,
        }))
    }

    pub fn expose_queue(&'static self, stream: StreamId) -> Result<usize> {
        self.allocate_managed_variables()?;
        let (state, stream) = self.lock_stream(stream)?;
        Ok(state.streams.ordered_queue(stream)?.expose())
    }

    pub fn destroy_stream(&self, stream: StreamId) -> Result {
        self.check_usable()?;
        let mut state = self.state();
        let is_default = state.streams.by_handle.get(stream)?.is_default;
        require_or(!is_default, Error::InvalidHandle)?;
        state.withdraw_from_capture(stream);
        state.streams.by_handle.remove(stream)?;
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
        self.queue_to_wait_for(stream)?.wait()
    }

    pub fn query_stream(&'static self, stream: StreamId) -> Result {
        require_or(self.queue_to_wait_for(stream)?.is_done()?, Error::NotReady)
    }

    /// Waits for all of them even when one fails.
    pub fn wait_for_queues(&self, wanted: impl Fn(&Target) -> bool) -> Result {
        let mut queues = self.state().streams.queues.clone();
        queues.retain(|queue| wanted(queue.target) && queue.may_be_busy());
        let outcomes: Vec<Result> = queues.into_iter().map(|queue| queue.wait()).collect();
        self.state().streams.forget_unused_queues();
        outcomes.into_iter().collect()
    }
}
