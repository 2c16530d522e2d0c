//! Which expressions of a function may differ between the threads of a block.
//!
//! A variable varies if it is assigned something that varies, or is assigned under a condition that
//! does. Order is not looked at, so the answer errs towards "varies".

use graphshift_core::Effects;
use rustc_hash::{FxHashMap, FxHashSet};

use super::view::FileView;
use crate::index::{Choice, Traits};
use crate::lex::{Span, Symbol};
use crate::tree::{
    Body, Expression, ExpressionKind, Header, Loop, LoopKind, Name, Shape, Statement,
    StatementKind, Unary, Variable,
};

/// A variable, a condition or a value. Having nodes for the last two keeps the graph as small as
/// the function. The first nodes are the bindings.
type Node = usize;

#[derive(Default)]
pub struct Uniformity<'a> {
    /// The variable that each name stands for.
    variables: FxHashMap<usize, Node>,
    /// The value of each expression that a statement has, and of each condition of `?:`.
    values: FxHashMap<Span, Node>,
    varying: FxHashSet<Node>,
    initial_values: FxHashMap<Node, &'a Expression>,
    declarations: FxHashMap<Node, usize>,
    /// The variables that change after their declaration, other than in the header of a `for`.
    reassigned: FxHashSet<Node>,
}

/// Gathers what flows into what.
struct Flows<'a> {
    view: &'a FileView<'a>,
    body: &'a Body,
    found: Uniformity<'a>,
    edges: Vec<Vec<Node>>,
    /// The node that varies by itself.
    origin: Node,
    /// All threads read the same from these, whoever wrote it.
    shared: FxHashSet<Node>,
    /// The variables that the function does not declare.
    outer: FxHashMap<Symbol, Node>,
    /// The variables that a `for` has started afresh, and the nodes that stand for them within it.
    counters: Vec<(Node, Node)>,
}

impl<'a> Uniformity<'a> {
    pub fn new(view: &'a FileView<'a>, body: &'a Body, parameters_vary: bool) -> Self {
        let origin = body.bindings.iter().len();
        let mut flows = Flows {
            view,
            body,
            found: Uniformity::default(),
            edges: vec![Vec::new(); origin + 1],
            origin,
            shared: FxHashSet::default(),
            outer: FxHashMap::default(),
            counters: Vec::new(),
        };
        for (node, binding) in body.bindings.iter().enumerate() {
            if binding.is_parameter {
                flows.edges[origin].extend(parameters_vary.then_some(node));
            } else if view
                .context
                .specifiers(view.source, binding.specifiers.clone())
                .contains(Traits::SHARED)
            {
                flows.shared.insert(node);
            }
            flows.found.declarations.insert(node, binding.name);
        }
        flows.statement(&body.statement, None);
        let mut pending = vec![origin];
        while let Some(node) = pending.pop() {
            if !flows.shared.contains(&node) && flows.found.varying.insert(node) {
                pending.extend(&flows.edges[node]);
            }
        }
        flows.found
    }

    /// For a condition, an initializer or a whole statement. Any other expression is said to vary.
    pub fn varies(&self, expression: &Expression) -> bool {
        self.values
            .get(&expression.span)
            .is_none_or(|node| self.varying.contains(node))
    }

    pub fn initial_value(&self, name: Name) -> Option<&'a Expression> {
        self.initial_values
            .get(self.variables.get(&name.word)?)
            .copied()
    }

    /// Whether the variable is declared in one of the spans.
    pub fn is_declared_in(&self, name: Name, spans: &[Span]) -> bool {
        let declaration = self
            .variables
            .get(&name.word)
            .and_then(|node| self.declarations.get(node));
        declaration.is_some_and(|at| spans.iter().any(|span| span.contains(at)))
    }

    pub fn is_reassigned(&self, name: Name) -> bool {
        self.variables
            .get(&name.word)
            .is_some_and(|node| self.reassigned.contains(node))
    }
}

