//! Making contexts, and editing a thread's stack of them.

use super::Shim;
use crate::device::contexts::{CONTEXTS, Context, ContextId, ContextStack};
use crate::error::{Error, Result, require_or};
use crate::thread;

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
            let mut stack = CONTEXTS.with_borrow(|stack| *stack);
            if std::mem::take(&mut stack.primary_on_top) {
                stack.push(self.primary_context(thread.device.get() as i32)?)?;
            }
            let result = edit(&mut stack)?;
            if let Some(Ok(device)) = stack.top().map(|top| self.context_device(top)) {
                thread.device.set(device);
            }
            CONTEXTS.set(stack);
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
