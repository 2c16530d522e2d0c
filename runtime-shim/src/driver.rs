//! What takes the place of `cudarc::driver` in migrated code: the raw layer and its error type.

use std::ffi::{CStr, c_char};
use std::fmt;

pub use crate::sys;
use crate::sys::GSresult;

/// Where cudarc also keeps the error type.
pub mod result {
    pub use super::DriverError;
}

/// The status of a driver call that failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DriverError(pub GSresult);

impl GSresult {
    /// Makes every status but success an error.
    pub fn result(self) -> Result<(), DriverError> {
        (self == GSresult::GS_SUCCESS)
            .then_some(())
            .ok_or(DriverError(self))
    }
}

impl DriverError {
    /// CUDA's name for the status.
    pub fn error_name(&self) -> Result<&CStr, DriverError> {
        self.text(sys::gsDrvGetErrorName)
    }

    /// What the status means.
    pub fn error_string(&self) -> Result<&CStr, DriverError> {
        self.text(sys::gsDrvGetErrorString)
    }

    fn text(
        &self,
        get: unsafe extern "C" fn(GSresult, *mut *const c_char) -> GSresult,
    ) -> Result<&'static CStr, DriverError> {
        let mut text = std::ptr::null();
        // SAFETY: on success, both calls give a static string.
        unsafe {
            get(self.0, &mut text)
                .result()
                .map(|()| CStr::from_ptr(text))
        }
    }
}

impl fmt::Debug for DriverError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let meaning = self.error_string().unwrap_or_default();
        out.debug_tuple("DriverError")
            .field(&self.0)
            .field(&meaning)
            .finish()
    }
}

impl fmt::Display for DriverError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self:?}")
    }
}

impl std::error::Error for DriverError {}
