//! The bindings, and the little that makes them pleasant.

use std::ffi::{CStr, c_void};
use std::ptr::null_mut;

pub use graphshift_shim::driver::{DriverError, sys as raw};

pub const BLOCK: u32 = 128;

/// Makes a raw call, and returns its error from the enclosing function.
macro_rules! check {
    ($call:expr) => {
        unsafe { $call }.result()?
    };
}
pub(crate) use check;

pub fn function(module: raw::GSmodule, name: &CStr) -> Result<raw::GSfunction, DriverError> {
    let mut function = null_mut();
    check!(raw::gsDrvModuleGetFunction(
        &mut function,
        module,
        name.as_ptr()
    ));
    Ok(function)
}

pub fn argument<T>(value: &T) -> *mut c_void {
    std::ptr::from_ref(value).cast_mut().cast()
}

/// One thread for each of `count` samples.
pub fn kernel_params(
    func: raw::GSfunction,
    count: i32,
    arguments: &mut [*mut c_void],
) -> raw::GS_KERNEL_NODE_PARAMS {
    raw::GS_KERNEL_NODE_PARAMS {
        func,
        gridDimX: count.unsigned_abs().div_ceil(BLOCK),
        gridDimY: 1,
        gridDimZ: 1,
        blockDimX: BLOCK,
        blockDimY: 1,
        blockDimZ: 1,
        sharedMemBytes: 0,
        kernelParams: arguments.as_mut_ptr(),
        extra: null_mut(),
        kern: null_mut(),
        ctx: null_mut(),
    }
}
