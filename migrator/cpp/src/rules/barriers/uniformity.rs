//! Which expressions of a function may differ between the threads of a block.
//!
//! A variable varies if it is assigned something that varies, or is assigned under a condition that
//! does. Order is not looked at, so the answer errs towards "varies".

use rustc_hash::{FxHashMap, FxHashSet};

use crate::index::{Choice, Traits};
use crate::lex::{
    Declaration, Source, Span, Statement, StatementKind, Symbol, Word, parameters, punct,
};
use crate::rules::Rewriter;

/// A variable, a condition or a value. Having nodes for the last two keeps the graph as small as
/// the function.
type Node = usize;

#[derive(Default)]
pub struct Uniformity {
    /// The variable that each name in the function stands for.
    bindings: FxHashMap<usize, Node>,
    varying: FxHashSet<Node>,
    initial_values: FxHashMap<Node, Span>,
    declarations: FxHashMap<Node, usize>,
    /// The variables that change after their declaration, other than in the header of a `for`.
    reassigned: FxHashSet<Node>,
}

/// Gathers what flows into what.
struct Flows<'r, 'a> {
    rewriter: &'r Rewriter<'a>,
    found: Uniformity,
    edges: Vec<Vec<Node>>,
    seeds: Vec<Node>,
    shared: FxHashSet<Node>,
    pointers: FxHashSet<Node>,
    /// For each name its variables, each with the end of its scope, the innermost last.
    scopes: FxHashMap<Symbol, Vec<(Node, usize)>>,
}

impl Uniformity {
    /// `varying_parameters` is the parenthesis of parameters whose values may differ between threads.
    pub fn new(
        rewriter: &Rewriter<'_>,
        body: &Statement,
        varying_parameters: Option<usize>,
    ) -> Self {
        let mut flows = Flows {
            rewriter,
            found: Uniformity::default(),
            edges: Vec::new(),
            seeds: Vec::new(),
            shared: FxHashSet::default(),
            pointers: FxHashSet::default(),
            scopes: FxHashMap::default(),
        };
        for parameter in varying_parameters
            .iter()
            .flat_map(|&open| parameters(rewriter.source, open))
        {
            let node = flows.declare(parameter.name.start, usize::MAX);
            flows.seeds.push(node);
        }
        flows.statement(body, None, body.span.end);
        while let Some(node) = flows.seeds.pop() {
            // All threads read the same from shared memory, whoever wrote it.
            if !flows.shared.contains(&node) && flows.found.varying.insert(node) {
                flows.seeds.extend(&flows.edges[node]);
            }
        }
        flows.found
    }

    pub fn varies(&self, mut span: Span) -> bool {
        span.any(|at| {
            self.bindings
                .get(&at)
                .is_some_and(|node| self.varying.contains(node))
        })
    }

    pub fn initial_value(&self, name: usize) -> Option<Span> {
        self.initial_values.get(self.bindings.get(&name)?).cloned()
    }

    /// Whether the variable is declared in one of the spans.
    pub fn is_declared_in(&self, name: usize, spans: &[Span]) -> bool {
        let declaration = self
            .bindings
            .get(&name)
            .and_then(|node| self.declarations.get(node));
        declaration.is_some_and(|at| spans.iter().any(|span| span.contains(at)))
    }

    pub fn is_reassigned(&self, name: usize) -> bool {
        self.bindings
            .get(&name)
            .is_some_and(|node| self.reassigned.contains(node))
    }
}

