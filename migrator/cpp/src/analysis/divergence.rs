//! The places where a function's threads take different paths before a barrier.

use rustc_hash::FxHashMap;

use super::barrier_places::{Barriers, any_within};
use super::uniformity::Uniformity;
use super::view::{FileView, Routine};
use crate::index::Traits;
use crate::lex::{Span, Symbol, Word};
use crate::tree::{Statement, StatementKind};

pub struct Divergence<'a> {
    pub view: &'a FileView<'a>,
    pub barriers: Barriers<'a>,
    pub uniformity: Uniformity<'a>,
    /// Where each name stands, sorted.
    names: FxHashMap<Symbol, Vec<usize>>,
    /// Each `return` that only some threads take, and that a barrier may follow. Sorted.
    pub early_returns: Vec<usize>,
    /// The first token of each statement that only some threads enter, and that holds a barrier. Sorted.
    pub divergent: Vec<usize>,
    /// The macros that hold a `return`. Sorted.
    hidden_returns: Vec<usize>,
    /// The statements that cannot be read, and that may branch or leave. Sorted.
    unread_control: Vec<usize>,
}

/// What surrounds a statement.
#[derive(Clone, Default)]
struct Surroundings {
    varies: bool,
    /// Whether `break` leaves a loop that has a barrier.
    breaks_barrier_loop: bool,
    /// The innermost loop.
    repeated: Span,
    /// Whether some loop has a barrier.
    repeats_barrier: bool,
}

impl<'a> Divergence<'a> {
    pub fn new(routine: Routine<'a>, barriers: Barriers<'a>) -> Self {
        let (view, body) = (routine.view, barriers.body);
        // A caller may pass anything. That is only heeded where it decides on a `return`.
        let mut may_leave = false;
        body.statement.walk(&mut |statement| {
            may_leave |= matches!(statement.kind, StatementKind::Return { keyword, value: None } if Some(keyword) < barriers.last());
        });
        let mut names = FxHashMap::<_, Vec<_>>::default();
        for site in routine
            .sites()
            .iter()
            .filter(|site| site.word == Word::Other)
        {
            names
                .entry(view.source.symbol(site.at))
                .or_default()
                .push(site.at);
        }
        let hidden_returns = routine
            .sites()
            .iter()
            .filter(|site| site.traits.contains(Traits::RETURNS));
        let mut found = Divergence {
            view,
            barriers,
            uniformity: Uniformity::new(view, body, may_leave && !routine.is_kernel()),
            names,
            early_returns: Vec::new(),
            divergent: Vec::new(),
            hidden_returns: hidden_returns.map(|site| site.at).collect(),
            unread_control: Vec::new(),
        };
        found.visit(&body.statement, Surroundings::default());
        found.divergent.sort_unstable();
        found
    }

    /// Whether the name at `name` also stands in the span.
    pub fn is_named_in(&self, name: usize, span: Span) -> bool {
        self.names
            .get(&self.view.source.symbol(name))
            .is_some_and(|places| any_within(places, span))
    }

    /// Whether threads diverge within these tokens, on their way to a barrier.
    pub fn any_in(&self, span: Span) -> bool {
        any_within(&self.early_returns, span.clone()) || any_within(&self.divergent, span)
    }

    pub fn has_hidden_return(&self, span: Span) -> bool {
        any_within(&self.hidden_returns, span)
    }

    pub fn has_unread_control(&self, span: Span) -> bool {
        any_within(&self.unread_control, span)
    }

    fn visit(&mut self, statement: &Statement, mut around: Surroundings) {
        let span = statement.span.clone();
        let has_barrier = self.barriers.any_in(span.clone());
        let precedes_barrier = around.repeats_barrier || self.barriers.any_in(span.end..usize::MAX);
        match &statement.kind {
            StatementKind::Expression(expression) if self.has_hidden_return(span.clone()) => {
                let varies = around.varies || self.uniformity.varies(expression);
                self.early_returns
                    .extend((varies && precedes_barrier).then_some(span.start));
            }
            StatementKind::Return { keyword, .. } if around.varies && precedes_barrier => {
                self.early_returns.push(*keyword)
            }
            StatementKind::Break { keyword } if around.varies && around.breaks_barrier_loop => {
                self.divergent.push(*keyword)
            }
            StatementKind::Continue { keyword }
                if around.varies && self.barriers.any_in(span.end..around.repeated.end) =>
            {
                self.divergent.push(*keyword)
            }
            StatementKind::Unknown(_) => {
                let words = self
                    .view
                    .sites_in(span.clone())
                    .iter()
                    .map(|site| site.word);
                let may_leave =
                    words.clone().any(Word::is_jump) || self.has_hidden_return(span.clone());
                if (may_leave && precedes_barrier)
                    || (has_barrier && (may_leave || words.clone().any(Word::is_control)))
                {
                    self.divergent.push(span.start);
                    self.unread_control.push(span.start);
                }
            }
            StatementKind::Switch { .. } => around.breaks_barrier_loop = false,
            StatementKind::Loop(_) => {
                around.breaks_barrier_loop = has_barrier;
                around.repeats_barrier |= has_barrier;
                around.repeated = span.clone();
            }
            _ => {}
        }
        if statement
            .header()
            .and_then(|header| header.condition.as_ref())
            .is_some_and(|condition| self.uniformity.varies(condition))
        {
            self.divergent.extend(has_barrier.then_some(span.start));
            around.varies = true;
        }
        for child in statement.children() {
            self.visit(child, around.clone());
        }
    }
}
