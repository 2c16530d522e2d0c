//! The migration of one Rust file: every path is resolved, and then renamed or reported.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use graphshift_core::{Code, Diagnostic, Edit, FileMigration, RuleSet};

use super::bindings::{self, Part, is_cuda_call, looks_like_cuda};
use super::crates::{Crates, Place, Source};
use super::outline::{FILE_SCOPE, Name, PathUse, ScopeId};
use super::resolve::{Meaning, Resolved, resolve};
use super::{build_script, codes, imports, kernels, names};

pub struct Rewrite<'a> {
    pub crates: &'a Crates,
    pub rules: &'a RuleSet,
    pub place: Place<'a>,
    pub bytes: &'a [u8],
    pub migration: FileMigration,
    /// The binding crates that the file still needs.
    pub kept_crates: BTreeSet<String>,
    /// Whether the migrated text names the shim crate.
    pub names_shim: bool,
    has_reported_bindings: bool,
}

impl<'a> Rewrite<'a> {
    /// What follows from the file alone. `None` if it cannot be scanned.
    pub fn of(
        file: &'a Path,
        source: &'a Source,
        crates: &'a Crates,
        rules: &'a RuleSet,
    ) -> Option<Self> {
        let outline = source.outline().ok()?;
        let mut rewrite = Rewrite {
            crates,
            rules,
            place: Place {
                file,
                outline,
                scope: FILE_SCOPE,
            },
            bytes: &source.bytes,
            migration: FileMigration::default(),
            kept_crates: BTreeSet::new(),
            names_shim: false,
            has_reported_bindings: false,
        };
        imports::rewrite(&mut rewrite);
        for path in &outline.paths {
            rewrite.path(path);
        }
        rewrite.methods();
        kernels::report(&mut rewrite);
        if rewrite.is_build_script() {
            build_script::rewrite(&mut rewrite);
        }
        Some(rewrite)
    }

    pub fn finish(mut self) -> FileMigration {
        let migration = &mut self.migration;
        // Where one edit lies within another, as in a deleted statement, the outer one stands.
        migration.edits.sort_by_key(|edit| {
            (
                edit.range.start,
                !edit.range.is_empty(),
                usize::MAX - edit.range.end,
            )
        });
        migration
            .edits
            .dedup_by(|next, kept| next.range.start < kept.range.end);
        migration
            .diagnostics
            .sort_by_key(|found| (found.range.start, found.code.id));
        migration.diagnostics.dedup();
        self.migration
    }

    pub fn is_build_script(&self) -> bool {
        let package = self.crates.package_of(self.place.file);
        package.is_some_and(|package| package.build_script == self.place.file)
    }

    pub fn resolve<'n>(
        &self,
        scope: ScopeId,
        path: impl IntoIterator<Item = &'n Name>,
    ) -> Resolved<'a> {
        let path: Vec<_> = path.into_iter().map(|name| name.text.as_str()).collect();
        resolve(self.crates, self.place.at(scope), &path)
    }

    pub fn text(&self, range: Range<usize>) -> &'a str {
        str::from_utf8(&self.bytes[range]).unwrap_or_default()
    }

    pub fn edit(&mut self, range: Range<usize>, replacement: impl Into<Vec<u8>>) {
        self.migration.edits.push(Edit::new(range, replacement));
    }

    pub fn report(
        &mut self,
        code: &'static Code,
        range: Range<usize>,
        message: String,
        help: &str,
    ) {
        let found = Diagnostic::new(code, range.clone(), message).with_help(help);
        let name = self.text(range).rsplit(':').next().unwrap_or_default();
        let is_name = name
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.migration.diagnostics.push(if is_name {
            found.with_name(name)
        } else {
            found
        });
    }

    /// A line end, and the indentation of the line that `offset` is in.
    pub fn new_line(&self, offset: usize) -> String {
        let start = memchr::memrchr(b'\n', &self.bytes[..offset]).map_or(0, |at| at + 1);
        let indent = self.bytes[start..]
            .iter()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count();
        let end = if memchr::memmem::find(self.bytes, b"\r\n").is_some() {
            "\r\n"
        } else {
            "\n"
        };
        format!("{end}{}", self.text(start..start + indent))
    }

    /// Deletes `range` with the blanks after it, or with its lines if nothing else is on them.
    pub fn delete(&mut self, range: Range<usize>) {
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
        let start = range.start
            - self.bytes[..range.start]
                .iter()
                .rev()
                .take_while(is_blank)
                .count();
        let end = range.end + self.bytes[range.end..].iter().take_while(is_blank).count();
        let starts_line = start == 0 || self.bytes[start - 1] == b'\n';
        match self.bytes.get(end) {
            Some(b'\n') if starts_line => self.edit(start..end + 1, ""),
            Some(b'\n') => self.edit(start..range.end, ""),
            _ => self.edit(range.start..end, ""),
        }
    }

    fn path(&mut self, path: &PathUse) {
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

    fn methods(&mut self) {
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
