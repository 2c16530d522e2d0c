//! Closures as host nodes. A panic must not unwind into the runtime, so it is kept for the stream.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::error::{Error, Result};

#[derive(Debug, Default)]
struct Record {
    first_message: Option<String>,
    closures: Vec<Weak<Closure>>,
}

/// Where the closures of one graph leave a panic.
#[derive(Debug, Clone, Default)]
pub struct Panics(Arc<Mutex<Record>>);

impl Panics {
    fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take(&self) -> Result<()> {
        self.record()
            .first_message
            .take()
            .map_or(Ok(()), |message| Err(Error::HostPanic(message)))
    }

    /// Whether it holds a panic, or may yet get one.
    pub fn may_report(&self) -> bool {
        let record = self.record();
        record.first_message.is_some()
            || record
                .closures
                .iter()
                .any(|closure| closure.strong_count() > 0)
    }

    pub fn is(&self, other: &Panics) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Closure {
    body: Box<dyn Fn() + Send + Sync>,
    panics: Panics,
}

impl Closure {
    pub fn new(body: impl Fn() + Send + Sync + 'static, panics: &Panics) -> Arc<Closure> {
        let closure = Arc::new(Closure {
            body: Box::new(body),
            panics: panics.clone(),
        });
        panics.record().closures.push(Arc::downgrade(&closure));
        closure
    }

    /// # Safety
    /// `closure` points to a live [`Closure`].
    pub unsafe extern "C" fn run(closure: *mut c_void) {
        // SAFETY: by the contract.
        let closure = unsafe { &*closure.cast::<Closure>() };
        if let Err(payload) = catch_unwind(AssertUnwindSafe(&closure.body)) {
            let text = payload
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(payload.downcast_ref::<&str>().copied());
            closure
                .panics
                .record()
                .first_message
                .get_or_insert(text.unwrap_or("no message").into());
        }
    }
}

impl std::fmt::Debug for Closure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Closure").finish_non_exhaustive()
    }
}
