//! The functions of a file that hold a barrier, and what their callers pass them.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::barrier_places::Barriers;
use super::divergence::Divergence;
use super::expansions::Expansions;
use super::uniformity::Uniformity;
use super::view::{FileView, Routine};
use crate::index::Traits;
use crate::lex::{Symbol, Word};
use crate::tree::{Parameter, Shape};

/// How many callers deep a parameter is followed.
const DEEPEST_CALL: usize = 16;

pub struct Waiting<'a> {
    pub routine: Routine<'a>,
    pub barriers: Barriers<'a>,
    uniformity: OnceCell<Uniformity<'a>>,
}

pub struct FunctionsThatWait<'a> {
    pub expansions: Expansions<'a>,
    /// In the order of their tokens.
    pub all: Vec<Waiting<'a>>,
    /// Where the file names each device function.
    mentions: OnceCell<FxHashMap<Symbol, Vec<usize>>>,
}

impl<'a> FunctionsThatWait<'a> {
    pub fn new(view: &'a FileView<'a>) -> Self {
        let waiting = |routine| {
            Some(Waiting {
                routine,
                barriers: Barriers::find(routine)?,
                uniformity: OnceCell::new(),
            })
        };
        let mut all: Vec<_> = view
            .device_routines()
            .chain(view.lambda_routines())
            .filter_map(waiting)
            .collect();
        all.sort_by_key(|found| found.routine.function.parameters);
        FunctionsThatWait {
            expansions: Expansions::new(view),
            all,
            mentions: OnceCell::new(),
        }
    }

    /// The places that name the function, other than its own declarations.
    pub fn uses(&self, name: Symbol) -> impl Iterator<Item = usize> {
        let view = self.expansions.view;
        let mentions = self.mentions.get_or_init(|| {
            let mut mentions = FxHashMap::<_, Vec<_>>::default();
            for site in &view.sites {
                if site.traits.contains(Traits::DEVICE_CODE) {
                    let name = view.source.symbol(site.at);
                    mentions.entry(name).or_default().push(site.at);
                }
            }
            mentions
        });
        let places = mentions.get(&name).into_iter().flatten().copied();
        places.filter(move |&at| {
            view.outline
                .function_at(at)
                .is_none_or(|function| function.word != at)
        })
    }

    pub fn named(&self, name: Symbol) -> impl Iterator<Item = &Waiting<'a>> {
        let all = self.all.iter();
        all.filter(move |found| found.routine.name() == name)
    }

    /// How the threads part in the function's own body.
    pub fn divergence<'w>(&'w self, waiting: &'w Waiting<'a>) -> Divergence<'w, 'a> {
        let (barriers, uniformity) = (&waiting.barriers, self.uniformity(waiting));
        let body = &barriers.body.statement;
        Divergence::new(
            &self.expansions,
            waiting.routine,
            barriers,
            uniformity,
            body,
        )
    }

    /// Visits each function and local lambda whose threads part before a barrier, with the first such place.
    pub fn each_divergence(&self, mut visit: impl FnMut(&Waiting<'a>, &Divergence<'_, 'a>, usize)) {
        for waiting in &self.all {
            let (routine, uniformity) = (waiting.routine, self.uniformity(waiting));
            let mut visit = |divergence: Divergence<'_, 'a>| {
                if let Some(at) = divergence.first() {
                    visit(waiting, &divergence, at);
                }
            };
            for lambda in waiting.barriers.lambdas.values() {
                let barriers = waiting.barriers.of_lambda(lambda);
                visit(Divergence::new(
                    &self.expansions,
                    routine,
                    &barriers,
                    uniformity,
                    lambda.body,
                ));
            }
            visit(self.divergence(waiting));
        }
    }

    /// The first place where threads part before an operation of a tile that may be wide.
    pub fn parting_before_tile(&self, routine: Routine<'a>) -> Option<usize> {
        let waiting = Waiting {
            routine,
            barriers: Barriers::of_tiles(routine)?,
            uniformity: OnceCell::new(),
        };
        self.divergence(&waiting).first()
    }

    pub fn uniformity<'w>(&self, waiting: &'w Waiting<'a>) -> &'w Uniformity<'a> {
        self.uniformity_within(waiting, DEEPEST_CALL)
    }

    fn uniformity_within<'w>(&self, waiting: &'w Waiting<'a>, depth: usize) -> &'w Uniformity<'a> {
        if let Some(known) = waiting.uniformity.get() {
            return known;
        }
        let uniform = (!waiting.routine.is_kernel()).then(|| {
            self.uniform_parameters(waiting.routine, depth)
                .unwrap_or_default()
        });
        let is_uniform = |name| uniform.as_ref().is_none_or(|names| names.contains(&name));
        let found = Uniformity::new(
            &self.expansions,
            waiting.routine,
            waiting.barriers.body,
            is_uniform,
        );
        // A function that calls itself has had its turn by now, with less known.
        waiting.uniformity.get_or_init(|| found)
    }

    /// The names of the parameters that every call gives a uniform value. None unless all calls are known.
    fn uniform_parameters(&self, routine: Routine<'a>, depth: usize) -> Option<Vec<usize>> {
        let (view, name) = (routine.view, routine.name());
        if depth == 0
            || name == Symbol::operator()
            || view.context.is_named_elsewhere(name)
            || view.context.traits(name).contains(Traits::TYPE)
        {
            return None;
        }
        let mut parameters: Vec<_> = routine.head()?.parameters.into_iter().map(Some).collect();
        let mut callers = FxHashMap::<usize, usize>::default();
        for at in self.uses(name) {
            let caller = self
                .all
                .partition_point(|found| found.routine.function.parameters <= at)
                .checked_sub(1)?;
            *callers.entry(caller).or_default() += 1;
        }
        // A function that nothing here calls is there for others.
        callers.keys().next()?;
        for (caller, mut unexplained) in callers {
            let caller = &self.all[caller];
            let uniformity = self.uniformity_within(caller, depth - 1);
            caller
                .barriers
                .body
                .statement
                .walk_expressions(&mut |expression| {
                    let Some((_, arguments)) = expression
                        .call()
                        .filter(|(word, _)| view.source.symbol(*word) == name)
                    else {
                        return;
                    };
                    unexplained = unexplained.saturating_sub(1);
                    for (position, parameter) in parameters.iter_mut().enumerate() {
                        let is_changeable = |found: &mut Parameter| {
                            found.is_pack
                                || (found.shape == Shape::Reference
                                    && !view.source.has_word(found.specifiers.clone(), Word::Const))
                        };
                        parameter.take_if(|found| {
                            is_changeable(found)
                                || arguments
                                    .get(position)
                                    .is_some_and(|argument| uniformity.argument_varies(argument))
                        });
                    }
                });
            (unexplained == 0).then_some(())?;
        }
        Some(
            parameters
                .into_iter()
                .flatten()
                .map(|parameter| parameter.name.start)
                .collect(),
        )
    }
}
