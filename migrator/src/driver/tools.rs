//! Runs the programs that a build needs.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// What the program prints. Its messages go to standard error as they come.
pub(super) fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let ran = command.stderr(Stdio::inherit()).output();
    let ran = ran.with_context(|| format!("cannot start {name}"))?;
    ensure!(ran.status.success(), "{name} ended with {}", ran.status);
    Ok(String::from_utf8_lossy(&ran.stdout).into_owned())
}
