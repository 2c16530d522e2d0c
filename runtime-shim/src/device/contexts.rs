//! The driver's contexts and modules. A context only names a device.

use crate::error::{Error, Result, require_or};
use crate::handle::{Handle, Named, Tag};
use crate::shim::Shim;
use crate::thread;

pub type ContextId = Handle<Context>;
pub type ModuleId = Handle<Module>;

pub struct Context {
    device: usize,
    primary: bool,
}

impl Named for Context {
    const TAG: Tag = Tag::Context;
    const INVALID: Error = Error::InvalidContext;
}

/// Kernels are linked into the program, so a module holds nothing.
pub struct Module;

impl Named for Module {
    const TAG: Tag = Tag::Module;
    const INVALID: Error = Error::InvalidHandle;
}

const MAX_DEPTH: usize = 32;

/// A thread's current contexts. It is an array because thread state has no destructor.
#[derive(Clone, Copy)]
pub struct ContextStack {
    entries: [ContextId; MAX_DEPTH],
    depth: usize,
    /// A runtime call has made the device's primary context current, and it is not yet in `entries`.
    primary_on_top: bool,
}

impl ContextStack {
    pub const EMPTY: Self = Self {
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

    fn top(&self) -> Option<ContextId> {
        self.entries[..self.depth].last().copied()
    }

    fn push(&mut self, context: ContextId) -> Result {
        *self.entries.get_mut(self.depth).ok_or(Error::OutOfMemory)? = context;
        self.depth += 1;
        Ok(())
    }

    fn pop(&mut self) -> Option<ContextId> {
        let top = self.top()?;
        self.depth -= 1;
        Some(top)
    }
}

impl Shim {
    pub fn primary_context(&'static self, device: i32) -> Result<ContextId> {
        let device = self.device(device)?.ordinal;
        let contexts = &mut self.state().contexts;
        let known = contexts.find(|context| context.primary && context.device == device);
        Ok(known.unwrap_or_else(|| {
            contexts.insert(Context {
                device,
                primary: true,
            })
        }))
    }

    /// Edits this thread's stack, and makes the device of its new top current.
    fn edit_contexts<R>(
        &'static self,
        edit: impl FnOnce(&mut ContextStack) -> Result<R>,
    ) -> Result<R> {
        thread::with(|thread| {
            let mut stack = *thread.contexts.borrow();
            if std::mem::take(&mut stack.primary_on_top) {
                stack.push(self.primary_context(thread.device.get() as i32)?)?;
            }
            let result = edit(&mut stack)?;
            if let Some(Ok(device)) = stack.top().map(|top| self.context_device(top)) {
                thread.device.set(device);
            }
            thread.contexts.replace(stack);
            Ok(result)
        })
    }

    pub fn context_device(&self, context: ContextId) -> Result<usize> {
        Ok(self.state().contexts.get(context)?.device)
    }

    pub fn create_context(&'static self, device: i32) -> Result<ContextId> {
        let device = self.device(device)?.ordinal;
        let context = self.state().contexts.insert(Context {
            device,
            primary: false,
        });
        self.push_context(context)?;
        Ok(context)
    }

    pub fn destroy_context(&'static self, context: ContextId) -> Result {
        require_or(context != ContextId::NULL, Error::InvalidValue)?;
        let mut state = self.state();
        require_or(!state.contexts.get(context)?.primary, Error::InvalidContext)?;
        state.contexts.remove(context)?;
        drop(state);
        self.edit_contexts(|stack| {
            if stack.top() == Some(context) {
                stack.pop();
            }
            Ok(())
        })
    }

    pub fn current_context(&'static self) -> Result<ContextId> {
        self.edit_contexts(|stack| Ok(stack.top().unwrap_or(ContextId::NULL)))
    }

    pub fn set_context(&'static self, context: ContextId) -> Result {
        self.edit_contexts(|stack| {
            stack.pop();
            if context == ContextId::NULL {
                return Ok(());
            }
            self.context_device(context)?;
            stack.push(context)
        })
    }

    pub fn push_context(&'static self, context: ContextId) -> Result {
        self.context_device(context)?;
        self.edit_contexts(|stack| stack.push(context))
    }

    pub fn pop_context(&'static self) -> Result<ContextId> {
        self.edit_contexts(|stack| stack.pop().ok_or(Error::InvalidContext))
    }
}