impl<'a> Flows<'a> {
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

    fn variable(&mut self, name: Name) -> Node {
        let node = self.lookup(name.binding, self.view.source.symbol(name.word));
        self.found.variables.insert(name.word, node);
        node
    }

    fn lookup(&mut self, binding: Option<Node>, name: Symbol) -> Node {
        let node = binding
            .or_else(|| self.outer.get(&name).copied())
            .unwrap_or_else(|| {
                let node = self.node();
                self.outer.insert(name, node);
                self.shared.extend(
                    self.view
                        .context
                        .traits(name)
                        .contains(Traits::WRAPPED)
                        .then_some(node),
                );
                node
            });
        let counter = self.counters.iter().rfind(|(outer, _)| *outer == node);
        counter.map_or(node, |&(_, counter)| counter)
    }

    /// Whether a function, method, macro or built-in variable gives each thread its own value.
    fn is_per_thread(&self, word: usize) -> bool {
        // A variable may be called like some function.
        let is_used = || self.view.source.may_be_called(word) || self.view.is_macro(word);
        self.view.ruled_effects(word).contains(Effects::PER_THREAD)
            || (is_used() && self.view.has_effect(word, Effects::PER_THREAD))
    }

    fn statement(&mut self, statement: &'a Statement, condition: Option<Node>) {
        let counters = self.counters.len();
        let mut inner = condition;
        match &statement.kind {
            StatementKind::Expression(expression)
            | StatementKind::Return {
                value: Some(expression),
                ..
            } => {
                self.macro_statement(expression);
                self.evaluate(expression, condition, None);
            }
            StatementKind::Declaration { variables, .. } => self.declare(variables, condition),
            StatementKind::If { header, .. } | StatementKind::Switch { header, .. } => {
                inner = Some(self.header(header, condition))
            }
            StatementKind::Loop(repeated) => inner = Some(self.repetition(repeated, condition)),
            StatementKind::Unknown(names) => self.assume_written(names),
            StatementKind::Block(_)
            | StatementKind::Definition
            | StatementKind::Empty
            | StatementKind::Return { value: None, .. }
            | StatementKind::Break { .. }
            | StatementKind::Continue { .. }
            | StatementKind::Goto
            | StatementKind::Label => {}
        }
        for child in statement.children() {
            self.statement(child, inner);
        }
        self.counters.truncate(counters);
    }

    fn declare(&mut self, variables: &'a [Variable], condition: Option<Node>) {
        for variable in variables {
            let Some(value) = &variable.value else {
                continue;
            };
            let node = self.evaluate(value, condition, None);
            self.edges[node].extend(&variable.bindings);
            self.found
                .initial_values
                .extend(variable.bindings.iter().map(|&binding| (binding, value)));
        }
    }

    /// Returns the condition of what it controls.
    fn header(&mut self, header: &'a Header, condition: Option<Node>) -> Node {
        for start in &header.start {
            self.statement(start, condition);
        }
        let value = header
            .condition
            .as_ref()
            .map(|test| self.evaluate(test, condition, None));
        self.join(value.into_iter().chain(condition))
    }

    fn repetition(&mut self, Loop { kind, header, .. }: &'a Loop, condition: Option<Node>) -> Node {
        match kind {
            LoopKind::While | LoopKind::Do => self.header(header, condition),
            LoopKind::For { step, .. } => self.counted(header, step.as_ref(), condition),
            LoopKind::Range => {
                let inner = self.header(header, condition);
                if let Some(StatementKind::Declaration { variables, .. }) =
                    header.start.last().map(|start| &start.kind)
                {
                    self.edges[inner]
                        .extend(variables.iter().flat_map(|variable| &variable.bindings));
                }
                inner
            }
            LoopKind::Macro => {
                // The macro may be a loop that declares its first argument.
                let call = header.condition.as_ref().and_then(Expression::call);
                let first =
                    call.and_then(|(_, arguments)| arguments.first()?.operands().first()?.name());
                let counter = first.map(|name| self.start_afresh(name));
                let inner = self.header(header, condition);
                self.edges[inner].extend(counter);
                inner
            }
        }
    }

