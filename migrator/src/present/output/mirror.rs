//! `--out`: keeps a second folder as the migration of the first.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, ensure};
use graphshift_core::Diagnostic;
use graphshift_core::paths::relative_to;

use super::manifest::Manifest;
use super::staging::{
    AddedFile, Content, Staging, Written, digest_at, lock, make_folders, mode_of,
};
use crate::present::report::FileReport;
use crate::workspace::{Entry, FileKind, Outcome, Project, codes, unreadable};

/// An output folder that is being written.
pub struct Mirror {
    /// As the user gave it.
    shown: PathBuf,
    out: PathBuf,
    force: bool,
    staging: Staging,
    manifest: Manifest,
    _lock: File,
}

enum Placed {
    Written(String),
    UpToDate(String),
    /// A person's edit stays, and the migration has nothing new for the file.
    EditStands,
    /// A person's file stays, though the migration has other contents for it.
    Conflict,
}

/// Writes the project's tree, with the files that `added` has, below `out`.
pub fn mirror(project: &Project, added: &[AddedFile], out: &Path, force: bool) -> Result<Written> {
    let tree = project.tree();
    let (folders, files): (Vec<&Entry>, Vec<_>) = tree
        .iter()
        .partition(|entry| entry.kind == FileKind::Folder);
    if let Ok(out) = fs::create_dir_all(out).and_then(|()| out.canonicalize()) {
        ensure!(
            !project.root().starts_with(&out)
                && !project
                    .reached()
                    .iter()
                    .any(|entry| entry.path.starts_with(&out)),
            "the output folder {} holds the input: give another, or use --in-place",
            out.display()
        );
    }
    let mirror = Mirror::open(out, project.root(), force)?;
    let mut written = Written::default();
    let mut records = mirror.manifest.earlier.clone();
    if project.is_whole() {
        let outputs = files
            .iter()
            .map(|entry| &entry.output)
            .chain(added.iter().map(|(path, _)| path));
        let outputs: BTreeSet<_> = outputs.collect();
        let unread: Vec<_> = files
            .iter()
            .filter(|entry| entry.kind == FileKind::Special)
            .collect();
        let stays = |path: &PathBuf| {
            outputs.contains(path) || unread.iter().any(|entry| path.starts_with(&entry.output))
        };
        for path in records.keys().filter(|path| !stays(path)) {
            written.changes += usize::from(mirror.remove_stale(path));
        }
        records.retain(|path, _| stays(path));
    }

    let parents = files.iter().filter_map(|entry| entry.output.parent());
    let needed: BTreeSet<_> = parents
        .chain(folders.iter().map(|entry| entry.output.as_path()))
        .collect();
    let blocked = needed
        .into_iter()
        .filter_map(|folder| Some((folder, make_folders(&mirror.out, folder).err()?)));
    let blocked: BTreeMap<_, _> = blocked.collect();
    for folder in folders
        .iter()
        .filter(|folder| !blocked.contains_key(folder.output.as_path()))
    {
        // The owner keeps the right to write, or no later run could.
        if let Some(mode) = mode_of(&folder.path) {
            set_mode(
                &mirror.out.join(&folder.output),
                Permissions::from_mode(mode.mode() | 0o700),
            )?;
        }
    }

    let results = project.plan(files, |entry, mut outcome| {
        let copy = mirror.out.join(&entry.output);
        let is_for_nvcc = project.index().is_for_nvcc();
        // An ignored source may be generated, and out of date. If only its migration changes, it is new.
        let keeps_time = entry.kind != FileKind::Source
            || (project.ignored().is_taken(&entry.path) && time_of(&copy) < time_of(&entry.path));
        let placed = match entry.output.parent().and_then(|folder| blocked.get(folder)) {
            Some(cause) => Some(Err(io::Error::other(cause.to_string()))),
            None => mirror.place_entry(entry, &mut outcome),
        };
        let placed = match placed {
            Some(Ok(Placed::Written(digest))) if is_for_nvcc && keeps_time => {
                Some(date_for_build(entry, &copy).map(|()| Placed::Written(digest)))
            }
            // Each of the two builds has made its own.
            Some(Ok(Placed::Conflict)) if is_for_nvcc && is_compiled(&copy).unwrap_or(false) => {
                Some(Ok(Placed::EditStands))
            }
            other => other,
        };
        (
            &entry.output,
            placed,
            FileReport::new(project, entry, &outcome),
        )
    });
    for (output, placed, report) in results {
        written.reports.push(report);
        if let Some(placed) = placed {
            mirror.record(output, placed, &mut records, &mut written);
        }
    }
    for outside in project.left_behind() {
        let problem = Diagnostic::new(
            &codes::HEADER_OUTSIDE,
            0..0,
            "this file is included, but lies outside the migrated folder",
        );
        let problem = problem.with_help("give its folder as a further PATH");
        written
            .reports
            .push(FileReport::of_problem(project.shown(&outside), &problem));
    }
    mirror.finish(added, records, written)
}

impl Mirror {
    /// `source` is the tree that the folder mirrors.
    pub fn open(shown: &Path, source: &Path, force: bool) -> Result<Mirror> {
        let out = fs::create_dir_all(shown).and_then(|()| shown.canonicalize());
        let out = out.with_context(|| format!("cannot make the folder {}", shown.display()))?;
        let lock = lock(&out)?;
        let staging = Staging::new(&out)?;
        let manifest = Manifest::open(&out, &relative_to(source, &out), &staging)?;
        Ok(Mirror {
            shown: shown.to_owned(),
            out,
            force,
            staging,
            manifest,
            _lock: lock,
        })
    }

