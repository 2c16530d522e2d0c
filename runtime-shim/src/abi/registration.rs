//! The records of `registry.h`.

use crate::device::attributes::MAX_BLOCK_THREADS;
use crate::foreign::c_text;
use crate::lock::lock;
use crate::registry::{
    CHILDREN, DEFAULT_SHARED_BYTES, INITIALIZERS, KERNELS, Kernel, MANAGED, Managed, Origin,
    Parameter, SYMBOLS, Symbol,
};
use crate::shim::Shim;
use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicUsize, Ordering};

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

layout! { KernelInfo = gsKernelInfo {
    struct_size: structSize, function: func, name: name, parameters: params,
    parameter_count: paramCount, argument_bytes: argBytes, argument_alignment: argAlign,
    hidden_bytes: hiddenBytes, features: features, submit: submit,
} }

#[repr(C)]
struct SymbolInfo {
    struct_size: usize,
    symbol: usize,
    name: *const c_char,
    bytes: usize,
    submit_address_query: usize,
}

layout! { SymbolInfo = gsSymbolInfo {
    struct_size: structSize, symbol: symbol, name: name, bytes: bytes,
    submit_address_query: submitAddressQuery,
} }

#[repr(C)]
struct ManagedInfo {
    struct_size: usize,
    variable: usize,
    address: &'static AtomicUsize,
    name: *const c_char,
    bytes: usize,
    first_value: usize,
}

layout! { ManagedInfo = gsManagedInfo {
    struct_size: structSize, variable: variable, address: address, name: name, bytes: bytes,
    first_value: firstValue,
} }

/// An entry may outlast its library, so it keeps copies.
///
/// # Safety
/// `name` must be null or end in a zero byte.
unsafe fn kept(name: *const c_char) -> Box<CStr> {
    // SAFETY: promised by the caller.
    unsafe { c_text(name) }.unwrap_or_default().into()
}

exports! {
    fn gsRegisterKernel(info: Option<&KernelInfo>) {
        const USES_WARPS: u32 = 1;
        const USES_GRID: u32 = 256;
        const LAUNCHES: u32 = 512;
        const LAUNCHES_GRAPHS: u32 = 1024;
        const TAKES_STEERING: u32 = 2048;
        const FLATTENS_IN_MEMORY: u32 = 4096;
        const MAX_THREADS_SHIFT: u32 = 16;
        let Some(info) = info else { return };
        KERNELS.add(Kernel {
            address: info.function,
            // SAFETY: the record is as `registry.h` describes it.
            name: unsafe { kept(info.name) },
            parameters: match info.parameter_count as usize {
                0 => Box::default(),
                // SAFETY: as above.
                count => unsafe { std::slice::from_raw_parts(info.parameters, count) }.into(),
            },
            argument_bytes: info.argument_bytes as usize,
            argument_alignment: info.argument_alignment as usize,
            hidden_bytes: info.hidden_bytes as usize,
            uses_warps: info.features & USES_WARPS != 0,
            uses_grid: info.features & USES_GRID != 0,
            launches: info.features & (LAUNCHES | LAUNCHES_GRAPHS) != 0,
            launches_graphs: info.features & LAUNCHES_GRAPHS != 0,
            takes_steering: info.features & TAKES_STEERING != 0 && info.argument_bytes > 0,
            flattens_in_memory: info.features & FLATTENS_IN_MEMORY != 0,
            ignores_layers: Default::default(),
            static_shared_bytes: Default::default(),
            max_threads: match info.features >> MAX_THREADS_SHIFT {
                0 => MAX_BLOCK_THREADS,
                bound => bound.min(MAX_BLOCK_THREADS),
            },
            submit: info.submit,
            max_shared_bytes: AtomicU32::new(DEFAULT_SHARED_BYTES),
            preferred_carveout: AtomicI32::new(-1),
            origin: Origin::new(info.submit),
        });
    }

    fn gsRegisterChild(id: u64, function: usize) {
        lock(&CHILDREN).insert(id, function);
    }

    fn gsRegisterSymbol(info: Option<&SymbolInfo>) {
        let Some(info) = info else { return };
        SYMBOLS.add(Symbol {
            address: info.symbol,
            // SAFETY: the record is as `registry.h` describes it.
            name: unsafe { kept(info.name) },
            bytes: info.bytes,
            submit_address_query: Some(info.submit_address_query),
            origin: Origin::new(info.submit_address_query),
        });
    }

    fn gsRegisterFirstValue(submit: usize) {
        if submit != 0 {
            INITIALIZERS.add(submit);
        }
    }

    fn gsRegisterManaged(info: Option<&ManagedInfo>) {
        let Some(info) = info else { return };
        MANAGED.add(Managed {
            object: info.variable,
            address: info.address,
            // SAFETY: the record is as `registry.h` describes it.
            name: unsafe { kept(info.name) },
            bytes: info.bytes,
            first_value: info.first_value,
        });
    }

    fn gsUsePerThreadDefaultStream() {
        let shim = Shim::current();
        shim.per_thread_default_stream.store(true, Ordering::Relaxed);
    }
}

calls! {
    fn gsAllocateManagedVariables(shim) {
        shim.allocate_managed_variables()
    }
}
