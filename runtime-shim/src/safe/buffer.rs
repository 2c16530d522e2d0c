//! Device memory.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::Arc;

use super::error::{Error, Result, check};
use super::{Handle, Stream};
use crate::sys::{self, gsMemcpyKind};

/// A type that the host and the device both read as plain bytes.
///
/// # Safety
/// It has a C layout, holds no reference, and every pattern of bytes is a value of it.
pub unsafe trait Plain: Copy + Send + Sync + 'static {}

macro_rules! plain {
    // SAFETY: every pattern of bytes is a number.
    ($($number:ty)*) => { $(unsafe impl Plain for $number {})* };
}
plain!(i8 u8 i16 u16 i32 u32 i64 u64 isize usize f32 f64);

// SAFETY: an array is its elements and nothing else.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

#[derive(Debug)]
pub struct Allocation(pub(super) Handle<c_void>);

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: nothing else owns it, and the call first waits for the device's work.
        unsafe { sys::gsFree(self.0.0) };
    }
}

/// An array on the device. Clones share it, and it is freed with the last of them and the last graph
/// or exec that uses it.
///
/// ```
/// # use graphshift_shim::safe::*;
/// # graphshift_shim::recording::Recording::start(Default::default());
/// let stream = Stream::new()?;
/// let buffer = DeviceBuffer::from_slice(&[1.0f32, 2.0])?;
/// assert_eq!(buffer.write(&stream, &[3.0]), Err(Error::Length { expected: 2, found: 1 }));
/// assert_eq!(buffer.to_vec(&stream)?, [1.0, 2.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct DeviceBuffer<T> {
    pub(super) allocation: Arc<Allocation>,
    length: usize,
    element: PhantomData<T>,
}

impl<T: Plain> DeviceBuffer<T> {
    /// `length` elements whose bytes are zero.
    pub fn zeroed(length: usize) -> Result<Self> {
        let bytes = length
            .checked_mul(size_of::<T>())
            .ok_or(Error::OutOfMemory)?;
        // SAFETY: `place` is valid.
        let allocation = Arc::new(Allocation(Handle::made_by(|place| unsafe {
            sys::gsMalloc(place, bytes)
        })?));
        let stream = Stream::new()?;
        // SAFETY: the allocation has this many bytes.
        check(unsafe { sys::gsMemsetAsync(allocation.0.0, 0, bytes, stream.as_raw()) })?;
        stream.wait()?;
        Ok(DeviceBuffer {
            allocation,
            length,
            element: PhantomData,
        })
    }

    /// A copy of `values`.
    pub fn from_slice(values: &[T]) -> Result<Self> {
        let buffer = Self::zeroed(values.len())?;
        buffer.write(&Stream::new()?, values).map(|()| buffer)
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.length
    }

    /// Whether it has no element.
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// Replaces every element after the work on `stream`, and waits for that.
    pub fn write(&self, stream: &Stream, values: &[T]) -> Result<()> {
        self.expect_length(values.len())?;
        // SAFETY: both sides have the buffer's length.
        unsafe { self.copy(stream, self.as_raw(), values.as_ptr()) }
    }

    /// Waits for the work on `stream`, and reads every element.
    pub fn to_vec(&self, stream: &Stream) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(self.length);
        // SAFETY: both sides have room for the buffer's length, and any bytes are a `T`.
        unsafe {
            self.copy(stream, values.as_mut_ptr(), self.as_raw())?;
            values.set_len(self.length);
        }
        Ok(values)
    }

    /// The device address, for [`crate::sys`].
    pub fn as_raw(&self) -> *mut T {
        self.allocation.0.0.cast()
    }

    pub(super) fn bytes(&self) -> usize {
        self.length * size_of::<T>()
    }

    pub(super) fn expect_length(&self, found: usize) -> Result<()> {
        (found == self.length).then_some(()).ok_or(Error::Length {
            expected: self.length,
            found,
        })
    }

    unsafe fn copy(&self, stream: &Stream, to: *mut T, from: *const T) -> Result<()> {
        // A failed wait must come before the copy, which then cannot outlive the host's side.
        stream.synchronize()?;
        // SAFETY: the caller gives valid sides, and the copy has ended when this returns.
        check(unsafe {
            sys::gsMemcpyAsync(
                to.cast(),
                from.cast(),
                self.bytes(),
                gsMemcpyKind::gsMemcpyDefault,
                stream.as_raw(),
            )
        })?;
        stream.wait()
    }
}
