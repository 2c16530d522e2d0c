//! Finds a function's barriers, and the places where its threads part before one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::uniformity::Uniformity;
use crate::index::{Choice, Traits, is_block_barrier};
use crate::lex::{Declaration, Source, Span, Statement, StatementKind, Symbol, Word};
use crate::rules::Rewriter;

pub struct Survey<'a> {
    source: &'a Source<'a>,
    /// The names that are barriers, or functions or macros with one in them. Sorted.
    barriers: Vec<usize>,
    pub uniformity: Uniformity,
    /// From the parameters to the end of the body.
    pub function: Span,
    /// Where each name stands, sorted.
    names: FxHashMap<Symbol, Vec<usize>>,
    /// Each `return` that only some threads take, and that a barrier may follow. Sorted.
    pub early_returns: Vec<usize>,
    /// The first token of each statement that only some threads enter, and that holds a barrier.
    pub divergent: Vec<usize>,
    /// The macros that hold a `return`.
    pub hidden_returns: FxHashSet<usize>,
}

pub fn barriers(rewriter: &Rewriter<'_>, function: Span) -> Vec<usize> {
    let Rewriter {
        source, context, ..
    } = *rewriter;
    let waits = |&at: &usize| {
        let is_used = || {
            b"(<".contains(&source.punct(at + 1))
                || context.macros(source.symbol(at)).next().is_some()
        };
        source.is_identifier(at)
            && (is_block_barrier(source, at, function.clone())
                || (rewriter.traits(at).contains(Traits::BARRIER) && is_used()))
    };
    let mut barriers: Vec<_> = function.clone().filter(waits).collect();
    // A lambda that waits does so where it is called.
    let lambda = |body: usize| {
        let declarator = Declaration::around(source, body)?.declarators.pop()?;
        (source.punct(declarator.value(source)?.start) == b'[')
            .then_some((body, declarator.name.start))
    };
    let may_be_lambda = |&open: &usize| {
        open > function.start
            && source.punct(open) == b'{'
            && source.punct(source.after(open)) == b';'
    };
    let mut bodies: Vec<_> = barriers
        .iter()
        .flat_map(|&at| source.ancestors(at).filter(may_be_lambda))
        .collect();
    bodies.sort_unstable();
    bodies.dedup();
    for (body, name) in bodies.into_iter().filter_map(lambda) {
        barriers.retain(|at| !source.inside(body).contains(at));
        barriers.extend(
            (source.after(body)..function.end).filter(|&at| source.bytes(at) == source.bytes(name)),
        );
    }
    barriers.sort_unstable();
    barriers
}

/// Whether the statement is a barrier and nothing else.
pub fn is_plain_barrier(rewriter: &Rewriter<'_>, statement: Span, function: Span) -> bool {
    let source = rewriter.source;
    let mut names = source
        .top_level(statement.clone())
        .filter(|&at| source.is_identifier(at));
    let is_direct = |at| {
        is_block_barrier(source, at, function.clone())
            && !source.bytes(at).starts_with(b"__syncthreads_")
    };
    let expands = |choice| {
        let text = rewriter
            .context
            .expand(&source.spell(statement.clone()), choice)
            .unwrap_or_default();
        text.trim_end_matches([' ', ';']) == "__syncthreads ( )"
    };
    names.any(is_direct) || expands(Choice::First) || expands(Choice::Last)
}

