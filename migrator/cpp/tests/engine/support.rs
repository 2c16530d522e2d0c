use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use graphshift_core::{FileMigration, LineIndex, RuleSet, apply, source_kind, to_text};
use graphshift_cpp::{Index, migrate_among, summarize};

pub static RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::builtin);

pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Migrated {
    pub original: Vec<u8>,
    pub bytes: Vec<u8>,
    pub migration: FileMigration,
}

impl Migrated {
    pub fn text(&self) -> String {
        to_text(&self.bytes).into_owned()
    }

    /// Each as `line:column severity code`.
    pub fn diagnostics(&self) -> Vec<String> {
        let lines = LineIndex::new(&self.original);
        let diagnostics = self.migration.diagnostics.iter();
        diagnostics
            .map(|found| {
                let at = lines.position(found.range.start);
                format!(
                    "{}:{} {} {}",
                    at.line,
                    at.column,
                    found.severity.as_str(),
                    found.code.id
                )
            })
            .collect()
    }
}

/// Migrates files as one project.
pub fn migrate_project<P: AsRef<Path>, B: AsRef<[u8]>>(files: &[(P, B)]) -> Vec<Migrated> {
    let files = || {
        files
            .iter()
            .map(|(path, bytes)| (path.as_ref(), bytes.as_ref()))
    };
    let summaries = files().map(|(path, bytes)| (path.to_owned(), summarize(path, bytes, &RULES)));
    let index: Index = summaries.collect();
    files()
        .map(|(path, bytes)| {
            let others = |wanted: &Path| Some(files().find(|file| file.0 == wanted)?.1.to_vec());
            let migration = migrate_among(path, bytes, &index, &RULES, &others);
            Migrated {
                original: bytes.to_vec(),
                bytes: apply(bytes, &migration.edits),
                migration,
            }
        })
        .collect()
}

/// Migrates a lone `.cu` file.
pub fn migrate(source: impl AsRef<[u8]>) -> Migrated {
    migrate_project(&[("main.cu", source)]).remove(0)
}

/// The sources below a folder, sorted, with their paths relative to it.
pub fn sources(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter();
    let paths = entries.map(|entry| entry.expect("a readable folder").into_path());
    let found: Vec<_> = paths
        .filter(|path| source_kind(path).is_some())
        .map(|path| {
            let relative = path.strip_prefix(folder).expect("a path below the folder");
            (
                relative.to_owned(),
                fs::read(&path).expect("a readable source"),
            )
        })
        .collect();
    assert!(!found.is_empty(), "{} holds no sources", folder.display());
    found
}

pub fn conformance(group: &str) -> Vec<(PathBuf, Vec<u8>)> {
    sources(&workspace().join("tests/conformance").join(group))
}

pub fn inputs() -> Vec<(PathBuf, Vec<u8>)> {
    sources(&workspace().join("migrator/cpp/tests/engine/inputs"))
}
