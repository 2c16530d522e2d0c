//! Back-end objects that release themselves.

use super::Target;
use crate::backend::{Command, Outcome, Pinning, RawGraph, RawMarker, RawQueue, Space};
use crate::error::{Error, Result};
use std::sync::{Arc, OnceLock};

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

/// Memory of the program's that it has registered.
pub struct Pin {
    pub target: &'static Target,
    pub address: usize,
    pinning: Pinning,
}

impl Pin {
    pub fn new(target: &'static Target, address: usize, bytes: usize, flags: u32) -> Self {
        Self {
            target,
            address,
            pinning: target.backend().pin(target.raw, address, bytes, flags),
        }
    }

    /// Pinned if kernels reach it as they do pinned memory.
    pub fn space(&self) -> Space {
        match self.pinning {
            Pinning::ForKernels => Space::Pinned,
            Pinning::None | Pinning::ForCopies => Space::Pageable,
        }
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        if self.pinning != Pinning::None {
            self.target.backend().unpin(self.target.raw, self.address);
        }
    }
}

pub struct Marker {
    pub target: &'static Target,
    /// None for a point in work that the back end has not been given yet.
    raw: Option<RawMarker>,
    /// Once this is set, it owns the back end's marker.
    shared: OnceLock<Promise>,
}

/// A marker that another thread may still have to place.
pub type Promise = Arc<OnceLock<Result<Marker>>>;

impl Marker {
    pub fn placed(target: &'static Target, raw: RawMarker) -> Self {
        Self {
            target,
            raw: Some(raw),
            shared: OnceLock::new(),
        }
    }

    pub fn promised(target: &'static Target, promise: Promise) -> Self {
        Self {
            target,
            raw: None,
            shared: promise.into(),
        }
    }

    /// The same point, for work that may outlive this.
    pub fn share(&self) -> Self {
        Self::promised(self.target, self.promise().clone())
    }

    fn promise(&self) -> &Promise {
        self.shared.get_or_init(|| {
            let placed = self.raw.map(|raw| Self::placed(self.target, raw));
            Arc::new(placed.ok_or(Error::Unknown).into())
        })
    }

    pub fn is_placed(&self) -> bool {
        self.raw.is_some() || self.promise().get().is_some()
    }

    /// Waits until it is placed.
    pub fn raw(&self) -> Result<RawMarker> {
        match self.raw {
            Some(raw) => Ok(raw),
            None => self
                .promise()
                .wait()
                .as_ref()
                .map_err(|&error| error)?
                .raw(),
        }
    }

    pub fn wait(&self) -> Result {
        Ok(self.target.backend().wait_marker(self.raw()?)?)
    }

    pub fn is_done(&self) -> Result<bool> {
        Ok(self.is_placed() && self.target.backend().marker_done(self.raw()?)?)
    }

    pub fn nanoseconds_since(&self, start: &Self) -> Result<i64> {
        Ok(self
            .target
            .backend()
            .time_between(start.raw()?, self.raw()?)?)
    }
}

impl Drop for Marker {
    fn drop(&mut self) {
        if let (Some(raw), None) = (self.raw, self.shared.get()) {
            self.target.backend().destroy_marker(raw);
        }
    }
}

/// An in-order queue of the back end's.
pub struct NativeQueue {
    pub target: &'static Target,
    pub raw: RawQueue,
}

impl Drop for NativeQueue {
    fn drop(&mut self) {
        self.target.backend().destroy_queue(self.raw);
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
