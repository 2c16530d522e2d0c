//! A function that inactive threads call gains a parameter, which says whether its caller is active.

use super::insertions::{Insertions, line_break};
use super::lambdas::{plan_body, plan_lambdas};
use super::planner::{FIXED, PARAMETER, Plan, Planned, UNREAD};
use crate::analysis::{FileView, FunctionsThatWait, Routine, Waiting};
use crate::index::Traits;
use crate::lex::{Source, Symbol, Word, last};
use crate::rewrite::rewriter::Rewriter;
use crate::tree::Parameter;

/// Whether an earlier migration gave the function its parameter.
fn has_parameter(routine: &Routine<'_>) -> bool {
    let source = routine.view.source;
    let mut list = routine.function.parameter_list(source);
    list.any(|at| source.bytes(at) == b"gs_caller")
}

/// Without that parameter.
pub(super) fn own_parameter_count(routine: Routine<'_>) -> Option<usize> {
    Some(routine.head()?.parameters.len() - usize::from(has_parameter(&routine)))
}

/// Whether an earlier migration passed the argument to the function that is named here.
pub(super) fn has_argument(source: &Source<'_>, name: usize) -> bool {
    let callee = last(&source.with_template_arguments(name));
    source.has_arguments(callee)
        && source
            .top_level(source.arguments_of(callee))
            .any(|at| source.bytes(at) == b"activity" && source.is_in_gs(at))
}

/// Makes this file's functions of a name safe for inactive threads. `has_prototype_elsewhere` says
/// whether another file declares a function first, and so gives the parameter its default.
pub(super) fn plan_callee<'a>(
    rewriter: &Rewriter<'a>,
    functions: &FunctionsThatWait<'a>,
    name: Symbol,
    has_prototype_elsewhere: impl Fn(Routine<'a>, usize) -> bool,
) -> Planned<Plan> {
    let view = rewriter.view;
    let is_functor = name == Symbol::operator();
    if is_functor && view.context.is_declared_elsewhere(name) {
        return Err("a barrier may lie in a functor or a lambda of another file");
    }
    let mut defined: Vec<&Waiting<'a>> = functions.named(name).collect();
    // Among operators, only those of the classes that wait are meant.
    let is_meant = |routine: &Routine<'a>| {
        let is_of_waiting_class = || {
            defined
                .iter()
                .any(|found| found.routine.function.owner == routine.function.owner)
        };
        routine.name() == name
            && (!is_functor
                || (routine.function.is_call_operator(view.source) && is_of_waiting_class()))
    };
    let lambdas = defined
        .iter()
        .map(|found| found.routine)
        .filter(|routine| routine.is_lambda());
    let mut declared: Vec<_> = view.routines().filter(is_meant).chain(lambdas).collect();
    declared.retain(|routine| !has_parameter(routine));
    defined.retain(|found| !has_parameter(&found.routine));
    // An inactive thread may have no object to choose a virtual function by.
    let is_virtual = view.context.traits(name).contains(Traits::VIRTUAL);
    if is_virtual || functions.uses(name).any(|at| may_take_address(view, at)) {
        return Err(FIXED);
    }
    let mut all = Plan::default();
    for &routine in &declared {
        let is_it = |found: &&Waiting<'a>| found.routine.function.word == routine.function.word;
        if let Some(body) = routine.function.body.filter(|_| !defined.iter().any(is_it)) {
            return_at_once(routine, body, &mut all.insertions)?;
        }
    }
    for (at, &routine) in declared.iter().enumerate() {
        let is_declared = |count| has_prototype_elsewhere(routine, count);
        add_parameter(routine, &declared[..at], is_declared, &mut all.insertions)?;
    }
    for waiting in defined {
        let plan = plan_body(rewriter, &functions.divergence(waiting), true)?;
        all.insertions.extend(plan.insertions);
        all.callees.extend(plan.callees);
        all.lambdas.extend(plan.lambdas);
    }
    if is_functor {
        plan_passed_lambdas(rewriter, functions, &mut all)?;
    }
    Ok(all)
}

/// Whether the name is not called here, and means no variable or field.
fn may_take_address<'a>(view: &'a FileView<'a>, at: usize) -> bool {
    let source = view.source;
    let is_local = || {
        let bindings = &view.routine_at(at)?.body()?.bindings;
        let is_declared = bindings.declared_at(at).is_some();
        Some(is_declared || bindings.find(source.symbol(at), at).is_some())
    };
    !source.may_be_called(at)
        && !source.is_member_access(at)
        && (source.follows_scope(at) || is_local() != Some(true))
}

