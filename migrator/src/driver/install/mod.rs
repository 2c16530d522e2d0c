//! Installs the pinned compiler and libraries where builds look for them.
//!
//! A conda client and pip do the downloading, so their settings for mirrors, proxies and certificates
//! hold. No build sees an installation before it is whole, and one that was cut short goes on.

mod conda;
mod session;
mod wheels;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::libraries::Library;
use super::runtime::Runtime;
use session::Session;

pub struct Installer(Session);

impl Installer {
    /// Waits for any other that is at work in the user's folder.
    pub fn new() -> Result<Installer> {
        Session::open(Runtime::load()?.facts()?).map(Installer)
    }

    /// Returns the compiler.
    pub fn compiler(&self) -> Result<PathBuf> {
        let (session, facts) = (&self.0, &self.0.facts);
        if let Some(compiler) = facts.installed_compiler() {
            return Ok(compiler);
        }
        let prefix = session.folder.join(facts.word("compiler.folder"));
        let unfinished = session.folder.join(facts.word("compiler.unfinished"));
        eprintln!("Installing the compiler into {} (3.5 GB)", prefix.display());
        fs::write(&unfinished, "")?;
        conda::create(session, &prefix, facts.words("compiler.packages"))?;
        fs::remove_file(unfinished)?;
        let compiler = facts.installed_compiler();
        compiler.with_context(|| format!("{} has no compiler", prefix.display()))
    }

    /// Returns their folder.
    pub fn libraries(&self) -> Result<PathBuf> {
        let (session, facts) = (&self.0, &self.0.facts);
        let packages = Library::all().flat_map(|library| facts.words(&library.key("packages")));
        let prefix = session.folder.join(facts.word("libraries.folder"));
        wheels::install(session, &prefix, &Vec::from_iter(packages.cloned()))?;
        Ok(prefix)
    }

    /// Removes the tools and downloads that were kept in case of an interruption.
    pub fn finish(self) -> Result<()> {
        session::remove_folder(&self.0.scratch())
    }
}
