//! What one file tells the others.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::macros::Macro;
use super::traits::Traits;
use crate::lex::{Source, Span, Symbol};

/// An `#include`, in any `#if` branch.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Include {
    /// As written, without quotes or brackets.
    pub name: String,
    pub angled: bool,
}

impl Include {
    /// From the tokens that name the header.
    pub(crate) fn written(source: &Source<'_>, tokens: Span) -> Include {
        let text = &source.text[source.byte_range(tokens)];
        Include {
            name: String::from_utf8_lossy(&text[1..text.len() - 1]).into_owned(),
            angled: text[0] == b'<',
        }
    }

    /// The same `#include` before or after the migration of its `.cu` file.
    pub fn by_other_name(&self) -> Option<Include> {
        let name = graphshift_core::other_name(&self.name)?;
        Some(Include { name, ..*self })
    }

    /// Whether this asks for a header of the C or C++ library, whose names projects also give their own files.
    pub fn is_standard(&self) -> bool {
        const C_HEADERS: &str = "assert complex ctype errno error features float limits locale malloc math memory \
            search signal stdint stdio stdlib string strings time unistd";
        self.angled
            && match self.name.strip_suffix(".h") {
                Some(stem) => C_HEADERS.split_whitespace().any(|name| name == stem),
                None => !self.name.contains(['.', '/']),
            }
    }
}

/// What other files need to know of one file. If it is unchanged, so is their migration.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileSummary {
    pub includes: Vec<Include>,
    /// One for each include.
    pub(super) include_facts: Vec<IncludeFact>,
    /// Whether it has device code that every compiler sees.
    pub(super) has_device_code: bool,
    pub(super) has_main: bool,
    /// Whether it holds something that only a migration writes. The rest tells of its original.
    pub(super) is_migrated: bool,
    pub(super) macros: FxHashMap<Symbol, Vec<Macro>>,
    pub(super) traits: FxHashMap<Symbol, Traits>,
    /// Sorted.
    pub(super) mentions: Vec<Mention>,
    /// Those that may be device functions.
    pub(super) functions: Vec<FunctionFact>,
    /// For each of those with default arguments, the text of each parameter's.
    pub(super) defaults: FxHashMap<Symbol, Vec<Option<String>>>,
    /// The names that may become a template's argument. Sorted.
    pub(super) constants: Vec<Symbol>,
    /// The names that may stand for a function's address. Sorted.
    pub(super) addresses: Vec<Symbol>,
    /// Those of a migrated source that its device code does not reach.
    pub(super) host_functions: FxHashSet<Symbol>,
    /// Those that may live on the device.
    pub(super) variables: Vec<VariableFact>,
    /// What host code passes on, and so may pass to a symbol call.
    pub(super) handovers: Vec<Handover>,
    /// Each class with each name among its bases, and each namespace with those whose names it shows.
    pub(super) bases: Vec<(Symbol, Symbol)>,
    /// The namespaces of the rules that it opens, each with its alias or else [`Symbol::OPENED`].
    pub(super) namespaces: Vec<(Symbol, String)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct IncludeFact {
    /// The header's name after migration.
    pub migrated: Symbol,
    /// Whether only CUDA's compiler follows it.
    pub is_for_cuda: bool,
    /// Whether it lies in some `#if`.
    pub is_optional: bool,
}

/// A name or a parameter, and the parameter or pointer that gets it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Handover {
    pub from: Symbol,
    pub to: Symbol,
}

/// A name within a function, a macro or a type alias.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mention {
    pub name: Symbol,
    pub user: Symbol,
    pub is_call: bool,
    pub within: User,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum User {
    Macro,
    /// Nothing calls it on the device, so nothing inherits its effects.
    Kernel,
    /// The function of this key, which has no written `__device__` and may be the host's.
    Unsure(Symbol),
    Other,
}

/// A declaration's specifiers, before its macros are known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Specifiers {
    pub written: Traits,
    pub names: Vec<Symbol>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct FunctionFact {
    /// Only to tell what several variants of the file repeat; 0 afterwards.
    pub offset: usize,
    pub name: Symbol,
    /// The name within its class.
    pub key: Symbol,
    pub specifiers: Specifiers,
    pub is_defined: bool,
    pub in_class: bool,
    /// The macro that defines it, if that takes its name from an argument.
    pub made_by: Option<Symbol>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct VariableFact {
    pub name: Symbol,
    pub namespace: Option<Symbol>,
    pub specifiers: Specifiers,
    /// Constant, with an initializer.
    pub is_fixed: bool,
}

/// A file's place among the files of its project, which are sorted by path.
pub type FileId = u32;

#[derive(Debug)]
pub(super) struct File {
    pub path: PathBuf,
    pub summary: FileSummary,
    /// What the search path gave for each include.
    pub found: Vec<Option<PathBuf>>,
}

impl File {
    pub fn includes(&self) -> impl Iterator<Item = (&Include, Option<&Path>)> {
        let found = self
            .found
            .iter()
            .map(Option::as_deref)
            .chain(std::iter::repeat(None));
        self.summary.includes.iter().zip(found)
    }
}
