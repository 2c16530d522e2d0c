//! The one way from paths to a project.

use std::path::Path;

use anyhow::{Context, Result};
use graphshift_core::Diagnostic;
use graphshift_cpp::Index;
use rustc_hash::FxHashSet;

use super::ignored::Ignored;
use super::read::unreadable;
use super::reading::Reading;
use super::search_path::SearchPath;
use super::selection::Scope;
use super::survey::Survey;
use super::{Entry, FileKind, Project, Selection, codes, discover};

impl Project {
    /// Finds the files, reads the configuration, and indexes the sources and what they include.
    pub fn open(selection: &Selection) -> Result<Project> {
        Project::with_index(selection, Index::default(), None, false)
    }

    /// A project that its own build compiles, through the stand-in for nvcc. Its build files, file
    /// names and line numbers stay.
    pub fn open_for_nvcc(selection: &Selection) -> Result<Project> {
        Project::with_index(selection, Index::for_nvcc(), None, false)
    }

    /// As [`Project::open_for_nvcc`], for a build in a copy, which also needs what git ignores.
    pub fn open_for_build(selection: &Selection) -> Result<Project> {
        Project::with_index(selection, Index::for_nvcc(), None, true)
    }

    /// As [`Project::open_for_nvcc`], for files of which some are migrated already and are read from
    /// their originals. A file of no known kind among the paths is a source.
    pub fn open_for_compilation(selection: &Selection, reading: Reading) -> Result<Project> {
        Project::with_index(selection, Index::for_nvcc(), Some(reading), false)
    }

    fn with_index(
        selection: &Selection,
        index: Index,
        reading: Option<Reading>,
        takes_ignored: bool,
    ) -> Result<Project> {
        let current_dir = std::env::current_dir().context("cannot read the current folder")?;
        let scope = Scope::new(selection, &current_dir)?;
        let mut listing = discover::list(
            &scope.paths,
            &selection.skipped,
            !selection.filter.no_ignore,
        );
        let ignored = match takes_ignored {
            true => Ignored::take(&mut listing, &scope.paths, &selection.skipped),
            false => Ignored::default(),
        };
        let mut project = Project {
            scope,
            current_dir,
            shows_relative: selection
                .paths
                .iter()
                .chain(&selection.root)
                .all(|path| path.is_relative()),
            entries: Vec::new(),
            reached: Vec::new(),
            neighbours: FxHashSet::default(),
            ignored,
            search_path: SearchPath::default(),
            survey: Survey::default(),
            external_dirs: Vec::new(),
            index,
            crates: Default::default(),
            reading,
        };
        let entries = listing.into_iter().map(|(path, kind)| match kind {
            Ok(FileKind::Other) if project.reading.is_some() => {
                project.new_entry(path, FileKind::Source)
            }
            Ok(kind) => project.new_entry(path, kind),
            Err(cause) => Entry {
                problem: Some(unreadable(&cause)),
                ..project.new_entry(path, FileKind::Special)
            },
        });
        project.entries = entries.collect();
        project.survey = Survey::of(&project.entries);
        project.find_search_path();
        let unread = project.index_sources();
        project.hold_back_includers(&unread);
        project.index_crates();
        project.assign_outputs();
        Ok(project)
    }

    /// Settles the new names, now that the kinds are final. A file whose new name is taken stays.
    fn assign_outputs(&mut self) {
        let mut taken = FxHashSet::default();
        for at in 0..self.entries.len() {
            let entry = &self.entries[at];
            let acts_as = match entry.kind {
                FileKind::Link if self.links_to_source(&entry.path) => FileKind::Source,
                kind => kind,
            };
            let (place, output) = (self.place(&entry.path), self.renamed(&entry.path, acts_as));
            let new_path = self.root().join(&output);
            let is_free =
                output == place || (self.entry(&new_path).is_none() && taken.insert(new_path));
            let entry = &mut self.entries[at];
            if is_free {
                entry.output = output;
            } else {
                let message = format!("this file's new name, {}, is taken", output.display());
                let problem = Diagnostic::new(&codes::NAME_TAKEN, 0..0, message);
                entry.problem = Some(problem.with_help("rename one of the two"));
                entry.output = place;
            }
        }
    }

    fn links_to_source(&self, link: &Path) -> bool {
        let target = link.canonicalize().ok();
        let target = target.and_then(|target| self.entry(&target));
        target.is_some_and(|target| target.kind == FileKind::Source)
    }
}
