//! For build scripts: compiles migrated kernels with the SYCL compiler, and links them and the
//! runtime's SYCL back end into the package.
//!
//! ```no_run
//! // build.rs
//! graphshift_shim::build::Kernels::new()
//!     .file("kernels/signal.sycl.cpp")
//!     .define("BLOCK", "128")
//!     .compile("kernels");
//! ```
//!
//! The compiler is `GRAPHSHIFT_CXX`, or else `icpx` on the `PATH`, or else that of `graphshift setup`.
//! `GRAPHSHIFT_TARGET`, `GRAPHSHIFT_INTEL_DEVICES`, `GRAPHSHIFT_CUDA_ARCH` and `GRAPHSHIFT_CUDA_PATH`
//! mean what they mean to `graphshift run`.

mod arguments;
// The migrator shares the two files of `toolchain`, and uses the rest of them.
#[allow(dead_code)]
#[path = "../../toolchain/facts.rs"]
mod facts;
mod kernels;
mod library;
mod nvcc;
#[allow(dead_code)]
#[path = "../../toolchain/nvcc.rs"]
mod options;
mod toolchain;

use std::{env, io};

use facts::FACTS;
pub use kernels::Kernels;
pub use nvcc::Nvcc;
use toolchain::Toolchain;

/// Links the SYCL back end into a package that has no kernels of its own.
///
/// # Panics
/// If there is no SYCL compiler, or it fails.
pub fn package() {
    or_fail(library::add(&[], &[]));
}

/// As [`package`], if the package's optional dependency on this crate is turned on.
pub fn optional_package() {
    if env::var_os("CARGO_FEATURE_GRAPHSHIFT_SHIM").is_some() {
        package();
    }
}

/// Lets the programs of a package find the SYCL libraries that one of its dependencies links.
/// Cargo passes no run-time search path or linker flag from one package to another.
pub fn dependent() {
    // If the dependency needs a compiler and there is none, its own script says so.
    if let Ok(toolchain) = Toolchain::find() {
        toolchain.print_link_arguments();
    }
}

/// Has Cargo run the script again when another compiler, target or library is chosen. As with every such
/// instruction, Cargo then stops running it for changes to files that the script does not name.
pub fn watch_environment() {
    for variable in toolchain::VARIABLES {
        println!("cargo:rerun-if-env-changed={variable}");
    }
    for library in FACTS.words("libraries") {
        let variable = FACTS.word(&format!("{library}.variable"));
        println!("cargo:rerun-if-env-changed={variable}");
    }
}

fn or_fail(result: io::Result<()>) {
    if let Err(error) = result {
        panic!("{error}");
    }
}
