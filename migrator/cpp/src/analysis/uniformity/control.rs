//! What decides whether each statement runs.

use crate::analysis::calls::takes_reference;
use crate::analysis::stores::{Path, Place, places};
use crate::index::Traits;
use crate::lex::{Symbol, Word};
use crate::tree::{
    Expression, ExpressionKind, Header, Loop, LoopKind, Name, Shape, Statement, StatementKind,
    Variable,
};

use super::answers::Node;
use super::flows::{Control, Flows};

impl<'a> Flows<'_, 'a> {
    pub fn statement(&mut self, statement: &'a Statement, control: Control) {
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
            StatementKind::If {
                header,
                is_constexpr: true,
                ..
            } => {
                self.header(header, control);
                header.condition.iter().for_each(|test| self.settle(test));
            }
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

    /// The compiler works this value out, whatever it calls.
    fn settle(&mut self, constant: &Expression) {
        let uniform = self.node();
        self.found.values.insert(constant.span.clone(), uniform);
    }

    fn declare(&mut self, variable: &'a Variable, here: Node) {
        let Some(value) = &variable.value else { return };
        let node = self.evaluate(value, here, None);
        let is_constexpr = variable.bindings.iter().any(|&id| {
            let specifiers = self.body.bindings.get(id).specifiers.clone();
            self.view.source.has_word(specifiers, Word::Constexpr)
        });
        match is_constexpr {
            true => self.settle(value),
            false => self.edges[node].extend(&variable.bindings),
        }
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
                if let Some(range) = &header.condition {
                    self.access(range, self.found.values[&range.span]);
                }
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
}
