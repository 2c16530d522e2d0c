//! Builds ask git for their version. So the tree of `build` gets a repository of its own, which has the
//! project's refs and borrows its objects. What git writes there stays there.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::digest;
use crate::present::output::write_with_folders;
use crate::workspace::git;

/// Marks a repository as ours, and holds the digest of what it was made from.
const MARK: &str = "graphshift";

/// Makes git answer in `copy` as it does in `original`, unless `copy` has a repository of the user's.
pub fn lend_history(original: &Path, copy: &Path) -> Result<()> {
    let repository = copy.join(".git");
    if repository.symlink_metadata().is_ok() && !repository.join(MARK).is_file() {
        return Ok(());
    }
    let top = ask(original, "rev-parse --show-toplevel")?;
    let top = Path::new(OsStr::from_bytes(top.trim_ascii_end()));
    let place_of = |name: &str| {
        let path = ask(top, &format!("rev-parse --git-path {name}"))?;
        anyhow::Ok(top.join(OsStr::from_bytes(path.trim_ascii_end())))
    };
    let format = ask(top, "rev-parse --show-object-format")?;
    let config = b"[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = ";
    let objects = place_of("objects")?.into_os_string().into_encoded_bytes();
    let refs = ask(top, "for-each-ref --format=%(objectname)%20%(refname)")?;
    let mut files = vec![
        ("config".into(), [&config[..], &format].concat()),
        ("objects/info/alternates".into(), objects),
        ("packed-refs".into(), refs),
        ("info/exclude".into(), b".graphshift-*\n".into()),
    ];
    if let Ok(cut) = fs::read(place_of("shallow")?) {
        files.push((String::from("shallow"), cut));
    }
    let commit = ask(top, "rev-parse --verify HEAD");
    match ask(top, "symbolic-ref HEAD") {
        Ok(branch) => {
            files.push(("HEAD".into(), [b"ref: ", &*branch].concat()));
            // Builds depend on this file.
            let name = String::from_utf8_lossy(branch.trim_ascii_end()).into_owned();
            files.extend(commit.map(|commit| (name, commit)));
        }
        Err(_) => files.push(("HEAD".into(), commit?)),
    }
    let staged = ask(top, "ls-files -z --stage")?;
    let unedited = unedited_files(top)?;

    let parts = files.iter().map(|(_, bytes)| bytes);
    let parts = parts.chain([&staged, &unedited]);
    let state: String = parts.map(|bytes| digest::of_bytes(bytes)).collect();
    if fs::read(repository.join(MARK)).is_ok_and(|found| found == state.as_bytes()) {
        return Ok(());
    }
    write_with_folders(&repository.join(MARK), b"")?;
    let _ = fs::remove_dir_all(repository.join("refs"));
    for stale in ["index", "index.lock", "shallow"] {
        let _ = fs::remove_file(repository.join(stale));
    }
    fs::create_dir_all(repository.join("refs"))?;
    for (name, bytes) in files {
        write_with_folders(&repository.join(name), &bytes)?;
    }
    update_index(copy, &["--index-info"], &staged)?;
    // Migration is no edit, so `git describe --dirty` must not see it.
    update_index(copy, &["--assume-unchanged", "--stdin"], &unedited)?;
    write_with_folders(&repository.join(MARK), state.as_bytes())
}

/// Their names, each ended by a zero.
fn unedited_files(top: &Path) -> Result<Vec<u8>> {
    let all = ask(top, "ls-files -z")?;
    let edited = ask(top, "ls-files -z --modified")?;
    let [all, edited] =
        [&all, &edited].map(|list| BTreeSet::from_iter(list.split_inclusive(|&byte| byte == 0)));
    Ok(Vec::from_iter(all.difference(&edited).copied()).concat())
}

fn ask(folder: &Path, question: &str) -> Result<Vec<u8>> {
    let ran = git(folder).args(question.split(' ')).output();
    let ran = ran.context("cannot start git")?;
    let complaint = String::from_utf8_lossy(&ran.stderr);
    ensure!(ran.status.success(), "{}", complaint.trim_end());
    Ok(ran.stdout)
}

fn update_index(copy: &Path, options: &[&str], list: &[u8]) -> Result<()> {
    let mut input = tempfile::tempfile()?;
    input.write_all(list)?;
    input.rewind()?;
    let mut command = git(copy);
    // In a hook, these name the project's.
    command.env("GIT_DIR", ".git").env_remove("GIT_INDEX_FILE");
    command.args(["update-index", "-z"]).args(options);
    super::tools::output_of(command.stdin(input)).map(drop)
}
