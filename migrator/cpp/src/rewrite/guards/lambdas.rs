//! A local lambda that inactive threads call gains the parameter that a function would.

use std::collections::BTreeSet;

use super::planner::{FIXED, Guards, PARAMETER, Plan, Planned, UNREAD};
use crate::analysis::Divergence;
use crate::lex::{Function, last, punct};
use crate::rewrite::rewriter::Rewriter;

/// Plans a body, and the lambdas that its inactive threads call.
pub(super) fn plan_body<'a>(
    rewriter: &Rewriter<'a>,
    divergence: &Divergence<'_, 'a>,
    is_called_inactive: bool,
) -> Planned<Plan> {
    let (mut plan, called) = Guards::plan(rewriter, divergence, is_called_inactive)?;
    plan_lambdas(rewriter, divergence, called, &mut plan)?;
    Ok(plan)
}

/// Adds the lambdas that start at the `pending` tokens to the plan, and those that they call.
pub(super) fn plan_lambdas<'a>(
    rewriter: &Rewriter<'a>,
    divergence: &Divergence<'_, 'a>,
    mut pending: BTreeSet<usize>,
    plan: &mut Plan,
) -> Planned {
    while let Some(start) = pending.pop_first() {
        let lambda = divergence.barriers.lambdas.get(&start).ok_or(UNREAD)?;
        if plan.lambdas.contains_key(&lambda.span.end) {
            continue;
        }
        let barriers = divergence.barriers.of_lambda(lambda);
        let inner = Divergence::new(
            divergence.expansions,
            divergence.routine,
            &barriers,
            divergence.uniformity,
            lambda.body,
        );
        let (mut own, called) = Guards::plan(rewriter, &inner, true)?;
        let source = rewriter.source;
        let function = Function::of_lambda(source, source.after(start)..lambda.span.end);
        let list = function.parameter_list(source);
        if list
            .clone()
            .any(|at| matches!(source.punct(at), b'=' | punct::ELLIPSIS))
        {
            return Err(FIXED);
        }
        match list.len() {
            0 => own
                .insertions
                .after(source.partner(start), format!("({PARAMETER} = {{}})")),
            2 => own
                .insertions
                .before(last(&list), format!("{PARAMETER} = {{}}")),
            _ => own
                .insertions
                .before(last(&list), format!(", {PARAMETER} = {{}}")),
        }
        pending.extend(called);
        plan.callees.extend(own.callees);
        plan.lambdas.insert(lambda.span.end, own.insertions);
    }
    Ok(())
}
