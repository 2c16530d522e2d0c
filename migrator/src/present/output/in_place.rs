//! `--in-place`: changes the tree itself.
//!
//! A half-migrated tree would not migrate as the whole did, since files inform each other. So every
//! change is staged first, a journal lists them, and only then does any file change. A later run that
//! finds the journal carries it out.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use graphshift_core::paths::stays_below;
use serde::{Deserialize, Serialize};

use super::staging::{
    AddedFile, Content, Staging, Written, digest_at, lock, make_folders, mode_of,
};
use crate::present::report::FileReport;
use crate::terminal::printable;
use crate::workspace::{Entry, FileKind, Outcome, Project, STAGING_FOLDER, git};

const JOURNAL: &str = "journal.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Journal {
    version: u32,
    steps: Vec<Step>,
}

/// Paths are bytes, since they need not be Unicode, and are relative to the root.
#[derive(Serialize, Deserialize)]
struct Step {
    staged: Vec<u8>,
    from: Vec<u8>,
    to: Vec<u8>,
    /// What lay at `from` when the step was planned.
    digest: Option<String>,
}

fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// Migrates the project where it lies, and adds the files that `added` has.
pub fn in_place(project: &Project, added: &[AddedFile], force: bool) -> Result<Written> {
    let root = project.root();
    let _lock = lock(root)?;
    let staging = Staging::new(root)?;
    let mut written = Written::default();
    let planned = plan(project, added, &staging, &mut written).and_then(|steps| {
        if !force && !steps.is_empty() {
            refuse_uncommitted(project, &steps)?;
        }
        commit(steps, &staging).context("cannot stage the changes; the tree is as it was")
    });
    if let Err(error) = planned {
        staging.remove()?;
        return Err(error);
    }
    written.changes = carry_out(root)?;
    Ok(written)
}

/// Finishes an interrupted migration of `root`, if there is one, and returns how many files changed.
pub fn resume(root: &Path) -> Result<Option<usize>> {
    if !root.join(STAGING_FOLDER).join(JOURNAL).exists() {
        return Ok(None);
    }
    let _lock = lock(root)?;
    carry_out(root).map(Some)
}

fn plan(
    project: &Project,
    added: &[AddedFile],
    staging: &Staging,
    written: &mut Written,
) -> Result<Vec<Step>> {
    let root = project.root();
    let step = |from: &Path, to: &Path, content: &Content<'_>, mode| -> io::Result<Option<Step>> {
        let digest = digest_at(&root.join(from))?;
        if from == to && digest == Some(content.digest()?) {
            return Ok(None);
        }
        if from != to && fs::symlink_metadata(root.join(to)).is_ok() {
            return Err(io::Error::other(format!(
                "its new name, {}, is taken",
                to.display()
            )));
        }
        let staged = staging.put(content, mode)?;
        if !matches!(content, Content::Link(_)) {
            File::open(&staged)?.sync_all()?;
        }
        let bytes = |path: &Path| path.as_os_str().as_bytes().to_vec();
        Ok(Some(Step {
            staged: bytes(staged.strip_prefix(root).unwrap_or(&staged)),
            from: bytes(from),
            to: bytes(to),
            digest,
        }))
    };
    let step_of = |entry: &Entry, outcome: &Outcome| {
        let from = project.place(&entry.path);
        let stays = from == entry.output && entry.path.starts_with(root);
        match &outcome.link {
            _ if outcome.is_unreadable() => Ok(None),
            Some((before, after))
                if stays
                    && (before == after
                        || before.exists()
                            && before.is_absolute()
                            && before.file_name() == after.file_name()) =>
            {
                Ok(None)
            }
            Some((_, after)) => step(&from, &entry.output, &Content::Link(after), None),
            None if stays && outcome.edits.is_empty() => Ok(None),
            None if outcome.original.is_empty() => step(
                &from,
                &entry.output,
                &Content::CopyOf(&entry.path),
                mode_of(&entry.path),
            ),
            None => step(
                &from,
                &entry.output,
                &Content::Bytes(outcome.bytes()),
                mode_of(&entry.path),
            ),
        }
    };
    let external = project
        .reached()
        .iter()
        .filter(|entry| !entry.path.starts_with(root) && project.carries(&entry.path));
    let entries = project
        .entries()
        .iter()
        .chain(external)
        .filter(|entry| entry.kind != FileKind::Folder);
    let results = project.plan(entries, |entry, outcome| {
        let step = step_of(entry, &outcome)
            .with_context(|| format!("cannot migrate {}", entry.path.display()));
        (step, FileReport::new(project, entry, &outcome))
    });
    let (mut steps, reports): (Vec<_>, _) = results.into_iter().unzip();
    written.reports = reports;
    for (path, bytes) in added {
        let step = step(path, path, &Content::Bytes((&**bytes).into()), None);
        steps.push(step.with_context(|| format!("cannot write {}", path.display())));
    }
    let steps = steps
        .into_iter()
        .filter_map(Result::transpose)
        .collect::<Result<_>>();
    steps.context("nothing was changed")
}

