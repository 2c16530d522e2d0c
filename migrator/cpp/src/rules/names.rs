//! Renames by the rules, in code and in macro bodies.
//!
//! A name stays where it is the project's own: a member, a macro's parameter, or a variable that
//! hides a built-in one. It also stays in an argument that a macro only turns into a string.

use rustc_hash::FxHashMap;

use super::includes::{COMMON_HEADER, Need};
use super::{Rewriter, Side, hazards, namespaces, pasting};
use crate::codes;
use crate::index::Traits;
use crate::lex::{Declaration, Span, Symbol, Word, declared_scope, punct};
use graphshift_core::{Diagnostic, Kind, Rule, Status};

/// The places for the structural rules.
#[derive(Default)]
pub(super) struct Found {
    /// CUDA's specifiers, and the macros that stand for them.
    pub qualifiers: Vec<usize>,
    pub launches: Vec<usize>,
}

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) -> Found {
    let source = rewriter.source;
    let mut names = Names {
        opened: rewriter.context.opened_namespaces().collect(),
        rewriter,
        scopes: FxHashMap::default(),
        strings: Vec::new(),
        pasted: pasting::Known::default(),
        found: Found::default(),
    };
    names.opened.sort_unstable();
    names.opened.dedup();
    for run in source.runs() {
        let mut at = run.start;
        while at < run.end {
            at = names.token(at);
        }
    }
    names.found
}

/// A declaration that hides others of its name.
struct Scope {
    end: usize,
    is_wrapped: bool,
}

struct Names<'r, 'a> {
    rewriter: &'r mut Rewriter<'a>,
    scopes: FxHashMap<Symbol, Vec<Scope>>,
    /// The arguments ahead that become strings, the nearest last.
    strings: Vec<Span>,
    opened: Vec<&'a str>,
    pasted: pasting::Known,
    found: Found,
}

impl Names<'_, '_> {
    /// Returns the next token to look at.
    fn token(&mut self, at: usize) -> usize {
        let source = self.rewriter.source;
        if let Some(argument) = self.strings.pop_if(|argument| argument.start <= at) {
            return argument.end.max(at);
        }
        let token = source.token(at);
        match token.word {
            Word::Other if token.is_identifier() => return self.name(at),
            Word::Other if token.punct == b'<' && source.opens_chevrons(at) => {
                self.found.launches.push(at);
                return at + 3;
            }
            Word::Asm => hazards::check_assembly(self.rewriter, at),
            Word::Expression => hazards::check_heap(self.rewriter, at),
            Word::Inline | Word::Specifier | Word::Align if source.bytes(at).starts_with(b"__") => {
                let in_attribute = source
                    .ancestors(at)
                    .any(|open| source.word(open - 1) == Word::Attribute);
                if !in_attribute {
                    return self.name(at);
                }
            }
            Word::Specifier if source.bytes(at) == b"virtual" => {
                hazards::check_virtual(self.rewriter, at)
            }
            word if word.is_space() || matches!(word, Word::Tuning | Word::GridConstant) => {
                self.qualifier(at)
            }
            _ => {}
        }
        at + 1
    }

    fn qualifier(&mut self, at: usize) {
        self.rewriter.note_lambda(at);
        self.found.qualifiers.push(at);
    }

    fn name(&mut self, at: usize) -> usize {
        let (source, rules) = (self.rewriter.source, self.rewriter.rules);
        let (name, traits) = (source.name(at), self.rewriter.traits(at));
        if traits.contains(Traits::STRINGIFIES) && source.punct(at + 1) == b'(' {
            self.skip_strings(at);
        }
        if traits.intersects(Traits::VARIABLE_SPACES | Traits::KERNEL) {
            self.qualifier(at);
        }
        if &*name == b"sync" {
            hazards::check_grid_sync(self.rewriter, at);
        }
        if source.is_pasted(at) {
            pasting::rewrite(self.rewriter, at, &mut self.pasted);
        } else if source.is_member_access(at) {
            // A member is the project's own.
        } else if traits.contains(Traits::WRAPPED) {
            self.variable(at);
        } else if traits.contains(Traits::ALIAS) {
            namespaces::check_alias(self.rewriter, at);
        } else if let Some(rule) = rules.for_name(&name) {
            if rule.kind == Kind::Namespace {
                return namespaces::rewrite(self.rewriter, at, rule);
            }
            if !source.is_macro_parameter(at) && !self.is_own(at, rule, traits) {
                return self.rename(at, rule);
            }
        } else if source.punct(at + 1) == b'('
            && matches!(&*name, b"printf" | b"malloc" | b"free" | b"clock")
        {
            self.library_call(at);
        } else if source.punct(at - 1) != punct::SCOPE {
            namespaces::check_opened(self.rewriter, at, &self.opened);
        }
        at + 1
    }

