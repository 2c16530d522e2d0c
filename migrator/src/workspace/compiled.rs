//! Which places of a project one of its builds compiles.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use graphshift_builds::settings::Settings;
use graphshift_core::{Code, SourceKind, source_kind, to_text};
use graphshift_cpp::preprocess::{Headers, Listing, Pass, Reached, Sources, follow};
use graphshift_cpp::{Include, codes};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::database::Compilation;
use super::read::read;
use super::{Entry, FileKind, Project};

/// Their marks fail only the device's pass.
const OF_DEVICE_CODE: [&Code; 5] = [
    &codes::ASSEMBLY,
    &codes::DEVICE_HEAP,
    &codes::DEVICE_LAUNCH,
    &codes::INDIRECT_CALL,
    &codes::EARLY_RETURN,
];

/// What the user says of a build, beside its compile database.
pub struct Build {
    /// They follow the database's own.
    pub settings: Settings,
    /// Directives that stand for what nvcc defines in a `.cu` file.
    pub of_toolkit: String,
    /// Older architectures are left out.
    pub oldest_architecture: u32,
}

#[derive(Default)]
pub struct Compiled {
    for_host: Reached,
    /// Also what has only one pass.
    for_device: Reached,
    /// Whether some compilation could not be followed.
    is_undecided: bool,
}

impl Compiled {
    /// Whether the build reads this file at all.
    pub fn reads(&self, file: &Path) -> bool {
        self.is_undecided || self.for_host.has_file(file) || self.for_device.has_file(file)
    }

    /// Whether an error at these lines may stop the build.
    pub fn reaches(&self, entry: &Entry, code: &Code, lines: RangeInclusive<usize>) -> bool {
        self.is_undecided
            || entry.kind != FileKind::Source
            || self.for_device.has_any(&entry.path, lines.clone())
            || (!OF_DEVICE_CODE.contains(&code) && self.for_host.has_any(&entry.path, lines))
    }

    fn joined(mut self, other: Compiled) -> Compiled {
        self.for_host.add(other.for_host);
        self.for_device.add(other.for_device);
        self.is_undecided |= other.is_undecided;
        self
    }
}

/// What all compilations share.
struct Shared<'a> {
    build: &'a Build,
    listings: FxHashMap<&'a Path, OnceLock<Option<Arc<Listing>>>>,
    /// The names in build files, if nothing says which macros the build defines.
    possible_macros: FxHashSet<String>,
}

impl Project {
    pub fn compiled_by(&self, build: &Build) -> Compiled {
        let sources = self.entries.iter().chain(&self.reached);
        let sources = sources.filter(|entry| entry.kind == FileKind::Source);
        let sources = Vec::from_iter(sources.map(|entry| &*entry.path));
        let listed = &self.scope.database.compilations;
        let shared = Shared {
            build,
            listings: sources
                .iter()
                .map(|&path| (path, OnceLock::new()))
                .collect(),
            possible_macros: match listed.is_empty() && build.settings.directives.is_empty() {
                true => self.names_in_build_files(),
                false => FxHashSet::default(),
            },
        };
        let follow_all = |all: &[Compilation]| {
            let each = all.par_iter().map(|it| self.follow(it, &shared));
            each.reduce(Compiled::default, Compiled::joined)
        };
        let compiled = follow_all(listed);

        // A database lacks what custom commands compile, which with FindCUDA is every `.cu` file.
        // And a macro may name any file.
        let is_complete = listed.iter().any(Compilation::is_cuda)
            && !compiled.for_host.has_computed_include
            && !compiled.for_device.has_computed_include;
        let included = sources.iter().flat_map(|path| self.includes_of(path));
        let included: FxHashSet<_> = included.collect();
        let is_unit = |path: &Path| match source_kind(path) {
            _ if path.extension() == Some("in".as_ref()) => true,
            _ if is_complete || listed.iter().any(|it| it.source == path) => false,
            None | Some(SourceKind::Header) => !included.contains(path),
            Some(_) => true,
        };
        let unlisted = sources.iter().filter(|path| is_unit(path)).map(|&path| {
            // A template is filled in later, and the flags of a file that a database lacks are unknown.
            let is_unknown = !listed.is_empty() || source_kind(path).is_none();
            Compilation::unlisted(path, is_unknown)
        });
        compiled.joined(follow_all(&Vec::from_iter(unlisted)))
    }

