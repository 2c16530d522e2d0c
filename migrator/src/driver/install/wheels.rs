//! Packages of PyPI. pip checks each against the hash in the facts.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::conda;
use super::session::{Session, remove_folder};
use crate::present::output::write_with_folders;

/// In a prefix: the packages that it has in full.
const LIST: &str = "finished";

/// Installs one package after another beside `prefix`, and moves them there at the end.
pub fn install(session: &Session, prefix: &Path, packages: &[String]) -> Result<()> {
    if listed_in(prefix) == packages {
        return Ok(());
    }
    eprintln!(
        "Installing the libraries into {} (0.8 GB)",
        prefix.display()
    );
    let unfinished = session.scratch().join("libraries");
    let mut done = listed_in(&unfinished);
    if !packages.starts_with(&done) {
        remove_folder(&unfinished)?;
        done.clear();
    }
    let python = python_with_pip(session)?;
    for package in &packages[done.len()..] {
        eprintln!("[{}/{}] {package}", done.len() + 1, packages.len());
        let installed = install_one(session, &python, &unfinished, package);
        installed.with_context(|| format!("cannot install {package}"))?;
        done.push(package.clone());
        write_with_folders(&unfinished.join(LIST), done.join(" ").as_bytes())?;
    }
    remove_folder(prefix)?;
    Ok(fs::rename(unfinished, prefix)?)
}

fn listed_in(prefix: &Path) -> Vec<String> {
    let list = fs::read_to_string(prefix.join(LIST)).unwrap_or_default();
    list.split_whitespace().map(str::to_owned).collect()
}

fn install_one(session: &Session, python: &Path, prefix: &Path, package: &str) -> Result<()> {
    let name = package.split('=').next().unwrap_or(package);
    let hash = session.facts.word(&format!("sha256.{name}"));
    let requirements = session.scratch().join("requirements.txt");
    write_with_folders(
        &requirements,
        format!("{package} --hash=sha256:{hash}").as_bytes(),
    )?;
    let mut pip = Command::new(python);
    pip.args([
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--ignore-installed",
        "--require-hashes",
    ]);
    pip.args((!io::stderr().is_terminal()).then_some("--quiet"));
    pip.arg("--prefix").arg(prefix).arg("-r").arg(requirements);
    // These settings guard Python's own packages, which are not touched.
    pip.envs([
        ("PIP_USER", "0"),
        ("PIP_REQUIRE_VIRTUALENV", "0"),
        ("PIP_ROOT_USER_ACTION", "ignore"),
    ]);
    session.run(pip.env("PIP_DISABLE_PIP_VERSION_CHECK", "1"))
}

fn python_with_pip(session: &Session) -> Result<PathBuf> {
    let asked = Command::new("python3")
        .args(["-m", "pip", "--version"])
        .output();
    if asked.is_ok_and(|ran| ran.status.success()) {
        return Ok("python3".into());
    }
    eprintln!("Fetching pip, as there is no python3 that has it");
    let prefix = session.scratch().join("python");
    conda::create(session, &prefix, &["pip".into()])?;
    Ok(prefix.join("bin/python3"))
}
