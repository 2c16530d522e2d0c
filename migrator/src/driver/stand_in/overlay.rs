//! Migrates what a compilation reads and `build` has not seen: generated files, and those outside the tree.
//! The compiler is shown the results in place of the files, which stay as the build wrote them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use graphshift_builds::arguments::migrate_definition;
use graphshift_core::{Diagnostic, Entry, FileKind, SourceKind, source_kind};
use serde_json::json;

use crate::present::output::WrittenFiles;
use crate::present::report::FileReport;
use crate::workspace::{Filter, Project, Reading, Selection, codes};

/// Where the tree of `build` came from.
#[derive(Debug, clap::Args)]
pub struct Origin {
    /// The project, unless the tree is built where it lies
    #[arg(long)]
    originals: Option<PathBuf>,
    #[arg(long)]
    config: Option<PathBuf>,
}

/// What a compilation reads.
pub(super) struct Unit<'a> {
    pub source: &'a Path,
    pub include_dirs: Vec<PathBuf>,
    /// Those of `-include`.
    pub pre_includes: &'a [PathBuf],
    /// Whether the project's files may call its device functions.
    pub is_relocatable: bool,
}

pub(super) struct Overlay {
    /// For the compiler.
    pub flags: Vec<String>,
    /// Of the files that were migrated now.
    pub reports: Vec<FileReport>,
}

/// A file that the compiler is to see with other contents.
struct Replacement {
    path: PathBuf,
    bytes: Vec<u8>,
    report: FileReport,
}

impl Overlay {
    /// `flags` are those of the compilation, whose macros may have CUDA's names.
    pub fn new(
        unit: Unit<'_>,
        flags: &[String],
        tree: &Path,
        origin: &Origin,
        scratch: &Path,
    ) -> Result<Overlay> {
        let selection = Selection {
            paths: vec![unit.source.to_owned()],
            filter: Filter {
                include_dirs: unit.include_dirs,
                // The configuration's own list names the project's folders.
                include: vec!["*".into()],
                config: origin.config.clone(),
                ..Filter::default()
            },
            ..Selection::default()
        };
        let reading = || Reading::of(unit.source, unit.pre_includes);
        let alone = Project::open_for_compilation(&selection, reading())?;
        let written = Arc::new(WrittenFiles::of(tree)?);
        let read = Vec::from_iter(alone.entries().iter().chain(alone.reached()));
        let is_seen = |entry: &Entry| {
            FileKind::of_name(&entry.path) == FileKind::Source
                && written.unchanged(&entry.path).is_some()
        };
        let seen_count = read.iter().filter(|entry| is_seen(entry)).count();
        let source = unit.source.canonicalize().unwrap_or_default();
        let mut reports = Vec::new();
        let replacements = match &origin.originals {
            _ if seen_count == read.len() && unit.pre_includes.is_empty() => Vec::new(),
            None if seen_count == 0 => replacements(&alone, read),
            _ if seen_count == 0 && !unit.is_relocatable => replacements(&alone, read),
            // The project's files were migrated without the others, whose barriers and variables they may use.
            Some(root) => {
                let whole =
                    open_originals(selection, reading(), tree, root.clone(), written.clone())?;
                if unit.is_relocatable && written.unchanged(&source).is_none() {
                    let is_migrated = |entry: &&Entry| {
                        let original = written.unchanged(&entry.path).map(|it| root.join(it));
                        original.is_some_and(|it| fs::read(it).ok() != fs::read(&entry.path).ok())
                    };
                    let others = whole.entries().iter().filter(|entry| {
                        source_kind(&entry.path) == Some(SourceKind::Cuda)
                            && read.iter().all(|it| it.path != entry.path)
                    });
                    let outdated = replacements(&whole, others.filter(is_migrated));
                    reports.extend(outdated.iter().map(|it| outdated_by(unit.source, it)));
                }
                replacements(&whole, read.iter().filter_map(|it| whole.entry(&it.path)))
            }
            None => {
                let mut found = replacements(&alone, read);
                found.iter_mut().for_each(warn_of_unseen);
                found
            }
        };

        let mut roots = Vec::new();
        for (number, found) in replacements.into_iter().enumerate() {
            let copy = scratch.join(format!("migrated-{number}"));
            fs::write(&copy, found.bytes)?;
            roots.push(json!({"type": "file", "name": found.path, "external-contents": copy}));
            reports.push(found.report);
        }
        let rename = |flag: &String| match flag.strip_prefix("-D") {
            Some(definition) => format!("-D{}", migrate_definition(definition, alone.rules())),
            None => flag.clone(),
        };
        let mut flags: Vec<_> = flags.iter().map(rename).collect();
        if !roots.is_empty() {
            let listing = scratch.join("overlay.json");
            let overlay = json!({"version": 0, "use-external-names": false, "roots": roots});
            fs::write(&listing, overlay.to_string())?;
            flags.push(format!("-ivfsoverlay{}", listing.display()));
        }
        Ok(Overlay { flags, reports })
    }
}

/// The compilation with the whole project, as that was before its migration, so that its files still
/// agree with those of other compilations.
fn open_originals(
    mut selection: Selection,
    mut reading: Reading,
    tree: &Path,
    root: PathBuf,
    written: Arc<WrittenFiles>,
) -> Result<Project> {
    let is_indexed = |path: &&Path| {
        let kinds = [FileKind::Source, FileKind::CMake, FileKind::OtherBuild];
        kinds.contains(&FileKind::of_name(path))
    };
    let files = written.all().filter(is_indexed).map(|it| tree.join(it));
    let is_plain = |path: &PathBuf| path.symlink_metadata().is_ok_and(|found| found.is_file());
    selection.paths.extend(files.filter(is_plain));
    let originals =
        move |copy: &Path| Some(root.join(written.unchanged(copy)?)).filter(|it| it.is_file());
    reading.originals = Box::new(originals);
    Project::open_for_compilation(&selection, reading)
}

/// For those of the files whose migration differs from what they hold.
fn replacements<'a>(
    project: &Project,
    files: impl IntoIterator<Item = &'a Entry>,
) -> Vec<Replacement> {
    let found = project.plan(files, |entry, outcome| {
        let (path, bytes) = (entry.path.clone(), outcome.bytes().into_owned());
        let differs = !bytes.is_empty() && fs::read(&path).is_ok_and(|held| held != bytes);
        let report = differs.then(|| FileReport::new(project, entry, &outcome))?;
        Some(Replacement {
            path,
            bytes,
            report,
        })
    });
    found.into_iter().flatten().collect()
}

/// For a file of the project that is compiled apart from the generated source whose device code it shares.
fn outdated_by(source: &Path, found: &Replacement) -> FileReport {
    let message = format!(
        "this was migrated without {}, and would be migrated otherwise with it",
        source.display()
    );
    let problem = Diagnostic::new(&codes::UNSEEN_BY_TREE, 0..0, message)
        .with_help("generate that file in the project before `graphshift build`");
    FileReport::of_problem(found.report.path.clone(), &problem)
}

fn warn_of_unseen(found: &mut Replacement) {
    if source_kind(&found.path) != Some(SourceKind::Cuda) {
        let message = "this holds CUDA, and the tree's files were migrated without it";
        let problem = Diagnostic::new(&codes::UNSEEN_BY_TREE, 0..0, message)
            .with_help("give `graphshift build` the project itself, without --migrated");
        let warning = FileReport::of_problem(found.report.path.clone(), &problem);
        found.report.findings.extend(warning.findings);
    }
}
