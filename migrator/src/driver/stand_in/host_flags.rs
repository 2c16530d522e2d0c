//! The flags of `-Xcompiler` were written for GCC, and reach the SYCL compiler.

use std::process::Command;

use anyhow::{Context, Result};

use super::steps::Steps;

/// Makes a compiler check its flags, and do nothing.
const ONLY_ASK: [&str; 5] = ["-###", "-c", "-x", "c++", "/dev/null"];

impl Steps<'_> {
    /// Leaves out, with a warning, those that only the host's compiler knows.
    pub fn portable_host_flags(&self) -> Result<Vec<String>> {
        let mut flags = self.asked.host_flags.clone();
        let is_doubtful =
            |flag: &&String| (flag.starts_with("-f") || flag.starts_with("-m")) && *flag != "-fPIC";
        let doubtful = Vec::from_iter(self.asked.host_flags.iter().filter(is_doubtful));
        if doubtful.is_empty() || takes(self.sycl_compiler(), &doubtful)? {
            return Ok(flags);
        }
        for flag in doubtful {
            if !takes(self.sycl_compiler(), &[flag])? && takes(self.host_compiler("g++"), &[flag])?
            {
                eprintln!(
                    "warning: the SYCL compiler lacks `{flag}`, so `.cu` files are compiled without it"
                );
                flags.retain(|other| other != flag);
            }
        }
        Ok(flags)
    }
}

fn takes(mut compiler: Command, flags: &[&String]) -> Result<bool> {
    let ran = compiler.args(ONLY_ASK).args(flags).output();
    let ran = ran.with_context(|| format!("cannot start {}", compiler.get_program().display()))?;
    Ok(ran.status.success())
}