    fn names_in_build_files(&self) -> FxHashSet<String> {
        let is_build =
            |entry: &&Entry| matches!(entry.kind, FileKind::CMake | FileKind::OtherBuild);
        let mut names = FxHashSet::default();
        for entry in self.entries.iter().filter(is_build) {
            let text = to_text(&read(&entry.path).unwrap_or_default()).replace("-D", " ");
            let words = text.split(|found: char| found != '_' && !found.is_alphanumeric());
            names.extend(words.map(str::to_owned));
        }
        names
    }

    fn follow(&self, unit: &Compilation, shared: &Shared<'_>) -> Compiled {
        let build = shared.build;
        let named = match build.settings.architectures.is_empty() {
            true => &unit.settings.architectures,
            false => &build.settings.architectures,
        };
        let device = Pass::Device(named.range(build.oldest_architecture..).next().copied());
        let passes = match (unit.is_cuda(), unit.is_listed) {
            (true, _) => &[Pass::Host, device][..],
            (false, true) => &[Pass::Plain],
            (false, false) => &[Pass::Plain, Pass::Host, device],
        };
        let sources = UnitSources {
            project: self,
            include_dirs: &unit.include_dirs,
            shared,
        };
        let of_pass = |&pass: &Pass| {
            let of_toolkit = if pass == Pass::Plain {
                ""
            } else {
                &build.of_toolkit
            };
            let prelude = [
                of_toolkit,
                &unit.settings.directives,
                &build.settings.directives,
            ]
            .concat();
            let mut compiled = Compiled::default();
            match follow(&unit.source, pass, &prelude, self.rules(), &sources) {
                Some(reached) if pass == device || passes.len() == 1 => {
                    compiled.for_device = reached
                }
                Some(reached) => compiled.for_host = reached,
                None => compiled.is_undecided = true,
            }
            compiled
        };
        (passes.iter().map(of_pass)).fold(Compiled::default(), Compiled::joined)
    }
}

struct UnitSources<'a> {
    project: &'a Project,
    include_dirs: &'a [PathBuf],
    shared: &'a Shared<'a>,
}

impl Sources for UnitSources<'_> {
    fn listing(&self, path: &Path) -> Option<Arc<Listing>> {
        let list = || Some(Arc::new(Listing::of(&read(path).ok()?)));
        match self.shared.listings.get(path) {
            Some(kept) => kept.get_or_init(list).clone(),
            None => list(),
        }
    }

    fn build_may_define(&self, name: &str) -> bool {
        self.shared.possible_macros.contains(name)
    }

    fn find(&self, from: &Path, include: Option<&Include>) -> Headers {
        let project = self.project;
        let Some(include) = include else {
            return Headers::Possible(project.includes_of(from));
        };
        let mut files = project.resolve(from, include, self.include_dirs);
        let has_template = |file: &PathBuf| {
            let template = format!("{}.in", file.display());
            self.shared.listings.contains_key(Path::new(&template))
        };
        match files.len() {
            _ if files.iter().any(has_template) => return Headers::Guessed(files),
            1 => return Headers::Certain(files.remove(0)),
            0 if !include.is_standard() && !project.is_cuda_header(include) => {
                files.extend(project.index.candidates(include).map(Path::to_owned));
                if !files.is_empty() {
                    return Headers::Guessed(files);
                }
            }
            _ => {}
        }
        Headers::Possible(files)
    }
}