    fn skip_strings(&mut self, name: usize) {
        let source = self.rewriter.source;
        let definitions = self.rewriter.context.macros(source.symbol(name));
        let used = definitions.filter(|found| found.stringified != 0 || found.has_body());
        let mask = used.fold(u32::MAX, |mask, found| mask & found.stringified);
        let arguments = source.split_macro_arguments(source.inside(name + 1));
        let strings = (0..u32::BITS)
            .zip(arguments)
            .filter(|(bit, _)| mask >> bit & 1 == 1);
        let first = self.strings.len();
        self.strings.extend(strings.map(|(_, argument)| argument));
        self.strings[first..].reverse();
    }

    /// The innermost declaration of the name that is in scope.
    fn scope(&mut self, at: usize) -> Option<&Scope> {
        let scopes = self.scopes.get_mut(&self.rewriter.source.symbol(at))?;
        while scopes.pop_if(|scope| scope.end <= at).is_some() {}
        scopes.last()
    }

    /// Whether the name is declared here. If so, it hides others from now on.
    fn declare(&mut self, at: usize, may_be_wrapped: bool) -> bool {
        let Rewriter {
            source,
            outline,
            context,
            ..
        } = *self.rewriter;
        let Some(end) = declared_scope(source, outline, at) else {
            return false;
        };
        let is_wrapped = may_be_wrapped
            && outline.function_at(at).is_none()
            && Declaration::around(source, at).is_some_and(|found| {
                context
                    .specifiers(source, found.specifiers)
                    .intersects(Traits::VARIABLE_SPACES)
            });
        // Another `#if` branch may declare the same variable for the host.
        let is_wrapped = is_wrapped
            || self
                .scope(at)
                .is_some_and(|other| other.is_wrapped && other.end == end);
        self.scopes
            .entry(source.symbol(at))
            .or_default()
            .push(Scope { end, is_wrapped });
        true
    }

    fn is_member_of_this(&self, at: usize) -> bool {
        let Rewriter {
            source,
            outline,
            context,
            ..
        } = *self.rewriter;
        let class = outline.function_at(at).and_then(|function| function.owner);
        class.is_some_and(|class| context.has_member(class, source.symbol(at)))
    }

    /// A use of a device variable goes through `get()`.
    fn variable(&mut self, at: usize) {
        let Rewriter {
            source, context, ..
        } = *self.rewriter;
        let is_tag = matches!(
            source.word(at - 1),
            Word::ClassKey | Word::Enum | Word::Goto
        );
        if is_tag
            || source.is_macro_parameter(at)
            || self.declare(at, true)
            || source.punct(at + 1) == punct::SCOPE
        {
            return;
        }
        let is_variable = match source.qualifier(at) {
            Some(namespace) => context.is_variable_in(source.symbol(namespace), source.symbol(at)),
            None if source.punct(at - 1) == punct::SCOPE => true,
            None => {
                self.scope(at).is_none_or(|scope| scope.is_wrapped) && !self.is_member_of_this(at)
            }
        };
        let first = source.name_start(at);
        let is_declared = source.word(first - 1) == Word::Using
            || source.is_identifier(first - 1) && !source.looks_like_macro(first - 1);
        if is_variable && !is_declared && source.word(first - 1) != Word::BuiltInType {
            let is_template = source.punct(at + 1) == b'<'
                && context.traits(source.symbol(at)).contains(Traits::TEMPLATE);
            let last = if is_template {
                source.after_angles(at + 1) - 1
            } else {
                at
            };
            // No GS_SYMBOL can name all instances of a template, so the host registers each that it uses.
            if is_template && self.rewriter.side(at) == Side::Host {
                self.rewriter
                    .wrap(first..last + 1, "gs::registered<&", ">()");
            }
            self.rewriter.append(last, ".get()");
        }
    }

    fn is_own(&mut self, at: usize, rule: &Rule, traits: Traits) -> bool {
        let source = self.rewriter.source;
        let is_qualified = source.qualifier(at).is_some();
        if rule.replacement.is_empty() {
            traits.contains(Traits::OWN) || is_qualified || source.punct(at + 1) == punct::SCOPE
        } else if rule.replacement.contains("::") {
            is_qualified || self.is_own_device_name(at, rule, traits)
        } else {
            // Any other declaration is renamed with its uses, as it may overload or restate CUDA's.
            traits.contains(Traits::OWN_MEMBER) && self.may_be_member(at)
        }
    }

    /// Whether the name is looked up in a class that has, or may inherit, such a member.
    fn may_be_member(&self, at: usize) -> bool {
        let Rewriter {
            source,
            outline,
            context,
            ..
        } = *self.rewriter;
        let has_it = |class: Symbol| {
            context.traits(class).contains(Traits::DERIVED)
                || context
                    .traits(source.symbol(at).within(Some(class)))
                    .contains(Traits::OWN_MEMBER)
        };
        if source.punct(at - 1) == punct::SCOPE {
            return source
                .qualifier(at)
                .is_some_and(|class| has_it(source.symbol(class)));
        }
        let enclosing = source
            .ancestors(at)
            .filter_map(|open| outline.class_name(open));
        enclosing
            .chain(outline.function_at(at).and_then(|function| function.owner))
            .any(has_it)
    }

