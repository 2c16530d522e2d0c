//! What a macro's use does, from a tree of its expansion.

use std::cell::RefCell;
use std::rc::Rc;

use graphshift_core::{Decoded, Effects, is_name_byte};
use rustc_hash::FxHashMap;

use super::calls::{is_per_thread_step, is_pure_step};
use super::stores::{Path, Place, stores};
use super::view::FileView;
use crate::index::{Choice, Traits};
use crate::lex::{Span, Symbol, Word, read_variants};
use crate::tree::{Body, Expression, ExpressionKind, Loop, LoopKind, Statement, StatementKind};

#[derive(Debug, Default)]
pub struct Expansion {
    /// The names that it uses and does not declare.
    pub(super) reads: Vec<Symbol>,
    pub(super) stores: Vec<(Symbol, Path)>,
    /// The variables that it declares for what follows.
    pub declares: Vec<Symbol>,
    /// Whether it cannot be read, and so may do anything to any variable.
    pub is_unknown: bool,
    pub is_per_thread: bool,
    pub is_impure: bool,
    pub returns: bool,
    /// Whether it may leave by `break`, `continue`, `goto`, or `return` with a value.
    pub jumps: bool,
    /// Whether a condition or a loop decides on a barrier or a jump.
    pub branches: bool,
    /// Whether it does anything but wait.
    pub works: bool,
}

pub struct Expansions<'a> {
    pub view: &'a FileView<'a>,
    known: RefCell<FxHashMap<String, Rc<Expansion>>>,
}

impl<'a> Expansions<'a> {
    pub fn new(view: &'a FileView<'a>) -> Self {
        Expansions {
            view,
            known: RefCell::default(),
        }
    }

    /// None unless the expression is the use of one of the project's macros.
    pub fn of(&self, expression: &Expression) -> Option<Rc<Expansion>> {
        let (view, at) = (self.view, expression.span.start);
        let is_use = match &expression.kind {
            ExpressionKind::Name(..) => {
                expression.span.len() == 1 && view.is_macro(at) && !view.is_macro_with_arguments(at)
            }
            ExpressionKind::Call { callee, .. } => callee.span.len() == 1 && view.is_macro(at),
            _ => false,
        };
        // A project may define CUDA's names away for other compilers.
        if !is_use
            || view
                .ruled_effects(at)
                .intersects(Effects::BARRIER | Effects::WARP | Effects::PER_THREAD)
        {
            return None;
        }
        let mut known = self.known.borrow_mut();
        let expansion = known
            .entry(view.source.spell(expression.span.clone()))
            .or_insert_with_key(|text| Rc::new(expand(view, text, view.traits(at))));
        Some(expansion.clone())
    }
}

/// Joins what the macros' definitions do: the first few, and the last.
fn expand(view: &FileView<'_>, text: &str, traits: Traits) -> Expansion {
    let mut found = Expansion::default();
    const MOST_DEFINITIONS: usize = 8;
    let last = view.context.expand(text, Choice::Last);
    let earlier =
        (0..MOST_DEFINITIONS).map(|number| view.context.expand(text, Choice::Nth(number)));
    let mut texts: Vec<_> = earlier.take_while(|expanded| *expanded != last).collect();
    texts.push(last);
    // A host's stand-in for the barrier, as for compilers other than CUDA's.
    let called =
        |text: &Option<String>| Some(text.as_ref()?.strip_suffix(" ( )")?.as_bytes().to_vec());
    let is_barrier = |name: Vec<u8>| view.rules.effects(&name) == Effects::BARRIER;
    if texts.iter().filter_map(called).any(is_barrier) {
        let is_for_host = |name: Vec<u8>| {
            name.iter().all(|&byte| is_name_byte(byte))
                && view.rules.get_bytes(&name).is_none()
                && !view
                    .context
                    .traits(Symbol::new(&name))
                    .contains(Traits::DEVICE_CODE)
        };
        texts.retain(|text| !called(text).is_some_and(is_for_host));
    }
    for text in texts {
        let Some(text) = text else {
            found.give_up();
            found.returns |= traits.contains(Traits::RETURNS);
            continue;
        };
        let has_names = text
            .split(' ')
            .any(|word| word.starts_with(|first: char| first.is_alphabetic() || first == '_'));
        // It may be the head of a loop, or lack its semicolon.
        let function = format!("void x() {{ {text}; }}");
        if has_names {
            let read = read_variants(&Decoded::new(function.as_bytes()), |source, outline| {
                let inner = FileView::new(source, outline, view.context, view.rules);
                match inner.routines().next().and_then(|routine| routine.body()) {
                    Some(body) => found.add(&inner, body),
                    None => found.give_up(),
                }
            });
            if read.is_err() {
                found.give_up();
            }
        }
    }
    found
}

