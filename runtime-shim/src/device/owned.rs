//! Back-end objects that release themselves.

use super::Target;
use crate::backend::{Command, Outcome, RawGraph, RawMarker, Space};
use crate::error::Result;

/// An allocation.
pub struct Block {
    pub target: &'static Target,
    pub address: usize,
    pub bytes: usize,
}

impl Block {
    pub fn new(target: &'static Target, space: Space, bytes: usize) -> Result<Self> {
        let address = target.backend().allocate(target.raw, space, bytes)?;
        Ok(Self {
            target,
            address,
            bytes,
        })
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        self.target.backend().free(self.target.raw, self.address);
    }
}

pub struct Marker {
    pub target: &'static Target,
    pub raw: RawMarker,
}

impl Marker {
    pub fn wait(&self) -> Result {
        Ok(self.target.backend().wait_marker(self.raw)?)
    }

    pub fn is_done(&self) -> Result<bool> {
        Ok(self.target.backend().marker_done(self.raw)?)
    }

    pub fn nanoseconds_since(&self, start: &Self) -> Result<i64> {
        Ok(self.target.backend().time_between(start.raw, self.raw)?)
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        self.target.backend().destroy_marker(self.raw);
    }
}

/// A finalized graph of the back end's.
pub struct NativeGraph {
    target: &'static Target,
    pub raw: RawGraph,
}

impl NativeGraph {
    pub fn new(target: &'static Target, commands: &[Command], edges: &[[u32; 2]]) -> Outcome<Self> {
        let raw = target.backend().build_graph(target.raw, commands, edges)?;
        Ok(Self { target, raw })
    }
}

impl Drop for NativeGraph {
    fn drop(&mut self) {
        self.target.backend().destroy_graph(self.raw);
    }
}
