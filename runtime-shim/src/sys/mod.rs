//! The C API, in the shape that bindgen gives CUDA's: what migrated Rust code calls.
//!
//! Each function means what the CUDA function of its name means, with `gsDrv` for `cu` and `gs` for
//! `cuda`, and is unsafe for the same reasons. Constants print under their CUDA names, so that a
//! migrated program's output stays the same. Where CUDA has had several signatures, the plain name
//! has that of the header, and `With` and a number of arguments names another.

#![allow(
    non_camel_case_types,
    non_snake_case,
    non_upper_case_globals,
    missing_docs,
    clippy::missing_safety_doc,
    clippy::too_many_arguments,
    reason = "names, signatures and contracts are those of the C headers"
)]

#[macro_use]
mod macros;
#[rustfmt::skip]
mod generated;
mod other_forms;

use std::ffi::c_char;

pub use generated::*;
use macros::Blank;
pub use other_forms::*;

/// What declarations need in scope.
mod prelude {
    pub(super) use std::ffi::{c_char, c_void};

    pub(super) use super::{Blank, GSuuid_st, Lib, dim3, uint3};
}

pub use dim3 as uint3;
pub type cuuint32_t = u32;
pub type cuuint64_t = u64;

record! {
    comparable struct dim3;
    x: u32,
    y: u32,
    z: u32,
}

record! {
    comparable struct GSuuid_st;
    bytes: [c_char; 16],
}

/// Has every function as a method, as cudarc had before version 0.16.
#[derive(Debug)]
pub struct Lib;

/// Unsafe only because cudarc's is, so that the blocks around its calls stay needed.
pub unsafe fn lib() -> &'static Lib {
    &Lib
}

/// Always true: the runtime is linked into the program.
pub unsafe fn is_culib_present() -> bool {
    true
}
