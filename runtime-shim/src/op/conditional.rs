//! Conditional nodes. A handle is the address of its value, in memory that kernels write and the
//! host reads.

use crate::backend::Space;
use crate::device::Target;
use crate::device::owned::Block;
use crate::error::{Result, require};
use crate::foreign::copy_on_host;
use crate::handle::GraphId;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

pub struct Condition {
    cell: Block,
    /// Assigned at the start of each launch.
    pub default: Option<u32>,
    claimed: AtomicBool,
}

impl Condition {
    pub fn new(target: &'static Target, first: u32, assigns_default: bool) -> Result<Self> {
        let cell = Block::new(target, Space::Pinned, size_of::<u32>())?;
        copy_on_host(cell.address, &raw const first as usize, size_of::<u32>());
        Ok(Self {
            cell,
            default: assigns_default.then_some(first),
            claimed: AtomicBool::new(false),
        })
    }

    pub fn address(&self) -> usize {
        self.cell.address
    }

    /// Right only while no kernel that sets it is in flight.
    pub fn value(&self) -> u32 {
        let mut value = 0;
        copy_on_host(&raw mut value as usize, self.address(), size_of::<u32>());
        value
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
    /// The body that the condition's present value selects.
    pub fn chosen_body(&self) -> Option<usize> {
        let value = self.condition.value();
        let body = match self.branching {
            Branching::If | Branching::While => usize::from(value == 0),
            Branching::Switch => value as usize,
        };
        (body < self.bodies.len()).then_some(body)
    }
}
