//! What a manifest says about names and files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;
use toml_edit::{DocumentMut, Item};

pub const MANIFEST: &str = "Cargo.toml";

/// A package, or the root of a workspace.
#[derive(Debug)]
pub struct Package {
    pub folder: PathBuf,
    /// As code spells it, as are the other names. Empty for a workspace that is no package.
    pub name: String,
    pub library_name: String,
    pub library: PathBuf,
    /// Where the build script is, if there is one.
    pub build_script: PathBuf,
    /// Whether code must declare the crates that it imports from.
    pub is_2015: bool,
    pub dependencies: Vec<Dependency>,
    /// The real names of the dependencies that have another.
    pub renamed: BTreeMap<String, String>,
}

#[derive(Debug)]
pub struct Dependency {
    /// The keys that lead to its table, such as `["target", "cfg(unix)", "dependencies"]`.
    pub table: Vec<String>,
    pub key: String,
    pub optional: bool,
}

pub fn crate_spelling(package: &str) -> String {
    package.replace('-', "_")
}

impl Package {
    pub fn read(folder: &Path, bytes: &[u8]) -> Package {
        let document: DocumentMut = String::from_utf8_lossy(bytes).parse().unwrap_or_default();
        let text = |table: &str, key: &str| document.get(table)?.get(key)?.as_str();
        let name = crate_spelling(text("package", "name").unwrap_or_default());
        let mut package = Package {
            folder: folder.to_owned(),
            library_name: text("lib", "name").map_or_else(|| name.clone(), crate_spelling),
            name,
            library: normalize(&folder.join(text("lib", "path").unwrap_or("src/lib.rs"))),
            build_script: normalize(&folder.join(text("package", "build").unwrap_or("build.rs"))),
            is_2015: document.get("package").is_some_and(|package| {
                package
                    .get("edition")
                    .is_none_or(|edition| edition.as_str() == Some("2015"))
            }),
            dependencies: Vec::new(),
            renamed: BTreeMap::new(),
        };
        let targets =
            entries(document.get("target")).map(|(target, item)| (vec!["target", target], item));
        let inherited = document
            .get("workspace")
            .map(|item| (vec!["workspace"], item));
        for (prefix, parent) in [(Vec::new(), document.as_item())]
            .into_iter()
            .chain(targets)
            .chain(inherited)
        {
            for kind in ["dependencies", "dev-dependencies"] {
                for (key, item) in entries(parent.get(kind)) {
                    if let Some(real) = item.get("package").and_then(Item::as_str) {
                        package
                            .renamed
                            .insert(crate_spelling(key), crate_spelling(real));
                    }
                    if prefix != ["workspace"] {
                        package.dependencies.push(Dependency {
                            table: prefix
                                .iter()
                                .chain([&kind])
                                .map(|&key| key.to_owned())
                                .collect(),
                            key: key.to_owned(),
                            optional: item.get("optional").and_then(Item::as_bool) == Some(true),
                        });
                    }
                }
            }
        }
        package
    }

    pub fn depends_on(&self, package: &str) -> bool {
        let wanted = crate_spelling(package);
        let keys = self
            .dependencies
            .iter()
            .map(|dependency| crate_spelling(&dependency.key));
        keys.into_iter()
            .any(|key| *self.renamed.get(&key).unwrap_or(&key) == wanted)
    }
}

fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table
        .and_then(Item::as_table_like)
        .into_iter()
        .flat_map(|table| table.iter())
}
