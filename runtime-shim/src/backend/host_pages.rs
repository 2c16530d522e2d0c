//! Virtual memory for a device whose memory is the host's.

use super::{Fault, Outcome, Paging};
use crate::error::Error;
use std::ffi::{c_char, c_int};
use std::fs::File;
use std::os::fd::{FromRawFd, IntoRawFd};

unsafe extern "C" {
    fn mmap(
        at: usize,
        bytes: usize,
        access: c_int,
        flags: c_int,
        file: c_int,
        offset: i64,
    ) -> isize;
    fn munmap(at: usize, bytes: usize) -> c_int;
    fn mprotect(at: usize, bytes: usize, access: c_int) -> c_int;
    fn close(file: c_int) -> c_int;
    fn memfd_create(name: *const c_char, flags: u32) -> c_int;
}

const SHARED: c_int = 1;
const FIXED: c_int = 0x10;
/// Private, anonymous, and not counted as used.
const EMPTY: c_int = 2 | 0x20 | 0x4000;
const CLOSE_ON_EXEC: u32 = 1;

/// As [`super::Backend::page`]. A handle is the descriptor of a file in memory.
pub fn page(step: Paging, address: usize, bytes: usize, operand: usize) -> Outcome<usize> {
    // SAFETY: the core passes only ranges that it has reserved here, and handles that it got here.
    let result = unsafe {
        match step {
            Paging::Reserve => mmap(address, bytes, 0, EMPTY, -1, 0),
            Paging::Unreserve => munmap(address, bytes) as isize,
            Paging::Create => match memfd_create(c"graphshift".as_ptr(), CLOSE_ON_EXEC) {
                -1 => -1,
                descriptor => {
                    let file = File::from_raw_fd(descriptor);
                    let sized = file.set_len(bytes as u64);
                    sized.map_or(-1, |()| file.into_raw_fd() as isize)
                }
            },
            Paging::Destroy => close(operand as c_int) as isize,
            Paging::Map => mmap(address, bytes, 0, SHARED | FIXED, operand as c_int, 0),
            Paging::Unmap => mmap(address, bytes, 0, EMPTY | FIXED, -1, 0),
            Paging::Protect => mprotect(address, bytes, operand as c_int) as isize,
        }
    };
    usize::try_from(result).map_err(|_| Fault {
        error: Error::OutOfMemory,
        message: format!("virtual memory: {}", std::io::Error::last_os_error()),
    })
}
