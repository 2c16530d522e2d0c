//! A function's shared or static variable has static storage, and the reference that stands for it does not.

pub mod jumps;
pub mod local_uses;
