//! The runtime as a whole: what it holds, and under which lock. Its modules carry out the calls
//! that need more than one part. Nothing below names it.
//!
//! Locks are taken in the order executable graph, [`State`], memory. Nothing waits for a device
//! while it holds one of the last two.

mod captures;
mod contexts;
mod devices;
mod events;
mod execs;
mod memory;
mod streams;
mod textures;
mod variables;
mod work;

use crate::backend::Backend;
use crate::device::contexts::Context;
use crate::device::{Devices, Preferences};
use crate::error::{Error, Result};
use crate::exec::SharedExec;
use crate::exec::orders::Uploads;
use crate::graph::Graphs;
use crate::graph::user_object::UserObjects;
use crate::handle::{Slab, kind};
use crate::lock::lock;
use crate::memory::{Memory, SharedMemory};
use crate::module::Module;
use crate::op::batch::give_up_waits;
use crate::op::event::Event;
use crate::queue::pace::Pace;
use crate::settings::{Passes, Settings};
use crate::stream::Streams;
use crate::texture::arrays::Arrays;
use crate::texture::objects::Objects;
use crate::thread;
use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock};

pub struct Shim {
    pub backend: &'static dyn Backend,
    /// Read from the environment when devices start, unless it was given.
    pub settings: OnceLock<(Settings, Passes)>,
    pub devices: OnceLock<Result<Devices>>,
    pub per_thread_default_stream: AtomicBool,
    pub stream_pace: Pace,
    state: Mutex<State>,
    pub memory: SharedMemory,
    pub uploads: Uploads,
    /// No other lock is taken under these two.
    pub arrays: Mutex<Arrays>,
    pub objects: Mutex<Objects>,
    /// What every call returns, once the process is ending.
    closed: OnceLock<Error>,
}

/// Mirrors `ending` in `backend/backend.h`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
#[allow(dead_code, reason = "only the C++ back end makes these")]
pub enum Ending {
    Exit,
    ExitInHostFunction,
    /// This is a forked child, which has none of the device's threads.
    Fork,
}

/// Everything that has a handle.
#[derive(Default)]
pub struct State {
    pub graphs: Graphs,
    pub execs: Slab<SharedExec>,
    pub streams: Streams,
    pub events: Slab<Arc<Event>, kind::Event>,
    pub user_objects: UserObjects,
    pub contexts: Slab<Context>,
    pub modules: Slab<Module>,
    pub preferences: Preferences,
}

static PROCESS: LazyLock<Shim> = LazyLock::new(|| Shim::new(&crate::backend::table::Linked));

thread_local! {
    /// Replaces the process's runtime on this thread, for the recording back end.
    pub static REPLACEMENT: Cell<Option<&'static Shim>> = const { Cell::new(None) };
}

impl Shim {
    pub fn new(backend: &'static dyn Backend) -> Self {
        Self {
            backend,
            settings: OnceLock::new(),
            devices: OnceLock::new(),
            per_thread_default_stream: AtomicBool::new(false),
            stream_pace: Pace::default(),
            state: Mutex::default(),
            memory: SharedMemory::default(),
            uploads: Uploads::default(),
            arrays: Mutex::default(),
            objects: Mutex::default(),
            closed: OnceLock::new(),
        }
    }

    pub fn process() -> &'static Self {
        &PROCESS
    }

    pub fn current() -> &'static Self {
        REPLACEMENT.get().unwrap_or_else(|| &PROCESS)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock()
    }

    /// Tells `GRAPHSHIFT_LOG`, once the devices have started.
    pub fn log(&self, message: impl std::fmt::Display) {
        if let Some((settings, _)) = self.settings.get() {
            settings.info(message);
        }
    }

    pub fn check_open(&self) -> Result {
        self.closed.get().map_or(Ok(()), |&error| Err(error))
    }

    /// Refuses later calls: SYCL crashes when a global destructor uses it. Queued work finishes first,
    /// where it still can.
    pub fn close(&self, how: Ending) {
        if how == Ending::Exit && self.check_open().is_ok() {
            give_up_waits();
            let _ = self.wait_for_queues(|_| true);
            thread::run_deferred();
        }
        let _ = self.closed.set(match how {
            Ending::Exit | Ending::ExitInHostFunction => Error::ShuttingDown,
            Ending::Fork => Error::Initialization,
        });
    }
}
