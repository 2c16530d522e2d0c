//! The records of `registry.h`.

use crate::foreign::c_text;
use crate::registry::{DEFAULT_SHARED_BYTES, KERNELS, Kernel, Parameter, SYMBOLS, Symbol};
use crate::shim::Shim;
use std::ffi::c_char;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering};

#[repr(C)]
struct KernelInfo {
    struct_size: usize,
    function: usize,
    name: *const c_char,
    parameters: *const Parameter,
    parameter_count: u32,
    argument_bytes: u32,
    argument_alignment: u32,
    hidden_bytes: u32,
    features: u32,
    submit: usize,
}

#[repr(C)]
struct SymbolInfo {
    struct_size: usize,
    symbol: usize,
    name: *const c_char,
    bytes: usize,
    submit_address_query: usize,
}

#[unsafe(no_mangle)]
extern "C" fn gsRegisterKernel(info: Option<&'static KernelInfo>) {
    const USES_WARPS: u32 = 1;
    let Some(info) = info else { return };
    KERNELS.add(Kernel {
        address: info.function,
        // SAFETY: the record, and what it points at, lasts as long as the program.
        name: unsafe { c_text(info.name) }.unwrap_or_default(),
        parameters: match info.parameter_count as usize {
            0 => &[],
            // SAFETY: as above.
            count => unsafe { std::slice::from_raw_parts(info.parameters, count) },
        },
        argument_bytes: info.argument_bytes as usize,
        argument_alignment: info.argument_alignment as usize,
        hidden_bytes: info.hidden_bytes as usize,
        uses_warps: info.features & USES_WARPS != 0,
        submit: info.submit,
        max_shared_bytes: AtomicU32::new(DEFAULT_SHARED_BYTES),
        preferred_carveout: AtomicI32::new(-1),
    });
}

#[unsafe(no_mangle)]
extern "C" fn gsRegisterSymbol(info: Option<&'static SymbolInfo>) {
    let Some(info) = info else { return };
    SYMBOLS.add(Symbol {
        address: info.symbol,
        // SAFETY: the record, and what it points at, lasts as long as the program.
        name: unsafe { c_text(info.name) }.unwrap_or_default(),
        bytes: info.bytes,
        submit_address_query: info.submit_address_query,
    });
}

#[unsafe(no_mangle)]
extern "C" fn gsUsePerThreadDefaultStream() {
    let shim = Shim::current();
    shim.per_thread_default_stream
        .store(true, Ordering::Relaxed);
}
