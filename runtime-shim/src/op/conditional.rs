//! Conditional nodes. A handle is the address of its value, in device memory.

use super::fill::Fill;
use crate::backend::{Command, Space, Steering};
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::{Result, require};
use crate::handle::GraphId;
use crate::queue::Queue;
use std::mem::offset_of;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// What the device holds of a condition.
#[derive(Default)]
#[repr(C)]
pub struct Words {
    pub value: u32,
    /// The body that the last latch chose. A body may change `value` while it runs, but not this.
    pub chosen: u32,
    /// How often latches have chosen the first body.
    pub turns: u32,
}

layout! { Words = condition_words { value: value, chosen: chosen, turns: turns } }

pub struct Condition {
    words: Block,
    /// Assigned at the start of each launch.
    default: Option<u32>,
    claimed: AtomicBool,
}

impl Condition {
    /// The caller writes its first words.
    pub fn new(target: &'static Target, default: Option<u32>) -> Result<Self> {
        Ok(Self {
            words: Block::new(target, Space::Device, size_of::<Words>())?,
            default,
            claimed: AtomicBool::new(false),
        })
    }

    pub fn address(&self) -> usize {
        self.words.address
    }

    /// For the start of a launch.
    pub fn prepare(&self, queue: &Queue) -> Result {
        let assign =
            |value: u32| queue.submit(&Fill::linear(self.address(), value, 4, 1).command());
        self.default.map_or(Ok(()), assign)
    }

    /// Waits for the queue's work.
    pub fn read(&self, queue: &Queue) -> Result<Words> {
        let mut words = Words::default();
        queue.download(&raw mut words as usize, self.address(), size_of::<Words>())?;
        Ok(words)
    }

    pub fn has_node(&self) -> bool {
        self.claimed.load(Relaxed)
    }

    /// Fails if a node has it already.
    pub fn claim(&self) -> Result {
        require(!self.claimed.swap(true, Relaxed))
    }

    pub fn release(&self) {
        self.claimed.store(false, Relaxed);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    If,
    While,
    Switch,
}

#[derive(Clone)]
pub struct Conditional {
    pub condition: Arc<Condition>,
    pub branching: Branching,
    pub bodies: Box<[GraphId]>,
}

impl Conditional {
    /// The body that the condition selects, once the queue's work is done.
    pub fn chosen_body(&self, queue: &Queue) -> Result<Option<usize>> {
        let value = self.condition.read(queue)?.value;
        let body = match self.branching {
            Branching::If | Branching::While => usize::from(value == 0),
            Branching::Switch => value as usize,
        };
        Ok((body < self.bodies.len()).then_some(body))
    }

    /// Makes that choice on the device. `outer` is the gate of the node itself.
    pub fn latch(&self, outer: Steering) -> Command {
        Command::Latch {
            condition: self.condition.address(),
            outer_gate: outer.gate,
            outer_body: outer.body,
            is_switch: self.branching == Branching::Switch,
        }
    }

    /// Lets a kernel run only if the last latch chose `body`.
    pub fn gate(&self, body: usize) -> Steering {
        Steering {
            gate: self.condition.address() + offset_of!(Words, chosen),
            body: body as u32,
            stride: 0,
        }
    }
}