impl<'a> Survey<'a> {
    pub fn new(
        rewriter: &Rewriter<'a>,
        body: &Statement,
        function: Span,
        barriers: Vec<usize>,
        is_kernel: bool,
    ) -> Self {
        // A caller may pass anything. That is only heeded where it decides on a `return`.
        let early = function.start..barriers.last().copied().unwrap_or_default();
        let may_leave = !is_kernel
            && early.clone().any(|at| {
                rewriter.source.word(at) == Word::Return && rewriter.source.punct(at + 1) == b';'
            });
        let returns = |&at: &usize| {
            rewriter.source.is_identifier(at) && rewriter.traits(at).contains(Traits::RETURNS)
        };
        let hidden_returns = function.clone().filter(returns).collect();
        let mut names = FxHashMap::<_, Vec<_>>::default();
        for at in function
            .clone()
            .filter(|&at| rewriter.source.is_identifier(at))
        {
            names
                .entry(rewriter.source.symbol(at))
                .or_default()
                .push(at);
        }
        let mut survey = Survey {
            source: rewriter.source,
            barriers,
            uniformity: Uniformity::new(rewriter, body, may_leave.then_some(early.start)),
            function,
            names,
            early_returns: Vec::new(),
            divergent: Vec::new(),
            hidden_returns,
        };
        survey.visit(body, false, None, false);
        survey.divergent.sort_unstable();
        survey
    }

    pub fn has_barrier(&self, span: Span) -> bool {
        any_within(&self.barriers, span)
    }

    /// Whether the name at `name` also stands in the span.
    pub fn is_named_in(&self, name: usize, span: Span) -> bool {
        self.names
            .get(&self.source.symbol(name))
            .is_some_and(|places| any_within(places, span))
    }

    /// Whether threads part within these tokens, on their way to a barrier.
    pub fn has_parting(&self, span: Span) -> bool {
        any_within(&self.early_returns, span.clone()) || any_within(&self.divergent, span)
    }

    /// The condition of a statement, which for `for` is the middle part of its header.
    pub fn condition(&self, word: Word, header: usize) -> Span {
        let inside = self.source.inside(header);
        let mut semicolons = self
            .source
            .top_level(inside.clone())
            .filter(|&at| self.source.punct(at) == b';');
        match (word, semicolons.next(), semicolons.next()) {
            (Word::For, Some(first), Some(second)) => first + 1..second,
            (Word::Other, ..) => header - 1..inside.end,
            _ => inside,
        }
    }

    /// `barrier_loop` is the innermost loop, if it has a barrier. `repeats` says that some loop has.
    fn visit(
        &mut self,
        statement: &Statement,
        mut varies: bool,
        mut barrier_loop: Option<Span>,
        mut repeats: bool,
    ) {
        let (source, span) = (self.source, statement.span.clone());
        match &statement.kind {
            StatementKind::Simple if self.hidden_returns.contains(&span.start) => {
                let varies = varies || self.uniformity.varies(span.clone());
                let is_early = repeats || self.has_barrier(span.end..usize::MAX);
                self.early_returns
                    .extend((varies && is_early).then_some(span.start));
            }
            StatementKind::Simple if varies => match source.word(span.start) {
                Word::Return if repeats || self.has_barrier(span.end..usize::MAX) => {
                    self.early_returns.push(span.start)
                }
                Word::Break if barrier_loop.is_some() => self.divergent.push(span.start),
                Word::Continue
                    if barrier_loop
                        .as_ref()
                        .is_some_and(|body| self.has_barrier(span.end..body.end)) =>
                {
                    self.divergent.push(span.start);
                }
                _ => {}
            },
            StatementKind::Control { word, header, .. } => {
                let has_barrier = self.has_barrier(span.clone());
                if self.uniformity.varies(self.condition(*word, *header)) {
                    self.divergent.extend(has_barrier.then_some(span.start));
                    varies = true;
                }
                if *word != Word::If {
                    let is_loop = has_barrier && *word != Word::Switch;
                    barrier_loop = is_loop.then_some(span);
                    repeats |= is_loop;
                }
            }
            _ => {}
        }
        for child in statement.children() {
            self.visit(child, varies, barrier_loop.clone(), repeats);
        }
    }
}

pub fn has_word(source: &Source<'_>, mut span: Span, word: Word) -> bool {
    span.any(|at| source.word(at) == word)
}

fn any_within(sorted: &[usize], span: Span) -> bool {
    let next = sorted.partition_point(|&at| at < span.start);
    sorted.get(next).is_some_and(|&at| at < span.end)
}
