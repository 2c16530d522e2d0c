//! Packages of conda-forge. The client checks each against the channel's index, and keeps those that
//! it has downloaded.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::session::{Session, remove_folder};

/// Makes `prefix` afresh.
pub fn create(session: &Session, prefix: &Path, packages: &[String]) -> Result<()> {
    let mut client = client(session)?;
    remove_folder(prefix)?;
    client.args(["create", "--yes", "--override-channels", "--channel"]);
    client.arg(session.facts.word("conda.channel"));
    client.args((!io::stderr().is_terminal()).then_some("--quiet"));
    session.run(client.arg("--prefix").arg(prefix).args(packages))
}

fn client(session: &Session) -> Result<Command> {
    let clients = session.facts.words("conda.clients");
    let found = clients.iter().flat_map(which::which).next();
    found.map(Command::new).with_context(|| {
        format!(
            "conda-forge's packages need one of {} on the PATH. micromamba is a single file, and \
             needs no root",
            clients.join(", ")
        )
    })
}
