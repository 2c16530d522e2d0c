//! The first of the two passes: what one file tells the others.

use std::path::Path;

use graphshift_core::{Decoded, Effects, Kind, RuleSet, SourceKind, source_kind};
use rustc_hash::FxHashSet;

use super::macros::Macro;
use super::summary::{
    FileSummary, FunctionFact, Include, IncludeFact, Mention, Specifiers, User, VariableFact,
};
use super::traits::Traits;
use crate::lex::{
    Declaration, Define, Function, NamespaceRole, Outline, Source, Span, Symbol, TokenKind,
    Variables, Word, declared_scope, last, one, read_variants,
};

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
            named_namespaces: FxHashSet::default(),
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
    named_namespaces: FxHashSet<Symbol>,
    summary: &'a mut FileSummary,
}

impl Collector<'_> {
    fn collect(&mut self) {
        self.directives();
        self.macros();
        for class in self.outline.class_names() {
            self.add(class, Traits::TYPE);
        }
        for (class, bases) in &self.outline.derived {
            self.add(*class, Traits::DERIVED);
            self.mention_all(bases.clone(), *class);
            let names = self
                .source
                .outside_angles(bases.clone())
                .filter(|&at| self.source.is_identifier(at));
            self.summary
                .bases
                .extend(names.map(|at| (*class, self.source.symbol(at))));
        }
        for function in &self.outline.functions {
            self.function(function);
        }
        for variables in &self.outline.variables {
            self.variables(variables);
        }
        // A macro that is called outside functions may put its arguments into a kernel.
        let source = self.source;
        self.outline
            .macro_calls(source, source.code[0].clone(), &mut |name| {
                self.mention_all(
                    source.arguments_of(name),
                    source.symbol(name).as_arguments(),
                );
            });
        for run in self.source.runs() {
            for at in run {
                self.token(at);
            }
        }
    }

    fn add(&mut self, name: Symbol, traits: Traits) {
        if !traits.is_empty() {
            *self.summary.traits.entry(name).or_default() |= traits;
        }
    }

    fn note(&mut self, name: usize, traits: Traits) {
        self.add(self.source.symbol(name), traits);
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
        let include = Include::written(self.source, at);
        if self.included.insert(include.clone()) {
            let rule = self
                .rules
                .lookup(&include.name)
                .filter(|rule| rule.kind == Kind::Header);
            let migrated = rule.map_or(&*include.name, |rule| &rule.replacement);
            self.summary.include_facts.push(IncludeFact {
                migrated: Symbol::new(migrated.as_bytes()),
                is_for_cuda: !self.is_seen_by_all(at),
                is_optional: self.source.conditionals.is_optional(self.source.offset(at)),
            });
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
            let returns = define.body.clone().any(|at| source.returns_nothing(at));
            traits.set(Traits::RETURNS, returns);
            self.note(define.name, traits);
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
        let mut effects = Effects::empty();
        for at in span.filter(|&at| source.is_name(at) && !source.is_macro_parameter(at)) {
            match source.word(at) {
                // A field does nothing.
                Word::Other if source.is_member_access(at) && !source.may_be_called(at) => {}
                Word::Other => {
                    let (name, is_call) = (source.symbol(at), source.may_be_called(at));
                    self.summary.mentions.push(Mention {
                        name,
                        user,
                        is_call,
                        within,
                    });
                    let ruled = self.rules.effects(&source.name(at));
                    effects |= if is_call {
                        ruled
                    } else {
                        ruled - Effects::GROUP_BARRIER
                    };
                }
                Word::Extern if source.is_linkage(at) => {}
                Word::Extern | Word::Volatile | Word::Asm => {
                    effects |= self.rules.effects(source.bytes(at))
                }
                _ => {}
            }
        }
        // Which group waits is not known without a tree, so any may.
        let is_other_group = effects.intersects(Effects::WARP_GROUP | Effects::GRID_GROUP)
            && !effects.contains(Effects::BLOCK_GROUP);
        if effects.contains(Effects::GROUP_BARRIER) && !is_other_group {
            effects |= Effects::BARRIER;
        }
        if within != User::Kernel {
            self.add(user, Traits::of_effects(effects));
        }
    }

    /// The specifiers in a span, unless they surely put nothing on the device.
    fn specifiers(&self, span: Span, may_inherit: bool) -> Option<Specifiers> {
        let source = self.source;
        let mut specifiers = Specifiers {
            written: Traits::empty(),
            names: Vec::new(),
        };
        let (mut at, mut types, mut has_macro, mut previous) = (span.start, 0, false, Word::Other);
        while at < span.end {
            specifiers.written |= Traits::written(source, at);
            if source.is_identifier(at) && !source.precedes_scope(at) {
                specifiers.names.push(source.symbol(at));
                has_macro |= source.looks_like_macro(at);
                types += 1;
            }
            types +=
                usize::from(source.word(at) == Word::BuiltInType && previous != Word::BuiltInType);
            previous = source.word(at);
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
            one(function.word).end
        } else {
            function.name.start
        };
        let Some(specifiers) = self.specifiers(head, may_inherit) else {
            return;
        };
        for (position, is_reference) in function.reference_parameters(source).enumerate() {
            if is_reference {
                self.add(name, Traits::TAKES_REFERENCE);
                self.add(name.numbered(position), Traits::TAKES_REFERENCE);
            }
        }
        if function.has_reference_pack(source) {
            self.add(name, Traits::TAKES_ANY_REFERENCE);
        }
        if function.in_class {
            self.member(name, function.owner, specifiers.written);
        }
        if function.may_change_object(source) {
            self.add(name, Traits::CHANGES_OBJECT);
        }
        if function.body.is_some() {
            self.unnamed_calls(function, specifiers.written.contains(Traits::KERNEL));
            let within = if specifiers.written.contains(Traits::KERNEL) {
                User::Kernel
            } else {
                User::Other
            };
            self.mention_in(function.rest(), name, within);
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

    fn member(&mut self, name: Symbol, class: Option<Symbol>, specifiers: Traits) {
        if !specifiers.contains(Traits::STATIC) {
            self.add(name, Traits::OF_OBJECT);
            self.add(name.within(class), Traits::OF_OBJECT);
        }
    }

    /// Notes what runs with no call that names it: functors, lambdas and constructors.
    fn unnamed_calls(&mut self, function: &Function, is_kernel: bool) {
        let (source, name) = (self.source, self.source.symbol(function.word));
        let parameters = function.parameter_list(source);
        let is_parameter = |at| {
            parameters
                .clone()
                .any(|other| source.bytes(other) == source.bytes(at))
        };
        let (mut calls_object, mut lambda_end) = (false, 0);
        for at in parameters.end..function.end {
            match source.punct(at) {
                b'(' => calls_object |= source.calls_temporary(at),
                b'[' if at >= lambda_end => {
                    if let Some(lambda) = source.lambda_at(at) {
                        lambda_end = lambda.end;
                        self.mention_all(lambda, Symbol::LOCAL_LAMBDA);
                    }
                }
                _ => {
                    calls_object |= source.has_arguments(at)
                        && source.is_identifier(at)
                        && !source.is_member_access(at)
                        && is_parameter(at)
                }
            }
        }
        let mut uses = Vec::new();
        if calls_object && !is_kernel {
            uses.extend([(Symbol::operator(), name), (Symbol::LOCAL_LAMBDA, name)]);
        }
        if Some(name) == function.owner {
            uses.push((name, Symbol::ANY_CONSTRUCTOR));
            if (parameters.end..function.end).any(|at| source.may_be_impure(at)) {
                let is_destructor = function.is_destructor(source);
                self.add(
                    name,
                    if is_destructor {
                        Traits::IMPURE_DESTRUCTOR
                    } else {
                        Traits::IMPURE_CONSTRUCTOR
                    },
                );
                self.add(Symbol::ANY_CONSTRUCTOR, Traits::IMPURE_CONSTRUCTOR);
            }
        } else if function.is_conversion(source) {
            self.mention_all(function.rest(), Symbol::ANY_CONSTRUCTOR);
        }
        self.summary
            .mentions
            .extend(uses.into_iter().map(|(name, user)| Mention {
                name,
                user,
                is_call: true,
                within: User::Other,
            }));
    }

    fn is_code_for_all(&self, at: usize) -> bool {
        self.is_seen_by_all(at) && self.source.define_at(at).is_none()
    }

    fn variables(&mut self, variables: &Variables) {
        let (source, span) = (self.source, variables.span.clone());
        if let Some((name, meaning)) = source.alias(span.clone()) {
            self.note(name, Traits::TYPE);
            return self.mention_all(meaning, source.symbol(name));
        }
        if source.define_at(span.start).is_some() {
            return;
        }
        let Some(declaration) =
            Declaration::parse(source, span.start).filter(|found| found.declares_variables(source))
        else {
            return;
        };
        let specifiers = self.specifiers(declaration.specifiers.clone(), false);
        for declarator in &declaration.declarators {
            let word = last(&declarator.name);
            let name = source.symbol(word);
            if let Some(class) = variables.class {
                let written = declaration
                    .specifiers
                    .clone()
                    .map(|at| Traits::written(source, at))
                    .collect();
                self.member(name, variables.class, written);
                // A class is made by its members' constructors and initializers.
                self.mention_all(declaration.specifiers.clone(), class);
                self.mention_all(declarator.value(source).unwrap_or_default(), class);
                if declarator.is_reference(source) {
                    self.add(class, Traits::TAKES_ANY_REFERENCE);
                }
                self.add(name.within(variables.class), Traits::DATA_MEMBER);
            } else if let Some(specifiers) = specifiers.clone() {
                let is_fixed = declaration.is_fixed(source, declarator);
                let is_marked = specifiers.written.intersects(Traits::VARIABLE_SPACES);
                self.summary.has_device_code |=
                    is_marked && !is_fixed && self.is_code_for_all(word);
                if declaration.has_specifier(source, Word::Template) {
                    self.note(word, Traits::TEMPLATE);
                }
                let enclosing = self
                    .outline
                    .namespace_name(variables.namespace)
                    .filter(|name| !name.is_empty());
                let namespace = source.qualifier(word).or(enclosing.map(|name| last(&name)));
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
            if let Some(lambda) = source.device_lambda(at) {
                self.mention_all(lambda, Symbol::operator());
            }
        } else if token.is_identifier()
            && let Some(rule) = self.rules.for_name(&source.name(at))
        {
            if self
                .rules
                .effects(rule.name.as_bytes())
                .contains(Effects::TAKES_SYMBOL)
            {
                for name in source
                    .arguments_of(at)
                    .filter(|&at| source.is_identifier(at))
                {
                    self.note(name, Traits::SYMBOL_ARGUMENT);
                }
            }
            if rule.kind == Kind::Namespace {
                self.namespace(at);
            } else if !source.is_member_access(at)
                && declared_scope(source, self.outline, at).is_some()
            {
                self.declaration(at);
            } else if source.is_label(at) {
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
                self.add(
                    self.source.symbol(name).within(Some(class)),
                    Traits::OWN_MEMBER,
                );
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
        let name = match source.namespace_role(at) {
            None => return,
            Some(NamespaceRole::Defined) => return self.note(at, Traits::OWN),
            Some(NamespaceRole::Qualifies) => None,
            Some(NamespaceRole::Opened) => Some(Symbol::OPENED),
            Some(NamespaceRole::Aliased(alias)) => {
                self.note(alias, Traits::ALIAS);
                Some(source.symbol(alias))
            }
        };
        let path = || source.spell(at..source.name_end(at)).replace(' ', "");
        self.summary
            .namespaces
            .extend(name.map(|name| (name, path())));
        // Its names may be written with any alias or none, so they are known by their last word.
        if self.named_namespaces.insert(source.symbol(at)) {
            for (word, effects) in self.rules.effects_within(&source.string(at)) {
                self.add(Symbol::new(word.as_bytes()), Traits::of_effects(effects));
            }
        }
    }
}
