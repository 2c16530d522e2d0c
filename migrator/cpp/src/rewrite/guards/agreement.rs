//! Files decide alike whether a function that waits gains a parameter, in whatever order they are migrated.

use std::collections::BTreeSet;
use std::sync::Arc;

use graphshift_core::{Decoded, Effects};
use rustc_hash::FxHashMap;

use super::lambdas::plan_body;
use super::parameters::{has_argument, own_parameter_count, plan_callee};
use super::planner::{FIXED, Planned};
use super::written_out::{macros_in_callee, macros_in_the_way, with_macros_written_out};
use crate::analysis::{FileView, FunctionsThatWait};
use crate::index::{Callees, Context, FileId, Offer, Traits, Waits};
use crate::lex::{Symbol, read_variants};
use crate::rewrite::changes::Unguarded;
use crate::rewrite::rewriter::Rewriter;

const RECURSIVE: &str = "functions that wait call each other";
const NOT_MIGRATED: &str = "a barrier lies in a function of a file that is not migrated";

pub(super) struct Agreement<'a> {
    view: &'a FileView<'a>,
    /// None for a file that is not migrated.
    waits: FxHashMap<FileId, Option<Arc<Waits>>>,
    /// By a name, and the first of the files that share it.
    accepted: FxHashMap<(FileId, Symbol), Planned>,
    needed: FxHashMap<(FileId, Symbol), bool>,
}

impl<'a> Agreement<'a> {
    pub fn new(view: &'a FileView<'a>) -> Self {
        Agreement {
            view,
            waits: FxHashMap::default(),
            accepted: FxHashMap::default(),
            needed: FxHashMap::default(),
        }
    }

    fn waits_of(&mut self, file: FileId) -> Option<Arc<Waits>> {
        let view = self.view;
        let find = || {
            view.context
                .waits_of(file, |context, bytes| find_waits(view, context, bytes))
        };
        self.waits.entry(file).or_insert_with(find).clone()
    }

    /// Whether the functions that `file` means by the name can all be told who is active.
    pub fn accepts(&mut self, file: FileId, name: Symbol) -> Planned {
        let sharers = self.view.context.sharers(file, name);
        let key = (sharers.all[0], name);
        if let Some(&known) = self.accepted.get(&key) {
            return known;
        }
        self.accepted.insert(key, Err(RECURSIVE));
        let mut decide = || {
            let mut is_defined = false;
            for &other in sharers.declaring.iter().chain(&sharers.naming) {
                let waits = match self.waits_of(other) {
                    Some(waits) => waits,
                    None if sharers.declaring.contains(&other) => return Err(NOT_MIGRATED),
                    None => continue,
                };
                if let Some(offer) = waits.offers.get(&name) {
                    is_defined |= offer.is_defined;
                    self.accepts_all(other, offer.callees.as_ref().map_err(|reason| *reason)?)?;
                }
            }
            is_defined.then_some(()).ok_or(FIXED)
        };
        let decided = decide();
        self.accepted.insert(key, decided);
        decided
    }

    fn accepts_all(&mut self, file: FileId, callees: &Callees) -> Planned {
        callees
            .iter()
            .try_for_each(|&name| self.accepts(file, name))
    }

    /// Whether inactive threads call those functions, from any file.
    pub fn is_needed(&mut self, file: FileId, name: Symbol) -> bool {
        let sharers = self.view.context.sharers(file, name);
        let key = (sharers.all[0], name);
        if let Some(&known) = self.needed.get(&key) {
            return known;
        }
        // What is accepted does not call itself, so this ends.
        let is_needed = self.accepts(file, name).is_ok()
            && sharers.all.iter().any(|&other| self.needs(other, name));
        self.needed.insert(key, is_needed);
        is_needed
    }

    fn needs(&mut self, file: FileId, name: Symbol) -> bool {
        let Some(waits) = self.waits_of(file) else {
            return false;
        };
        let mut guarded = waits.needs.iter().filter(|callees| callees.contains(&name));
        let mut callers = waits.offers.iter().filter(|(_, offer)| {
            offer
                .callees
                .as_ref()
                .is_ok_and(|callees| callees.contains(&name))
        });
        guarded.any(|callees| self.accepts_all(file, callees).is_ok())
            || callers.any(|(&caller, _)| self.is_needed(file, caller))
    }

    /// The other files that declare a function of the name without a body, each with its number of parameters.
    pub fn prototypes(&mut self, name: Symbol) -> Vec<(FileId, usize)> {
        let own = self.view.context.file_id();
        let mut found = Vec::new();
        for &file in &self.view.context.sharers(own, name).declaring {
            let waits = self.waits_of(file).filter(|_| file != own);
            let offer = waits.as_ref().and_then(|waits| waits.offers.get(&name));
            let counts = offer.into_iter().flat_map(|offer| &offer.prototypes);
            found.extend(counts.map(|&count| (file, count)));
        }
        found
    }
}

fn find_waits(asking: &FileView<'_>, context: &Context<'_>, bytes: &[u8]) -> Option<Waits> {
    // The file's migration may write out fewer macros, so the needs of every attempt count.
    let mut needs = Vec::new();
    let written_out = with_macros_written_out(&Decoded::new(bytes), |text| {
        let (mut waits, mut unguarded) = (Waits::default(), Unguarded::new());
        let read = read_variants(text, |source, outline| {
            let view = FileView::new(source, outline, context, asking.rules);
            add_variant(&view, &mut waits, &mut unguarded);
        });
        needs.append(&mut waits.needs);
        (read.ok().map(|()| waits), unguarded)
    });
    let waits = written_out.result?;
    Some(Waits { needs, ..waits })
}

fn add_variant<'a>(view: &'a FileView<'a>, waits: &mut Waits, unguarded: &mut Unguarded) {
    let (rewriter, functions) = (Rewriter::new(view), FunctionsThatWait::new(view));
    functions.each_divergence(|waiting, divergence, _| {
        match plan_body(&rewriter, divergence, false) {
            Ok(plan) => waits.needs.push(plan.callees),
            Err(_) => unguarded.push(macros_in_the_way(&functions, waiting)),
        }
    });
    let mut names = BTreeSet::new();
    for site in &view.sites {
        if site.traits.contains(Traits::DEVICE_CODE) && view.has_effect(site.at, Effects::BARRIER) {
            let name = view.source.symbol(site.at);
            names.insert(name);
            if has_argument(view.source, site.at) {
                waits.needs.push(Callees::from([name]));
            }
        }
    }
    names.extend(functions.all.iter().map(|found| found.routine.name()));
    for name in names {
        let mut offer = Offer {
            callees: plan_callee(&rewriter, &functions, name, |_, _| false)
                .map(|plan| plan.callees),
            is_defined: false,
            prototypes: Vec::new(),
        };
        match &mut offer.callees {
            // An overload or another instance of a template is among those that gain the parameter.
            Ok(callees) => drop(callees.remove(&name)),
            Err(_) => unguarded.push(macros_in_callee(&functions, name)),
        }
        let routines = view.routines().chain(view.lambda_routines());
        for routine in routines.filter(|routine| routine.name() == name) {
            match routine.function.body {
                Some(_) => offer.is_defined = true,
                None => offer.prototypes.extend(own_parameter_count(routine)),
            }
        }
        waits.offer(name, offer);
    }
}
