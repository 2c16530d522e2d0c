//! What takes the place of `cudarc::runtime` in migrated code: the raw layer and its error type.

use std::ffi::CStr;
use std::fmt;

pub use crate::sys;
use crate::sys::gsError_t;

/// Where cudarc also keeps the error type.
pub mod result {
    pub use super::RuntimeError;
}

/// The status of a runtime call that failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RuntimeError(pub gsError_t);

impl gsError_t {
    /// Makes every status but success an error.
    pub fn result(self) -> Result<(), RuntimeError> {
        (self == gsError_t::gsSuccess)
            .then_some(())
            .ok_or(RuntimeError(self))
    }
}

impl RuntimeError {
    /// CUDA's name for the status. It never fails; the result is cudarc's signature.
    pub fn error_name(&self) -> Result<&CStr, RuntimeError> {
        // SAFETY: every status has a static string.
        Ok(unsafe { CStr::from_ptr(sys::gsGetErrorName(self.0)) })
    }

    /// What the status means. It never fails either.
    pub fn error_string(&self) -> Result<&CStr, RuntimeError> {
        // SAFETY: every status has a static string.
        Ok(unsafe { CStr::from_ptr(sys::gsGetErrorString(self.0)) })
    }
}

impl fmt::Debug for RuntimeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meaning = self.error_string().unwrap_or_default();
        out.debug_tuple("RuntimeError")
            .field(&self.0)
            .field(&meaning)
            .finish()
    }
}

impl fmt::Display for RuntimeError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self:?}")
    }
}

impl std::error::Error for RuntimeError {}
