//! The places where a function's threads take different paths before a barrier.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::barrier_places::Barriers;
use super::expansions::Expansions;
use super::uniformity::Uniformity;
use super::view::Routine;
use crate::lex::{Span, Symbol, Word};
use crate::tree::{Expression, Statement, StatementKind};

pub struct Divergence<'e, 'a> {
    pub expansions: &'e Expansions<'a>,
    pub routine: Routine<'a>,
    pub barriers: &'e Barriers<'a>,
    pub uniformity: &'e Uniformity<'a>,
    /// The body of the function, or of a lambda in it.
    pub body: &'a Statement,
    /// Where each name stands, sorted.
    names: FxHashMap<Symbol, Vec<usize>>,
    labels: FxHashMap<Symbol, usize>,
    /// Each `return` that only some threads take, and that a barrier may follow.
    pub early_returns: BTreeSet<usize>,
    /// Each other place where only some threads go on to a barrier.
    pub divergent: BTreeSet<usize>,
    /// The statements whose branches and jumps cannot be followed.
    unread_control: BTreeSet<usize>,
    /// From each label to a later `goto` that goes back to it.
    pub goto_loops: Vec<Span>,
}

/// What surrounds a statement.
#[derive(Clone, Default)]
struct Surroundings {
    /// What `break` skips, from here on if it is a `switch`.
    broken: Span,
    is_switch: bool,
    /// The innermost loop.
    repeated: Span,
    /// The outermost loop that has a barrier.
    barrier_loop: Option<Span>,
}

impl<'e, 'a> Divergence<'e, 'a> {
    pub fn new(
        expansions: &'e Expansions<'a>,
        routine: Routine<'a>,
        barriers: &'e Barriers<'a>,
        uniformity: &'e Uniformity<'a>,
        body: &'a Statement,
    ) -> Self {
        let source = routine.view.source;
        let mut names = FxHashMap::<_, Vec<_>>::default();
        for site in routine
            .view
            .sites_in(body.span.clone())
            .iter()
            .filter(|site| site.word == Word::Other)
        {
            names
                .entry(source.symbol(site.at))
                .or_default()
                .push(site.at);
        }
        let (mut labels, mut goto_loops) = (FxHashMap::default(), Vec::new());
        body.walk(&mut |statement| match statement.kind {
            StatementKind::Label { name: Some(name) } => {
                labels.insert(source.symbol(name), name);
            }
            StatementKind::Goto { label, .. } => goto_loops.extend(
                labels
                    .get(&source.symbol(label))
                    .map(|&start| start..statement.span.end),
            ),
            _ => {}
        });
        // A macro's variables may be named by the macro's next use alone.
        body.walk_expressions(&mut |expression| {
            for &name in expansions
                .of(expression)
                .iter()
                .flat_map(|expansion| &expansion.reads)
            {
                names.entry(name).or_default().push(expression.span.start);
            }
        });
        names.values_mut().for_each(|places| places.sort_unstable());
        let (early_returns, divergent, unread_control) = Default::default();
        let mut found = Divergence {
            expansions,
            routine,
            barriers,
            uniformity,
            body,
            names,
            labels,
            early_returns,
            divergent,
            unread_control,
            goto_loops,
        };
        found.visit(body, Surroundings::default());
        found
    }

    /// The first place to tell the user of.
    pub fn first(&self) -> Option<usize> {
        self.early_returns
            .first()
            .or(self.divergent.first())
            .copied()
    }

    pub fn is_named_in(&self, name: Symbol, span: Span) -> bool {
        self.names.get(&name).is_some_and(|places| {
            places
                .get(places.partition_point(|&at| at < span.start))
                .is_some_and(|&at| at < span.end)
        })
    }

    /// Where the label of this name stands.
    pub fn label(&self, name: usize) -> Option<usize> {
        self.labels
            .get(&self.routine.view.source.symbol(name))
            .copied()
    }

    /// Whether threads diverge within these tokens, on their way to a barrier.
    pub fn any_in(&self, span: Span) -> bool {
        self.early_returns
            .range(span.clone())
            .chain(self.divergent.range(span))
            .next()
            .is_some()
    }

    pub fn has_unread_control(&self, span: Span) -> bool {
        self.unread_control.range(span).next().is_some()
    }

