//! What each expression reads, and what it changes.

use graphshift_core::Effects;
use rustc_hash::FxHashSet;

use crate::analysis::calls::{Callee, is_per_thread_step};
use crate::analysis::expansions::Expansion;
use crate::analysis::stores::{Path, Place, places, stores};
use crate::lex::{Span, Symbol, Word};
use crate::tree::{Binding, Expression, ExpressionKind, Shape, Statement, Unary};

use super::answers::Node;
use super::flows::{Control, Flows};

impl<'a> Flows<'_, 'a> {
    /// Returns the expression's value, after passing it to all that the expression changes. The threads
    /// in a loop have all taken the same steps, so its condition does not reach its `counters`.
    pub fn evaluate(
        &mut self,
        expression: &'a Expression,
        here: Node,
        counters: Option<&Span>,
    ) -> Node {
        // A vote's result is uniform, while what its argument changes need not be.
        let (value, stored) = (self.node(), self.node());
        self.edges[value].push(stored);
        self.found.values.insert(expression.span.clone(), value);
        self.read(expression, value, stored);
        let mut changed = Vec::new();
        self.find_stores(expression, here, &mut changed);
        for (binding, node, path) in changed {
            self.store(binding, node, path, stored, here, counters);
        }
        value
    }

    fn find_stores(
        &mut self,
        expression: &'a Expression,
        here: Node,
        changed: &mut Vec<(Option<Node>, Node, Path)>,
    ) {
        let at = expression.span.start;
        if let Some(expansion) = self.expansions.of(expression) {
            let declared = expansion.declares.iter().map(|&name| (name, Path::Itself));
            for (name, path) in expansion.stores.iter().copied().chain(declared) {
                let (binding, node) = self.variable_at(name, at);
                changed.push((binding, node, path));
            }
            if expansion.is_unknown {
                let visible = self
                    .body
                    .bindings
                    .iter()
                    .enumerate()
                    .filter(|(_, binding)| binding.scope.contains(&at));
                for (id, binding) in visible.collect::<Vec<_>>() {
                    changed.push((
                        Some(id),
                        self.lookup(Some(id), self.view.source.symbol(binding.name)),
                        Path::Itself,
                    ));
                }
            }
            return;
        }
        let mut found = Vec::new();
        stores(self.view, expression, &mut found);
        found.retain(|place| place.may_exist(self.view, &self.body.bindings));
        changed.extend(
            found
                .into_iter()
                .map(|Place { name, path, .. }| (name.binding, self.variable(name), path)),
        );
        if let ExpressionKind::Lambda { variables, body } = &expression.kind {
            // Any thread may call it, with any arguments.
            let value = self.found.values[&expression.span];
            for variable in variables {
                self.edges[if variable.value.is_some() {
                    value
                } else {
                    self.origin
                }]
                .extend(&variable.bindings);
            }
            let anywhere = self.join([self.origin, here]);
            let first = self.edges.len();
            self.lambda(body, anywhere);
            self.edges[first..]
                .iter_mut()
                .for_each(|targets| targets.push(value));
        }
        for operand in expression.operands() {
            self.find_stores(operand, here, changed);
        }
    }

    /// Its own statements are uniform if its conditions are, but what it captures may be changed anywhere.
    fn lambda(&mut self, body: &'a Statement, anywhere: Node) {
        let before: FxHashSet<_> = std::mem::take(&mut self.found.reassigned);
        let start = self.node();
        self.statement(
            body,
            Control {
                here: start,
                after_break: start,
                after_goto: start,
            },
        );
        let captured = self.found.reassigned.iter().filter(|&&node| {
            !self
                .found
                .is_declared_in(node, std::slice::from_ref(&body.span))
        });
        self.edges[anywhere].extend(captured);
        self.found.reassigned.extend(before);
    }

    pub fn store(
        &mut self,
        binding: Option<Node>,
        node: Node,
        path: Path,
        value: Node,
        here: Node,
        counters: Option<&Span>,
    ) {
        let declared = binding.map(|id| self.body.bindings.get(id));
        let is_constant = |found: &Binding| {
            let has = |word| self.view.source.has_word(found.specifiers.clone(), word);
            has(Word::Constexpr) || (has(Word::Const) && found.depth == 0 && path == Path::Itself)
        };
        if declared.is_some_and(|found| {
            is_constant(found) || (self.view.is_scalar(found) && path != Path::Itself)
        }) {
            return;
        }
        // An element of a local object may be part of it.
        let holds_elements = declared.is_some_and(|found| {
            matches!(found.shape, Shape::Array | Shape::Reference)
                || (found.shape == Shape::Value
                    && path == Path::Within
                    && !self.is_kernel_parameter(found))
        });
        let is_indirect = path != Path::Itself
            || declared.is_some_and(|found| {
                found.shape == Shape::Reference
                    || (found.shape == Shape::Value && !self.view.is_scalar(found))
            });
        let through = binding
            .filter(|_| is_indirect)
            .and_then(|id| self.indirect.get(&self.aliases.group(id)).copied());
        // A change to an addressed variable is seen through its group.
        let seen = binding
            .filter(|_| !is_indirect)
            .and_then(|id| self.indirect.get(&self.aliases.group(id)).copied());
        let is_counter =
            counters.is_some_and(|own| self.found.is_declared_in(node, std::slice::from_ref(own)));
        for target in (path == Path::Itself || holds_elements)
            .then_some(node)
            .into_iter()
            .chain(through)
            .chain(seen)
        {
            self.edges[value].push(target);
            if !is_counter || target != node {
                self.found.reassigned.insert(target);
                self.edges[here].push(target);
            }
        }
    }

    fn is_kernel_parameter(&self, binding: &Binding) -> bool {
        binding.is_parameter && self.routine.is_kernel()
    }

    /// Makes `value` vary with what the expression reads, and `stored` with all that it evaluates.
    fn read(&mut self, expression: &'a Expression, value: Node, stored: Node) {
        if let Some(expansion) = self.expansions.of(expression) {
            return self.read_expansion(&expansion, expression.span.start, value);
        }
        if is_per_thread_step(self.view, expression)
            || self.is_per_thread_local_type(expression.span.start)
        {
            self.edges[self.origin].push(value);
        }
        let mut apart: Vec<&Expression> = Vec::new();
        let mut rest: Vec<_> = expression.operands().collect();
        match &expression.kind {
            ExpressionKind::Name(name, _) => {
                let variable = self.variable(*name);
                self.edges[variable].push(value);
                self.found.variables.insert(name.word, vec![variable]);
                // A parameter's conversion may read the thread's index.
                let parameter = name
                    .binding
                    .map(|id| self.body.bindings.get(id))
                    .filter(|binding| binding.is_parameter);
                if parameter.is_some_and(|binding| {
                    self.has_per_thread_type(binding)
                        && !self.view.source.precedes_member(name.word)
                }) {
                    self.edges[self.origin].push(value);
                }
            }
            ExpressionKind::Lambda { .. } => {
                let own = self.node();
                self.edges[own].push(value);
                self.found.values.insert(expression.span.clone(), own);
                return rest
                    .into_iter()
                    .for_each(|captured| self.read(captured, own, stored));
            }
            ExpressionKind::Element { base: object, .. }
            | ExpressionKind::Unary(Unary::Dereference, object) => self.access(object, value),
            ExpressionKind::Call { arguments, .. } => {
                apart = rest.split_off(rest.len() - arguments.len())
            }
            _ if expression.is_conditional() => apart = rest.drain(..1).collect(),
            _ => {}
        }
        // A vote of the whole block gives all its threads one answer.
        let is_vote = matches!(expression.kind, ExpressionKind::Call { .. })
            && matches!(Callee::of(self.view, expression), Callee::Ruled(effects) if effects.intersects(Effects::VOTE_ANY | Effects::VOTE_ALL));
        for part in apart {
            let own = self.node();
            self.edges[own].push(if is_vote { stored } else { value });
            self.found.values.insert(part.span.clone(), own);
            self.read(part, own, stored);
            self.note_private_pointer(part);
        }
        for operand in rest {
            self.read(operand, value, stored);
        }
    }

    /// What is read from within an object varies if the operators that may do so read the thread's index.
    pub fn access(&mut self, object: &Expression, value: Node) {
        let binding = object.name().and_then(|name| name.binding);
        let is_built_in = binding.is_some_and(|id| self.body.bindings.get(id).depth > 0);
        if !is_built_in
            && self
                .view
                .context
                .has_own_effect(Symbol::ANY_ACCESSOR, Effects::PER_THREAD)
        {
            self.edges[self.origin].push(value);
        }
    }

    fn read_expansion(&mut self, expansion: &Expansion, at: usize, value: Node) {
        let variables: Vec<_> = expansion
            .reads
            .iter()
            .map(|&name| self.variable_at(name, at).1)
            .collect();
        for &variable in variables
            .iter()
            .chain(expansion.is_per_thread.then_some(&self.origin))
        {
            self.edges[variable].push(value);
        }
        self.found.variables.insert(at, variables);
    }

    fn note_private_pointer(&mut self, argument: &Expression) {
        let mut found = Vec::new();
        places(argument, Path::Within, &mut found);
        found.retain(|place| place.may_exist(self.view, &self.body.bindings));
        let is_private = |place: &Place| {
            place.name.binding.is_some_and(|id| {
                !self.shared.contains(&id)
                    && (place.path == Path::Itself
                        || (self.indirect.contains_key(&self.aliases.group(id))
                            && !self.view.is_scalar(self.body.bindings.get(id))))
            })
        };
        if found.iter().any(is_private) {
            self.found.private_pointers.insert(argument.span.clone());
        }
    }
}
