//! What can go wrong.

use std::fmt;

use crate::runtime::RuntimeError;
use crate::sys::gsError_t;

/// The result of a call of the safe API.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// There is no SYCL device, or the program has no back end.
    NoDevice,
    /// The device has too little memory.
    OutOfMemory,
    /// A node of another graph, a launch shape that the device refuses, or the like.
    InvalidValue,
    /// The device cannot do this.
    NotSupported,
    /// No kernel of this name is linked into the program, or several are.
    UnknownKernel(String),
    /// The Rust types of a kernel's arguments have other sizes than its parameters.
    Signature {
        /// The kernel's name.
        kernel: String,
        /// The size of each parameter.
        expected: Vec<usize>,
        /// The size of each argument.
        found: Vec<usize>,
    },
    /// The two sides of a copy have different numbers of elements.
    Length {
        /// That of the destination.
        expected: usize,
        /// That of the source.
        found: usize,
    },
    /// A host closure panicked, with this message.
    HostPanic(String),
    /// Any other status of the runtime.
    Runtime(RuntimeError),
}

pub(super) fn check(status: gsError_t) -> Result<()> {
    Err(match status {
        gsError_t::gsSuccess => return Ok(()),
        gsError_t::gsErrorNoDevice => Error::NoDevice,
        gsError_t::gsErrorMemoryAllocation => Error::OutOfMemory,
        gsError_t::gsErrorInvalidValue | gsError_t::gsErrorInvalidConfiguration => {
            Error::InvalidValue
        }
        gsError_t::gsErrorNotSupported => Error::NotSupported,
        other => Error::Runtime(RuntimeError(other)),
    })
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::NoDevice => write!(out, "there is no SYCL device, or no back end is linked"),
            Error::OutOfMemory => write!(out, "the device is out of memory"),
            Error::InvalidValue => write!(out, "an argument is not valid"),
            Error::NotSupported => write!(out, "the device does not support this"),
            Error::UnknownKernel(name) => {
                write!(out, "the program has no single kernel named `{name}`")
            }
            Error::Signature {
                kernel,
                expected,
                found,
            } => {
                write!(
                    out,
                    "`{kernel}` takes arguments of {expected:?} bytes, not {found:?}"
                )
            }
            Error::Length { expected, found } => {
                write!(out, "cannot copy {found} elements to {expected}")
            }
            Error::HostPanic(message) => write!(out, "a host closure panicked: {message}"),
            Error::Runtime(error) => write!(
                out,
                "{}",
                error.error_string().unwrap_or_default().to_string_lossy()
            ),
        }
    }
}

impl std::error::Error for Error {}
