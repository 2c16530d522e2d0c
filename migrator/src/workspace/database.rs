//! A compile database, as CMake, Bear and `intercept-build` write it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use graphshift_builds::arguments::include_dirs;
use graphshift_builds::pre_includes;
use graphshift_builds::settings::Settings;
use graphshift_core::{SourceKind, source_kind};
use serde::Deserialize;

use super::option_files::with_option_files;

/// An `#include` that is found nowhere, after which any macro may be defined.
const UNKNOWN_FLAGS: &str = "#include \"<unknown flags>\"\n";

/// One run of a compiler on one source.
#[derive(Debug)]
pub(super) struct Compilation {
    pub source: PathBuf,
    pub include_dirs: Vec<PathBuf>,
    pub settings: Settings,
    pub is_listed: bool,
}

impl Compilation {
    /// Of a source that no database has.
    pub fn unlisted(source: &Path, has_unknown_flags: bool) -> Compilation {
        let mut settings = Settings::default();
        if has_unknown_flags {
            settings.directives += UNKNOWN_FLAGS;
        }
        Compilation {
            source: source.to_owned(),
            include_dirs: Vec::new(),
            settings,
            is_listed: false,
        }
    }

    pub fn is_cuda(&self) -> bool {
        self.settings.is_cuda || source_kind(&self.source) == Some(SourceKind::Cuda)
    }
}

#[derive(Debug, Default)]
pub(super) struct CompileDatabase {
    /// Each with its own include folders, in order.
    pub sources: BTreeMap<PathBuf, Vec<PathBuf>>,
    /// Those of all sources.
    pub include_dirs: Vec<PathBuf>,
    pub compilations: Vec<Compilation>,
    /// The names of the headers of `-include`, by the source.
    pub pre_includes: BTreeMap<PathBuf, Vec<String>>,
}

#[derive(Deserialize)]
struct Command {
    #[serde(default)]
    directory: PathBuf,
    /// `intercept-build` also records link steps, which have none.
    file: Option<PathBuf>,
    #[serde(default)]
    command: String,
    arguments: Option<Vec<String>>,
}

impl CompileDatabase {
    pub fn load(path: &Path) -> Result<CompileDatabase> {
        let file = if path.is_dir() {
            &path.join("compile_commands.json")
        } else {
            path
        };
        let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        let commands: Vec<Command> =
            serde_json::from_str(graphshift_core::to_text(&bytes).trim_start_matches('\u{FEFF}'))
                .with_context(|| format!("{} is not a compile database", file.display()))?;
        let mut database = CompileDatabase::default();
        for command in commands {
            let folder = file.with_file_name("").join(&command.directory);
            let arguments = command
                .arguments
                .or_else(|| shlex::split(&command.command))
                .unwrap_or_default();
            let whole = with_option_files(arguments.clone(), &folder);
            let is_whole = whole.is_ok() && !arguments.iter().any(|word| word.starts_with('@'));
            let arguments = whole.unwrap_or(arguments);
            let named = include_dirs(&arguments).into_iter();
            let own: Vec<_> = named
                .filter_map(|written| folder.join(written).canonicalize().ok())
                .collect();
            for found in &own {
                if !database.include_dirs.contains(found) {
                    database.include_dirs.push(found.clone());
                }
            }
            if let Some(source) = command
                .file
                .and_then(|file| folder.join(file).canonicalize().ok())
            {
                let headers = database.pre_includes.entry(source.clone()).or_default();
                headers.extend(pre_includes::in_flags(arguments.join(" ").as_bytes()));
                let mut settings = Settings::of(&arguments);
                if !is_whole {
                    settings.directives += UNKNOWN_FLAGS;
                }
                database.compilations.push(Compilation {
                    source: source.clone(),
                    include_dirs: own.clone(),
                    settings,
                    is_listed: true,
                });
                database.sources.entry(source).or_insert(own);
            }
        }
        ensure!(
            !database.sources.is_empty(),
            "{} names no file that exists",
            file.display()
        );
        Ok(database)
    }
}
