//! What CUDA keeps for each thread. Global destructors call the runtime after thread-local values
//! have been dropped, so the state has no destructor, here or in the modules that keep more of it.

use crate::lock::lock;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

type Action = Box<dyn FnOnce()>;

pub struct ThreadState {
    pub last_error: Cell<u32>,
    pub device: Cell<usize>,
    number: Cell<u64>,
    deferred: ManuallyDrop<RefCell<Vec<Action>>>,
}

/// Numbers of threads that have ended. Reusing them lets a new thread take over a per-thread stream.
static SPARE_NUMBERS: Mutex<Vec<u64>> = Mutex::new(Vec::new());

struct NumberReturn;

impl Drop for NumberReturn {
    fn drop(&mut self) {
        lock(&SPARE_NUMBERS).push(with(|thread| thread.number.get()));
    }
}

thread_local! {
    static STATE: ThreadState = const {
        ThreadState {
            last_error: Cell::new(0),
            device: Cell::new(0),
            number: Cell::new(0),
            deferred: ManuallyDrop::new(RefCell::new(Vec::new())),
        }
    };
    static NUMBER_RETURN: NumberReturn = const { NumberReturn };
}

pub fn with<R>(action: impl FnOnce(&ThreadState) -> R) -> R {
    STATE.with(action)
}

/// Differs between running threads, and is never 0.
pub fn number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    with(|thread| {
        if thread.number.get() == 0 {
            let spare = lock(&SPARE_NUMBERS).pop();
            let number = spare.unwrap_or_else(|| NEXT.fetch_add(1, Ordering::Relaxed));
            thread.number.set(number);
            let _ = NUMBER_RETURN.try_with(|_| ());
        }
        thread.number.get()
    })
}

/// Puts off `action` until the current call has let go of its locks. Destructors use this to run
/// the program's code, which may call the runtime again.
pub fn defer(action: impl FnOnce() + 'static) {
    with(|thread| thread.deferred.borrow_mut().push(Box::new(action)));
}

pub fn run_deferred() {
    while with(|thread| !thread.deferred.borrow().is_empty()) {
        for action in with(|thread| thread.deferred.take()) {
            action();
        }
    }
}
