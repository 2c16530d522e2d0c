//! Streams: their handles, the default ones, and their order with the legacy stream.

mod capture;
pub mod capture_state;

use crate::device::Target;
use crate::error::{Error, Result, require_or};
use crate::graph::Graphs;
use crate::handle::{Slab, StreamId, kind};
use crate::op::attributes::Attributes;
use crate::queue::{Queue, Role, pace};
use capture_state::{Capture, Tail};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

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

#[derive(Default)]
pub struct Streams {
    by_handle: Slab<Stream, kind::Stream>,
    /// By device and thread number; number 0 is the legacy stream.
    defaults: HashMap<(usize, u64), StreamId>,
    /// All that may hold work, those of destroyed streams too.
    pub queues: Vec<Arc<Queue>>,
    captures: Vec<Capture>,
    captures_begun: u64,
}

impl Streams {
    /// For a handle that comes from the program.
    pub fn find(&self, stream: StreamId) -> Result<&Stream> {
        self.by_handle.get(stream)
    }

    pub fn create_over(&mut self, queue: Arc<Queue>) -> StreamId {
        self.by_handle.insert(Stream {
            queue,
            role: Role::NonBlocking,
            attributes: Attributes::default(),
            legacy: None,
            is_default: false,
            tail: None,
        })
    }

    pub fn destroy(&mut self, graphs: &mut Graphs, stream: StreamId) -> Result {
        require_or(!self.find(stream)?.is_default, Error::InvalidHandle)?;
        self.withdraw_from_capture(graphs, stream);
        self.by_handle.remove(stream).map(drop)
    }

    /// Ends a device's captures, and forgets the streams that the program made on it.
    pub fn remove_all_of(&mut self, graphs: &mut Graphs, device: usize) {
        let is_there = |stream: &Stream| stream.queue.target.ordinal == device;
        let all = self.by_handle.iter();
        let streams: Vec<_> = all.filter(|it| is_there(it.1)).map(|it| it.0).collect();
        for stream in streams {
            self.withdraw_from_capture(graphs, stream);
        }
        self.by_handle
            .remove_where(|stream| !stream.is_default && is_there(stream));
    }

    pub fn get(&self, stream: StreamId) -> &Stream {
        &self.by_handle[stream]
    }

    pub fn get_mut(&mut self, stream: StreamId) -> &mut Stream {
        &mut self.by_handle[stream]
    }

    pub fn track(&mut self, queue: Queue) -> Arc<Queue> {
        self.forget_unused_queues();
        let queue = Arc::new(queue);
        self.queues.push(queue.clone());
        queue
    }

    pub fn forget_unused_queues(&mut self) {
        self.queues
            .retain(|queue| Arc::strong_count(queue) > 1 || queue.is_done() == Ok(false));
    }

    /// Those of destroyed streams that still hold work. Asks the device only if they are many.
    pub fn count_abandoned_queues(&mut self) -> u64 {
        let count = |streams: &Self| {
            let queues = streams.queues.iter();
            queues.filter(|it| Arc::strong_count(it) == 1).count() as u64
        };
        if count(self) > pace::ABANDONED_QUEUES.lead {
            self.forget_unused_queues();
        }
        count(self)
    }

    pub fn create(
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
            Some(legacy) if target.settings.single_queue => self.track(legacy.beside(role)),
            _ => {
                let is_urgent = attributes.word(Attributes::PRIORITY) < 0;
                let raw = target.backend().create_queue(target.raw, is_urgent)?;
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

    pub fn has_other_non_blocking_queue(&self, queue: &Arc<Queue>) -> bool {
        let mut others = self.queues.iter().filter(|it| !Arc::ptr_eq(it, queue));
        others.any(|other| other.role == Role::NonBlocking)
    }

    pub fn default_stream(&mut self, target: &'static Target, thread: u64) -> Result<StreamId> {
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
    pub fn ordered_queue(&self, stream: StreamId) -> Result<Arc<Queue>> {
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
