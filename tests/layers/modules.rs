//! Which modules of a crate name which.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::Visit;
use syn::{Item, UseTree, Visibility};

use crate::support::read;

/// Names from the crate's root down.
pub type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each name that it imports or re-exports stands for.
    imports: BTreeMap<String, Vec<String>>,
    /// The paths that it uses. To re-export something is not to use it.
    mentions: BTreeSet<Vec<String>>,
}

pub struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    pub fn read(sources: &Path) -> Crate {
        let mut found = Crate(BTreeMap::new());
        found.add(Vec::new(), &items_of(&sources.join("lib.rs")), sources);
        found
    }

    fn add(&mut self, path: ModulePath, items: &[Item], folder: &Path) {
        let mut module = Module::default();
        for item in items {
            let Item::Mod(child) = item else {
                module.visit_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let below = folder.join(&name);
            let files = [below.with_extension("rs"), below.join("mod.rs")];
            let items = match (&child.content, files.iter().find(|file| file.exists())) {
                _ if name == "tests" => continue,
                (Some((_, items)), _) => items.clone(),
                // A file from elsewhere is shared with another crate, and so names nothing of this one.
                _ if child
                    .attrs
                    .iter()
                    .any(|found| found.path().is_ident("path")) =>
                {
                    Vec::new()
                }
                (None, file) => items_of(file.unwrap_or(&files[0])),
            };
            self.add([&path[..], &[name]].concat(), &items, &below);
        }
        self.0.insert(path, module);
    }

    pub fn modules(&self) -> impl Iterator<Item = &ModulePath> {
        self.0.keys()
    }

    /// Each module with each other one that defines something that it uses.
    pub fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let of_modules = self.0.iter().flat_map(|(user, module)| {
            let used = module.mentions.iter();
            used.map(|written| (user.clone(), self.owner(user.clone(), written)))
        });
        let used = of_modules.filter_map(|(user, used)| Some((user, used?)));
        used.filter(|(user, used)| user != used).collect()
    }

    /// The module that defines what `at` calls `written`. None for what another crate defines.
    fn owner(&self, mut at: ModulePath, written: &[String]) -> Option<ModulePath> {
        for (index, name) in written.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(name)].concat();
            let is_last = index + 1 == written.len();
            let imported = self.0[&at].imports.get(name);
            match (name.as_str(), imported) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                // A lone name is a variable, even if a module has that name too.
                _ if self.0.contains_key(&child) && !(index == 0 && is_last) => at = child,
                (_, Some(target)) if target[0] != *name => {
                    return self.owner(at, &[target, &written[index + 1..]].concat());
                }
                (_, None) if index > 0 => return Some(at),
                _ => return None,
            }
        }
        Some(at)
    }
}

fn items_of(file: &Path) -> Vec<Item> {
    syn::parse_file(&read(file)).unwrap().items
}

impl Module {
    fn import(&mut self, mut path: Vec<String>, tree: &UseTree, is_private: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.import(path, &step.tree, is_private);
            }
            UseTree::Group(group) => {
                let trees = group.items.iter();
                return trees.for_each(|tree| self.import(path.clone(), tree, is_private));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => ("*".into(), None),
        };
        path.extend((name != "self").then_some(name));
        if is_private {
            self.mentions.insert(path.clone());
        }
        let name = alias.unwrap_or_else(|| path[path.len() - 1].clone());
        if name != "*" {
            self.imports.insert(name, path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let is_private = matches!(item.vis, Visibility::Inherited);
        self.import(Vec::new(), &item.tree, is_private);
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names = path.segments.iter().map(|step| step.ident.to_string());
        self.mentions.insert(names.collect());
        syn::visit::visit_path(self, path);
    }
}
