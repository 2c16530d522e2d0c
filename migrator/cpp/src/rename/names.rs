//! Names in code and in macro bodies.
//!
//! A name stays where it is the project's own: a member, a macro's parameter, or a variable that
//! hides a built-in one. It also stays in an argument that a macro only turns into a string.

use graphshift_core::{Effects, Kind, Rule};

use super::{namespaces, pasting};
use crate::analysis::{FileView, Hiding, Side, Site};
use crate::index::Traits;
use crate::lex::{Symbol, Word, one};
use crate::rewrite::Rewriter;

pub(super) fn rewrite(rewriter: &mut Rewriter<'_>) {
    let view = rewriter.view;
    let mut opened: Vec<_> = view.context.opened_namespaces().collect();
    opened.sort_unstable();
    opened.dedup();
    let mut names = Names {
        view,
        rewriter,
        hiding: Hiding::default(),
        opened,
        pasted: pasting::Known::default(),
        done_until: 0,
    };
    for &site in &view.sites {
        let is_cuda_specifier = || {
            matches!(site.word, Word::Inline | Word::Specifier | Word::Align)
                && view.source.is_reserved(site.at)
                && !view.source.is_within(site.at, Word::Attribute)
        };
        if site.at >= names.done_until && (site.word == Word::Other || is_cuda_specifier()) {
            names.name(site);
        }
    }
}

struct Names<'r, 'a> {
    view: &'a FileView<'a>,
    rewriter: &'r mut Rewriter<'a>,
    hiding: Hiding<()>,
    opened: Vec<&'a str>,
    pasted: pasting::Known,
    /// The end of the latest qualified name.
    done_until: usize,
}

impl Names<'_, '_> {
    fn name(&mut self, site: Site) {
        let (source, Site { at, traits, .. }) = (self.view.source, site);
        if source.is_pasted(at) {
            pasting::rewrite(self.rewriter, at, &mut self.pasted);
        } else if (source.is_member_access(at) && !self.is_trailing_return_type(site))
            || traits.contains(Traits::WRAPPED)
        {
            // These are the project's own.
        } else if traits.contains(Traits::ALIAS) {
            namespaces::check_alias(self.rewriter, at);
        } else if let Some(rule) = self.view.rules.for_name(&source.name(at)) {
            if rule.kind == Kind::Namespace {
                self.done_until = namespaces::rewrite(self.rewriter, at, rule);
            } else if !source.is_macro_parameter(at) && !self.is_own(site, rule) {
                self.rewriter.apply_row(one(at), rule, &source.string(at));
                if site.word == Word::Inline && source.has_neighbour(at, &rule.replacement) {
                    self.rewriter.remove(one(at));
                }
            }
        } else if !source.follows_scope(at) {
            namespaces::check_opened(self.rewriter, at, &self.opened);
        }
    }

    /// After `->`, a type or namespace of CUDA's is no member, unless the project has one of that name.
    fn is_trailing_return_type(&self, site: Site) -> bool {
        let source = self.view.source;
        let is_type = |rule: &Rule| {
            rule.kind == Kind::Type
                || (rule.kind == Kind::Namespace && source.precedes_scope(site.at))
        };
        source.follows_arrow(site.at)
            && !site.traits.contains(Traits::OWN_MEMBER)
            && self
                .view
                .rules
                .get_bytes(source.bytes(site.at))
                .is_some_and(is_type)
    }

    fn is_own(&mut self, site: Site, rule: &Rule) -> bool {
        let source = self.view.source;
        let is_qualified = source.qualifier(site.at).is_some();
        if rule.replacement.is_empty() {
            site.traits.contains(Traits::OWN) || is_qualified || source.precedes_scope(site.at)
        } else if rule.replacement.contains("::") {
            is_qualified || self.is_own_device_name(site, rule)
        } else {
            // Any other declaration is renamed with its uses, as it may overload or restate CUDA's.
            site.traits.contains(Traits::OWN_MEMBER) && self.may_be_member(site.at)
        }
    }

    /// Whether the name is looked up in a class that has, or may inherit, such a member.
    fn may_be_member(&self, at: usize) -> bool {
        let FileView {
            source,
            outline,
            context,
            ..
        } = *self.view;
        let has_it = |class: Symbol| {
            context.traits(class).contains(Traits::DERIVED)
                || context
                    .traits(source.symbol(at).within(Some(class)))
                    .contains(Traits::OWN_MEMBER)
        };
        if source.follows_scope(at) {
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
    fn is_own_device_name(
        &mut self,
        Site {
            at,
            traits,
            effects,
            ..
        }: Site,
        rule: &Rule,
    ) -> bool {
        let (view, source) = (self.view, self.view.source);
        // The field may be inherited.
        if effects.contains(Effects::HOST_FIELD) && view.side(at) == Side::Host {
            return true;
        }
        if !traits.contains(Traits::OWN) {
            return false;
        }
        let name = source.symbol(at);
        if let Some(scope) = view.declared_scope(at) {
            self.hiding.declare(name, scope, ());
            return true;
        }
        if source.is_reserved(at) {
            // The project's stand-in for an intrinsic that old devices lack is left unused.
            return view.context.is_own_global(name)
                && (rule.kind != Kind::Warp || view.is_macro(at));
        }
        let is_hidden = !source.follows_scope(at)
            && (self.hiding.innermost(name, at).is_some() || view.is_member_of_this(at));
        is_hidden
            || match rule.kind {
                Kind::Type => view.context.is_own_global(name),
                _ => view.is_macro(at) || !view.may_run_on_device(at),
            }
    }
}
