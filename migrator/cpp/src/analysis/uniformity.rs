//! Which expressions of a function may differ between the threads of a block.
//!
//! A value varies unless all that it is made from is known and uniform. A variable varies if it is given
//! such a value, or is changed where only some threads go. Order is not looked at, so the answer errs
//! towards "varies". A load from a uniform address is uniform: anything else would be a race.

use graphshift_core::Effects;
use rustc_hash::{FxHashMap, FxHashSet};

use super::aliases::Aliases;
use super::calls::{Callee, is_per_thread_step, takes_reference};
use super::expansions::{Expansion, Expansions};
use super::stores::{Path, Place, places, stores};
use super::view::{FileView, Routine};
use crate::index::Traits;
use crate::lex::{Span, Symbol, Word};
use crate::tree::{
    Binding, Body, Expression, ExpressionKind, Header, Loop, LoopKind, Name, Shape, Statement,
    StatementKind, Variable,
};

/// A variable, a condition or a value. Having nodes for the last two keeps the graph as small as
/// the function. The first nodes are the bindings.
pub(super) type Node = usize;

#[derive(Default)]
pub struct Uniformity<'a> {
    /// The variables that each name, or each use of a macro, reads.
    variables: FxHashMap<usize, Vec<Node>>,
    /// The value of each statement's expression, each condition and each argument.
    values: FxHashMap<Span, Node>,
    /// What decides whether a statement runs, by its first token.
    controls: FxHashMap<usize, Node>,
    varying: FxHashSet<Node>,
    initial_values: FxHashMap<Node, &'a Expression>,
    declarations: FxHashMap<Node, usize>,
    /// The variables that change after their declaration, other than in the header of a `for`.
    reassigned: FxHashSet<Node>,
    /// The arguments that may point to a variable of the thread.
    private_pointers: FxHashSet<Span>,
}

/// Gathers what flows into what.
struct Flows<'e, 'a> {
    view: &'a FileView<'a>,
    expansions: &'e Expansions<'a>,
    routine: Routine<'a>,
    body: &'a Body,
    aliases: Aliases,
    found: Uniformity<'a>,
    edges: Vec<Vec<Node>>,
    /// The node that varies by itself.
    origin: Node,
    /// All threads read the same from these, whoever wrote it.
    shared: FxHashSet<Node>,
    /// The variables that the function does not declare.
    outer: FxHashMap<Symbol, Node>,
    /// For each group of aliases that has addressed variables, what is stored through it.
    indirect: FxHashMap<Node, Node>,
    /// The variables that a `for` has started afresh, and the nodes that stand for them within it.
    counters: Vec<(Node, Node)>,
    /// What decides whether a thread has skipped the rest of this round of the innermost loop.
    skipped: Option<Node>,
}

/// What decides whether the statements here run, and what a jump from here decides too.
#[derive(Clone, Copy)]
struct Control {
    here: Node,
    after_break: Node,
    after_goto: Node,
}

impl<'a> Uniformity<'a> {
    /// `is_uniform` says that of a parameter, by the token of its name.
    pub fn new(
        expansions: &Expansions<'a>,
        routine: Routine<'a>,
        body: &'a Body,
        is_uniform: impl Fn(usize) -> bool,
    ) -> Self {
        let (view, origin) = (routine.view, body.bindings.iter().len());
        let mut flows = Flows {
            view,
            expansions,
            routine,
            body,
            aliases: Aliases::new(view, body, routine.is_kernel()),
            found: Uniformity::default(),
            edges: vec![Vec::new(); origin + 1],
            origin,
            shared: FxHashSet::default(),
            outer: FxHashMap::default(),
            indirect: FxHashMap::default(),
            counters: Vec::new(),
            skipped: None,
        };
        for (node, binding) in body.bindings.iter().enumerate() {
            flows.found.declarations.insert(node, binding.name);
            let specifiers = view
                .context
                .specifiers(view.source, binding.specifiers.clone());
            let is_block = view
                .type_names(binding)
                .any(|at| view.ruled_effects(at).contains(Effects::BLOCK_GROUP));
            if specifiers.contains(Traits::SHARED) || is_block {
                flows.shared.insert(node);
            } else if if binding.is_parameter {
                !is_uniform(binding.name)
            } else {
                flows.has_per_thread_type(binding)
            } {
                flows.edges[origin].push(node);
            }
        }
        for (variable, group) in flows
            .aliases
            .addressed()
            .filter(|(id, _)| !flows.shared.contains(id))
            .collect::<Vec<_>>()
        {
            let node = flows
                .indirect
                .get(&group)
                .copied()
                .unwrap_or_else(|| flows.node());
            flows.indirect.insert(group, node);
            flows.edges[node].push(variable);
        }
        // What a pointer or reference of the group reads is what any of them stored.
        for variable in 0..origin {
            if let Some(&node) = flows
                .indirect
                .get(&flows.aliases.group(variable))
                .filter(|_| !view.is_scalar(body.bindings.get(variable)))
            {
                flows.edges[node].push(variable);
            }
        }
        let start = flows.node();
        flows.statement(
            &body.statement,
            Control {
                here: start,
                after_break: start,
                after_goto: start,
            },
        );
        flows.finish()
    }

