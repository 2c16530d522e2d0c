//! The runtime as a whole: what it holds, and under which lock.
//!
//! Locks are taken in the order executable graph, [`State`], memory. Nothing waits for a device
//! while it holds one of the last two.

use crate::backend::Backend;
use crate::device::contexts::{Context, Module};
use crate::device::{Devices, Preferences};
use crate::error::Result;
use crate::exec::SharedExec;
use crate::graph::Graphs;
use crate::graph::user_object::UserObjects;
use crate::handle::Slab;
use crate::memory::Memory;
use crate::settings::Settings;
use crate::stream::Streams;
use crate::stream::event::SharedEvent;
use crate::thread;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

pub struct Shim {
    pub backend: &'static dyn Backend,
    /// Read from the environment when devices start, unless it was given.
    pub settings: OnceLock<Settings>,
    pub devices: OnceLock<Result<Devices>>,
    pub per_thread_default_stream: AtomicBool,
    state: Mutex<State>,
    memory: Mutex<Memory>,
    closed: AtomicBool,
}

/// Everything that has a handle.
#[derive(Default)]
pub struct State {
    pub graphs: Graphs,
    pub execs: Slab<SharedExec>,
    pub streams: Streams,
    pub events: Slab<SharedEvent>,
    pub user_objects: UserObjects,
    pub contexts: Slab<Context>,
    pub modules: Slab<Module>,
    pub preferences: Preferences,
}

static PROCESS: LazyLock<Shim> = LazyLock::new(|| Shim::new(&crate::backend::table::Linked));

impl Shim {
    pub fn new(backend: &'static dyn Backend) -> Self {
        Self {
            backend,
            settings: OnceLock::new(),
            devices: OnceLock::new(),
            per_thread_default_stream: AtomicBool::new(false),
            state: Mutex::default(),
            memory: Mutex::default(),
            closed: AtomicBool::new(false),
        }
    }

    pub fn current() -> &'static Self {
        thread::with(|thread| thread.shim.get()).unwrap_or_else(|| &PROCESS)
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    pub fn memory(&self) -> MutexGuard<'_, Memory> {
        lock(&self.memory)
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Lets queued work finish and refuses later calls: SYCL crashes when a global destructor uses it.
    pub fn close_process() {
        let _ = PROCESS.wait_for_queues(|_| true);
        thread::run_deferred();
        PROCESS.closed.store(true, Ordering::Relaxed);
    }
}

/// A panic becomes an error code at the ABI, and must not fail every later call.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
