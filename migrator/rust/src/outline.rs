//! What the migration needs to know of a Rust file: its scopes, imports, paths and strings.

use std::ops::Range;

use rustc_hash::FxHashMap;

pub type ScopeId = usize;
pub const FILE_SCOPE: ScopeId = 0;

#[derive(Debug, Default)]
pub struct Outline {
    pub scopes: Vec<Scope>,
    pub imports: Vec<Import>,
    pub paths: Vec<PathUse>,
    /// The names in `.name(..)`.
    pub methods: Vec<Name>,
    /// String literals, by value.
    pub strings: Vec<Name>,
    /// Just inside the opening brace of `fn main`.
    pub main_body: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct Name {
    pub text: String,
    pub range: Range<usize>,
}

/// A module, or any pair of braces.
#[derive(Debug, Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// The name of an inline module.
    pub module: Option<String>,
    /// A name has several items where `cfg` or namespaces tell them apart.
    pub items: FxHashMap<String, Vec<Item>>,
    pub globs: Vec<Vec<String>>,
    /// Whether it has an `include!`, as generated bindings do.
    pub includes_code: bool,
}

#[derive(Debug)]
pub enum Item {
    Import(Vec<String>),
    ExternCrate(String),
    InlineModule(ScopeId),
    /// `mod name;`, with its `#[path]`.
    FileModule(Option<String>),
    TypeAlias,
    /// A function in an `extern` block.
    Declared,
    Defined,
}

/// A `use` or `extern crate` statement.
#[derive(Debug)]
pub struct Import {
    pub scope: ScopeId,
    /// From the first attribute through the semicolon.
    pub range: Range<usize>,
    /// `use` or `extern crate`.
    pub keyword: Range<usize>,
    pub is_extern_crate: bool,
    pub tree: UseTree,
}

#[derive(Debug)]
pub struct UseTree {
    pub segments: Vec<Name>,
    pub tail: UseTail,
    /// With the comma that follows it in a group.
    pub range: Range<usize>,
}

#[derive(Debug)]
pub enum UseTail {
    Plain,
    Renamed(String),
    Glob,
    Group(Vec<UseTree>),
}

/// The end of one branch of a use tree.
pub struct Leaf<'a> {
    /// Without a final `self`.
    pub path: Vec<&'a Name>,
    pub tree: &'a UseTree,
}

impl UseTree {
    pub fn leaves(&self) -> Vec<Leaf<'_>> {
        let UseTail::Group(branches) = &self.tail else {
            let is_self = matches!(&self.segments[..], [only] if only.text == "self")
                && !matches!(self.tail, UseTail::Glob);
            let path = self.segments.iter().filter(|_| !is_self).collect();
            return vec![Leaf { path, tree: self }];
        };
        let mut leaves: Vec<_> = branches.iter().flat_map(UseTree::leaves).collect();
        for leaf in &mut leaves {
            leaf.path.splice(0..0, &self.segments);
        }
        leaves
    }
}

/// A path in an expression, a type, a pattern or a macro's arguments.
#[derive(Debug)]
pub struct PathUse {
    pub scope: ScopeId,
    pub segments: Vec<Name>,
    pub next: Next,
}

impl PathUse {
    pub fn range(&self) -> Range<usize> {
        self.segments[0].range.start..self.last().range.end
    }

    pub fn last(&self) -> &Name {
        &self.segments[self.segments.len() - 1]
    }
}

/// What follows a path.
#[derive(Debug)]
pub enum Next {
    /// The count is known for CUDA calls whose arguments parse as expressions.
    Call {
        arguments: Range<usize>,
        count: Option<usize>,
    },
    Macro {
        arguments: Range<usize>,
    },
    /// A CUDA struct's literal or pattern without `..`, and where its last field ends.
    Fields {
        names: Vec<String>,
        end: usize,
        trailing_comma: bool,
        is_pattern: bool,
    },
    /// `.0`, which ends here.
    FirstField(usize),
    Other,
}
