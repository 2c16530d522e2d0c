//! The Rust files and manifests of a project, and how they nest into packages and modules.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use graphshift_core::paths::normalize;
use graphshift_core::{SourceKind, source_kind};
use rustc_hash::FxHashMap;

use crate::bindings::mentions_cuda;
use crate::outline::{FILE_SCOPE, Item, Outline, ScopeId};
use crate::package::{MANIFEST, Package};
use crate::scan::{Malformed, scan};

/// A file's text, scanned when something first asks.
#[derive(Debug)]
pub(super) struct Source {
    pub bytes: Vec<u8>,
    pub mentions_cuda: bool,
    mentions_module: bool,
    outline: OnceLock<Result<Outline, Malformed>>,
}

impl Source {
    pub fn new(bytes: Vec<u8>) -> Self {
        Source {
            mentions_cuda: mentions_cuda(&bytes),
            mentions_module: memchr::memmem::find(&bytes, b"mod ").is_some(),
            bytes,
            outline: OnceLock::new(),
        }
    }

    pub fn outline(&self) -> Result<&Outline, &Malformed> {
        self.outline.get_or_init(|| scan(&self.bytes)).as_ref()
    }
}

/// A scope of one file.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub file: &'a Path,
    pub outline: &'a Outline,
    pub scope: ScopeId,
}

impl<'a> Place<'a> {
    pub fn at(self, scope: ScopeId) -> Self {
        Place { scope, ..self }
    }

    /// This scope and those around it in the same file, innermost first.
    pub fn outwards(self) -> impl Iterator<Item = Place<'a>> {
        std::iter::successors(Some(self), |place| {
            Some(place.at(place.outline.scopes[place.scope].parent?))
        })
    }

    pub fn is_module(self) -> bool {
        self.scope == FILE_SCOPE || self.outline.scopes[self.scope].module.is_some()
    }

    pub fn module(self) -> Self {
        self.outwards()
            .find(|place| place.is_module())
            .unwrap_or(self)
    }
}

/// What the Rust files of a project tell each other.
#[derive(Debug, Default)]
pub struct Crates {
    /// Where the runtime crate lies once the tree is migrated in place.
    pub(super) runtime: PathBuf,
    sources: BTreeMap<PathBuf, Source>,
    /// By folder.
    pub(super) packages: BTreeMap<PathBuf, Package>,
    /// Sources that stay as they are.
    pub(super) excluded: BTreeSet<PathBuf>,
    kernel_stems: BTreeSet<OsString>,
    /// By package folder, so that an edit costs no more than its package. Files in none share the
    /// empty path.
    parents: FxHashMap<PathBuf, OnceLock<Parents>>,
}

/// The file and scope that declares each module file.
type Parents = FxHashMap<PathBuf, (PathBuf, ScopeId)>;

impl Crates {
    pub fn new(runtime: PathBuf) -> Self {
        Crates {
            runtime,
            ..Crates::default()
        }
    }

    /// Adds or replaces a `.rs` file or a `Cargo.toml`.
    pub fn insert(&mut self, path: PathBuf, bytes: Vec<u8>) {
        if path.ends_with(MANIFEST) {
            let folder = normalize(&path.join(".."));
            // The new package takes its files from the one around it.
            for owner in [self.owner(&path).to_owned(), folder.clone()] {
                self.parents.insert(owner, OnceLock::new());
            }
            self.packages
                .insert(folder.clone(), Package::read(&folder, &bytes));
        } else {
            self.parents
                .insert(self.owner(&path).to_owned(), OnceLock::new());
            self.sources.insert(path, Source::new(bytes));
        }
    }

    fn owner(&self, file: &Path) -> &Path {
        self.package_of(file)
            .map_or(Path::new(""), |package| &package.folder)
    }

    /// Marks a file that gives context, but is not migrated.
    pub fn exclude(&mut self, path: PathBuf) {
        self.excluded.insert(path);
    }

    /// Notes a C++ source, which may be what a PTX file is compiled from.
    pub fn note_source(&mut self, path: &Path) {
        if source_kind(path) == Some(SourceKind::Cuda)
            || path.to_string_lossy().ends_with(".sycl.cpp")
        {
            self.kernel_stems.extend(stem(path));
        }
    }

    /// Whether there is a source for a compiled module. A name made at run time may be any.
    pub(super) fn has_kernel_source(&self, module: &str) -> bool {
        match stem(Path::new(module)).filter(|_| !module.contains('{') && !module.starts_with('.'))
        {
            Some(stem) => self.kernel_stems.contains(&stem),
            None => self.has_kernels(),
        }
    }