impl Flows<'_, '_> {
    fn node(&mut self) -> Node {
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    fn declare(&mut self, name: usize, scope_end: usize) -> Node {
        let node = self.node();
        self.scopes
            .entry(self.rewriter.source.symbol(name))
            .or_default()
            .push((node, scope_end));
        self.found.bindings.insert(name, node);
        if scope_end != usize::MAX {
            self.found.declarations.insert(node, name);
        }
        node
    }

    fn variable(&mut self, name: usize) -> Node {
        if let Some(&node) = self.found.bindings.get(&name) {
            return node;
        }
        let scopes = self
            .scopes
            .entry(self.rewriter.source.symbol(name))
            .or_default();
        while scopes.pop_if(|(_, end)| *end <= name).is_some() {}
        if let Some(&(node, _)) = scopes.last() {
            self.found.bindings.insert(name, node);
            return node;
        }
        let node = self.declare(name, usize::MAX);
        if self.rewriter.traits(name).contains(Traits::WRAPPED) {
            self.shared.insert(node);
        } else if self.is_per_thread(name) {
            self.seeds.push(node);
        }
        node
    }

    fn is_per_thread(&self, at: usize) -> bool {
        let Rewriter {
            source, context, ..
        } = *self.rewriter;
        // A parameter may be called like some function.
        let is_global = || {
            b"(<.".contains(&source.punct(at + 1))
                || context.macros(source.symbol(at)).next().is_some()
        };
        source.bytes(at).starts_with(b"atomic")
            || (self.rewriter.traits(at).contains(Traits::PER_THREAD) && is_global())
    }

    fn statement(&mut self, statement: &Statement, mut condition: Option<Node>, scope_end: usize) {
        let (source, end) = (self.rewriter.source, statement.span.end);
        match statement.kind {
            StatementKind::Simple => {
                self.expression(statement.span.clone(), condition, scope_end, false)
            }
            StatementKind::Block(_) => {}
            StatementKind::Control {
                word: Word::Other,
                header,
                ..
            } => {
                // The macro may be a loop that declares its first argument.
                let (name, counter) = (self.variable(header - 1), self.declare(header + 1, end));
                self.edges[name].push(counter);
                condition = Some(self.value(header - 1..source.partner(header), condition));
            }
            StatementKind::Control { word, header, .. } => {
                // `for (i = 0; ...)` starts its counter afresh.
                if word == Word::For && source.punct(header + 2) == b'=' {
                    let (outer, counter) =
                        (self.variable(header + 1), self.declare(header + 1, end));
                    self.edges[counter].push(outer);
                    self.found.reassigned.insert(outer);
                }
                self.expression(source.inside(header), None, end, word == Word::For);
                condition = Some(self.value(source.inside(header), condition));
            }
        }
        for child in statement.children() {
            self.statement(child, condition, end);
        }
    }

    /// The node that varies if these tokens do, or the condition.
    fn value(&mut self, span: Span, condition: Option<Node>) -> Node {
        let (source, node) = (self.rewriter.source, self.node());
        let mut at = span.start;
        while at < span.end {
            // A field is no variable, but a method may be `thread_rank`.
            if source.is_identifier(at)
                && (!source.is_member_access(at) || source.punct(at + 1) == b'(')
            {
                let variable = self.variable(at);
                self.edges[variable].push(node);
            }
            // A size is constant, and a vote of the whole block gives all its threads one answer.
            let is_same_for_all =
                source.word(at) == Word::Sizeof || source.bytes(at).starts_with(b"__syncthreads_");
            at = if is_same_for_all {
                source.after(at + 1)
            } else {
                at + 1
            };
        }
        if let Some(condition) = condition {
            self.edges[condition].push(node);
        }
        node
    }

    fn assign(&mut self, target: usize, value: Node, counts_as_change: bool) {
        let target = self.variable(target);
        self.edges[value].push(target);
        self.found
            .reassigned
            .extend(counts_as_change.then_some(target));
    }

    fn expression(
        &mut self,
        span: Span,
        condition: Option<Node>,
        scope_end: usize,
        in_for_header: bool,
    ) {
        let Rewriter {
            source, context, ..
        } = *self.rewriter;
        if self.rewriter.traits(span.start).contains(Traits::RETURNS) {
            self.value(span.clone(), None);
        }
        self.macro_statement(span.clone(), scope_end);
        let mut rest = span.clone();
        if let Some(declaration) = Declaration::parse(source, span.start) {
            let is_shared = context
                .specifiers(source, declaration.specifiers.clone())
                .contains(Traits::SHARED);
            for declarator in &declaration.declarators {
                let variable = self.declare(declarator.name.start, scope_end);
                self.shared.extend(is_shared.then_some(variable));
                self.pointers.extend(
                    (declarator.has_prefix(source, b'*')
                        && declarator.span.end == declarator.name.end)
                        .then_some(variable),
                );
                if let Some(value) = declarator.value(source) {
                    self.found.initial_values.insert(variable, value.clone());
                    let value = self.value(value, None);
                    self.edges[value].push(variable);
                }
            }
            rest.start = declaration.end;
        }
        let targets: Vec<_> = rest.clone().filter(|&at| is_written(source, at)).collect();
        if !targets.is_empty() {
            let value = self.value(rest, condition);
            for target in targets
                .into_iter()
                .filter(|&at| !self.is_memory(at))
                .collect::<Vec<_>>()
            {
                let is_counter = in_for_header && {
                    self.variable(target);
                    self.found
                        .is_declared_in(target, std::slice::from_ref(&span))
                };
                self.assign(target, value, !is_counter);
            }
        }
        // A function may set a variable that it takes by reference.
        for call in span.filter(|&at| source.punct(at + 1) == b'(' && source.is_identifier(at)) {
            if !self.rewriter.traits(call).contains(Traits::TAKES_REFERENCE) {
                continue;
            }
            let value = self.value(call..source.after(call + 1), condition);
            for (position, argument) in source
                .split_list(source.inside(call + 1))
                .iter()
                .enumerate()
            {
                if context
                    .traits(source.symbol(call).parameter(position))
                    .contains(Traits::TAKES_REFERENCE)
                {
                    self.assign(argument.start, value, true);
                }
            }
        }
    }

    /// A macro that reads the thread's index may declare or set variables, as in `GET_INDEX(i);`.
    fn macro_statement(&mut self, span: Span, scope_end: usize) {
        let Rewriter {
            source, context, ..
        } = *self.rewriter;
        if !source.is_identifier(span.start)
            || !self.is_per_thread(span.start)
            || context.macros(source.symbol(span.start)).next().is_none()
        {
            return;
        }
        let expansion = context
            .expand(&source.spell(span), Choice::First)
            .unwrap_or_default();
        let words: Vec<_> = expansion.split(' ').collect();
        for pair in words.windows(2).filter(|pair| pair[1] == "=") {
            let node = self.node();
            self.seeds.push(node);
            self.scopes
                .entry(Symbol::new(pair[0].as_bytes()))
                .or_default()
                .push((node, scope_end));
        }
    }

    /// Whether this writes through a pointer, which changes no variable of the thread.
    fn is_memory(&self, at: usize) -> bool {
        let source = self.rewriter.source;
        let variable = self
            .scopes
            .get(&source.symbol(at))
            .and_then(|scopes| scopes.last());
        let is_pointer =
            variable.is_none_or(|(node, end)| *end == usize::MAX || self.pointers.contains(node));
        is_pointer
            && (source.punct(at + 1) == b'['
                || source.punct(at - 1) == b'*' && !is_increment(source, at + 1))
    }
}

pub fn is_assignment(source: &Source<'_>, at: usize) -> bool {
    match source.punct(at) {
        b'=' => true,
        punct::WITH_EQUALS => {
            let first = source.bytes(at)[0];
            !b"=!<>".contains(&first)
                || (source.punct(at - 1) == first && source.touches_previous(at))
        }
        _ => false,
    }
}

pub fn is_increment(source: &Source<'_>, at: usize) -> bool {
    b"+-".contains(&source.punct(at))
        && source.punct(at + 1) == source.punct(at)
        && source.touches_previous(at + 1)
}

/// Whether the variable, or a field or element of it, is assigned here or has its address taken.
fn is_written(source: &Source<'_>, at: usize) -> bool {
    if !source.is_identifier(at) || source.is_member_access(at) {
        return false;
    }
    let mut end = at + 1;
    while b".[".contains(&source.punct(end)) {
        end = if source.punct(end) == b'.' {
            end + 2
        } else {
            source.after(end)
        };
    }
    let operator = end + usize::from(b"*&<>".contains(&source.punct(end)));
    let is_passed = source.punct(at - 1) == b'&' && b"(,".contains(&source.punct(at - 2));
    is_assignment(source, operator)
        || is_increment(source, end)
        || (at > 2 && is_increment(source, at - 2))
        || is_passed
}