    /// For a condition, an initializer, an argument or a whole statement. Any other is said to vary.
    pub fn varies(&self, expression: &Expression) -> bool {
        self.values
            .get(&expression.span)
            .is_none_or(|node| self.varying.contains(node))
    }

    /// Whether a callee may find this argument, or what it points to, different in each thread.
    pub fn argument_varies(&self, argument: &Expression) -> bool {
        self.varies(argument) || self.private_pointers.contains(&argument.span)
    }

    /// Whether only some of the threads that are left may get to this statement.
    pub fn is_divergent(&self, statement: &Statement) -> bool {
        self.controls
            .get(&statement.span.start)
            .is_none_or(|node| self.varying.contains(node))
    }

    /// The variables that a name, or the use of a macro, reads.
    pub(super) fn variables(&self, at: usize) -> &[Node] {
        self.variables.get(&at).map_or(&[], Vec::as_slice)
    }

    pub(super) fn initial_value(&self, variable: Node) -> Option<&'a Expression> {
        self.initial_values.get(&variable).copied()
    }

    /// Whether the variable is declared in one of the spans.
    pub(super) fn is_declared_in(&self, variable: Node, spans: &[Span]) -> bool {
        self.declarations
            .get(&variable)
            .is_some_and(|at| spans.iter().any(|span| span.contains(at)))
    }

    pub(super) fn is_reassigned(&self, variable: Node) -> bool {
        self.reassigned.contains(&variable)
    }
}