    fn counted(
        &mut self,
        header: &'a Header,
        step: Option<&'a Expression>,
        condition: Option<Node>,
    ) -> Node {
        let own = header
            .start
            .first()
            .map_or(0..0, |start| start.span.clone());
        let mut restarted = None;
        for start in &header.start {
            let StatementKind::Expression(expression) = &start.kind else {
                self.statement(start, condition);
                continue;
            };
            let mut first = expression;
            while let ExpressionKind::Binary(_, operands) = &first.kind {
                first = &operands[0];
            }
            if let ExpressionKind::Assignment {
                target,
                is_compound: false,
                ..
            } = &first.kind
                && let Some(name) = target.name()
            {
                restarted = Some(self.variable(name));
                self.start_afresh(name);
            }
            self.evaluate(expression, condition, Some(&own));
        }
        let test = header
            .condition
            .as_ref()
            .map(|test| self.evaluate(test, condition, Some(&own)));
        let inner = self.join(test.into_iter().chain(condition));
        if let Some(step) = step {
            self.evaluate(step, Some(inner), Some(&own));
        }
        // Afterwards, threads that left the loop at different times hold different counts.
        self.edges[inner].extend(restarted);
        inner
    }

    /// Within a loop that sets it first, a variable has nothing of its earlier values.
    fn start_afresh(&mut self, name: Name) -> Node {
        let counter = self.node();
        let original = name
            .binding
            .or_else(|| self.outer.get(&self.view.source.symbol(name.word)).copied());
        let outer = self.variable(name);
        self.edges[counter].push(outer);
        self.found.reassigned.insert(outer);
        self.found.declarations.insert(counter, name.word);
        self.counters.push((original.unwrap_or(outer), counter));
        counter
    }

    /// Returns the expression's value, after passing it to all that the expression writes. The threads
    /// in a loop have all taken the same steps, so its condition does not reach its `counters`.
    fn evaluate(
        &mut self,
        expression: &'a Expression,
        condition: Option<Node>,
        counters: Option<&Span>,
    ) -> Node {
        let value = self.node();
        self.found.values.insert(expression.span.clone(), value);
        self.read(expression, value);
        let mut targets = Vec::new();
        expression.walk(&mut |part| self.find_targets(part, value, condition, &mut targets));
        for target in targets
            .into_iter()
            .filter_map(|target| self.written_variable(target))
            .collect::<Vec<_>>()
        {
            let node = self.variable(target);
            self.edges[value].push(node);
            if !counters
                .is_some_and(|own| self.found.is_declared_in(target, std::slice::from_ref(own)))
            {
                self.found.reassigned.insert(node);
                if let Some(condition) = condition {
                    self.edges[condition].push(node);
                }
            }
        }
        value
    }

    /// Makes `value` vary with what the expression reads.
    fn read(&mut self, expression: &'a Expression, value: Node) {
        let is_origin = match &expression.kind {
            ExpressionKind::Name(name, _) => {
                let variable = self.variable(*name);
                self.edges[variable].push(value);
                name.binding.is_none() && self.is_per_thread(name.word)
            }
            ExpressionKind::Member { word, .. } => {
                self.view.source.may_be_called(*word) && self.is_per_thread(*word)
            }
            ExpressionKind::Conditional(parts) => {
                let test = self.node();
                self.found.values.insert(parts[0].span.clone(), test);
                self.edges[test].push(value);
                self.read(&parts[0], test);
                return parts[1..].iter().for_each(|part| self.read(part, value));
            }
            ExpressionKind::Assembly { .. } | ExpressionKind::Unknown(_) => true,
            _ => false,
        };
        if is_origin {
            self.edges[self.origin].push(value);
        }
        // A vote of the whole block gives all its threads one answer.
        let is_vote = expression.call().is_some_and(|(word, _)| {
            self.view
                .ruled_effects(word)
                .intersects(Effects::VOTE_ANY | Effects::VOTE_ALL)
        });
        for operand in expression.operands().into_iter().filter(|_| !is_vote) {
            self.read(operand, value);
        }
    }

