//! Conditional nodes. A handle is the address of its value, in memory that kernels write and the
//! host reads.

use super::{GraphId, Graphs};
use crate::backend::Space;
use crate::backend::owned::Block;
use crate::error::{Error, Result, require};
use crate::foreign::copy_on_host;
use crate::shim::Shim;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Condition {
    cell: Block,
    /// Assigned at the start of each launch.
    pub default: Option<u32>,
    claimed: AtomicBool,
}

impl Condition {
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

    pub(super) fn release(&self) {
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

impl Graphs {
    pub(super) fn new_conditional(
        &mut self,
        graph: GraphId,
        handle: u64,
        kind: u32,
        bodies: u32,
    ) -> Result<Conditional> {
        const MAX_CASES: u32 = 1 << 16;
        let branching = match (kind, bodies) {
            (0, 1 | 2) => Branching::If,
            (1, 1) => Branching::While,
            (2, 1..=MAX_CASES) => Branching::Switch,
            _ => return Err(Error::InvalidValue),
        };
        let condition = self
            .lineage(graph)
            .flat_map(|owner| &self.graphs[owner].conditions)
            .find(|condition| condition.address() as u64 == handle)
            .ok_or(Error::InvalidValue)?
            .clone();
        require(!condition.claimed.swap(true, Relaxed))?;
        Ok(Conditional {
            condition,
            branching,
            bodies: (0..bodies).map(|_| self.create()).collect(),
        })
    }
}

impl Shim {
    pub fn create_condition(
        &'static self,
        graph: GraphId,
        default: u32,
        flags: u32,
    ) -> Result<u64> {
        const ASSIGN_DEFAULT: u32 = 1;
        require(flags <= ASSIGN_DEFAULT)?;
        self.state().graphs.get(graph)?;
        let cell = Block::new(self.current_device()?, Space::Pinned, size_of::<u32>())?;
        let handle = cell.address;
        copy_on_host(handle, &raw const default as usize, size_of::<u32>());
        let condition = Arc::new(Condition {
            cell,
            default: (flags == ASSIGN_DEFAULT).then_some(default),
            claimed: AtomicBool::new(false),
        });
        let mut state = self.state();
        state.graphs.get_mut(graph)?.conditions.push(condition);
        Ok(handle as u64)
    }
}
