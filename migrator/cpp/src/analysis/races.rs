//! Two common races, which go unnoticed while a warp happens to run in lockstep.

use graphshift_core::Effects;
use rustc_hash::FxHashSet;

use super::view::{FileView, Routine};
use crate::index::Traits;
use crate::lex::{Symbol, Word, last};
use crate::tree::{
    Binary, Body, Expression, ExpressionKind, Name, Shape, Statement, StatementKind,
};

/// The array of `name[index]`, and the index.
fn element(expression: &Expression) -> Option<(Name, &Expression)> {
    match &expression.kind {
        ExpressionKind::Element { base, indices } => Some((base.name()?, indices.first()?)),
        _ => None,
    }
}

/// The first of `v[t] += v[t + 16]; v[t] += v[t + 8];` on volatile memory.
pub fn lockstep_store(routine: Routine<'_>) -> Option<usize> {
    let (view, source) = (routine.view, routine.view.source);
    let body = routine
        .sites()
        .iter()
        .find(|site| site.word == Word::Volatile)
        .and_then(|_| routine.body())?;
    let is_volatile = |name: Name| {
        name.binding.is_some_and(|id| {
            source.has_word(body.bindings.get(id).specifiers.clone(), Word::Volatile)
        })
    };
    let (mut unordered, mut found) = (None, None);
    body.statement
        .walk_expressions(&mut |expression| match &expression.kind {
            ExpressionKind::Name(Name { word, .. }, _) | ExpressionKind::Member { word, .. }
                if view.has_effect(*word, Effects::BARRIER | Effects::WARP_BARRIER) =>
            {
                unordered = None
            }
            ExpressionKind::Assignment { target, value, .. } => {
                let Some((array, index)) = element(target).filter(|(array, _)| is_volatile(*array))
                else {
                    return;
                };
                let reads_other = |part: &Expression| {
                    element(part).is_some_and(|(other, at)| {
                        other.binding == array.binding
                            && source.spell(at.span.clone()) != source.spell(index.span.clone())
                    })
                };
                if value.any(&reads_other) {
                    found = found.or(unordered.replace(array.word));
                }
            }
            _ => {}
        });
    found
}

/// The array that the first thread reads in `parts[threadIdx.x] = work(); if (threadIdx.x == 0) sum(parts);`.
pub fn unordered_read(routine: Routine<'_>) -> Option<usize> {
    let (view, source) = (routine.view, routine.view.source);
    let is_compared_with_zero = |at| {
        source.keyword_before(source.parent(at)) == Word::If
            && source.bytes(last(&source.inside(source.parent(at)))) == b"0"
    };
    let mut indices = routine
        .sites()
        .iter()
        .filter(|site| site.effects.contains(Effects::THREAD_INDEX));
    let body = indices
        .find(|site| is_compared_with_zero(site.at))
        .and_then(|_| routine.body())?;
    Writes {
        view,
        body,
        arrays: FxHashSet::default(),
    }
    .first_unordered_read(&body.statement)
}

struct Writes<'a> {
    view: &'a FileView<'a>,
    body: &'a Body,
    /// Those that each thread has written since the latest barrier.
    arrays: FxHashSet<Symbol>,
}

impl Writes<'_> {
    fn first_unordered_read(&mut self, statement: &Statement) -> Option<usize> {
        let orders = |part: &Expression| {
            part.call().is_some_and(|(word, _)| {
                self.view.has_effect(
                    word,
                    Effects::BARRIER | Effects::WARP | Effects::WARP_BARRIER,
                )
            })
        };
        match &statement.kind {
            _ if statement
                .expressions()
                .any(|expression| expression.any(&orders)) =>
            {
                self.arrays.clear()
            }
            StatementKind::If {
                header,
                body,
                otherwise,
                ..
            } if header
                .condition
                .as_ref()
                .is_some_and(|test| self.picks_first_thread(test)) =>
            {
                let mut read = None;
                body.walk(&mut |inner| {
                    read = read.or_else(|| {
                        inner
                            .expressions()
                            .find_map(|part| self.read_of_others(part))
                    })
                });
                return read.or_else(|| self.first_unordered_read(&otherwise.as_ref()?.1));
            }
            StatementKind::Expression(expression) => self.note_writes(expression),
            _ => {}
        }
        statement
            .children()
            .into_iter()
            .find_map(|child| self.first_unordered_read(child))
    }

    fn is_thread_index(&self, expression: &Expression) -> bool {
        matches!(&expression.kind, ExpressionKind::Member { object, .. }
            if object.name().is_some_and(|name| self.view.ruled_effects(name.word).contains(Effects::THREAD_INDEX)))
    }

    fn is_spelled(&self, expression: &Expression, ending: &str) -> bool {
        self.view.source.bytes(last(&expression.span)) == ending.as_bytes()
    }

    fn is_zero(&self, expression: &Expression) -> bool {
        matches!(expression.kind, ExpressionKind::Literal) && self.is_spelled(expression, "0")
    }

    fn picks_first_thread(&self, test: &Expression) -> bool {
        matches!(&test.kind, ExpressionKind::Binary(Binary::Equal, operands)
            if self.is_thread_index(&operands[0]) && self.is_spelled(&operands[0], "x") && self.is_zero(&operands[1]))
    }

    fn note_writes(&mut self, expression: &Expression) {
        let view = self.view;
        let mut written = Vec::new();
        if let ExpressionKind::Assignment {
            target,
            is_compound: false,
            ..
        } = &expression.kind
        {
            let starts_with_thread_index = |index: &Expression| {
                view.ruled_effects(index.span.start)
                    .contains(Effects::THREAD_INDEX)
            };
            written.extend(
                element(target)
                    .filter(|(_, index)| starts_with_thread_index(index))
                    .map(|(array, _)| array),
            );
        } else if let Some((word, arguments)) = expression.call()
            && view.traits(word).contains(Traits::DEVICE_CODE)
            && view.has_effect(word, Effects::PER_THREAD)
        {
            let is_writable = |name: &Name| {
                let binding = name.binding.map(|id| self.body.bindings.get(id));
                binding.is_some_and(|found| {
                    found.is_parameter
                        && found.shape == Shape::Pointer
                        && !view.source.has_word(found.specifiers.clone(), Word::Const)
                })
            };
            written.extend(
                arguments
                    .iter()
                    .filter_map(Expression::name)
                    .filter(is_writable),
            );
        }
        self.arrays
            .extend(written.iter().map(|name| view.source.symbol(name.word)));
    }

    /// Where a written array is passed on whole, or read at an element that is not plainly the thread's own.
    fn read_of_others(&self, expression: &Expression) -> Option<usize> {
        let written = |name: Name| {
            self.arrays
                .contains(&self.view.source.symbol(name.word))
                .then_some(name.word)
        };
        let own = match &expression.kind {
            ExpressionKind::Assignment {
                value,
                is_compound: false,
                ..
            } => return self.read_of_others(value),
            ExpressionKind::Call { arguments, .. } | ExpressionKind::List(arguments) => arguments
                .iter()
                .filter_map(Expression::name)
                .find_map(written),
            _ => element(expression)
                .filter(|(_, index)| !self.is_zero(index) && !self.is_thread_index(index))
                .and_then(|(array, _)| written(array)),
        };
        own.or_else(|| {
            expression
                .operands()
                .find_map(|operand| self.read_of_others(operand))
        })
    }
}
