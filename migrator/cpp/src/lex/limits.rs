//! The most that the engine takes.

/// The largest source that the engine takes.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The deepest nesting of brackets, and of `#if`, that the engine takes.
pub const MAX_NESTING: usize = 1000;
