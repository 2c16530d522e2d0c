//! The compute capability that every device reports: that of the code which the process holds.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The default of `architecture.h`.
const DEFAULT_LEVEL: u32 = 750;

/// The highest that a loaded file was built as, since the device must be able to run them all.
static LEVEL: AtomicU32 = AtomicU32::new(0);

/// `level` is as `__CUDA_ARCH__`: 860 for 8.6.
pub fn require_level(level: u32) {
    LEVEL.fetch_max(level, Relaxed);
}

/// The major and the minor number.
pub fn compute_capability() -> [i32; 2] {
    let level = match LEVEL.load(Relaxed) {
        0 => DEFAULT_LEVEL,
        named => named,
    };
    [level / 100, level / 10 % 10].map(|part| part as i32)
}
