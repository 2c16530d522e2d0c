//! Guards a file's functions, and passes the flag on to those that inactive threads call.

use std::collections::BTreeMap;

use graphshift_core::Effects;

use super::insertions::Insertions;
use super::planner::{Guards, Plan, Planned};
use crate::analysis::{Divergence, FunctionsThatWait, Routine, Waiting};
use crate::lex::{Symbol, Word, last};
use crate::rewrite::rewriter::Rewriter;

const PARAMETER: &str = "gs::activity gs_caller";
const ELSEWHERE: &str = "a barrier lies in a function that another file declares";
const IN_CALLEE: &str = "a barrier lies in a function whose parameters it cannot add to";

/// A place where threads diverge, and why it is left as it is.
pub struct Obstacle {
    pub at: usize,
    /// Whether it is a `return` of a kernel.
    pub is_early_return: bool,
    /// Completes "the tool cannot rewrite this, because ...".
    pub reason: &'static str,
}

pub fn guard_all<'a>(
    rewriter: &mut Rewriter<'a>,
    functions: &FunctionsThatWait<'a>,
) -> Vec<Obstacle> {
    let mut callees = Callees {
        rewriter,
        functions,
        plans: BTreeMap::new(),
    };
    let (mut own, mut obstacles) = (Vec::new(), Vec::new());
    for waiting in &functions.all {
        let (barriers, uniformity) = (&waiting.barriers, functions.uniformity(waiting));
        let lambdas: Vec<_> = barriers
            .lambdas
            .iter()
            .map(|(body, places)| (*body, barriers.of_lambda(places)))
            .collect();
        let bodies = lambdas
            .iter()
            .map(|(body, barriers)| (*body, barriers))
            .chain([(&barriers.body.statement, barriers)]);
        for (body, barriers) in bodies {
            let divergence = Divergence::new(
                &functions.expansions,
                waiting.routine,
                barriers,
                uniformity,
                body,
            );
            let Some(at) = divergence.first() else {
                continue;
            };
            let is_whole = waiting.routine.function.body == Some(body.span.start);
            match Guards::plan(callees.rewriter, &divergence, false)
                .and_then(|plan| callees.check(plan))
            {
                Ok(plan) => own.push((
                    is_whole
                        .then(|| waiting.routine.name())
                        .filter(|_| !waiting.routine.is_kernel()),
                    plan,
                )),
                Err(reason) => {
                    let is_early_return = is_whole
                        && waiting.routine.is_kernel()
                        && !divergence.early_returns.is_empty();
                    obstacles.push(Obstacle {
                        at,
                        is_early_return,
                        reason,
                    });
                }
            }
        }
    }
    let mut plans = callees.plans;
    let (mut pending, mut used): (Vec<_>, BTreeMap<_, _>) = (
        own.iter()
            .flat_map(|(_, plan)| plan.callees.clone())
            .collect(),
        BTreeMap::new(),
    );
    while let Some(name) = pending.pop() {
        if let Some(Ok(plan)) = plans.remove(&name) {
            pending.extend(&plan.callees);
            used.insert(name, plan);
        }
    }
    own.retain(|(name, _)| !name.is_some_and(|name| used.contains_key(&name)));
    for plan in own
        .into_iter()
        .map(|(_, plan)| plan)
        .chain(used.into_values())
    {
        plan.insertions.apply(rewriter);
    }
    obstacles
}

struct Callees<'r, 'a> {
    rewriter: &'r Rewriter<'a>,
    functions: &'r FunctionsThatWait<'a>,
    /// For all functions of a name: how they become safe for inactive threads.
    plans: BTreeMap<Symbol, Planned<Plan>>,
}

impl<'a> Callees<'_, 'a> {
    /// The plan, if all its callees can be told which threads are active.
    fn check(&mut self, plan: Plan) -> Planned<Plan> {
        for &name in &plan.callees {
            if !self.plans.contains_key(&name) {
                self.plans
                    .insert(name, Err("a function that waits calls itself"));
                let planned = self.plan_all(name).and_then(|plan| self.check(plan));
                self.plans.insert(name, planned);
            }
            self.plans[&name].as_ref().map_err(|reason| *reason)?;
        }
        Ok(plan)
    }

    fn plan_all(&self, name: Symbol) -> Planned<Plan> {
        let (view, functions) = (self.rewriter.view, self.functions);
        let is_functor = name == Symbol::operator();
        if view.context.is_declared_elsewhere(name) {
            return Err(ELSEWHERE);
        }
        if is_functor
            && !view
                .context
                .own_effects(Symbol::LOCAL_LAMBDA, Effects::BARRIER)
                .is_empty()
        {
            return Err("a barrier may lie in a lambda of a device function");
        }
        let defined: Vec<&Waiting<'a>> = functions
            .all
            .iter()
            .filter(|found| found.routine.name() == name)
            .collect();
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
        let declared: Vec<_> = view.routines().filter(is_meant).chain(lambdas).collect();
        let all_wait = declared
            .iter()
            .filter(|routine| routine.function.body.is_some())
            .count()
            == defined.len();
        if defined.is_empty()
            || !all_wait
            || functions
                .uses(name)
                .any(|at| !view.source.may_be_called(at))
        {
            return Err(IN_CALLEE);
        }
        let mut all = Plan {
            insertions: Insertions::default(),
            callees: Default::default(),
        };
        for (at, &routine) in declared.iter().enumerate() {
            add_parameter(routine, &declared[..at], &mut all.insertions)?;
        }
        for waiting in defined {
            let divergence = Divergence::new(
                &functions.expansions,
                waiting.routine,
                &waiting.barriers,
                functions.uniformity(waiting),
                &waiting.barriers.body.statement,
            );
            let plan = Guards::plan(self.rewriter, &divergence, true)?;
            all.insertions.extend(plan.insertions);
            all.callees.extend(plan.callees);
        }
        Ok(all)
    }
}

/// Its first declaration gives the parameter a default, for the callers whose threads are all active.
fn add_parameter(
    routine: Routine<'_>,
    earlier: &[Routine<'_>],
    insertions: &mut Insertions,
) -> Planned {
    let (source, function) = (routine.view.source, routine.function);
    let (list, parameters) = (
        function.parameter_list(source),
        routine.head().ok_or(IN_CALLEE)?.parameters,
    );
    let has_default = |at| source.punct(at) == b'=';
    if list.is_empty()
        || routine.is_kernel()
        || parameters
            .iter()
            .any(|found| found.is_pack || found.span.clone().any(has_default))
    {
        return Err(IN_CALLEE);
    }
    let is_same = |other: &Routine<'_>| {
        other.function.body.is_none()
            && other.function.owner == function.owner
            && other
                .head()
                .is_some_and(|head| head.parameters.len() == parameters.len())
    };
    let is_instance = source.word(function.head.start) == Word::Template
        && routine
            .head()
            .is_some_and(|head| head.template_parameters.is_empty());
    let default = if is_instance || earlier.iter().any(is_same) {
        ""
    } else {
        " = {}"
    };
    if parameters.is_empty() {
        insertions.remove(source.inside(list.start));
    }
    insertions.before(
        last(&list),
        format!(
            "{}{PARAMETER}{default}",
            if parameters.is_empty() { "" } else { ", " }
        ),
    );
    Ok(())
}
