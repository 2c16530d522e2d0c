//! The driver's contexts and modules. A context only names a device.

use crate::error::{Error, Result};
use crate::handle::{Handle, Named, Tag};
use std::cell::RefCell;

pub type ContextId = Handle<Context>;

pub struct Context {
    pub device: usize,
    pub primary: bool,
}

impl Named for Context {
    const TAG: Tag = Tag::Context;
    const INVALID: Error = Error::InvalidContext;
}

const MAX_DEPTH: usize = 32;

/// A thread's current contexts. It is an array because thread state has no destructor.
#[derive(Clone, Copy)]
pub struct ContextStack {
    entries: [ContextId; MAX_DEPTH],
    depth: usize,
    /// A runtime call has made the device's primary context current, and it is not yet in `entries`.
    pub primary_on_top: bool,
}

thread_local! {
    pub static CONTEXTS: RefCell<ContextStack> = const { RefCell::new(ContextStack::EMPTY) };
}

impl ContextStack {
    const EMPTY: Self = Self {
        entries: [ContextId::NULL; MAX_DEPTH],
        depth: 0,
        primary_on_top: false,
    };

    pub fn note_device_use(&mut self) {
        self.primary_on_top |= self.depth == 0;
    }

    pub fn note_device_choice(&mut self) {
        if !std::mem::replace(&mut self.primary_on_top, true) {
            self.pop();
        }
    }

    pub fn top(&self) -> Option<ContextId> {
        self.entries[..self.depth].last().copied()
    }

    pub fn push(&mut self, context: ContextId) -> Result {
        *self.entries.get_mut(self.depth).ok_or(Error::OutOfMemory)? = context;
        self.depth += 1;
        Ok(())
    }

    pub fn pop(&mut self) -> Option<ContextId> {
        let top = self.top()?;
        self.depth -= 1;
        Some(top)
    }
}
