//! Packages of conda-forge. The client checks each against the channel's index, and keeps those that
//! it has downloaded.

use std::env;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::session::{Session, remove_folder};
use crate::digest;

/// Makes `prefix` afresh.
pub fn create(session: &Session, prefix: &Path, packages: &[String]) -> Result<()> {
    let mut client = client(session)?;
    remove_folder(prefix)?;
    client.args(["create", "--yes", "--override-channels", "--channel"]);
    client.arg(session.facts.word("conda.channel"));
    client.args((!io::stderr().is_terminal()).then_some("--quiet"));
    session.run(client.arg("--prefix").arg(prefix).args(packages))
}

/// The user's own comes first, since it knows the user's mirrors.
fn client(session: &Session) -> Result<Command> {
    let clients = session.facts.words("conda.clients").iter();
    if let Some(found) = clients.flat_map(which::which).next() {
        return Ok(Command::new(found));
    }
    let mirror = ["MAMBA_CHANNEL_ALIAS", "CONDA_CHANNEL_ALIAS"].into_iter();
    let mirror = mirror.flat_map(env::var).find(|url| !url.is_empty());
    let server = mirror
        .as_deref()
        .unwrap_or(session.facts.word("conda.server"));
    let mut client = Command::new(fetch_client(session, server)?);
    client.env("MAMBA_ROOT_PREFIX", session.scratch().join("mamba"));
    client.envs(mirror.map(|url| ("MAMBA_CHANNEL_ALIAS", url)));
    Ok(client)
}

fn fetch_client(session: &Session, server: &str) -> Result<PathBuf> {
    let [channel, file, expected] = ["channel", "client-file", "client-sha256"]
        .map(|key| session.facts.word(&format!("conda.{key}")));
    let url = format!("{}/{channel}/{file}", server.trim_end_matches('/'));
    let (folder, archive) = (
        session.scratch().join("client"),
        session.scratch().join("client.tar.bz2"),
    );
    let is_whole = || digest::of_file(&archive).is_ok_and(|found| found == expected);
    if !is_whole() {
        eprintln!("Downloading {file}, as no conda client is on the PATH");
        fs::create_dir_all(session.scratch())?;
        let mut curl = Command::new("curl");
        curl.args(["--fail", "--location", "--retry", "3", "--show-error"]);
        curl.arg(if io::stderr().is_terminal() {
            "--progress-bar"
        } else {
            "--silent"
        });
        let fetched = session.run(curl.arg("--output").arg(&archive).arg("--url").arg(url));
        fetched.with_context(|| {
            format!("cannot download {file}; CONDA_CHANNEL_ALIAS names a mirror")
        })?;
        if !is_whole() {
            bail!("the downloaded {file} does not have the SHA-256 {expected}");
        }
    }
    tar::Archive::new(bzip2::read::BzDecoder::new(File::open(&archive)?)).unpack(&folder)?;
    Ok(folder.join("bin/micromamba"))
}
