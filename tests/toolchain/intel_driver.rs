//! Intel's GPU driver, which compiles and checks all, and executes nothing.

use std::path::Path;
use std::process::Command;

use crate::support::{program, repository};

/// `path`, under the driver of `product`; or, for `ocloc`, with that on the PATH.
pub fn under(product: &str, path: impl AsRef<Path>) -> Command {
    let mut command = program(repository("scripts/intel-gpu"));
    command.arg(product).arg(path.as_ref());
    command
}
