//! Guards a file's functions, and passes the flag on to those that inactive threads call.

use std::collections::BTreeMap;

use graphshift_core::Effects;

use super::agreement::Agreement;
use super::lambdas::plan_body;
use super::parameters::plan_callee;
use super::planner::{FIXED, Plan, Planned};
use super::written_out::{macros_in_callee, macros_in_the_way};
use crate::analysis::{FunctionsThatWait, Routine};
use crate::lex::Symbol;
use crate::rewrite::rewriter::Rewriter;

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
        agreement: Agreement::new(rewriter.view),
        plans: BTreeMap::new(),
    };
    let (mut own, mut obstacles) = (Vec::new(), Vec::new());
    let mut unguarded = Vec::new();
    functions.each_divergence(|waiting, divergence, at| {
        let routine = waiting.routine;
        let is_whole = routine.function.body == Some(divergence.body.span.start);
        let planned = plan_body(callees.rewriter, divergence, false);
        match planned.and_then(|plan| callees.check(plan)) {
            Ok(plan) => {
                let name = (is_whole && !routine.is_kernel()).then(|| routine.name());
                own.push((name, divergence.body.span.end, plan));
            }
            Err(reason) => {
                unguarded.push(macros_in_the_way(functions, waiting));
                obstacles.push(Obstacle {
                    at,
                    is_early_return: is_whole
                        && routine.is_kernel()
                        && !divergence.early_returns.is_empty(),
                    reason,
                });
            }
        }
    });
    let mut pending = callees.needed_elsewhere();
    pending.extend(own.iter().flat_map(|(.., plan)| &plan.callees));
    let mut used = BTreeMap::new();
    while let Some(name) = pending.pop() {
        if used.contains_key(&name) {
            continue;
        }
        match callees.take(name) {
            Ok(plan) => {
                pending.extend(&plan.callees);
                used.insert(name, plan);
            }
            Err(reason) => drop(callees.plans.insert(name, Err(reason))),
        }
    }
    let failed = callees.plans.iter().filter(|(_, plan)| plan.is_err());
    unguarded.extend(failed.map(|(&name, _)| macros_in_callee(functions, name)));
    rewriter.changes.unguarded = unguarded;
    // By where each body ends, which puts a lambda before what holds it.
    let (mut bodies, mut called_lambdas) = (BTreeMap::new(), BTreeMap::new());
    for (name, end, plan) in own {
        if !name.is_some_and(|name| used.contains_key(&name)) {
            bodies.insert(end, plan.insertions);
            called_lambdas.extend(plan.lambdas);
        }
    }
    let mut of_callees = Vec::new();
    for plan in used.into_values() {
        of_callees.push(plan.insertions);
        called_lambdas.extend(plan.lambdas);
    }
    bodies.extend(called_lambdas);
    for insertions in bodies.into_values().chain(of_callees) {
        insertions.apply(rewriter);
    }
    obstacles
}

struct Callees<'r, 'a> {
    rewriter: &'r Rewriter<'a>,
    functions: &'r FunctionsThatWait<'a>,
    agreement: Agreement<'a>,
    /// For all functions of a name that no other file knows: how they become safe for inactive threads.
    plans: BTreeMap<Symbol, Planned<Plan>>,
}

impl<'a> Callees<'_, 'a> {
    fn is_shared(&self, name: Symbol) -> bool {
        let context = self.rewriter.view.context;
        context.sharers(context.file_id(), name).all.len() > 1
    }

    /// The plan, if all its callees can be told which threads are active.
    fn check(&mut self, plan: Plan) -> Planned<Plan> {
        let (mut seen, mut pending) = (plan.callees.clone(), plan.callees.clone());
        while let Some(name) = pending.pop_first() {
            if self.is_shared(name) {
                let file = self.rewriter.view.context.file_id();
                self.agreement.accepts(file, name)?;
                continue;
            }
            if !self.plans.contains_key(&name) {
                self.plans.insert(name, self.plan_private(name));
            }
            let own = self.plans[&name].as_ref().map_err(|reason| *reason)?;
            pending.extend(own.callees.iter().filter(|&&name| seen.insert(name)));
        }
        Ok(plan)
    }

    fn plan_private(&self, name: Symbol) -> Planned<Plan> {
        let plan = plan_callee(self.rewriter, self.functions, name, |_, _| false)?;
        let context = self.rewriter.view.context;
        let only_lambdas_wait =
            name == Symbol::operator() && !context.has_own_effect(name, Effects::BARRIER);
        let is_defined = only_lambdas_wait || self.functions.named(name).next().is_some();
        is_defined.then_some(plan).ok_or(FIXED)
    }

    /// This file's functions that inactive threads may call from another.
    fn needed_elsewhere(&mut self) -> Vec<Symbol> {
        let view = self.rewriter.view;
        let callable = view.device_routines().filter(|found| !found.is_kernel());
        let mut names: Vec<_> = callable.map(Routine::name).collect();
        names.retain(|&name| {
            self.is_shared(name) && self.agreement.is_needed(view.context.file_id(), name)
        });
        names
    }

    fn take(&mut self, name: Symbol) -> Planned<Plan> {
        if !self.is_shared(name) {
            return self
                .plans
                .remove(&name)
                .unwrap_or_else(|| self.plan_private(name));
        }
        let context = self.rewriter.view.context;
        let prototypes = self.agreement.prototypes(name);
        plan_callee(self.rewriter, self.functions, name, |routine, count| {
            let comes_first = |file| match routine.function.body {
                Some(_) => context.sees(file),
                None => context.includes_file(file),
            };
            prototypes
                .iter()
                .any(|&(file, other)| other == count && comes_first(file))
        })
    }
}
