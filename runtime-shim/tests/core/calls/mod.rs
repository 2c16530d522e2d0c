//! Every function of the C API is called, and what it did is checked. Where the runtime and the
//! driver have twins, a test runs once for each.

/// Calls a function, or with `api:` one of two twins, and expects success. Arguments are converted
/// as C would, since the twins' types differ in name only.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        assert_eq!(status!($function($(convert($argument)),*)), 0, stringify!($function))
    };
    ($api:ident: $runtime:ident | $driver:ident $arguments:tt) => {
        match $api {
            Api::Runtime => call!($runtime $arguments),
            Api::Driver => call!($driver $arguments),
        }
    };
}

/// As `call!`, with one more argument at the `;`. That gets the result, of the type in brackets.
macro_rules! get {
    ([$type:ty] $function:ident $arguments:tt) => {
        get!(@ $type [$function] $arguments)
    };
    ([$type:ty] $api:ident: $runtime:ident | $driver:ident $arguments:tt) => {
        get!(@ $type [$api: $runtime | $driver] $arguments)
    };
    (@ $type:ty [$($callee:tt)*] ($($before:expr,)* ; $($after:expr),*)) => {{
        let mut result = std::mem::MaybeUninit::<$type>::zeroed();
        call!($($callee)* ($($before,)* result.as_mut_ptr() $(, $after)*));
        unsafe { result.assume_init() }
    }};
}

mod batches;
mod copies;
mod graphs;
mod launches;
mod mappings;
mod nodes;
mod services;
mod textures;

use std::collections::HashSet;
use std::process::Command;

use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
enum Api {
    Runtime,
    Driver,
}

const APIS: [Api; 2] = [Api::Runtime, Api::Driver];

/// Cuts or zero-extends a value, on a little-endian machine.
unsafe fn convert<From, To>(value: From) -> To {
    let mut converted = std::mem::MaybeUninit::<To>::zeroed();
    let bytes = size_of::<From>().min(size_of::<To>());
    unsafe {
        std::ptr::copy_nonoverlapping(
            (&raw const value).cast::<u8>(),
            converted.as_mut_ptr().cast(),
            bytes,
        );
        converted.assume_init()
    }
}

/// The first bytes of device memory, which a recording keeps on the host, once all work is done.
fn peek<const N: usize>(address: usize) -> [u8; N] {
    ok!(gsDeviceSynchronize());
    unsafe { *(address as *const [u8; N]) }
}

fn device_bytes(first: &[u8]) -> usize {
    let address = get!([usize] gsMalloc(; 64));
    call!(gsMemcpy(address, first.as_ptr(), first.len(), 1));
    address
}

fn text<'a>(pointer: usize) -> &'a str {
    unsafe { std::ffi::CStr::from_ptr(pointer as _) }
        .to_str()
        .unwrap()
}

extern "C" fn note_seven(log: &Log) {
    log.push(7);
}

/// A device variable of 64 bytes: its address on the host, and on the device.
fn variable(name: &'static std::ffi::CStr) -> (usize, usize) {
    thread_local!(static STORAGE: [std::cell::Cell<u64>; 8] = Default::default());
    extern "C" fn find(_handler: usize, address: &mut usize) {
        *address = STORAGE.with(|storage| storage.as_ptr() as usize);
    }
    unsafe extern "C" {
        fn gsRegisterSymbol(info: *const [usize; 5]);
    }
    let symbol = name.as_ptr() as usize;
    unsafe { gsRegisterSymbol(&[40, symbol, symbol, 64, find as *const () as usize]) };
    (symbol, get!([usize] gsGetSymbolAddress(; symbol)))
}

/// Callgrind lists the functions that ran, so a name in a comment or in dead code does not count.
#[test]
fn valgrind_sees_a_call_of_every_function() {
    let profile = format!("{}/calls.callgrind", env!("CARGO_TARGET_TMPDIR"));
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--compress-strings=no", "--quiet"])
        .arg(format!("--callgrind-out-file={profile}"))
        .arg(std::env::current_exe().unwrap())
        .args([
            "--skip=valgrind",
            "calls::",
            "devices::",
            "handles::",
            "limits::",
        ])
        .output()
        .expect("valgrind, which scripts/test installs");
    assert!(output.status.success(), "{output:?}");
    let profile = std::fs::read_to_string(profile).unwrap();
    let called: HashSet<_> = profile
        .lines()
        .filter_map(|it| it.strip_prefix("fn="))
        .collect();
    let declarations = include_str!("../../../src/sys/generated/functions.rs").lines();
    let names = declarations.filter_map(|it| it.strip_prefix("    fn ")?.split('(').next());
    let (seen, missing): (Vec<_>, Vec<_>) = names.partition(|name| called.contains(name));
    assert_eq!(missing, [""; 0]);
    assert!(
        seen.len() > 380,
        "only {} functions are declared",
        seen.len()
    );
}