/// Any lambda that is passed on may be the functor that inactive threads call.
fn plan_passed_lambdas<'a>(
    rewriter: &Rewriter<'a>,
    functions: &FunctionsThatWait<'a>,
    plan: &mut Plan,
) -> Planned {
    let source = rewriter.source;
    for waiting in &functions.all {
        let barriers = &waiting.barriers;
        let is_unread = |open| {
            let lambda = source
                .lambda_at(open)
                .filter(|_| !barriers.lambdas.contains_key(&open));
            lambda.is_some_and(|lambda| barriers.any_with_lambdas(lambda))
        };
        let mut tokens = barriers.body.statement.span.clone();
        if tokens.any(|at| source.punct(at) == b'[' && is_unread(at)) {
            return Err(UNREAD);
        }
        let passed = barriers.passed_lambdas(source);
        plan_lambdas(rewriter, &functions.divergence(waiting), passed, plan)?;
    }
    Ok(())
}

/// For an overload or a specialization that does not wait, such as the end of a template's recursion.
fn return_at_once(routine: Routine<'_>, body: usize, insertions: &mut Insertions) -> Planned {
    let (view, source, function) = (routine.view, routine.view.source, routine.function);
    let head = function.head.start..function.name.start;
    let result = function
        .template
        .as_ref()
        .map_or(head.start, |found| found.end)..head.end;
    let has = |text: &[u8]| result.clone().any(|at| source.bytes(at) == text);
    // A class may have no default constructor, and a macro may stand for `void`.
    let may_be_class = |at| {
        let is_macro = view.is_macro(at) && view.context.specifier(source, at).is_empty();
        is_macro || view.traits(at).contains(Traits::TYPE)
    };
    if !routine.specifiers.contains(Traits::DEVICE)
        || [&b"auto"[..], b"&", b"decltype"].into_iter().any(has)
        || (!has(b"void") && result.clone().any(may_be_class))
    {
        return Err(FIXED);
    }
    let value = if has(b"void") && !has(b"*") {
        ""
    } else {
        " {}"
    };
    let line = line_break(source, body + 1);
    if body + 1 != source.partner(body) {
        insertions.before(
            body + 1,
            format!("if (!gs_caller.is_active) return{value};{line}"),
        );
    }
    Ok(())
}

/// Whether a call can give the default arguments itself, to reach the parameter after them.
fn can_spell_defaults(routine: Routine<'_>, parameters: &[Parameter]) -> bool {
    let (view, source) = (routine.view, routine.view.source);
    let is_constant = |at| !source.is_identifier(at) || source.is_literal(at) || view.is_macro(at);
    let defaults = routine.function.default_arguments(source);
    let mut given = (defaults.into_iter().zip(parameters))
        .filter_map(|(value, parameter)| Some((value?, parameter.specifiers.clone())));
    given.all(|(mut value, mut specifiers)| {
        value.all(is_constant)
            && !specifiers.any(|at| view.is_template_parameter(at))
            && routine.name() != Symbol::operator()
            && !view.context.is_overloaded(routine.name())
    })
}

/// Its first declaration gives the parameter a default, for the callers whose threads are all active.
fn add_parameter(
    routine: Routine<'_>,
    earlier: &[Routine<'_>],
    is_declared_elsewhere: impl Fn(usize) -> bool,
    insertions: &mut Insertions,
) -> Planned {
    let (source, function) = (routine.view.source, routine.function);
    let (list, head) = (
        function.parameter_list(source),
        routine.head().ok_or(FIXED)?,
    );
    let parameters = &head.parameters;
    if list.is_empty()
        || routine.is_kernel()
        || parameters.iter().any(|found| found.is_pack)
        || !can_spell_defaults(routine, parameters)
    {
        return Err(FIXED);
    }
    let is_same = |other: &Routine<'_>| {
        other.function.body.is_none()
            && other.function.owner == function.owner
            && other
                .head()
                .is_some_and(|head| head.parameters.len() == parameters.len())
    };
    let is_instance =
        source.word(function.head.start) == Word::Template && head.template_parameters.is_empty();
    let is_first = !is_instance
        && !earlier.iter().any(is_same)
        && (function.in_class || !is_declared_elsewhere(parameters.len()));
    if parameters.is_empty() {
        insertions.remove(source.inside(list.start));
    }
    insertions.before(
        last(&list),
        format!(
            "{}{PARAMETER}{}",
            if parameters.is_empty() { "" } else { ", " },
            if is_first { " = {}" } else { "" }
        ),
    );
    Ok(())
}