    fn visit(&mut self, statement: &Statement, mut around: Surroundings) {
        let (span, barriers) = (statement.span.clone(), self.barriers);
        let has_barrier = barriers.any_in(span.clone());
        let is_divergent = self.uniformity.is_divergent(statement);
        let in_goto_loop = self
            .goto_loops
            .iter()
            .any(|looped| looped.contains(&span.start) && barriers.any_in(looped.clone()));
        let precedes_barrier = around.barrier_loop.is_some()
            || in_goto_loop
            || barriers.any_in(span.end..self.body.span.end);
        let mut diverges = false;
        match &statement.kind {
            StatementKind::Return { keyword, .. } if is_divergent && precedes_barrier => {
                self.early_returns.insert(*keyword);
            }
            StatementKind::Break { .. } => {
                diverges = is_divergent
                    && barriers.any_in(if around.is_switch {
                        span.end..around.broken.end
                    } else {
                        around.broken.clone()
                    })
            }
            StatementKind::Continue { .. } => {
                diverges = is_divergent && barriers.any_in(span.end..around.repeated.end)
            }
            StatementKind::Goto { label, .. } => {
                let target = self.label(*label).unwrap_or(self.body.span.end);
                let leaves_barrier_loop = around.barrier_loop.as_ref().is_some_and(|looped| {
                    !around.repeated.contains(&target) || !looped.contains(&target)
                });
                diverges = is_divergent
                    && (leaves_barrier_loop
                        || in_goto_loop
                        || barriers.any_in(target.min(span.start)..target.max(span.end)));
            }
            StatementKind::Unknown(_) => {
                let words = self
                    .routine
                    .view
                    .sites_in(span.clone())
                    .iter()
                    .map(|site| site.word);
                let may_leave = words.clone().any(Word::is_jump);
                diverges = (may_leave && precedes_barrier)
                    || (has_barrier && (may_leave || words.clone().any(Word::is_control)));
                self.unread_control.extend(diverges.then_some(span.start));
            }
            StatementKind::Switch { .. } => {
                (around.broken, around.is_switch) = (span.clone(), true)
            }
            StatementKind::Loop(_) => {
                (around.broken, around.is_switch, around.repeated) =
                    (span.clone(), false, span.clone());
                around.barrier_loop = around.barrier_loop.or(has_barrier.then_some(span.clone()));
            }
            _ => {}
        }
        let condition = statement
            .header()
            .and_then(|header| header.condition.as_ref());
        diverges |=
            has_barrier && condition.is_some_and(|condition| self.uniformity.varies(condition));
        self.divergent.extend(diverges.then_some(span.start));
        for expression in statement.expressions() {
            self.visit_expression(expression, expression, is_divergent, precedes_barrier);
        }
        let starts = statement
            .header()
            .into_iter()
            .flat_map(|header| &header.start);
        for child in starts.chain(statement.children()) {
            self.visit(child, around.clone());
        }
    }

    /// Finds the barriers that `?:`, `&&`, `||` or a macro let only some threads reach, and a macro's jumps.
    fn visit_expression(
        &mut self,
        expression: &Expression,
        whole: &Expression,
        is_divergent: bool,
        precedes_barrier: bool,
    ) {
        let at = expression.span.start;
        if let Some(expansion) = self.expansions.of(expression) {
            let (varies, has_barrier) = (
                self.uniformity.varies(whole),
                self.barriers.any_in(expression.span.clone()),
            );
            let is_conditional = is_divergent || (expansion.branches && varies);
            if expansion.returns && is_conditional && (precedes_barrier || has_barrier) {
                self.early_returns.insert(at);
            } else if (expansion.jumps && is_conditional && precedes_barrier)
                || (has_barrier && expansion.branches && varies)
            {
                self.divergent.insert(at);
            }
            let is_whole_statement = expression.span == whole.span;
            let is_simple_return = is_whole_statement
                && !expansion.jumps
                && !has_barrier
                && expansion.declares.is_empty();
            self.unread_control.extend(
                (expansion.jumps || (expansion.returns && !is_simple_return)).then_some(at),
            );
            return;
        }
        if expression.is_conditional()
            && let Some(test) = expression.operands().next()
            && self.barriers.any_in(test.span.end..expression.span.end)
            && self.uniformity.varies(test)
        {
            self.divergent.insert(at);
        }
        for operand in expression.operands() {
            self.visit_expression(operand, whole, is_divergent, precedes_barrier);
        }
    }
}
