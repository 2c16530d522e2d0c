//! `runtime-shim/toolchain` holds each fact once, and all who read it agree. `setup` installs what it
//! names, `doctor` finds that, and each target and device does as it says.

mod ahead_of_time;
mod doctor;
mod facts;
mod nvcc;
mod properties;
mod setup;
#[path = "../support/mod.rs"]
mod support;

// The build helper's reader is private to the runtime's crate.
use graphshift_builds::nvcc as options;
#[path = "../../runtime-shim/src/build/arguments.rs"]
mod build_helper;
