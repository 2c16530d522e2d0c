//! The engine's diagnostics, GS100 to GS199.

use super::{Code, Severity};

pub static UNSUPPORTED: Code = Code {
    id: "GS101",
    severity: Severity::Error,
    title: "a CUDA name that has no migration",
    explanation: "The rules know this name and have nothing that does its work in SYCL.",
};

/// Every code of the engine, in order.
pub static ALL: &[&Code] = &[&UNSUPPORTED];