impl<'a> Flows<'_, 'a> {
    fn finish(mut self) -> Uniformity<'a> {
        for &node in self.indirect.values() {
            if self.found.reassigned.contains(&node) {
                self.found.reassigned.extend(&self.edges[node]);
            }
        }
        let mut pending = vec![self.origin];
        while let Some(node) = pending.pop() {
            if !self.shared.contains(&node) && self.found.varying.insert(node) {
                pending.extend(&self.edges[node]);
            }
        }
        self.found
    }

    fn node(&mut self) -> Node {
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    /// A node that varies if any of these does.
    fn join(&mut self, sources: impl IntoIterator<Item = Node>) -> Node {
        let node = self.node();
        for source in sources {
            self.edges[source].push(node);
        }
        node
    }

    /// Whether its constructor, or a conversion, may read the thread's index.
    fn has_per_thread_type(&self, binding: &Binding) -> bool {
        let view = self.view;
        binding.shape != Shape::Pointer
            && view.type_names(binding).any(|at| {
                let is_type =
                    view.is_template_parameter(at) || view.traits(at).contains(Traits::TYPE);
                is_type
                    && !view
                        .context
                        .own_effects(view.constructor_of(at), Effects::PER_THREAD)
                        .is_empty()
            })
    }

    fn variable(&mut self, name: Name) -> Node {
        self.lookup(name.binding, self.view.source.symbol(name.word))
    }

    /// The variable that a name means at a token.
    fn variable_at(&mut self, name: Symbol, at: usize) -> (Option<Node>, Node) {
        let binding = self.body.bindings.find(name, at);
        (binding, self.lookup(binding, name))
    }

    fn lookup(&mut self, binding: Option<Node>, name: Symbol) -> Node {
        let node = binding
            .or_else(|| self.outer.get(&name).copied())
            .unwrap_or_else(|| {
                let node = self.node();
                self.outer.insert(name, node);
                if self.routine.may_be_of_object(name) {
                    self.edges[self.origin].push(node);
                    self.found.reassigned.insert(node);
                } else if self.view.context.traits(name).contains(Traits::WRAPPED) {
                    // Others may change it while a thread is inactive.
                    self.shared.insert(node);
                    self.found.reassigned.insert(node);
                }
                node
            });
        let counter = self.counters.iter().rfind(|(outer, _)| *outer == node);
        counter.map_or(node, |&(_, counter)| counter)
    }

    fn statement(&mut self, statement: &'a Statement, control: Control) {
        self.found
            .controls
            .insert(statement.span.start, control.here);
        let (counters, here, mut inner) = (self.counters.len(), control.here, control);
        match &statement.kind {
            StatementKind::Expression(expression)
            | StatementKind::Return {
                value: Some(expression),
                ..
            } => {
                let value = self.evaluate(expression, here, None);
                if self
                    .expansions
                    .of(expression)
                    .is_some_and(|expansion| expansion.jumps)
                {
                    self.edges[value].push(control.after_goto);
                    self.edges[here].push(control.after_goto);
                }
            }
            StatementKind::Declaration { variables, .. } => variables
                .iter()
                .for_each(|variable| self.declare(variable, here)),
            StatementKind::If { header, .. } => inner.here = self.header(header, control),
            StatementKind::Switch { header, .. } => {
                inner.here = self.header(header, control);
                inner.after_break = inner.here;
            }
            StatementKind::Loop(repeated) => {
                let here = self.repetition(repeated, control);
                inner = Control {
                    here,
                    after_break: here,
                    ..control
                };
            }
            StatementKind::Break { .. } => self.edges[here].push(control.after_break),
            StatementKind::Continue { .. } => {
                self.skipped = Some(self.join(self.skipped.into_iter().chain([here])))
            }
            StatementKind::Goto { .. } => self.edges[here].push(control.after_goto),
            StatementKind::Unknown(names) => {
                for name in names.iter().filter_map(Expression::name) {
                    for path in [Path::Itself, Path::Within] {
                        let node = self.variable(name);
                        self.store(name.binding, node, path, self.origin, here, None);
                    }
                }
                if self
                    .view
                    .sites_in(statement.span.clone())
                    .iter()
                    .any(|site| site.word.is_jump() && site.word != Word::Return)
                {
                    self.edges[self.origin].push(control.after_goto);
                }
            }
            StatementKind::Block(_)
            | StatementKind::Definition
            | StatementKind::Empty
            | StatementKind::Return { value: None, .. }
            | StatementKind::Label { .. } => {}
        }
        let outer_skips =
            matches!(statement.kind, StatementKind::Loop(_)).then(|| self.skipped.take());
        for child in statement.children() {
            let before = self.skipped;
            self.statement(child, inner);
            if let Some(skipped) = self.skipped.filter(|_| self.skipped != before) {
                inner.here = self.join([inner.here, skipped]);
            }
        }
        self.skipped = outer_skips.unwrap_or(self.skipped);
        self.counters.truncate(counters);
    }

    fn declare(&mut self, variable: &'a Variable, here: Node) {
        let Some(value) = &variable.value else { return };
        let node = self.evaluate(value, here, None);
        self.edges[node].extend(&variable.bindings);
        self.found
            .initial_values
            .extend(variable.bindings.iter().map(|&binding| (binding, value)));
        let (ExpressionKind::List(arguments), Some(&first)) =
            (&value.kind, variable.bindings.first())
        else {
            return;
        };
        // A constructor may change its arguments.
        let (view, mut changed) = (self.view, Vec::new());
        for constructor in view
            .type_names(self.body.bindings.get(first))
            .filter(|&at| view.traits(at).contains(Traits::DEVICE_CODE))
        {
            for (position, argument) in arguments.iter().enumerate() {
                places(argument, Path::Within, &mut changed);
                if takes_reference(view, view.source.symbol(constructor), position) {
                    places(argument, Path::Itself, &mut changed);
                }
            }
        }
        changed.retain(|place| place.may_exist(view, &self.body.bindings));
        for Place { name, path, .. } in changed {
            let node = self.variable(name);
            self.store(name.binding, node, path, first, here, None);
        }
    }

    /// Returns what decides whether its statement runs.
    fn header(&mut self, header: &'a Header, control: Control) -> Node {
        for start in &header.start {
            self.statement(start, control);
        }
        let inner = self.join([control.here]);
        if let Some(test) = &header.condition {
            let value = self.evaluate(test, control.here, None);
            self.edges[value].push(inner);
        }
        inner
    }

    fn repetition(&mut self, Loop { kind, header, .. }: &'a Loop, control: Control) -> Node {
        match kind {
            LoopKind::For { step, .. } => self.counted(header, step.as_ref(), control),
            LoopKind::While | LoopKind::Do => {
                // The condition is evaluated again by the threads that are still in the loop.
                let again = self.join([control.here]);
                let inner = self.header(
                    header,
                    Control {
                        here: again,
                        ..control
                    },
                );
                self.edges[inner].push(again);
                inner
            }
            LoopKind::Range => {
                let inner = self.header(header, control);
                let elements = header
                    .start
                    .last()
                    .into_iter()
                    .flat_map(|start| start.variables());
                for &element in elements.flat_map(|variable| &variable.bindings) {
                    self.edges[inner].push(element);
                    self.found.reassigned.insert(element);
                }
                inner
            }
            LoopKind::Macro => {
                let call = header
                    .condition
                    .as_ref()
                    .and_then(|call| Some((call.span.start, self.expansions.of(call)?)));
                for (at, name) in call.iter().flat_map(|(at, expansion)| {
                    expansion.declares.iter().map(move |&name| (*at, name))
                }) {
                    self.start_afresh(self.body.bindings.find(name, at), name, at);
                }
                self.header(header, control)
            }
        }
    }

    fn counted(
        &mut self,
        header: &'a Header,
        step: Option<&'a Expression>,
        control: Control,
    ) -> Node {
        let own = header
            .start
            .first()
            .map_or(0..0, |start| start.span.clone());
        let mut restarted = None;
        for start in &header.start {
            let StatementKind::Expression(expression) = &start.kind else {
                self.statement(start, control);
                continue;
            };
            let mut first = expression;
            while let ExpressionKind::Binary(_, operands) = &first.kind {
                first = &operands[0];
            }
            if let ExpressionKind::Assignment {
                target,
                value,
                is_compound: false,
            } = &first.kind
                && let Some(name) = target
                    .name()
                    .filter(|name| self.is_plain_counter(*name, value))
            {
                restarted = Some(self.start_afresh(
                    name.binding,
                    self.view.source.symbol(name.word),
                    name.word,
                ));
            }
            self.evaluate(expression, control.here, Some(&own));
        }
        let inner = self.join([control.here]);
        if let Some(test) = &header.condition {
            let value = self.evaluate(test, inner, Some(&own));
            self.edges[value].push(inner);
        }
        if let Some(step) = step {
            self.evaluate(step, inner, Some(&own));
        }
        // Afterwards, threads that left the loop at different times hold different counts.
        self.edges[inner].extend(restarted);
        inner
    }

    /// Whether nothing else changes the variable in its loop, and its new value owes nothing to its old.
    fn is_plain_counter(&self, name: Name, value: &Expression) -> bool {
        let reads_itself = |part: &Expression| {
            part.name()
                .is_some_and(|other| other.binding == name.binding)
                || self
                    .expansions
                    .of(part)
                    .is_some_and(|found| !found.reads.is_empty())
        };
        name.binding.is_some_and(|id| {
            self.view.is_scalar(self.body.bindings.get(id))
                || self.body.bindings.get(id).shape == Shape::Value
        }) && name.binding.is_some_and(|id| {
            !self.indirect.contains_key(&self.aliases.group(id)) && !self.body.has_lambdas
        }) && !value.any(&reads_itself)
    }

    /// Within a loop that sets it first, a variable has nothing of its earlier values. Returns it as it is
    /// outside the loop.
    fn start_afresh(&mut self, binding: Option<Node>, name: Symbol, at: usize) -> Node {
        let (counter, outer) = (self.node(), self.lookup(binding, name));
        let original = binding.or_else(|| self.outer.get(&name).copied());
        self.edges[counter].push(outer);
        self.found.reassigned.insert(outer);
        self.found.declarations.insert(counter, at);
        self.counters.push((original.unwrap_or(outer), counter));
        outer
    }

    /// Returns the expression's value, after passing it to all that the expression changes. The threads
    /// in a loop have all taken the same steps, so its condition does not reach its `counters`.
    fn evaluate(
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

    fn store(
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
            is_constant(found) || (self.view.is_scalar(found) && path == Path::Within)
        }) {
            return;
        }
        // An element of a local object may be part of it.
        let holds_elements = declared.is_some_and(|found| {
            matches!(found.shape, Shape::Array | Shape::Reference)
                || (found.shape == Shape::Value && !self.is_kernel_parameter(found))
        });
        let is_indirect = path == Path::Within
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
        if is_per_thread_step(self.view, expression) {
            self.edges[self.origin].push(value);
        }
        let mut apart: Vec<&Expression> = Vec::new();
        let mut rest = expression.operands();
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