    fn find_targets(
        &mut self,
        part: &'a Expression,
        value: Node,
        condition: Option<Node>,
        targets: &mut Vec<&'a Expression>,
    ) {
        match &part.kind {
            ExpressionKind::Assignment { target, .. }
            | ExpressionKind::Unary(Unary::Increment, target) => targets.push(target),
            ExpressionKind::Assembly { outputs, .. } => targets.extend(outputs),
            ExpressionKind::Unknown(names) => self.assume_written(names),
            ExpressionKind::Call { arguments, .. } => {
                let callee = part.call().map(|(word, _)| self.view.source.symbol(word));
                let takes_reference = |name: Symbol| {
                    self.view
                        .context
                        .traits(name)
                        .contains(Traits::TAKES_REFERENCE)
                };
                for (position, argument) in arguments.iter().enumerate() {
                    match &argument.bare().kind {
                        ExpressionKind::Unary(Unary::Address, target) => targets.push(target),
                        _ if callee.is_some_and(|name| {
                            takes_reference(name) && takes_reference(name.numbered(position))
                        }) =>
                        {
                            targets.push(argument)
                        }
                        _ => {}
                    }
                }
            }
            ExpressionKind::Lambda { variables, body } => {
                // Any thread may call it, with any arguments.
                let parameters = variables.iter().filter(|variable| variable.value.is_none());
                self.edges[self.origin].extend(parameters.flat_map(|variable| &variable.bindings));
                self.edges[value].extend(variables.iter().flat_map(|variable| &variable.bindings));
                let first = self.edges.len();
                self.statement(body, condition);
                self.edges[first..]
                    .iter_mut()
                    .for_each(|targets| targets.push(value));
            }
            _ => {}
        }
    }

    /// The variable that a store changes. None for a store through a pointer, which changes memory.
    fn written_variable(&self, target: &Expression) -> Option<Name> {
        match &target.bare().kind {
            ExpressionKind::Name(name, _) => Some(*name),
            ExpressionKind::Member {
                object,
                is_arrow: false,
                ..
            } => self.written_variable(object),
            ExpressionKind::Element { base, .. }
            | ExpressionKind::Unary(Unary::Dereference, base) => {
                let is_pointer = |name: Name| {
                    name.binding
                        .map(|id| self.body.bindings.get(id))
                        .is_none_or(|binding| {
                            binding.is_parameter || binding.shape == Shape::Pointer
                        })
                };
                self.written_variable(base)
                    .filter(|_| !base.name().is_some_and(is_pointer))
            }
            _ => None,
        }
    }

    fn assume_written(&mut self, names: &[Expression]) {
        for name in names.iter().filter_map(Expression::name) {
            let node = self.variable(name);
            self.edges[self.origin].push(node);
            self.found.reassigned.insert(node);
        }
    }

    /// A macro that reads the thread's index may declare or set variables, as in `GET_INDEX(i);`.
    fn macro_statement(&mut self, expression: &Expression) {
        let (view, at) = (self.view, expression.span.start);
        if !view.is_macro(at) || !self.is_per_thread(at) {
            return;
        }
        let expansion = view
            .context
            .expand(&view.source.spell(expression.span.clone()), Choice::First)
            .unwrap_or_default();
        let words: Vec<_> = expansion.split(' ').collect();
        for pair in words.windows(2).filter(|pair| pair[1] == "=") {
            let name = Symbol::new(pair[0].as_bytes());
            let node = self.lookup(self.body.bindings.find(name, at), name);
            self.edges[self.origin].push(node);
        }
    }
}
