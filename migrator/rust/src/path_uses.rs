//! Renames or reports each path and method that a file uses.

use std::ops::Range;

use crate::bindings::{self, Part, is_cuda_call, looks_like_cuda};
use crate::outline::{Name, PathUse};
use crate::resolve::{Meaning, Resolved};
use crate::rewrite::Rewrite;
use crate::{codes, kernels, names};

impl Rewrite<'_> {
    pub fn path(&mut self, path: &PathUse) {
        let resolved = self.resolve(path.scope, &path.segments);
        let segments: Vec<_> = path.segments.iter().collect();
        if self.report_unmigrated(&segments, &resolved, path.range()) {
            return;
        }
        let is_binding = resolved
            .meanings
            .last()
            .and_then(Meaning::part)
            .is_some_and(Part::is_migrated);
        if let Some(root) = resolved
            .root
            .as_ref()
            .filter(|_| is_binding && segments.len() > 1)
        {
            self.edit(segments[0].range.clone(), bindings::shim_root(root));
            self.names_shim = true;
        }
        if self.rename_segments(&segments, &resolved).is_some() {
            names::adapt_use(self, path);
        }
    }

    /// Renames the CUDA names of a path, and returns the new name of its last segment.
    pub fn rename_segments(&mut self, segments: &[&Name], resolved: &Resolved) -> Option<String> {
        let mut last = None;
        for (name, meaning) in segments.iter().zip(&resolved.meanings) {
            let is_raw = match meaning {
                // An alias keeps its name.
                Meaning::External(path) => {
                    meaning.part() == Some(Part::Raw) && path.last() == Some(&name.text)
                }
                Meaning::Generated | Meaning::Unknown => looks_like_cuda(&name.text),
                _ => false,
            };
            last = is_raw.then(|| names::rename(self, name, meaning)).flatten();
            if last.is_some() {
                self.check_origin(name, meaning);
            }
        }
        last
    }

    /// Says once that renamed names lead to bindings that were not migrated with them.
    fn check_origin(&mut self, name: &Name, meaning: &Meaning) {
        if self.has_reported_bindings {
            return;
        }
        let origin = match meaning {
            Meaning::Generated => "bindings that the project generates",
            Meaning::Unknown if !self.crates.has_known_bindings(self.place.file) => {
                "bindings that are not in sight"
            }
            _ => return,
        };
        self.has_reported_bindings = true;
        let message = format!("this file's CUDA names are renamed, but they come from {origin}");
        let help = "make the module that holds them `pub use graphshift_shim::sys::*;`";
        self.report(&codes::OWN_BINDINGS, name.range.clone(), message, help);
    }

    /// Reports a path that stays as it is although it leads to CUDA, and says whether it did.
    pub fn report_unmigrated(
        &mut self,
        segments: &[&Name],
        resolved: &Resolved,
        range: Range<usize>,
    ) -> bool {
        let (Some(name), Some(meaning)) = (segments.last(), resolved.meanings.last()) else {
            return false;
        };
        let full = match meaning {
            Meaning::External(path) => path.join("::"),
            _ => name.text.clone(),
        };
        let is_call = is_cuda_call(&name.text) && self.rules.lookup(&name.text).is_some();
        let (code, what, help) = match (meaning, meaning.part()) {
            (_, Some(Part::Wrapper)) => (
                &codes::SAFE_WRAPPER,
                "is a wrapper that calls CUDA itself",
                "use graphshift_shim's safe API, or the raw calls in graphshift_shim::sys",
            ),
            (_, Some(Part::RuntimeCompiler)) => (
                &codes::RUNTIME_KERNEL,
                "compiles or holds kernels at run time",
                kernels::MOVE_TO_FILE,
            ),
            (_, Some(Part::BuildTool)) => (
                &codes::BUILD_STEP,
                "needs the CUDA toolkit",
                "use graphshift_shim::build::Kernels",
            ),
            (_, Some(Part::Foreign)) | (Meaning::Declared, _) if is_call => (
                &codes::OWN_BINDINGS,
                "comes from bindings that graphshift does not know",
                "call its counterpart in graphshift_shim::sys; `graphshift explain` gives the name",
            ),
            _ => return false,
        };
        if let Meaning::External(path) = meaning {
            self.kept_crates.insert(path[0].clone());
        }
        self.report(code, range, format!("`{full}` {what}"), help);
        true
    }

    pub fn methods(&mut self) {
        let outline = self.place.outline;
        let uses_wrappers = self
            .kept_crates
            .iter()
            .any(|name| bindings::is_binding_crate(name));
        let is_defined = |name: &str| {
            outline
                .scopes
                .iter()
                .any(|scope| scope.items.contains_key(name))
        };
        let has_lib = outline.paths.iter().any(|path| {
            path.last().text == "lib"
                && self
                    .resolve(path.scope, &path.segments)
                    .meanings
                    .last()
                    .and_then(Meaning::part)
                    == Some(Part::Raw)
        });
        for method in &outline.methods {
            if uses_wrappers && bindings::is_wrapper_method(&method.text) {
                let message = format!(
                    "`{}` looks like a method of a wrapper that calls CUDA itself",
                    method.text
                );
                let help = "replace the value that it is called on";
                self.report(&codes::SAFE_WRAPPER, method.range.clone(), message, help);
            } else if !is_cuda_call(&method.text) || is_defined(&method.text) {
            } else if has_lib || self.crates.has_known_bindings(self.place.file) {
                // Before 0.16, cudarc made every raw call a method of `sys::lib()`.
                names::rename(self, method, &Meaning::Unknown);
            } else if self.rules.lookup(&method.text).is_some() {
                let message = format!(
                    "`{}` is called through bindings that graphshift does not know",
                    method.text
                );
                let help = "call its counterpart in graphshift_shim::sys";
                self.report(&codes::OWN_BINDINGS, method.range.clone(), message, help);
            }
        }
    }
}