fn waits_or_jumps(view: &FileView<'_>, span: Span) -> bool {
    let mut sites = view.sites_in(span).iter();
    sites.any(|site| {
        site.word.is_jump() || view.has_effect(site.at, Effects::BARRIER | Effects::GROUP_BARRIER)
    })
}

impl Expansion {
    fn give_up(&mut self) {
        (
            self.is_unknown,
            self.is_per_thread,
            self.is_impure,
            self.branches,
            self.works,
        ) = (true, true, true, true, true);
    }

    fn add(&mut self, view: &FileView<'_>, body: &Body) {
        let source = view.source;
        let mut places: Vec<Place> = Vec::new();
        body.statement.walk_expressions(&mut |expression| {
            if let ExpressionKind::Name(name, _) = expression.kind {
                self.reads
                    .extend(name.binding.is_none().then(|| source.symbol(name.word)));
            }
            stores(view, expression, &mut places);
            self.is_per_thread |= is_per_thread_step(view, expression);
            self.is_impure |= !is_pure_step(view, expression);
            self.branches |= expression.is_conditional()
                && expression
                    .operands()
                    .next()
                    .is_some_and(|test| waits_or_jumps(view, test.span.end..expression.span.end));
        });
        places.retain(|place| place.may_exist(view, &body.bindings));
        // What it stores through a pointer of its own may be any variable that it names.
        if places.iter().any(|place| {
            place
                .name
                .binding
                .is_some_and(|id| !view.is_scalar(body.bindings.get(id)))
        }) {
            self.stores.extend(
                self.reads
                    .iter()
                    .flat_map(|&name| [(name, Path::Itself), (name, Path::Within)]),
            );
        }
        let outer = places.iter().filter(|place| place.name.binding.is_none());
        self.stores
            .extend(outer.map(|place| (source.symbol(place.name.word), place.path)));
        let lasting = body
            .bindings
            .iter()
            .filter(|binding| source.is_only_closers(binding.scope.end));
        self.declares
            .extend(lasting.map(|binding| source.symbol(binding.name)));
        self.control(view, &body.statement, false, false);
    }

    fn control(
        &mut self,
        view: &FileView<'_>,
        statement: &Statement,
        mut in_loop: bool,
        mut in_switch: bool,
    ) {
        let decides = self.branches || waits_or_jumps(view, statement.span.clone());
        match &statement.kind {
            StatementKind::Block(_) | StatementKind::Empty => {}
            StatementKind::Expression(expression) => {
                let waits = expression
                    .bare()
                    .call()
                    .is_some_and(|(word, _)| view.ruled_effects(word) == Effects::BARRIER);
                self.works |= !waits;
            }
            // `do { ... } while (0)` only holds statements together.
            StatementKind::Loop(Loop {
                kind: LoopKind::Do,
                header,
                ..
            }) if header
                .condition
                .as_ref()
                .is_some_and(|test| view.is_false(test)) =>
            {
                in_loop = true
            }
            StatementKind::Loop(_) => (self.branches, self.works, in_loop) = (decides, true, true),
            StatementKind::Switch { .. } => {
                (self.branches, self.works, in_switch) = (decides, true, true)
            }
            StatementKind::If { .. } => (self.branches, self.works) = (decides, true),
            StatementKind::Return { value, .. } => {
                (self.returns, self.jumps, self.works) = (true, self.jumps || value.is_some(), true)
            }
            StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto { .. } => {
                let is_caught = match statement.kind {
                    StatementKind::Break { .. } => in_loop || in_switch,
                    StatementKind::Continue { .. } => in_loop,
                    _ => false,
                };
                (self.jumps, self.works) = (self.jumps || !is_caught, true);
            }
            StatementKind::Declaration { .. }
            | StatementKind::Definition
            | StatementKind::Label { .. } => self.works = true,
            StatementKind::Unknown(_) => {
                self.give_up();
                let mut words = view
                    .sites_in(statement.span.clone())
                    .iter()
                    .map(|site| site.word);
                self.returns |= words.clone().any(|word| word == Word::Return);
                self.jumps |= words.any(Word::is_jump);
            }
        }
        for child in statement.children() {
            self.control(view, child, in_loop, in_switch);
        }
    }
}
