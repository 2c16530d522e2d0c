//! What the back end tells the core about the process. `backend/backend.h` declares these.

use crate::foreign::c_text;
use crate::loader;
use crate::shim::{Ending, Shim};
use std::ffi::c_char;
use std::panic::catch_unwind;
use std::sync::OnceLock;

#[unsafe(no_mangle)]
extern "C" fn gsCloseRuntime(how: Ending) {
    let _ = catch_unwind(|| Shim::process().close(how));
}

/// Returns false when the process is ending, and nothing needs to be forgotten.
#[unsafe(no_mangle)]
extern "C" fn gsForgetLibrary(begin: usize, end: usize) -> bool {
    let is_open = Shim::process().check_open().is_ok();
    is_open && catch_unwind(|| Shim::process().forget_library(begin..end)).is_ok()
}

/// Returns null if this copy of the runtime serves the process.
#[unsafe(no_mangle)]
extern "C" fn gsFindInServingCopy(function: *const c_char) -> usize {
    // SAFETY: the back end passes a literal.
    let name = unsafe { c_text(function) }.unwrap_or_default();
    loader::in_serving_copy(name, &OnceLock::new()).unwrap_or(0)
}
