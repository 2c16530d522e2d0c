//! One process's turn at installing.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use anyhow::{Context, Result, ensure};

use crate::driver::facts::{Facts, user_folder};

pub struct Session {
    pub facts: Facts,
    /// The user's folder.
    pub folder: PathBuf,
    lock: File,
}

impl Session {
    pub fn open(facts: Facts) -> Result<Session> {
        ensure!(
            cfg!(all(target_os = "linux", target_arch = "x86_64")),
            "the SYCL compiler's packages are for x86-64 Linux"
        );
        let folder =
            user_folder().context("no folder to install into: set XDG_CACHE_HOME or HOME")?;
        let folder = std::path::absolute(folder)?;
        let mut options = File::options();
        options.read(true).append(true).create(true);
        let lock =
            fs::create_dir_all(&folder).and_then(|()| options.open(folder.join("setup.lock")));
        let lock = lock.with_context(|| {
            let folder = folder.display();
            format!("cannot write to {folder}; XDG_CACHE_HOME names another place")
        })?;
        if lock.try_lock().is_err() {
            eprintln!("Waiting for another `graphshift setup`");
            lock.lock()?;
        }
        Ok(Session {
            facts,
            folder,
            lock,
        })
    }

    /// Holds what is needed only until all is installed.
    pub fn scratch(&self) -> PathBuf {
        self.folder.join("setup-tools")
    }

    /// Runs a tool, whose progress and messages go to standard error.
    pub fn run(&self, command: &mut Command) -> Result<()> {
        // Not all of the tools read OpenSSL's variable.
        for own in ["CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"] {
            let certificates = env::var_os(own).or_else(|| env::var_os("SSL_CERT_FILE"));
            command.envs(certificates.map(|file| (own, file)));
        }
        // With the lock as its input, a tool that outlives this process keeps the next one waiting.
        command.stdin(self.lock.try_clone()?).stdout(io::stderr());
        let name = command.get_program().display().to_string();
        let status = command
            .status()
            .with_context(|| format!("cannot start {name}"))?;
        ensure!(status.success(), "{name} ended with {status}");
        Ok(())
    }
}

pub fn remove_folder(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)
            .with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    Ok(())
}