    pub(super) fn has_kernels(&self) -> bool {
        !self.kernel_stems.is_empty()
    }

    pub(super) fn mentions_cuda(&self) -> bool {
        self.sources.values().any(|source| source.mentions_cuda)
    }

    pub(super) fn source(&self, path: &Path) -> Option<&Source> {
        self.sources.get(path)
    }

    pub(super) fn package_of(&self, file: &Path) -> Option<&Package> {
        file.ancestors()
            .find_map(|folder| self.packages.get(folder))
    }

    pub(super) fn sources_of<'a>(
        &'a self,
        package: &'a Package,
    ) -> impl Iterator<Item = (&'a Path, &'a Source)> {
        let below = self.sources.range(package.folder.clone()..);
        below
            .take_while(|(path, _)| path.starts_with(&package.folder))
            .filter(|(path, _)| {
                self.package_of(path)
                    .is_some_and(|owner| owner.folder == package.folder)
            })
            .map(|(path, source)| (path.as_path(), source))
    }

    /// The real name of the crate that `file` knows as `name`.
    pub(super) fn crate_name(&self, file: &Path, name: &str) -> String {
        let manifests = file
            .ancestors()
            .filter_map(|folder| self.packages.get(folder));
        let mut renames = manifests.filter_map(|package| package.renamed.get(name));
        renames.next().map_or(name, String::as_str).to_owned()
    }

    /// The root of a library in the project.
    pub(super) fn library(&self, name: &str) -> Option<Place<'_>> {
        let package = self
            .packages
            .values()
            .find(|package| package.library_name == name)?;
        self.file(&package.library)
    }

    fn file(&self, path: &Path) -> Option<Place<'_>> {
        let (file, source) = self.sources.get_key_value(path)?;
        Some(Place {
            file,
            outline: source.outline().ok()?,
            scope: FILE_SCOPE,
        })
    }

    /// The file of `mod name;`.
    pub(super) fn child(
        &self,
        place: Place,
        name: &str,
        attribute: Option<&str>,
    ) -> Option<Place<'_>> {
        let inline = place
            .outwards()
            .filter_map(|place| place.outline.scopes[place.scope].module.as_ref());
        let inline: PathBuf = inline.collect::<Vec<_>>().into_iter().rev().collect();
        // Whether a file owns its own folder or one of its name depends on how it was reached.
        let (own, beside) = (place.file.with_extension(""), place.file.with_file_name(""));
        let names = match attribute {
            Some(path) => vec![PathBuf::from(path)],
            None => vec![format!("{name}.rs").into(), Path::new(name).join("mod.rs")],
        };
        let candidates = [own, beside].into_iter().flat_map(|folder| {
            let folder = folder.join(&inline);
            names.iter().map(move |name| normalize(&folder.join(name)))
        });
        candidates
            .filter(|path| path != place.file)
            .find_map(|path| self.file(&path))
    }

    /// The module around a module.
    pub(super) fn parent<'a>(&'a self, module: Place<'a>) -> Option<Place<'a>> {
        if let Some(outer) = module.outwards().nth(1) {
            return Some(outer.module());
        }
        let owner = self.owner(module.file);
        let parents = self
            .parents
            .get(owner)?
            .get_or_init(|| self.find_parents(owner));
        let (file, scope) = parents.get(module.file)?;
        Some(self.file(file)?.at(*scope).module())
    }

    /// The outermost module that is known.
    pub(super) fn root<'a>(&'a self, place: Place<'a>) -> Place<'a> {
        let chain = std::iter::successors(Some(place.module()), |module| self.parent(*module));
        // `#[path]` can make modules contain each other.
        chain.take(256).last().unwrap_or(place)
    }

    fn find_parents(&self, owner: &Path) -> Parents {
        let mut parents = Parents::default();
        let below = self
            .sources
            .range(owner.to_owned()..)
            .take_while(|(path, _)| path.starts_with(owner));
        let declaring = below.filter(|(_, source)| source.mentions_module);
        for file in declaring.filter_map(|(path, _)| self.file(path)) {
            for (id, scope) in file.outline.scopes.iter().enumerate() {
                for (name, items) in &scope.items {
                    for item in items {
                        if let Item::FileModule(attribute) = item
                            && let Some(child) = self.child(file.at(id), name, attribute.as_deref())
                        {
                            parents
                                .entry(child.file.to_owned())
                                .or_insert((file.file.to_owned(), id));
                        }
                    }
                }
            }
        }
        parents
    }
}

/// A file's name up to its first dot.
fn stem(path: &Path) -> Option<OsString> {
    Some(path.file_name()?.to_str()?.split('.').next()?.into())
}