    /// Writes `files`, and nothing else.
    pub fn write(self, files: &[AddedFile]) -> Result<Written> {
        let records = self.manifest.earlier.clone();
        self.finish(files, records, Written::default())
    }

    fn finish(
        self,
        added: &[AddedFile],
        mut records: BTreeMap<PathBuf, Vec<String>>,
        mut written: Written,
    ) -> Result<Written> {
        for (output, bytes) in added {
            let content = Content::Bytes((&**bytes).into());
            let made = make_folders(&self.out, output.parent().unwrap_or(Path::new("")));
            let placed = made.and_then(|()| self.place(output, &content, content.digest()?, None));
            self.record(output, placed, &mut records, &mut written);
        }
        written
            .failures
            .extend(self.manifest.save(&records, &self.staging).err());
        self.staging.remove()?;
        Ok(written)
    }

    /// Nothing is placed for a file that cannot be read, which becomes a diagnostic.
    fn place_entry(&self, entry: &Entry, outcome: &mut Outcome) -> Option<io::Result<Placed>> {
        let content = match (&outcome.link, entry.kind) {
            (Some((_, target)), _) => Content::Link(target),
            (None, FileKind::Link | FileKind::Special) => return None,
            _ if outcome.original.is_empty() => Content::CopyOf(&entry.path),
            _ => Content::Bytes(outcome.bytes()),
        };
        let mode = entry
            .path
            .canonicalize()
            .ok()
            .filter(|_| outcome.link.is_none())
            .and_then(|real| mode_of(&real));
        match content.digest() {
            Ok(digest) => Some(self.place(&entry.output, &content, digest, mode)),
            Err(error) => {
                if !outcome.needs_person() {
                    outcome.diagnostics.push(unreadable(&error));
                }
                None
            }
        }
    }

    fn place(
        &self,
        output: &Path,
        content: &Content<'_>,
        digest: String,
        mode: Option<Permissions>,
    ) -> io::Result<Placed> {
        let path = self.out.join(output);
        match digest_at(&path)? {
            Some(found) if found == digest => {
                mode.map_or(Ok(()), |mode| set_mode(&path, mode))?;
                return Ok(Placed::UpToDate(digest));
            }
            Some(found) if !self.force && !self.manifest.wrote(output, &found) => {
                // With several records, an interrupted run may have announced this and never written it.
                let is_current = self
                    .manifest
                    .earlier
                    .get(output)
                    .is_some_and(|digests| *digests == [digest]);
                return Ok(if is_current {
                    Placed::EditStands
                } else {
                    Placed::Conflict
                });
            }
            _ => {}
        }
        let staged = self.staging.put(content, mode)?;
        self.manifest.announce(output, &digest)?;
        fs::rename(staged, path)?;
        Ok(Placed::Written(digest))
    }

    fn record(
        &self,
        output: &Path,
        placed: io::Result<Placed>,
        records: &mut BTreeMap<PathBuf, Vec<String>>,
        written: &mut Written,
    ) {
        let shown = self.shown.join(output);
        written.changes += usize::from(matches!(placed, Ok(Placed::Written(_))));
        match placed {
            Ok(Placed::Written(digest) | Placed::UpToDate(digest)) => {
                drop(records.insert(output.to_owned(), vec![digest]))
            }
            Ok(Placed::EditStands) => {}
            Ok(Placed::Conflict) => {
                let problem = Diagnostic::new(
                    &codes::KEPT_EDIT,
                    0..0,
                    "this file was written or edited by hand, and is kept",
                );
                let problem = problem
                    .with_help("the migration has other contents for it; --force overwrites it");
                written
                    .reports
                    .push(FileReport::of_problem(shown, &problem));
            }
            Err(error) => written
                .failures
                .push(anyhow!(error).context(format!("cannot write {}", shown.display()))),
        }
    }

    /// Removes the output of a source that is gone, unless a person has changed it.
    fn remove_stale(&self, output: &Path) -> bool {
        let path = self.out.join(output);
        let is_reached_directly = path
            .parent()
            .is_some_and(|folder| folder.canonicalize().is_ok_and(|real| real == folder));
        let is_removed = self.manifest.has_same_source
            && is_reached_directly
            && digest_at(&path)
                .is_ok_and(|found| found.is_some_and(|found| self.manifest.wrote(output, &found)))
            && fs::remove_file(&path).is_ok();
        if is_removed {
            let folders = path
                .ancestors()
                .skip(1)
                .take_while(|&folder| folder != self.out);
            let _ = folders.map(fs::remove_dir).find(Result::is_err);
        }
        is_removed
    }
}

/// A copy keeps its time, so that the build regenerates no more than it would have. What CUDA's build
/// compiled becomes older than any source, so that it is made again.
fn date_for_build(entry: &Entry, copy: &Path) -> io::Result<()> {
    if entry.kind == FileKind::Link {
        return Ok(());
    }
    File::open(copy)?.set_modified(match is_compiled(copy)? {
        true => SystemTime::UNIX_EPOCH + Duration::from_secs(1),
        false => fs::metadata(&entry.path)?.modified()?,
    })
}

fn is_compiled(file: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    if file.is_file() {
        File::open(file)?.take(4).read_to_end(&mut start)?;
    }
    Ok(matches!(&start[..], b"\x7fELF" | b"!<ar"))
}

fn time_of(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|found| found.modified()).ok()
}

fn set_mode(path: &Path, mode: Permissions) -> io::Result<()> {
    if mode_of(path).as_ref() == Some(&mode) {
        Ok(())
    } else {
        fs::set_permissions(path, mode)
    }
}
