//! What a plan works from, and how it holds each node.

use super::flight::Flight;
use super::orders::Environment;
use super::schedule::Schedule;
use super::snapshot::{FrozenNode, Snapshot};
use crate::memory::SharedMemory;
use std::sync::Arc;

/// Changes of shape after which a node is submitted by itself.
const RESHAPES_BEFORE_LEAVING: u8 = 2;

#[derive(Clone, Copy, Default)]
pub struct Placement {
    /// It is part of a native graph or of a merged launch, and so is not read at each launch.
    pub is_built_in: bool,
    pub in_table: bool,
    pub reshapes: u8,
}

impl Placement {
    pub fn keeps_changing(self) -> bool {
        self.reshapes >= RESHAPES_BEFORE_LEAVING
    }
}

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub snapshot: &'a Snapshot,
    pub schedule: &'a Schedule,
    pub flight: &'a Flight,
    pub memory: &'a SharedMemory,
    pub environment: &'a Arc<Environment>,
}

impl<'a> Source<'a> {
    pub fn node_at(self, step: usize) -> (usize, &'a FrozenNode) {
        let index = self.schedule.steps[step] as usize;
        (index, &self.snapshot.nodes[index])
    }
}
