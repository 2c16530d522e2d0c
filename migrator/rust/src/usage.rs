//! What a whole package needs of the shim, once its files are migrated.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use graphshift_core::RuleSet;

use crate::bindings::{self, SHIM_PACKAGE};
use crate::crates::Crates;
use crate::package::{Dependency, Package, crate_spelling};
use crate::passes;

#[derive(Default)]
pub struct Usage {
    /// The roots of its crates that name the shim, apart from the build script.
    pub naming_shim: BTreeSet<PathBuf>,
    /// Its build script ran nvcc, and now calls the helper.
    pub compiles_kernels: bool,
    /// It has CUDA names of bindings that a person has yet to replace.
    has_own_bindings: bool,
    /// It links the runtime through another package of the tree.
    depends_on_user: bool,
    /// Its bindings are all optional dependencies.
    pub is_optional: bool,
    /// The binding crates that unmigrated code still needs.
    pub kept_crates: BTreeSet<String>,
}

impl Usage {
    pub fn of(crates: &Crates, package: &Package, rules: &RuleSet) -> Usage {
        if package.depends_on(SHIM_PACKAGE) || !crates.mentions_cuda() {
            return Usage::default();
        }
        let mut usage = Usage::of_files(crates, package, rules);
        let mut seen = BTreeSet::from([&package.name]);
        let mut waiting = vec![package];
        while let Some(user) = waiting.pop().filter(|_| !usage.depends_on_user) {
            for other in crates.packages.values() {
                if user.depends_on(&other.name) && seen.insert(&other.name) {
                    usage.depends_on_user |= Usage::of_files(crates, other, rules).needs_shim();
                    waiting.push(other);
                }
            }
        }
        usage.has_own_bindings &= !usage.depends_on_user;
        let bindings = binding_dependencies(crates, package);
        usage.is_optional =
            !bindings.is_empty() && bindings.iter().all(|(dependency, _)| dependency.optional);
        usage
    }

    fn of_files(crates: &Crates, package: &Package, rules: &RuleSet) -> Usage {
        let mut usage = Usage::default();
        for (path, source) in crates.sources_of(package) {
            let file = passes::run(path, source, crates, rules);
            let Some(mut file) = file.filter(|_| !crates.excluded.contains(path)) else {
                // A file that stays as it is may need any of them.
                let all = binding_dependencies(crates, package)
                    .into_iter()
                    .map(|(_, name)| name);
                usage
                    .kept_crates
                    .extend(all.filter(|_| source.mentions_cuda));
                continue;
            };
            if file.is_build_script() {
                usage.compiles_kernels = file.names_shim;
            } else {
                usage.naming_shim.extend(
                    file.names_shim
                        .then(|| crates.root(file.place).file.to_owned()),
                );
                usage.has_own_bindings |= !file.migration.migrated.is_empty();
            }
            usage.kept_crates.append(&mut file.kept_crates);
        }
        usage
    }

    pub fn needs_shim(&self) -> bool {
        !self.naming_shim.is_empty() || self.compiles_kernels || self.has_own_bindings
    }

    /// The function of `graphshift_shim::build` that the package's build script must call.
    pub fn build_step(&self) -> Option<&'static str> {
        match (self.needs_shim(), self.is_optional) {
            (true, false) => Some("package"),
            (true, true) => Some("optional_package"),
            (false, _) => self.depends_on_user.then_some("dependent"),
        }
    }
}

/// The dependencies that bind CUDA, with their crates' real names.
pub fn binding_dependencies<'p>(
    crates: &Crates,
    package: &'p Package,
) -> Vec<(&'p Dependency, String)> {
    let name = |dependency: &Dependency| {
        crates.crate_name(&package.folder, &crate_spelling(&dependency.key))
    };
    let named = package
        .dependencies
        .iter()
        .map(|dependency| (dependency, name(dependency)));
    named
        .filter(|(_, name)| bindings::is_binding_crate(name))
        .collect()
}

impl Crates {
    /// Whether the package of `file`, or the file itself, uses a binding crate that is migrated.
    pub(super) fn has_known_bindings(&self, file: &Path) -> bool {
        if let Some(package) = self.package_of(file) {
            return !binding_dependencies(self, package).is_empty();
        }
        let outline = self.source(file).and_then(|source| source.outline().ok());
        let mut leaves = outline
            .into_iter()
            .flat_map(|outline| &outline.imports)
            .flat_map(|import| import.tree.leaves());
        leaves.any(|leaf| {
            leaf.path
                .first()
                .is_some_and(|root| bindings::is_binding_crate(&root.text))
        })
    }
}
