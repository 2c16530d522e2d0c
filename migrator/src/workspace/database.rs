//! A compile database, as CMake, Bear and `intercept-build` write it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use graphshift_builds::arguments::include_dirs;
use serde::Deserialize;

#[derive(Debug, Default)]
pub(super) struct CompileDatabase {
    pub sources: BTreeSet<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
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
            database.sources.extend(
                command
                    .file
                    .and_then(|file| folder.join(file).canonicalize().ok()),
            );
            let arguments = command.arguments.or_else(|| shlex::split(&command.command));
            for written in include_dirs(&arguments.unwrap_or_default()) {
                let found = folder.join(written).canonicalize().ok();
                let new = found.filter(|found| !database.include_dirs.contains(found));
                database.include_dirs.extend(new);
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
