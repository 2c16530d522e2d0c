//! What the user asks to migrate, as every command takes it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use graphshift_core::paths::{common_ancestor, normalize};
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::config::Config;
use super::database::CompileDatabase;

#[derive(Debug, Clone, Default, Args)]
pub struct Selection {
    /// Files and folders
    #[arg(value_name = "PATH", required_unless_present_any = ["root", "compile_database"])]
    pub paths: Vec<PathBuf>,
    /// The folder that the output mirrors [default: the one that holds every PATH]
    #[arg(long = "in-root", value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Selection")]
    pub root: Option<PathBuf>,
    /// Leave this file or folder as it is
    #[arg(
        long = "in-root-exclude",
        value_name = "PATH",
        help_heading = "Selection"
    )]
    pub excluded_paths: Vec<PathBuf>,
    /// A compile_commands.json, or its folder: gives include folders and, without PATH, the sources
    #[arg(
        short = 'p',
        long = "compilation-database",
        value_name = "PATH",
        help_heading = "Selection"
    )]
    pub compile_database: Option<PathBuf>,
    #[command(flatten)]
    pub filter: Filter,
    /// Folders that are not looked into, such as the output.
    #[arg(skip)]
    pub skipped: Vec<PathBuf>,
}

#[derive(Debug, Clone, Default, Args)]
pub struct Filter {
    /// Look for included headers here too
    #[arg(short = 'I', value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Selection")]
    pub include_dirs: Vec<PathBuf>,
    /// Migrate only the files that match a glob, written as in .gitignore
    #[arg(long, value_name = "GLOB", help_heading = "Selection")]
    pub include: Vec<String>,
    /// Leave the files that match a glob as they are
    #[arg(long, value_name = "GLOB", help_heading = "Selection")]
    pub exclude: Vec<String>,
    /// Take the files that .gitignore names too
    #[arg(long, help_heading = "Selection")]
    pub no_ignore: bool,
    /// The configuration [default: the nearest graphshift.toml]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Selection")]
    pub config: Option<PathBuf>,
}

/// A selection with its files read and its paths absolute.
pub(super) struct Scope {
    pub root: PathBuf,
    pub paths: Vec<PathBuf>,
    pub config: Config,
    /// Those of `-I` and of the configuration.
    pub include_dirs: Vec<PathBuf>,
    pub database: CompileDatabase,
    include: Vec<Gitignore>,
    exclude: Vec<Gitignore>,
    excluded_paths: Vec<PathBuf>,
}

/// The real place of `path`. A link to a file keeps its own name and folder.
fn locate(path: &Path) -> Result<PathBuf> {
    let unreadable = || format!("cannot read {}", path.display());
    let real = path.canonicalize().with_context(unreadable)?;
    match path.file_name() {
        Some(name) if !real.is_dir() => {
            let folder = std::path::absolute(path)?.with_file_name("");
            Ok(folder.canonicalize().with_context(unreadable)?.join(name))
        }
        _ => Ok(real),
    }
}

fn locate_folder(path: &Path) -> Result<PathBuf> {
    let folder = locate(path)?;
    ensure!(folder.is_dir(), "{} is not a folder", path.display());
    Ok(folder)
}

fn folder_of_all<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Option<PathBuf> {
    let folders = paths.map(|path| {
        if path.is_dir() {
            path.clone()
        } else {
            normalize(&path.join(".."))
        }
    });
    folders.reduce(|all, folder| common_ancestor(&all, &folder))
}

/// Globs from the command line, which people write from the root or from where they stand.
fn globs(patterns: &[String], bases: [&Path; 2]) -> Result<Vec<Gitignore>> {
    let mut sets = Vec::new();
    for (base, only_paths) in bases.into_iter().zip([false, true]) {
        let mut builder = GitignoreBuilder::new(base);
        builder.allow_unclosed_class(false);
        for pattern in patterns {
            if !only_paths || pattern.trim_end_matches('/').contains('/') {
                let below = pattern
                    .strip_prefix(&*base.to_string_lossy())
                    .filter(|rest| rest.starts_with('/'));
                builder.add_line(None, below.unwrap_or(pattern.trim_start_matches("./")))?;
            }
        }
        sets.push(builder.build()?);
    }
    Ok(sets)
}

impl Selection {
    /// The folder that outputs are relative to.
    pub fn root(&self) -> Result<PathBuf> {
        Ok(Scope::new(self, &std::env::current_dir()?)?.root)
    }
}

impl Scope {
    pub fn new(selection: &Selection, current: &Path) -> Result<Scope> {
        let filter = &selection.filter;
        let mut paths = selection
            .paths
            .iter()
            .map(|path| locate(path))
            .collect::<Result<Vec<_>>>()?;
        let mut database = match &selection.compile_database {
            Some(path) => CompileDatabase::load(path)?,
            None => CompileDatabase::default(),
        };
        if !paths.is_empty() {
            database.sources.clear();
        }
        let root = match &selection.root {
            Some(root) => locate_folder(root)?,
            None => folder_of_all(paths.iter().chain(database.sources.keys()))
                .context("no PATH is given")?,
        };
        if let Some(outside) = paths.iter().find(|path| !path.starts_with(&root)) {
            bail!(
                "{} lies outside --in-root {}",
                outside.display(),
                root.display()
            );
        }
        if paths.is_empty() {
            paths.push(root.clone());
        }
        let config = match filter.config.clone().or_else(|| Config::find(&root)) {
            Some(file) => Config::load(file.strip_prefix(current).unwrap_or(&file))?,
            None => Config::default(),
        };
        let given_dirs = filter
            .include_dirs
            .iter()
            .map(|folder| locate_folder(folder));
        let mut include_dirs = given_dirs.collect::<Result<Vec<_>>>()?;
        include_dirs.extend(config.include_dirs.iter().cloned());
        let excluded_paths = selection.excluded_paths.iter();
        let excluded_paths =
            excluded_paths.map(|path| locate(path).or_else(|_| locate(&root.join(path))));
        Ok(Scope {
            include: globs(&filter.include, [&root, current])?,
            exclude: globs(&filter.exclude, [&root, current])?,
            excluded_paths: excluded_paths.collect::<Result<_>>()?,
            root,
            paths,
            config,
            include_dirs,
            database,
        })
    }

    /// Whether the globs want a file migrated. `--include` takes the place of the configuration's list.
    pub fn selects(&self, path: &Path) -> bool {
        let matches = |globs: &Gitignore| {
            !globs.is_empty()
                && path
                    .strip_prefix(globs.path())
                    .is_ok_and(|below| globs.matched_path_or_any_parents(below, false).is_ignore())
        };
        let included = if !path.starts_with(&self.root) {
            true
        } else if self.include.iter().all(Gitignore::is_empty) {
            self.config.include.is_empty() || matches(&self.config.include)
        } else {
            self.include.iter().any(matches)
        };
        included
            && !self
                .exclude
                .iter()
                .chain([&self.config.exclude])
                .any(matches)
            && !self
                .excluded_paths
                .iter()
                .any(|excluded| path.starts_with(excluded))
    }
}