/// Git is the way back from `--in-place`, so it must hold all that is about to change.
fn refuse_uncommitted(project: &Project, steps: &[Step]) -> Result<()> {
    let root = project.root();
    let list = |arguments: &[&str]| -> Result<BTreeSet<PathBuf>> {
        let listed = git(root)
            .args(arguments)
            .output()
            .context("cannot run git")?;
        ensure!(
            listed.status.success(),
            "{}",
            String::from_utf8_lossy(&listed.stderr)
                .lines()
                .next()
                .unwrap_or_default()
        );
        let names = listed
            .stdout
            .split(|&byte| byte == 0)
            .filter(|name| !name.is_empty());
        Ok(names.map(|name| as_path(name).to_owned()).collect())
    };
    const ADVICE: &str = "commit first, or use --out, or add --force";
    let listed = list(&["ls-files", "-z", "--recurse-submodules"]).and_then(|tracked| {
        Ok((
            tracked,
            list(&[
                "diff",
                "--no-ext-diff",
                "--no-renames",
                "--name-only",
                "--relative",
                "-z",
                "HEAD",
                "--",
            ])?,
        ))
    });
    let (tracked, mut uncommitted) = listed.map_err(|cause| {
        anyhow!(
            "git has no commit of {} to go back to ({cause:#}): {ADVICE}",
            root.display()
        )
    })?;
    uncommitted.retain(|path| {
        project.is_whole() || project.entry(&root.join(path)).is_some() || root.join(path).is_dir()
    });
    // Git takes a file that it cannot read for changed. No step touches such a file.
    uncommitted.retain(|path| !is_forbidden(&root.join(path)));
    let replaced = steps
        .iter()
        .filter(|step| step.digest.is_some())
        .map(|step| as_path(&step.from));
    uncommitted.extend(
        replaced
            .filter(|&path| !tracked.contains(path))
            .map(Path::to_owned),
    );
    if !uncommitted.is_empty() {
        let shown = uncommitted
            .iter()
            .take(10)
            .map(|path| project.shown(&root.join(path)));
        let shown: String = shown
            .map(|path| format!("\n  {}", printable(&path.to_string_lossy())))
            .collect();
        bail!("there are uncommitted changes, which --in-place could not undo: {ADVICE}{shown}");
    }
    Ok(())
}

fn is_forbidden(path: &Path) -> bool {
    let opened = fs::symlink_metadata(path)
        .and_then(|found| found.is_file().then(|| File::open(path)).transpose());
    opened.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
}

fn commit(steps: Vec<Step>, staging: &Staging) -> Result<()> {
    let text = serde_json::to_vec(&Journal {
        version: VERSION,
        steps,
    })?;
    let staged = staging.put(&Content::Bytes(text.into()), None)?;
    File::open(&staged)?.sync_all()?;
    Ok(fs::rename(staged, staging.folder.join(JOURNAL))?)
}

fn carry_out(root: &Path) -> Result<usize> {
    let folder = root.join(STAGING_FOLDER);
    let journal = serde_json::from_slice::<Journal>(&fs::read(folder.join(JOURNAL))?).ok();
    let is_sound = |journal: &Journal| {
        let mut paths = journal
            .steps
            .iter()
            .flat_map(|step| [&step.staged, &step.from, &step.to]);
        journal.version == VERSION && paths.all(|path| stays_below(as_path(path)))
    };
    let journal = journal.filter(is_sound).with_context(|| {
        format!("{} holds a migration that this graphshift cannot finish: restore the tree and remove that folder", folder.display())
    })?;
    for step in &journal.steps {
        step.take(root).with_context(|| {
            format!(
                "cannot migrate {}; the same command goes on from there",
                as_path(&step.from).display()
            )
        })?;
    }
    fs::remove_file(folder.join(JOURNAL))?;
    fs::remove_dir_all(&folder)?;
    Ok(journal.steps.len())
}

impl Step {
    /// Does what is left of the step.
    fn take(&self, root: &Path) -> Result<()> {
        let [staged, from, to] =
            [&self.staged, &self.from, &self.to].map(|path| root.join(as_path(path)));
        for path in [&self.staged, &self.from, &self.to] {
            make_folders(root, as_path(path).parent().unwrap_or(Path::new("")))?;
        }
        let is_as_planned = digest_at(&from)? == self.digest;
        if fs::symlink_metadata(&staged).is_ok() {
            ensure!(
                is_as_planned && (from == to || digest_at(&to)?.is_none()),
                "it was edited after the migration began; to keep the edit and skip the file, remove {}",
                staged.display()
            );
            fs::rename(staged, &to)?;
        }
        if from != to && is_as_planned && self.digest.is_some() && fs::symlink_metadata(&to).is_ok()
        {
            fs::remove_file(from)?;
        }
        Ok(())
    }
}
