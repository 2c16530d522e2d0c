//! Safe forms of what the program hands to the runtime: callbacks, SYCL work and raw bytes.

use crate::thread;
use std::ffi::{CStr, c_char, c_void};

pub type HostFunction = unsafe extern "C" fn(*mut c_void);

/// A function of the program's, with its argument.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Callback {
    function: HostFunction,
    data: usize,
}

layout! { Callback = host_command { function: function, data: data } }

impl Callback {
    /// # Safety
    /// `function(data)` must be safe to call on any thread for as long as the program lets it run.
    pub unsafe fn new(function: HostFunction, data: usize) -> Self {
        Self { function, data }
    }

    /// A callback for exactly one call.
    pub fn once<F: FnOnce() + Send + 'static>(action: F) -> Self {
        unsafe extern "C" fn run<F: FnOnce()>(data: *mut c_void) {
            // SAFETY: `data` is the box made below, and this is its only call.
            let action = unsafe { Box::from_raw(data.cast::<F>()) };
            action();
            thread::run_deferred();
        }
        Self {
            function: run::<F>,
            data: Box::into_raw(Box::new(action)) as usize,
        }
    }

    pub fn call(self) {
        // SAFETY: promised by the constructors.
        unsafe { (self.function)(self.data as *mut c_void) }
    }

    pub fn parts(self) -> (HostFunction, usize) {
        (self.function, self.data)
    }
}

impl PartialEq for Callback {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.function, other.function) && self.data == other.data
    }
}

/// Calls a destructor of the program's when dropped, outside the runtime's locks.
pub struct Destructor(pub Callback);

impl Drop for Destructor {
    fn drop(&mut self) {
        let callback = self.0;
        thread::defer(move || callback.call());
    }
}

pub type WorkFunction = unsafe extern "C" fn(*mut c_void, *mut c_void);

/// SYCL work of the program's own.
pub struct Work {
    pub name: String,
    pub run: WorkFunction,
    pub data: usize,
    /// Whether `run` takes a command group's handler rather than a queue.
    pub in_command_group: bool,
    pub _release: Option<Destructor>,
}

/// A kernel's arguments, laid out like a struct of its parameters.
#[derive(Clone, PartialEq, Eq)]
pub struct Arguments(Box<[Chunk]>);

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
struct Chunk([u8; 16]);

impl Arguments {
    pub fn zeroed(bytes: usize) -> Self {
        Self(vec![Chunk([0; 16]); bytes.div_ceil(size_of::<Chunk>())].into())
    }

    /// The block, padded to a multiple of 16 bytes.
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: chunks are plain bytes without padding.
        unsafe { std::slice::from_raw_parts(self.0.as_ptr().cast(), size_of_val(&*self.0)) }
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts_mut(self.0.as_mut_ptr().cast(), size_of_val(&*self.0)) }
    }
}

/// Copies between host addresses that the program or the back end vouches for.
pub fn copy_on_host(to: usize, from: usize, bytes: usize) {
    // SAFETY: the callers pass memory that they allocated, or that the program asked them to copy.
    unsafe { std::ptr::copy(from as *const u8, to as *mut u8, bytes) }
}

/// # Safety
/// `text` must be null or end in a zero byte, and live for `'a`.
pub unsafe fn c_text<'a>(text: *const c_char) -> Option<&'a CStr> {
    // SAFETY: promised by the caller.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })
}

/// Reads 4 or 8 aligned bytes that others may be writing, at an address as for [`copy_on_host`].
pub fn read_word(address: usize, bytes: usize) -> u64 {
    use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Acquire};
    // SAFETY: the callers pass memory that they allocated, or that the program asked them to watch.
    unsafe {
        match bytes {
            4 => AtomicU32::from_ptr(address as *mut u32)
                .load(Acquire)
                .into(),
            _ => AtomicU64::from_ptr(address as *mut u64).load(Acquire),
        }
    }
}
