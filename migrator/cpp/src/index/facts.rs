//! The first of the two passes: what one file tells the others.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::macros::Macro;
use super::{Traits, is_block_barrier};
use crate::lex::{
    Declaration, Define, Function, Outline, Source, Span, Symbol, Token, TokenKind, Variables,
    Word, declared_scope, punct,
};
use crate::read_variants;
use graphshift_core::{Decoded, Kind, RuleSet, SourceKind, source_kind};

/// An `#include`, in any `#if` branch.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Include {
    /// As written, without quotes or brackets.
    pub name: String,
    pub angled: bool,
}

/// What other files need to know of one file. If it is unchanged, so is their migration.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileSummary {
    pub includes: Vec<Include>,
    /// The includes that only CUDA's compiler follows.
    pub(super) includes_for_cuda: Vec<usize>,
    /// The includes that lie in some `#if`.
    pub(super) optional_includes: Vec<usize>,
    /// Whether it has device code that every compiler sees.
    pub(super) has_device_code: bool,
    pub(super) macros: FxHashMap<Symbol, Vec<Macro>>,
    pub(super) traits: FxHashMap<Symbol, Traits>,
    /// Sorted.
    pub(super) mentions: Vec<Mention>,
    /// Those that may be device functions.
    pub(super) functions: Vec<FunctionFact>,
    /// Those that may live on the device.
    pub(super) variables: Vec<VariableFact>,
    /// The data members of classes, each within its class.
    pub(super) members: FxHashSet<Symbol>,
    /// The names in the arguments of calls such as `cudaMemcpyToSymbol`.
    pub(super) symbol_arguments: FxHashSet<Symbol>,
    /// The namespaces of the rules that it names.
    pub(super) namespaces: Vec<NamespaceUse>,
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
    offset: usize,
    pub name: Symbol,
    /// The name within its class.
    pub key: Symbol,
    pub specifiers: Specifiers,
    pub is_defined: bool,
    pub in_class: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct VariableFact {
    pub name: Symbol,
    pub namespace: Option<Symbol>,
    pub specifiers: Specifiers,
    /// Constant, with an initializer.
    pub is_fixed: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum NamespaceUse {
    Named(String),
    Opened(String),
    Aliased(Symbol, String),
}

impl NamespaceUse {
    pub fn path(&self) -> &str {
        let (NamespaceUse::Named(path)
        | NamespaceUse::Opened(path)
        | NamespaceUse::Aliased(_, path)) = self;
        path
    }
}

pub fn summarize(path: &Path, bytes: &[u8], rules: &RuleSet) -> FileSummary {
    let decoded = Decoded::new(bytes);
    let (mut summary, mut included) = (FileSummary::default(), FxHashSet::default());
    let is_host_unit = matches!(source_kind(path), Some(SourceKind::C | SourceKind::Cpp));
    // A file that is too large or too deep is reported when it is migrated.
    let _ = read_variants(&decoded, |source, outline| {
        Collector {
            source,
            outline,
            rules,
            is_host_unit,
            included: &mut included,
            summary: &mut summary,
        }
        .collect();
    });
    summary.functions.sort_by_key(|function| function.offset);
    summary.functions.dedup();
    summary
        .functions
        .iter_mut()
        .for_each(|function| function.offset = 0);
    summary.mentions.sort_unstable();
    summary.mentions.dedup();
    summary.mentions.shrink_to_fit();
    summary
}

impl FileSummary {
    pub(super) fn mentions_of(&self, name: Symbol) -> impl Iterator<Item = &Mention> {
        let first = self.mentions.partition_point(|mention| mention.name < name);
        self.mentions[first..]
            .iter()
            .take_while(move |mention| mention.name == name)
    }
}

/// If the token is the `__device__` of a lambda, the lambda's parameters and body.
pub fn device_lambda(source: &Source<'_>, at: usize) -> Option<Span> {
    let before = at - 1 - usize::from(source.word(at - 1) == Word::Host);
    if source.punct(before) != b']' || source.punct(before - 1) == b']' {
        return None;
    }
    let mut rest = source
        .top_level(at..usize::MAX)
        .take(20)
        .take_while(|&at| !source.ends_group(at));
    rest.find(|&at| source.punct(at) == b'{')
        .map(|body| at..source.after(body))
}

/// Whether this is like `#define cudaFree hipFree`, which does not make the name the project's own.
fn maps_to_other_vendor(source: &Source<'_>, define: &Define) -> bool {
    let target = source.bytes(define.body.start).to_ascii_lowercase();
    let vendors: [&[u8]; 6] = [b"hip", b"__hip", b"roc", b"mu", b"mc", b"__mt"];
    define.body.len() == 1 && vendors.iter().any(|vendor| target.starts_with(vendor))
}

struct Collector<'a> {
    source: &'a Source<'a>,
    outline: &'a Outline,
    rules: &'a RuleSet,
    is_host_unit: bool,
    included: &'a mut FxHashSet<Include>,
    summary: &'a mut FileSummary,
}

