//! Pointers that arrive from C. Only a caller can make one, and it promises that each is null or
//! valid. They are never references, since programs pass one variable as both input and output.

use crate::error::{Result, require};
use crate::foreign::c_text;
use std::ffi::{CStr, c_char};

#[repr(transparent)]
pub struct In<T>(*const T);

#[repr(transparent)]
pub struct Out<T>(*mut T);

impl<T> Clone for In<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for In<T> {}

impl<T> Clone for Out<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Out<T> {}

impl<T> In<T> {
    pub const NULL: Self = Self(std::ptr::null());

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn get(self) -> Result<T> {
        require(!self.is_null())?;
        // SAFETY: see the module.
        Ok(unsafe { self.0.read_unaligned() })
    }

    pub fn list(&self, count: usize) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        require(!self.is_null() && count <= isize::MAX as usize / size_of::<T>())?;
        // SAFETY: see the module.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// Null stands for an empty list.
    pub fn optional_list(&self, count: usize) -> Result<&[T]> {
        self.list(if self.is_null() { 0 } else { count })
    }

    pub fn at(self, index: usize) -> Self {
        Self(self.0.wrapping_add(index))
    }

    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    /// The address of storage that the runtime owns, for the program to read.
    pub fn pointing_at(list: &[T]) -> Self {
        Self(list.as_ptr())
    }

    /// As [`Self::pointing_at`].
    pub fn at_address(address: usize) -> Self {
        Self(address as *const T)
    }
}

impl In<c_char> {
    pub fn text(&self) -> Result<&CStr> {
        // SAFETY: see the module.
        unsafe { c_text(self.0) }.ok_or(crate::error::Error::InvalidValue)
    }

    pub fn of_text(text: &'static CStr) -> Self {
        Self(text.as_ptr())
    }
}

impl<T> Out<T> {
    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    pub fn get(self) -> Result<T> {
        In(self.0).get()
    }

    pub fn set(self, value: T) -> Result {
        self.fill(|| Ok(value))
    }

    /// Checks the pointer first, so that nothing is made which the program would not get.
    pub fn fill(self, make: impl FnOnce() -> Result<T>) -> Result {
        require(!self.is_null())?;
        self.offer(make()?);
        Ok(())
    }

    /// Writes a result that the program may decline with null.
    pub fn offer(self, value: T) {
        if !self.is_null() {
            // SAFETY: see the module.
            unsafe { self.0.write_unaligned(value) }
        }
    }

    /// An element of an array; null stays null.
    pub fn at(self, index: usize) -> Self {
        self.field(index * size_of::<T>())
    }

    pub fn field<U>(self, offset: usize) -> Out<U> {
        let offset = if self.is_null() { 0 } else { offset };
        Out(self.0.wrapping_byte_add(offset).cast())
    }

    pub fn cast<U>(self) -> Out<U> {
        self.field(0)
    }

    pub fn input(self) -> In<T> {
        In(self.0)
    }
}