    /// For the names of the device language, which become qualified and so cannot be declared.
    fn is_own_device_name(&mut self, at: usize, rule: &Rule, traits: Traits) -> bool {
        let source = self.rewriter.source;
        // In host code these are fields of a kernel node's parameters, perhaps inherited.
        if matches!(&*rule.name, "blockDim" | "gridDim") && self.rewriter.side(at) == Side::Host {
            return true;
        }
        if !traits.contains(Traits::OWN) {
            return false;
        }
        if self.declare(at, false) {
            return true;
        }
        let context = self.rewriter.context;
        let is_macro = || context.macros(source.symbol(at)).next().is_some();
        if rule.name.starts_with("__") {
            // The project's stand-in for an intrinsic that old devices lack is left unused.
            return traits.contains(Traits::OWN_GLOBAL) && (rule.kind != Kind::Warp || is_macro());
        }
        let is_hidden = source.punct(at - 1) != punct::SCOPE
            && (self.scope(at).is_some() || self.is_member_of_this(at));
        is_hidden
            || match rule.kind {
                Kind::Type => traits.contains(Traits::OWN_GLOBAL),
                _ => is_macro() || !self.rewriter.may_run_on_device(at),
            }
    }

    fn rename(&mut self, at: usize, rule: &Rule) -> usize {
        let source = self.rewriter.source;
        if rule.name == "threadIdx" && self.rewriter.side(at) == Side::Host {
            let help =
                "if a macro holds its qualifier, add the folder of that macro's header with -I";
            self.rewriter.report(
                &codes::UNMARKED,
                at..at + 1,
                "`threadIdx` in a function that is not marked as device code",
                help,
            );
        }
        if rule.kind == Kind::Function {
            hazards::check_runtime_call(self.rewriter, at, rule);
        }
        let is_repeated = [at - 1, at + 1]
            .iter()
            .any(|&other| source.bytes(other) == rule.replacement.as_bytes());
        apply(self.rewriter, at..at + 1, rule, &source.string(at));
        if source.word(at) == Word::Inline && is_repeated {
            self.rewriter.remove(at..at + 1);
        }
        at + 1
    }

    /// C's functions, which are different ones in device code.
    fn library_call(&mut self, at: usize) {
        let Rewriter {
            source, outline, ..
        } = *self.rewriter;
        let is_foreign = source
            .qualifier(at)
            .is_some_and(|space| source.bytes(space) != b"std");
        if is_foreign
            || !self.rewriter.may_run_on_device(at)
            || declared_scope(source, outline, at).is_some()
        {
            return;
        }
        let (replacement, header) = match source.bytes(at) {
            b"printf" => ("GS_PRINTF", COMMON_HEADER),
            b"clock" if self.rewriter.side(at) == Side::Device => ("gs::clock", ""),
            _ => return hazards::check_heap(self.rewriter, at),
        };
        self.rewriter.remove(source.name_start(at)..at);
        self.rewriter.replace(at, replacement);
        self.rewriter.changes.need(header, Need::InHostUnit);
        if replacement == "gs::clock"
            && let Some(rule) = self.rewriter.rules.get("clock64")
        {
            report(self.rewriter, at..at + 1, rule, "clock");
        }
    }
}

/// Puts the rule's replacement in place of the tokens, and says what is left to say.
pub(super) fn apply(rewriter: &mut Rewriter<'_>, tokens: Span, rule: &Rule, name: &str) {
    if !rule.replacement.is_empty() {
        rewriter.remove(tokens.start + 1..tokens.end);
        for at in tokens.start + 1..tokens.end {
            rewriter
                .changes
                .patch(rewriter.source.token(at))
                .joins_previous = true;
        }
        rewriter.replace(tokens.start, &*rule.replacement);
        rewriter.count(tokens.start, name);
        require_header(rewriter, rule);
    }
    report(rewriter, tokens, rule, name);
}

/// A project's own rules, and the parts of a library, may need a header that no `#include` turns into.
pub(super) fn require_header(rewriter: &mut Rewriter<'_>, rule: &Rule) {
    let need = match rule.group {
        "" => Need::Always,
        _ if rule.name.contains("::") => Need::OnDevice,
        _ => Need::InDeviceUnit,
    };
    rewriter.changes.need(&rule.header, need);
}

pub(super) fn report(rewriter: &mut Rewriter<'_>, tokens: Span, rule: &Rule, name: &str) {
    let (code, verdict) = match rule.status {
        Status::Supported => return,
        Status::Caveat => (&codes::CAVEAT, "is migrated with a difference"),
        Status::Unsupported if rule.group == "unknown" => (
            &codes::UNKNOWN,
            "is in no rule, and the project does not declare it",
        ),
        Status::Unsupported => (&codes::UNSUPPORTED, "has no SYCL migration"),
    };
    let diagnostic = Diagnostic::new(code, rewriter.bytes(tokens), format!("`{name}` {verdict}"));
    rewriter.push(diagnostic.with_help(&*rule.note).with_name(name));
}
