//! The last error, and the names of status codes.

use super::pointers::{In, Out};
use crate::error::{Error, require};
use crate::thread;
use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};
use std::sync::LazyLock;

/// The CUDA release whose behaviour the runtime follows.
const VERSION: i32 = 13000;

type Names = LazyLock<HashMap<u32, CString>>;

static RUNTIME_NAMES: Names = LazyLock::new(|| {
    let header = include_str!("../../include/graphshift/runtime/errors.h");
    names(header, "gs", "cuda")
});

static DRIVER_NAMES: Names = LazyLock::new(|| {
    let header = include_str!("../../include/graphshift/driver/errors.h");
    names(header, "GS_", "CUDA_")
});

/// Programs print these, so they get CUDA's prefix back.
fn names(header: &str, own_prefix: &str, cuda_prefix: &str) -> HashMap<u32, CString> {
    let entry = |line: &str| {
        let (name, code) = line.trim().trim_end_matches(',').split_once(" = ")?;
        let name = format!("{cuda_prefix}{}", name.strip_prefix(own_prefix)?);
        Some((code.parse().ok()?, CString::new(name).ok()?))
    };
    header.lines().filter_map(entry).collect()
}

fn name(names: &'static Names, code: u32) -> Option<&'static CStr> {
    names.get(&code).map(CString::as_c_str)
}

/// A code that the runtime never returns is described by its name.
fn text(names: &'static Names, code: u32) -> Option<&'static CStr> {
    let name = name(names, code)?;
    Some(match code {
        0 => c"no error",
        _ => Error::from_code(code).map_or(name, Error::text),
    })
}

const UNRECOGNIZED: &CStr = c"unrecognized error code";

exports! {
    fn gsGetLastError() -> u32 {
        thread::with(|thread| thread.last_error.take())
    }

    fn gsPeekAtLastError() -> u32 {
        thread::with(|thread| thread.last_error.get())
    }
}

#[unsafe(no_mangle)]
extern "C" fn gsGetErrorName(code: u32) -> In<c_char> {
    In::of_text(name(&RUNTIME_NAMES, code).unwrap_or(UNRECOGNIZED))
}

#[unsafe(no_mangle)]
extern "C" fn gsGetErrorString(code: u32) -> In<c_char> {
    In::of_text(text(&RUNTIME_NAMES, code).unwrap_or(UNRECOGNIZED))
}

/// These answer after shutdown too, when programs print the code that they got.
fn answer(found: Option<&'static CStr>, result: Out<In<c_char>>) -> u32 {
    let written = result.set(found.map_or(In::NULL, In::of_text));
    written
        .and(require(found.is_some()))
        .map_or_else(|error| error as u32, |()| 0)
}

#[unsafe(no_mangle)]
extern "C" fn gsDrvGetErrorName(code: u32, result: Out<In<c_char>>) -> u32 {
    answer(name(&DRIVER_NAMES, code), result)
}

#[unsafe(no_mangle)]
extern "C" fn gsDrvGetErrorString(code: u32, result: Out<In<c_char>>) -> u32 {
    answer(text(&DRIVER_NAMES, code), result)
}

calls! {
    fn gsDriverGetVersion | gsRuntimeGetVersion | gsDrvDriverGetVersion(_, version: Out<i32>) {
        version.set(VERSION)
    }
}
