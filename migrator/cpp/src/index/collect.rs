//! The first of the two passes: what one file tells the others.

use std::path::Path;

use graphshift_core::{Decoded, Effects, Kind, RuleSet, SourceKind, source_kind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::macros::Macro;
use super::originals;
use super::summary::{FileSummary, Include, IncludeFact, Mention, User};
use super::traits::Traits;
use crate::inline_ptx::translations;
use crate::lex::{
    Define, NamespaceRole, Outline, Source, Span, Symbol, TokenKind, Word, declared_scope, one,
    read_variants,
};

pub fn summarize(path: &Path, bytes: &[u8], rules: &RuleSet) -> FileSummary {
    let written = Decoded::new(bytes);
    let is_migrated = originals::is_migrated(&written.text, rules);
    let restored = is_migrated.then(|| originals::restore(&written, rules));
    let original = restored.as_deref().map_or(written, Decoded::new);
    let of_ptx = translations(&original);
    let translated = (!of_ptx.is_empty()).then(|| graphshift_core::apply(&original.text, &of_ptx));
    let decoded = translated.as_deref().map_or(original, Decoded::new);
    let (mut summary, mut included) = (FileSummary::default(), FxHashSet::default());
    let kind = source_kind(graphshift_core::filled_in(path));
    let is_host_unit = matches!(kind, Some(SourceKind::C | SourceKind::Cpp));
    let lacks_qualifiers = || memchr::memmem::find(&decoded.text, b"__device__").is_none();
    let is_header = kind == Some(SourceKind::Header);
    let may_be_migrated = is_migrated || (is_header && lacks_qualifiers());
    summary.is_migrated = is_migrated;
    // A file that is too large or too deep is reported when it is migrated.
    let _ = read_variants(&decoded, |source, outline| {
        Collector {
            source,
            outline,
            rules,
            is_host_unit,
            is_header,
            may_be_migrated,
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
    summary.constants.sort_unstable();
    summary.constants.dedup();
    summary.addresses.sort_unstable();
    summary.addresses.dedup();
    summary.mentions.sort_unstable();
    summary.mentions.dedup();
    summary.mentions.shrink_to_fit();
    keep_only_host_functions(&mut summary);
    summary
}

/// Of the functions that show no qualifier, takes out those that the file's other code reaches.
fn keep_only_host_functions(summary: &mut FileSummary) {
    let mut callees = FxHashMap::<_, Vec<_>>::default();
    let unmarked = &mut summary.host_functions;
    for mention in summary
        .mentions
        .iter()
        .filter(|it| unmarked.contains(&it.name))
    {
        callees.entry(mention.user).or_default().push(mention.name);
    }
    let mut pending = Vec::from_iter(callees.keys().copied());
    pending.retain(|user| !unmarked.contains(user));
    while let Some(user) = pending.pop() {
        unmarked.remove(&user);
        pending.extend(callees.remove(&user).into_iter().flatten());
    }
}

/// Whether this is like `#define cudaFree hipFree`, which does not make the name the project's own.
fn maps_to_other_vendor(source: &Source<'_>, define: &Define) -> bool {
    let target = source.bytes(define.body.start).to_ascii_lowercase();
    let vendors: [&[u8]; 6] = [b"hip", b"__hip", b"roc", b"mu", b"mc", b"__mt"];
    define.body.len() == 1 && vendors.iter().any(|vendor| target.starts_with(vendor))
}

pub(super) struct Collector<'a> {
    pub source: &'a Source<'a>,
    pub outline: &'a Outline,
    pub rules: &'a RuleSet,
    pub is_host_unit: bool,
    pub is_header: bool,
    /// Migrated functions have no `__device__`, and a header may have nothing else to migrate.
    pub may_be_migrated: bool,
    included: &'a mut FxHashSet<Include>,
    named_namespaces: FxHashSet<Symbol>,
    pub summary: &'a mut FileSummary,
}

impl Collector<'_> {
    fn collect(&mut self) {
        self.directives();
        self.named_headers();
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
            self.note_launch_bounds(function);
            self.function_handovers(function);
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
                match source.bytes(name) {
                    b"GS_FIRST_VALUE" => self.addresses(source.arguments_of(name)),
                    _ => self.variables_of_macro_use(name),
                }
            });
        for run in self.source.runs() {
            for at in run {
                self.token(at);
                self.constants(at);
            }
        }
    }

    /// Notes what stands uncalled in template arguments, a macro's arguments or a `constexpr`, if one starts here.
    fn constants(&mut self, at: usize) {
        let source = self.source;
        let mut note = |at: usize| {
            if source.is_identifier(at)
                && source.punct(source.with_template_arguments(at).end) != b'('
            {
                self.summary.constants.push(source.symbol(at));
            }
        };
        match source.punct(at) {
            b'<' if source.is_name(at - 1) => source
                .outside_angles(at + 1..source.after_angles(at))
                .for_each(note),
            b'(' if source.is_identifier(at - 1) && source.looks_like_macro(at - 1) => {
                source.top_level(source.inside(at)).for_each(note)
            }
            _ if source.word(at) == Word::Constexpr && source.word(at - 1) != Word::If => {
                let mut rest = source.top_level(at..usize::MAX);
                let end =
                    rest.find(|&at| source.ends_group(at) || b";{".contains(&source.punct(at)));
                (at..end.map_or(at, |end| source.after(end))).for_each(&mut note);
            }
            _ => {}
        }
    }

    pub fn add(&mut self, name: Symbol, traits: Traits) {
        if !traits.is_empty() {
            *self.summary.traits.entry(name).or_default() |= traits;
        }
    }

    pub fn note(&mut self, name: usize, traits: Traits) {
        self.add(self.source.symbol(name), traits);
    }

    fn is_ruled(&self, name: usize) -> bool {
        self.rules.for_name(&self.source.name(name)).is_some()
    }

    fn directives(&mut self) {
        let source = self.source;
        for at in source.directives.iter().cloned().flatten() {
            match source.token(at).kind {
                TokenKind::HeaderName => self.include(one(at)),
                // A name that is only tested may come from the command line.
                TokenKind::Name if self.rules.family(source.bytes(at), false).is_some() => {
                    self.note(at, Traits::OWN)
                }
                _ => {}
            }
        }
        let tests = source.directives.iter().filter(|it| source.is_test(it));
        for at in tests.flat_map(|test| source.macros_named_by(test)) {
            if source.defined_test(at).is_none() {
                self.note(at, Traits::EVALUATED_BY_IF);
            }
        }
    }

    /// Another file may include what a macro names. A `.cu` file is likelier to be read as text.
    fn named_headers(&mut self) {
        let source = self.source;
        let included: Vec<_> = source
            .include_macros()
            .map(|at| source.symbol(at))
            .collect();
        for &name in &included {
            self.add(name, Traits::INCLUDED);
        }
        for define in source
            .defines
            .iter()
            .filter(|it| source.may_name_header(it))
        {
            let header = Include::written(source, define.body.clone()).name;
            if included.contains(&source.symbol(define.name))
                || source_kind(Path::new(&header)) == Some(SourceKind::Header)
            {
                self.note(define.name, Traits::NAMES_HEADER);
                self.include(define.body.clone());
            }
        }
    }

    fn include(&mut self, tokens: Span) {
        let (at, include) = (tokens.start, Include::written(self.source, tokens));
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

    pub fn is_seen_by_all(&self, at: usize) -> bool {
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
            if define
                .body
                .clone()
                .any(|at| source.word(at) == Word::Decltype)
            {
                self.add(Symbol::ANY_MACRO, Traits::HOLDS_DECLTYPE);
            }
            self.macro_handovers(define);
            let definitions = self.summary.macros.entry(name).or_default();
            if definitions.last() != Some(&definition) {
                definitions.push(definition);
            }
            self.mention_in(define.body.clone(), name, User::Macro);
            if self.outline.pastes_callee(source, define.body.clone()) {
                self.add(name, Traits::PASTES_CALLEE);
                self.summary.mentions.push(Mention {
                    name: Symbol::PASTED_FUNCTION,
                    user: name,
                    is_call: true,
                    within: User::Macro,
                });
            }
        }
    }

    pub fn mention_all(&mut self, span: Span, user: Symbol) {
        self.mention_in(span, user, User::Other);
    }

    pub fn mention_in(&mut self, span: Span, user: Symbol, within: User) {
        let source = self.source;
        let mut effects = Effects::empty();
        let opens_launch = |at| source.token(at).punct == b'<' && source.opens_chevrons(at);
        effects.set(
            Effects::LAUNCHES,
            within != User::Kernel && span.clone().any(opens_launch),
        );
        for at in span.filter(|&at| source.is_name(at) && !source.is_macro_parameter(at)) {
            match source.word(at) {
                // A field does nothing.
                Word::Other if source.is_member_access(at) && !source.may_be_called(at) => {}
                Word::Other => {
                    let name = source.symbol(at);
                    // `<` may be an operator.
                    let is_call =
                        source.has_arguments(at) || source.with_template_arguments(at).len() > 2;
                    self.summary.mentions.push(Mention {
                        name,
                        user,
                        is_call,
                        within,
                    });
                    let ruled = match self.summary.is_migrated && source.is_in_gs(at) {
                        true => self.rules.migrated_effects(&source.name(at)),
                        false => self.rules.effects(&source.name(at)),
                    };
                    effects |= if is_call {
                        ruled
                    } else {
                        ruled - Effects::GROUP_BARRIER
                    };
                }
                Word::Static if within == User::Other && source.is_static_local(at) => {
                    self.add(user, Traits::PER_FILE)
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
            // These count only in device code, which is not known yet.
            for (launch, name) in [
                (Effects::LAUNCHES, Symbol::LAUNCH),
                (Effects::LAUNCHES_GRAPHS, Symbol::GRAPH_LAUNCH),
            ] {
                if effects.contains(launch) {
                    effects -= launch;
                    self.add(name, Traits::of_effects(launch));
                    self.summary.mentions.push(Mention {
                        name,
                        user,
                        is_call: false,
                        within,
                    });
                }
            }
            self.add(user, Traits::of_effects(effects));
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
        } else if matches!(token.word, Word::Namespace | Word::Using) {
            self.shown_namespace(at);
        } else if token.is_identifier()
            && let Some(rule) = self.rules.for_name(&source.name(at))
        {
            if self
                .rules
                .effects(rule.name.as_bytes())
                .contains(Effects::TAKES_SYMBOL)
            {
                self.symbol_call(at);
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
            // A constructor's name is that of its class, and no member's.
            Some(class) if class == self.source.symbol(name) => Traits::OWN,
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