impl Collector<'_> {
    fn collect(&mut self) {
        self.directives();
        self.macros();
        for &class in &self.outline.derived {
            *self.summary.traits.entry(class).or_default() |= Traits::DERIVED;
        }
        for function in &self.outline.functions {
            self.function(function);
        }
        for variables in &self.outline.variables {
            self.variables(variables);
        }
        self.macro_calls(self.source.code[0].clone());
        for run in self.source.runs() {
            for at in run {
                self.token(at);
            }
        }
    }

    fn note(&mut self, name: usize, traits: Traits) {
        *self
            .summary
            .traits
            .entry(self.source.symbol(name))
            .or_default() |= traits;
    }

    fn is_ruled(&self, name: usize) -> bool {
        self.rules.for_name(&self.source.name(name)).is_some()
    }

    fn directives(&mut self) {
        let source = self.source;
        for at in source.directives.iter().cloned().flatten() {
            match source.token(at).kind {
                TokenKind::HeaderName => self.include(at),
                // A name that is only tested may come from the command line.
                TokenKind::Name if self.rules.family(source.bytes(at), false).is_some() => {
                    self.note(at, Traits::OWN)
                }
                _ => {}
            }
        }
    }

    fn include(&mut self, at: usize) {
        let text = self.source.bytes(at);
        let include = Include {
            name: String::from_utf8_lossy(&text[1..text.len() - 1]).into_owned(),
            angled: text[0] == b'<',
        };
        if self.included.insert(include.clone()) {
            if !self.is_seen_by_all(at) {
                self.summary
                    .includes_for_cuda
                    .push(self.summary.includes.len());
            }
            if self.source.conditionals.is_optional(self.source.offset(at)) {
                self.summary
                    .optional_includes
                    .push(self.summary.includes.len());
            }
            self.summary.includes.push(include);
        }
    }

    fn is_seen_by_all(&self, at: usize) -> bool {
        let (conditionals, offset) = (self.source.conditionals, self.source.offset(at));
        !conditionals.is_for_cuda_compiler(offset) && !conditionals.is_dead(offset)
    }

    fn own_global(&self, name: usize) -> Traits {
        match self
            .source
            .conditionals
            .is_optional(self.source.offset(name))
        {
            true => Traits::OWN,
            false => Traits::OWN | Traits::OWN_GLOBAL,
        }
    }

    fn macros(&mut self) {
        let source = self.source;
        for define in &source.defines {
            if source.conditionals.is_dead(source.offset(define.name)) {
                continue;
            }
            let (name, definition) = (source.symbol(define.name), Macro::new(source, define));
            if self.is_ruled(define.name) && !maps_to_other_vendor(source, define) {
                self.note(define.name, self.own_global(define.name));
            }
            let mut traits = definition.specifiers.unwrap_or_default();
            traits.set(Traits::STRINGIFIES, definition.stringified != 0);
            let returns = define.body.clone().any(|at| {
                source.word(at) == Word::Return
                    && source.punct(at + 1) != b'('
                    && !source.is_name(at + 1)
            });
            traits.set(Traits::RETURNS, returns);
            if !traits.is_empty() {
                self.note(define.name, traits);
            }
            let definitions = self.summary.macros.entry(name).or_default();
            if definitions.last() != Some(&definition) {
                definitions.push(definition);
            }
            self.mention_in(define.body.clone(), name, User::Macro);
        }
    }

    fn mention_all(&mut self, span: Span, user: Symbol) {
        self.mention_in(span, user, User::Other);
    }

    fn mention_in(&mut self, span: Span, user: Symbol, within: User) {
        let source = self.source;
        for at in span.clone() {
            let token = source.token(at);
            let name = match token.word {
                Word::Other if token.kind != TokenKind::Name || source.is_macro_parameter(at) => {
                    continue;
                }
                Word::Other if is_block_barrier(source, at, span.clone()) => {
                    Symbol::new(b"__syncthreads")
                }
                Word::Other | Word::Volatile | Word::Asm => source.symbol(at),
                Word::Extern if !Traits::written(source, at).is_empty() => source.symbol(at),
                _ => continue,
            };
            let is_call = b"(<".contains(&source.punct(at + 1));
            self.summary.mentions.push(Mention {
                name,
                user,
                is_call,
                within,
            });
        }
    }

    /// A macro that is called outside functions may put its arguments into a kernel.
    fn macro_calls(&mut self, span: Span) {
        let source = self.source;
        for at in source.top_level(span) {
            match source.punct(at) {
                b'{' if self.outline.namespace_name(at).is_some() => {
                    self.macro_calls(source.inside(at))
                }
                b'(' if source.looks_like_macro(at - 1) => {
                    self.mention_all(source.inside(at), source.symbol(at - 1).as_arguments())
                }
                _ => {}
            }
        }
    }

    /// The specifiers in a span, unless they surely put nothing on the device.
    fn specifiers(&self, span: Span, may_inherit: bool) -> Option<Specifiers> {
        let source = self.source;
        let mut specifiers = Specifiers {
            written: Traits::empty(),
            names: Vec::new(),
        };
        let (mut at, mut types, mut has_macro) = (span.start, 0, false);
        while at < span.end {
            specifiers.written |= Traits::written(source, at);
            if source.is_identifier(at) && source.punct(at + 1) != punct::SCOPE {
                specifiers.names.push(source.symbol(at));
                has_macro |= source.looks_like_macro(at);
                types += 1;
            }
            types += usize::from(
                source.word(at) == Word::BuiltInType && source.word(at - 1) != Word::BuiltInType,
            );
            at = source.after_angles(at);
        }
        let is_marked = specifiers
            .written
            .intersects(Traits::VARIABLE_SPACES | Traits::KERNEL);
        (is_marked || has_macro || types > 1 || may_inherit).then_some(specifiers)
    }

    fn function(&mut self, function: &Function) {
        let source = self.source;
        let name = source.symbol(function.word);
        // A definition outside its class may leave the specifiers to its declaration.
        let may_inherit = function.name.len() > 2 && !self.is_host_unit;
        let is_macro_call = source.looks_like_macro(function.word);
        let head = function.head.start..if is_macro_call {
            function.word + 1
        } else {
            function.name.start
        };
        let Some(specifiers) = self.specifiers(head, may_inherit) else {
            return;
        };
        for (position, parameter) in source
            .split_list(source.inside(function.parameters))
            .iter()
            .enumerate()
        {
            let has =
                |found: fn(Token) -> bool| parameter.clone().any(|at| found(source.token(at)));
            if has(|token| token.punct == b'&') && !has(|token| token.word == Word::Const) {
                for key in [name, name.parameter(position)] {
                    *self.summary.traits.entry(key).or_default() |= Traits::TAKES_REFERENCE;
                }
            }
        }
        if function.body.is_some() {
            let within = if specifiers.written.contains(Traits::KERNEL) {
                User::Kernel
            } else {
                User::Other
            };
            self.mention_in(function.parameters..function.end, name, within);
            if let Some(class) = function.owner {
                self.summary.mentions.push(Mention {
                    name,
                    user: class,
                    is_call: false,
                    within: User::Other,
                });
            }
            self.summary.has_device_code |=
                specifiers.written.contains(Traits::KERNEL) && self.is_code_for_all(function.word);
        }
        self.summary.functions.push(FunctionFact {
            offset: source.offset(function.word),
            name,
            key: name.within(function.owner),
            specifiers,
            is_defined: function.body.is_some(),
            in_class: function.in_class,
        });
    }

    fn is_code_for_all(&self, at: usize) -> bool {
        self.is_seen_by_all(at) && self.source.define_at(at).is_none()
    }

    fn variables(&mut self, variables: &Variables) {
        let (source, span) = (self.source, variables.span.clone());
        match source.word(span.start) {
            Word::Typedef => {
                return self
                    .mention_all(span.start..span.end - 1, source.symbol(span.end.max(2) - 2));
            }
            Word::Using => {
                return self.mention_all(span.start + 2..span.end, source.symbol(span.start + 1));
            }
            _ if source.define_at(span.start).is_some() => return,
            _ => {}
        }
        let Some(declaration) =
            Declaration::parse(source, span.start).filter(|found| found.declares_variables(source))
        else {
            return;
        };
        let specifiers = self.specifiers(declaration.specifiers.clone(), false);
        for declarator in &declaration.declarators {
            let last = declarator.name.end - 1;
            let name = source.symbol(last);
            if variables.class.is_some() {
                self.summary.members.insert(name.within(variables.class));
            } else if let Some(specifiers) = specifiers.clone() {
                let is_fixed = declaration.is_fixed(source, declarator);
                let is_marked = specifiers.written.intersects(Traits::VARIABLE_SPACES);
                self.summary.has_device_code |=
                    is_marked && !is_fixed && self.is_code_for_all(last);
                if declaration.has_specifier(source, Word::Template) {
                    self.note(last, Traits::TEMPLATE);
                }
                let enclosing = self
                    .outline
                    .namespace_name(variables.namespace)
                    .filter(|name| !name.is_empty());
                let namespace = source
                    .qualifier(last)
                    .or(enclosing.map(|name| name.end - 1));
                let namespace = namespace.map(|at| source.symbol(at));
                self.summary.variables.push(VariableFact {
                    name,
                    namespace,
                    specifiers,
                    is_fixed,
                });
            }
        }
    }

    fn token(&mut self, at: usize) {
        let source = self.source;
        let token = source.token(at);
        if token.punct == b'<' && source.opens_chevrons(at) {
            self.summary.has_device_code |= self.is_code_for_all(at);
        } else if token.word == Word::Device {
            if let Some(lambda) = device_lambda(source, at) {
                self.mention_all(lambda, Symbol::new(b"operator"));
            }
        } else if token.is_identifier()
            && let Some(rule) = self.rules.for_name(&source.name(at))
        {
            if rule.name.contains("Symbol") {
                let names = source.inside(at + 1).filter(|&at| source.is_identifier(at));
                self.summary
                    .symbol_arguments
                    .extend(names.map(|at| source.symbol(at)));
            }
            if rule.kind == Kind::Namespace {
                self.namespace(at);
            } else if !source.is_member_access(at)
                && declared_scope(source, self.outline, at).is_some()
            {
                self.declaration(at);
            } else if source.punct(at + 1) == b':' && b";{}".contains(&source.punct(at - 1)) {
                self.note(at, Traits::OWN);
            }
        }
    }

    fn declaration(&mut self, name: usize) {
        let parent = self.source.parent(name);
        let in_function = self
            .outline
            .function_at(name)
            .is_some_and(|function| function.word != name);
        let traits = match self.outline.class_name(parent) {
            Some(class) if !in_function => {
                *self
                    .summary
                    .traits
                    .entry(self.source.symbol(name).within(Some(class)))
                    .or_default() |= Traits::OWN_MEMBER;
                Traits::OWN | Traits::OWN_MEMBER
            }
            None if !in_function
                && (parent == 0 || self.outline.namespace_name(parent).is_some()) =>
            {
                self.own_global(name)
            }
            _ => Traits::OWN,
        };
        self.note(name, traits);
    }

    fn namespace(&mut self, at: usize) {
        let source = self.source;
        let before = at
            - 1
            - usize::from(source.punct(at - 1) == punct::SCOPE && source.qualifier(at).is_none());
        let path = || source.spell(at..source.name_end(at)).replace(' ', "");
        let found = match (source.word(before), source.punct(before)) {
            (Word::Namespace, _) if source.word(before - 1) == Word::Using => {
                NamespaceUse::Opened(path())
            }
            (_, b'=') if before > 2 && source.word(before - 2) == Word::Namespace => {
                self.note(before - 1, Traits::ALIAS);
                NamespaceUse::Aliased(source.symbol(before - 1), path())
            }
            (Word::Namespace, _) => return self.note(at, Traits::OWN),
            _ if source.punct(at + 1) == punct::SCOPE => NamespaceUse::Named(source.string(at)),
            _ => return,
        };
        if matches!(found, NamespaceUse::Aliased(..)) || !self.summary.namespaces.contains(&found) {
            self.summary.namespaces.push(found);
        }
    }
}
