//! Intel's GPU driver, which compiles and checks all, and executes nothing.

use std::path::Path;
use std::process::Command;

use super::{program, repository};

pub fn script() -> Command {
    program(repository("scripts/intel-gpu"))
}

/// `path`, under the driver of `product`; or, for `ocloc`, with that on the PATH.
pub fn under(product: &str, path: impl AsRef<Path>) -> Command {
    let mut command = script();
    command.arg(product).arg(path.as_ref());
    command
}
