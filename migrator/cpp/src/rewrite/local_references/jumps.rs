//! A jump may pass the declaration of a shared or static variable, but not the reference that it
//! becomes. That reference moves to the top of the function.

use super::local_uses::scope;
use crate::analysis::FileView;
use crate::lex::{Declaration, Declarator, Source, Word, last};
use crate::rewrite::general_codes::VARIABLE;
use crate::rewrite::rewriter::Rewriter;

/// The `{` behind which the declaration must stand, if not where it is. Reports one that cannot move.
pub fn new_place(rewriter: &mut Rewriter<'_>, declaration: &Declaration) -> Option<usize> {
    if !is_jumped_over(rewriter.source, declaration) {
        return None;
    }
    let function = rewriter
        .view
        .outline
        .function_at(declaration.specifiers.start);
    let body = function.and_then(|function| function.body);
    let body = body.filter(|&body| can_move(rewriter.view, declaration, body));
    if body.is_none() {
        let message = "a jump passes this variable, which cannot be moved";
        let help = "declare it before the `switch` or `goto`, or in a block of its own";
        rewriter.report(
            &VARIABLE,
            declaration.declarators[0].name.clone(),
            message,
            help,
        );
    }
    body
}

/// Puts the statement behind the `{`, in place of the declarator.
pub fn move_to(
    rewriter: &mut Rewriter<'_>,
    body: usize,
    declarator: &Declarator,
    statement: String,
) {
    rewriter.remove(declarator.span.start..declarator.end + 1);
    rewriter
        .changes
        .patch(rewriter.source.token(body))
        .moved
        .push(statement);
}

/// Whether a `case` or a `goto` enters the declaration's block behind it.
fn is_jumped_over(source: &Source<'_>, declaration: &Declaration) -> bool {
    let start = declaration.specifiers.start;
    let outermost = source.ancestors(start).last().unwrap_or(start);
    let is_target = |label: usize| {
        (outermost..start)
            .any(|at| source.word(at) == Word::Goto && source.bytes(at + 1) == source.bytes(label))
    };
    source.top_level(scope(source, declaration.end)).any(|at| {
        source.word(at) == Word::Case
            || (source.punct(at + 1) == b':' && (source.bytes(at) == b"default" || is_target(at)))
    })
}

/// Whether every name would mean the same with the declaration at the top of the body.
fn can_move(view: &FileView<'_>, declaration: &Declaration, body: usize) -> bool {
    let (source, start) = (view.source, declaration.specifiers.start);
    let reach = start..scope(source, declaration.end).end;
    let is_own = |at: usize| {
        let mut names = declaration.declarators.iter().map(|each| last(&each.name));
        names.any(|name| source.symbol(name) == source.symbol(at))
    };
    let is_needed =
        |at: usize| (start..declaration.end).any(|own| source.bytes(own) == source.bytes(at));
    let is_in_the_way = |at: usize| {
        source.is_boundary(at)
            || String::from_utf8_lossy(source.gap_before(at + 1)).contains("define")
            || (source.word(at) == Word::Using && source.word(at + 1) == Word::Namespace)
            || source
                .lambda_at(at)
                .is_some_and(|lambda| lambda.contains(&start))
            || (view.is_free_name(at) && is_needed(at) && view.declared_scope(at).is_some())
    };
    let head = view
        .outline
        .function_at(body)
        .map_or(body, |function| function.parameters);
    declaration.type_body.is_none()
        && !source.is_split(body, declaration.end)
        && !(body..start).any(is_in_the_way)
        && !(head..source.partner(body))
            .any(|at| !reach.contains(&at) && view.is_free_name(at) && is_own(at))
}
