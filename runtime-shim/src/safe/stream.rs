//! Streams.

use std::sync::{Arc, Mutex, PoisonError};

use super::Handle;
use super::error::{Result, check};
use super::host::Panics;
use crate::sys;

/// Runs work in the order in which it is given. Clones are the same stream.
#[derive(Debug, Clone)]
pub struct Stream(Arc<Owned>);

#[derive(Debug)]
struct Owned {
    handle: Handle<sys::GSstream_st>,
    /// Of the graphs with host closures that were launched on it.
    watched: Mutex<Vec<Panics>>,
}

impl Stream {
    /// A stream that waits for no other.
    pub fn new() -> Result<Stream> {
        // SAFETY: `place` is valid.
        let handle = Handle::made_by(|place| unsafe {
            sys::gsStreamCreateWithFlags(place, sys::gsStreamNonBlocking)
        })?;
        Ok(Stream(Arc::new(Owned {
            handle,
            watched: Mutex::default(),
        })))
    }

    /// Waits for all its work, and reports a host closure that panicked.
    pub fn synchronize(&self) -> Result<()> {
        self.wait()?;
        let watched = self
            .0
            .watched
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        watched.iter().try_for_each(Panics::take)
    }

    /// The handle for [`crate::sys`], which stays valid as long as this stream.
    pub fn as_raw(&self) -> sys::gsStream_t {
        self.0.handle.0
    }

    pub(super) fn wait(&self) -> Result<()> {
        // SAFETY: the call takes no pointer.
        check(unsafe { sys::gsStreamSynchronize(self.as_raw()) })
    }

    pub(super) fn watch(&self, panics: &Panics) {
        let mut watched = self
            .0
            .watched
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !watched.iter().any(|known| known.is(panics)) {
            watched.retain(Panics::may_report);
            watched.push(panics.clone());
        }
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        unsafe { sys::gsStreamDestroy(self.handle.0) };
    }
}
