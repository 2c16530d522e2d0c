//! The functions that the headers in `include/` declare. They read and write the program's records,
//! and leave all decisions to the core.
#![allow(non_snake_case)]

use crate::error::{Error, Result};
use crate::shim::Shim;
use crate::thread;
use std::ffi::CStr;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Exports functions, which pass their calls on if another copy of the runtime serves the process.
macro_rules! exports {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $type),*) $(-> $result)? {
            static OTHER: std::sync::OnceLock<Option<usize>> = std::sync::OnceLock::new();
            let name = const { $crate::abi::c_name(concat!(stringify!($name), "\0")) };
            if let Some(address) = $crate::loader::in_serving_copy(name, &OTHER) {
                type Function = extern "C" fn($($type),*) $(-> $result)?;
                // SAFETY: it is this same function of the C ABI, in another copy.
                return unsafe { std::mem::transmute::<usize, Function>(address) }($($parameter),*);
            }
            $body
        }
    )*};
}

/// Exports functions that return a status. Names joined by `|` share a body, as a runtime call and
/// its driver twin do. The first parameter is the runtime, and is not part of the C signature.
macro_rules! calls {
    ($(fn $($name:ident)|+ ($($parameter:tt)*) $body:block)*) => {
        $(calls!(@each [$($name)+] ($($parameter)*) $body);)*
    };
    (@each [$($name:ident)+] $parameters:tt $body:block) => {
        $(calls!(@one $name $parameters $body);)+
    };
    (@one $name:ident ($shim:pat $(, $parameter:ident: $type:ty)* $(,)?) $body:block) => {
        exports! {
            fn $name($($parameter: $type),*) -> u32 {
                let is_driver_call = const { $crate::abi::is_driver_name(stringify!($name)) };
                $crate::abi::enter(is_driver_call, |$shim| $body)
            }
        }
    };
}

/// Exports a blocking call and its twin, which takes a stream as its last argument.
macro_rules! blocking_and_queued {
    ($(fn $blocking:ident, $queued:ident($($parameter:ident: $type:ty),* $(,)?)
        |$shim:ident, $stream:ident| $body:block)*) => {
        calls! {$(
            fn $blocking($shim, $($parameter: $type),*) {
                let $stream = None;
                $body
            }

            fn $queued($shim, $($parameter: $type,)* stream: StreamId) {
                let $stream = Some(stream);
                $body
            }
        )*}
    };
}

mod allocations;
mod array_copies;
mod batches;
mod capture;
mod contexts;
mod copies;
mod devices;
mod driver_textures;
mod execs;
mod graphs;
mod interop;
mod kernels;
mod mappings;
mod memory;
mod node_records;
mod nodes;
mod pointers;
mod process;
mod registration;
mod status;
mod streams;
mod textures;

const fn c_name(terminated: &str) -> &CStr {
    match CStr::from_bytes_with_nul(terminated.as_bytes()) {
        Ok(name) => name,
        Err(_) => panic!("a name ends in its only zero byte"),
    }
}

const fn is_driver_name(name: &str) -> bool {
    matches!(name.as_bytes(), [b'g', b's', b'D', b'r', b'v', ..])
}

/// Runs a call: no panic leaves it, and a runtime call's failure becomes the thread's last error.
fn enter(is_driver_call: bool, body: impl FnOnce(&'static Shim) -> Result) -> u32 {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let shim = Shim::current();
        shim.check_open()?;
        let outcome = body(shim);
        thread::run_deferred();
        outcome
    }));
    let Err(error) = outcome.unwrap_or(Err(Error::Unknown)) else {
        return 0;
    };
    if !is_driver_call && error != Error::NotReady {
        thread::with(|thread| thread.last_error.set(error as u32));
    }
    error as u32
}
