//! What a guarded function returns in its inactive threads.

use super::planner::{Guards, Planned};
use crate::analysis::Divergence;
use crate::index::Traits;
use crate::lex::{Word, punct};
use crate::tree::{Expression, Statement, StatementKind};

pub(super) enum Returned<'a> {
    Nothing,
    /// A value of this type, which waits in `gs_result`.
    Spelled(String),
    /// The value of its last statement and only `return`, whatever the type.
    Last(&'a Expression),
    /// The same for a reference, such as `*this`.
    Place(&'a Expression),
}

impl<'a> Guards<'_, 'a> {
    pub fn returned(&self) -> Planned<Returned<'a>> {
        let body = self.divergence.body;
        let exits = self.exits(body);
        let has_value = |statement: &Statement| {
            matches!(statement.kind, StatementKind::Return { value: Some(_), .. })
        };
        if !exits.iter().any(|exit| has_value(exit.statement)) || self.returns_void() {
            return Ok(Returned::Nothing);
        }
        let head = self.head();
        let is_reference = head
            .iter()
            .any(|&at| self.source.punct(at) == b'&' || self.source.word(at) == Word::Decltype);
        let only_value = match body.children().last().map(|last| &last.kind) {
            Some(StatementKind::Return { value, .. }) if exits.len() == 1 => value.as_ref(),
            _ => None,
        };
        let is_lvalue = head
            .last()
            .is_some_and(|&at| self.source.punct(at) == b'&' && self.source.punct(at - 1) != b'&');
        match (self.spell(&head), only_value) {
            (_, Some(value)) if is_lvalue && !self.has_barrier(&value.span) => {
                Ok(Returned::Place(value))
            }
            _ if is_reference => Err("the function may return a reference"),
            (Some(text), _) => Ok(Returned::Spelled(text)),
            (None, Some(value)) => Ok(Returned::Last(value)),
            _ => Err("the function returns, in several places, a type that it does not spell out"),
        }
    }

    /// Such a function may still say `return other();`.
    pub fn returns_void(&self) -> bool {
        let head = self.head();
        let is_whole = self
            .divergence
            .barriers
            .lambda_with(self.divergence.body)
            .is_none();
        (is_whole && self.divergence.routine.is_kernel())
            || head
                .last()
                .is_some_and(|&at| self.source.bytes(at) == b"void")
    }

    /// The tokens of the result's type: after `->`, or before the name.
    fn head(&self) -> Vec<usize> {
        let Divergence { routine, body, .. } = *self.divergence;
        let (source, function) = (self.source, routine.function);
        let lambda = self.divergence.barriers.lambda_with(body);
        let start = lambda.map_or(function.parameters, |lambda| lambda.span.start);
        let mut after_parameters = source.top_level(start..body.span.start);
        if let Some(arrow) = after_parameters.find(|&at| source.punct(at) == punct::ARROW) {
            return (arrow + 1..body.span.start).collect();
        } else if lambda.is_some() {
            return Vec::new();
        }
        let template = function.template.as_ref();
        let written =
            template.map_or(function.head.start, |template| template.end)..function.name.start;
        let is_of_type = |&at: &usize| {
            let (word, specifier) = (source.word(at), routine.view.context.specifier(source, at));
            word.is_type_qualifier()
                || !(word.is_specifier() || specifier.intersects(Traits::SPECIFIERS))
        };
        written.filter(is_of_type).collect()
    }

    fn spell(&self, tokens: &[usize]) -> Option<String> {
        let source = self.source;
        let is_pointer = tokens.iter().any(|&at| source.punct(at) == b'*');
        let is_unusable = |&at: &usize| {
            matches!(source.word(at), Word::Auto | Word::Attribute)
                || (source.bytes(at) == b"void" && !is_pointer)
        };
        if tokens.is_empty() || tokens.iter().any(is_unusable) {
            return None;
        }
        let text = self.rewriter.render(tokens.iter().copied());
        Some(
            match tokens.iter().any(|&at| source.word(at) == Word::Const) {
                true => format!("std::remove_cv_t<{text}>"),
                false => text,
            },
        )
    }
}
