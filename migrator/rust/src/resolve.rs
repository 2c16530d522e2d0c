//! Follows a path through aliases, globs and re-exports to what it names.

use std::path::Path;

use rustc_hash::FxHashSet;

use crate::bindings::{self, Part, looks_like_cuda};
use crate::crates::{Crates, Place};
use crate::outline::{FILE_SCOPE, Item, ScopeId};

/// Bounds the recursion through chains of imports.
const MAX_HOPS: usize = 100;

#[derive(Clone)]
pub enum Meaning<'a> {
    Module(Place<'a>),
    /// In another crate, whose real name comes first.
    External(Vec<String>),
    /// A type alias of the project, whose members may be CUDA's.
    Alias,
    /// Declared in an `extern` block of the project.
    Declared,
    /// The project's own.
    Local,
    /// In a module of generated code.
    Generated,
    /// Not in sight: in a file that was not given, or brought in by a macro.
    Unknown,
}

impl Meaning<'_> {
    pub fn part(&self) -> Option<Part> {
        match self {
            Meaning::External(path) => Some(bindings::classify(path)),
            _ => None,
        }
    }

    pub fn is(&self, wanted: &[&str]) -> bool {
        matches!(self, Meaning::External(path) if path == wanted)
    }
}

pub struct Resolved<'a> {
    /// The meaning of each segment.
    pub meanings: Vec<Meaning<'a>>,
    /// The real name of the other crate that the first segment names directly, through no import.
    pub root: Option<String>,
}

pub fn resolve<'a>(crates: &'a Crates, place: Place<'a>, path: &[&str]) -> Resolved<'a> {
    Resolver {
        crates,
        visited: FxHashSet::default(),
        hops: 0,
    }
    .path(place, path)
}

struct Resolver<'a> {
    crates: &'a Crates,
    /// Look-ups that are under way or found nothing, since modules import each other's globs.
    visited: FxHashSet<(&'a Path, ScopeId, String)>,
    hops: usize,
}

impl<'a> Resolver<'a> {
    fn path(&mut self, place: Place<'a>, path: &[&str]) -> Resolved<'a> {
        let (mut meanings, mut root) = (Vec::<Meaning>::new(), None);
        for &name in path {
            let meaning = match meanings.last() {
                Some(outer) => self.member(outer, name),
                None => self.in_scope(place, name).unwrap_or_else(|| {
                    let meaning = self.unbound(place, name);
                    if let Meaning::External(path) = &meaning {
                        root = Some(path[0].clone());
                    }
                    meaning
                }),
            };
            meanings.push(meaning);
        }
        Resolved { meanings, root }
    }

    fn target(&mut self, place: Place<'a>, path: &[String]) -> Option<Meaning<'a>> {
        let path: Vec<_> = path.iter().map(String::as_str).collect();
        self.path(place, &path).meanings.pop()
    }

    fn in_scope(&mut self, place: Place<'a>, name: &str) -> Option<Meaning<'a>> {
        match name {
            "crate" => return Some(Meaning::Module(self.crates.root(place))),
            "self" => return Some(Meaning::Module(place.module())),
            "super" => return Some(self.member(&Meaning::Module(place.module()), name)),
            _ => {}
        }
        for place in place.outwards() {
            let found = self.lookup(place, name);
            if found.is_some() || place.is_module() {
                return found;
            }
        }
        None
    }

    /// A first segment that nothing in scope defines.
    fn unbound(&self, place: Place<'a>, name: &str) -> Meaning<'a> {
        if looks_like_cuda(name) {
            return Meaning::Unknown;
        }
        if name.starts_with(char::is_uppercase) {
            return Meaning::Local;
        }
        if ["std", "core", "cudarc"].contains(&name) {
            return Meaning::External(vec![self.crates.crate_name(place.file, name)]);
        }
        // `extern crate a as b` at the root names `b` in every module.
        let root = self.crates.root(place);
        let items = root.outline.scopes[FILE_SCOPE].items.get(name);
        match items.and_then(|items| items.first()) {
            Some(Item::ExternCrate(real)) => self.other_crate(place, real),
            _ => self.other_crate(place, name),
        }
    }

    fn other_crate(&self, place: Place, name: &str) -> Meaning<'a> {
        let name = self.crates.crate_name(place.file, name);
        match self.crates.library(&name) {
            Some(library) if !bindings::is_binding_crate(&name) => Meaning::Module(library),
            _ => Meaning::External(vec![name]),
        }
    }

    fn member(&mut self, outer: &Meaning<'a>, name: &str) -> Meaning<'a> {
        match outer {
            Meaning::Module(module) if name == "super" => self
                .crates
                .parent(*module)
                .map_or(Meaning::Unknown, Meaning::Module),
            Meaning::Module(module) => self.lookup(*module, name).unwrap_or(Meaning::Unknown),
            Meaning::External(path) => Meaning::External([path, &[name.to_owned()][..]].concat()),
            Meaning::Alias | Meaning::Unknown => Meaning::Unknown,
            Meaning::Declared | Meaning::Local => Meaning::Local,
            Meaning::Generated => Meaning::Generated,
        }
    }

    fn lookup(&mut self, place: Place<'a>, name: &str) -> Option<Meaning<'a>> {
        let scope = &place.outline.scopes[place.scope];
        let items = scope.items.get(name);
        if items.is_none() && scope.globs.is_empty() && !scope.includes_code {
            return None;
        }
        let key = (place.file, place.scope, name.to_owned());
        if self.hops >= MAX_HOPS || !self.visited.insert(key.clone()) {
            return None;
        }
        self.hops += 1;
        let found = match items {
            Some(items) => {
                let meanings: Vec<_> = items
                    .iter()
                    .filter_map(|item| self.item(place, name, item))
                    .collect();
                // A module and a function may share a name; only the module leads anywhere.
                meanings
                    .into_iter()
                    .min_by_key(|meaning| matches!(meaning, Meaning::Local))
            }
            None => scope
                .globs
                .iter()
                .find_map(|glob| self.through_glob(place, glob, name)),
        };
        self.hops -= 1;
        if found.is_some() {
            self.visited.remove(&key);
        }
        found.or((scope.includes_code && looks_like_cuda(name)).then_some(Meaning::Generated))
    }

    fn item(&mut self, place: Place<'a>, name: &str, item: &Item) -> Option<Meaning<'a>> {
        Some(match item {
            Item::Import(path) => self.target(place, path)?,
            Item::ExternCrate(real) => self.other_crate(place, real),
            Item::InlineModule(scope) => Meaning::Module(place.at(*scope)),
            Item::FileModule(attribute) => {
                let child = self.crates.child(place, name, attribute.as_deref());
                child.map_or(Meaning::Unknown, Meaning::Module)
            }
            Item::TypeAlias => Meaning::Alias,
            Item::Declared => Meaning::Declared,
            Item::Defined => Meaning::Local,
        })
    }

    fn through_glob(
        &mut self,
        place: Place<'a>,
        glob: &[String],
        name: &str,
    ) -> Option<Meaning<'a>> {
        match self.target(place, glob)? {
            Meaning::Module(module) => self.lookup(module, name),
            Meaning::External(path) if bindings::glob_exports(&path, name) => {
                Some(self.member(&Meaning::External(path), name))
            }
            _ => None,
        }
    }
}
