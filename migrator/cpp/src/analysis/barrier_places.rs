//! Where a function makes its whole block wait, or may do so.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use graphshift_core::Effects;

use super::calls::{Callee, callee};
use super::groups::{Group, group_barriers};
use super::macro_uses::Expanded;
use super::view::{FileView, Routine};
use super::wide_tiles::{possibly_wide_operations, wide_tile_operations};
use crate::index::Traits;
use crate::lex::{Source, Span, Symbol, punct};
use crate::tree::{Body, Expression, ExpressionKind, Statement};

/// How a place waits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// It is a barrier of the block, and nothing else.
    Plain,
    /// `__syncthreads_or` and its kin.
    Vote,
    /// It calls a function of the project, by this name.
    Function(Symbol),
    /// It calls an object, whose operator may wait.
    Functor,
    /// It names the local lambda that starts at this token.
    Lambda(usize),
    /// A macro, a library's collective, a constructor or a group of unknown size.
    Other,
}

pub struct Barriers<'a> {
    pub body: &'a Body,
    /// By the token that names the callee. For a functor that is its first.
    places: BTreeMap<usize, Wait>,
    /// By their first token. They wait where they are named.
    pub lambdas: Rc<BTreeMap<usize, WaitingLambda<'a>>>,
    /// Whether one lies behind a name that a macro makes, or in a wide tile, which the index does not follow.
    pub has_hidden: bool,
}

pub struct WaitingLambda<'a> {
    pub span: Span,
    pub body: &'a Statement,
    places: BTreeMap<usize, Wait>,
}

impl<'a> Barriers<'a> {
    /// None for a function that has none, usually with no parse.
    pub fn find(routine: Routine<'a>) -> Option<Barriers<'a>> {
        let (view, source) = (routine.view, routine.view.source);
        let (mut places, mut has_hidden) = (BTreeMap::new(), false);
        for site in routine
            .sites()
            .iter()
            .filter(|site| source.is_identifier(site.at))
        {
            let (at, is_own) = (site.at, site.traits.contains(Traits::DEVICE_CODE));
            let may_be_made = is_own || site.traits.contains(Traits::TYPE);
            let is_used = source.may_be_called(at)
                || (may_be_made && !source.precedes_scope(at))
                || view.is_macro(at);
            let is_pasted = source.punct(at - 1) == punct::PASTE;
            let is_named = is_used && !is_pasted && view.has_effect(at, Effects::BARRIER);
            if !is_named && !pastes_barrier(view, at) {
                continue;
            }
            has_hidden |= !is_named;
            let wait = match site.effects {
                Effects::BARRIER => Wait::Plain,
                effects if effects.intersects(Effects::VOTE_ANY | Effects::VOTE_ALL) => Wait::Vote,
                _ if is_own
                    && source.may_be_called(at)
                    && !view.is_macro(at)
                    && !site.traits.contains(Traits::TYPE) =>
                {
                    Wait::Function(source.symbol(at))
                }
                _ => Wait::Other,
            };
            places.insert(at, wait);
        }
        for (at, group) in group_barriers(routine) {
            match group {
                Group::Block | Group::Given => places.extend([(at, Wait::Plain)]),
                Group::Unknown => places.extend([(at, Wait::Other)]),
                Group::Warp | Group::Grid => {}
            }
        }
        for at in wide_tile_operations(routine) {
            has_hidden = true;
            places.entry(at).or_insert(Wait::Other);
        }
        let waits = |name| waits(view, name);
        // A macro that defines a function may be given a barrier.
        if let Some(define) = source.define_at(routine.function.word)
            && waits(source.symbol(define.name).as_arguments())
        {
            let body = routine
                .function
                .body
                .map_or(0..0, |open| source.inside(open));
            let statements =
                body.filter(|&at| source.is_macro_parameter(at) && source.starts_statement(at));
            places.extend(statements.map(|at| (at, Wait::Other)));
        }
        let unnamed = Unnamed {
            operators: waits(Symbol::operator()),
            lambdas: waits(Symbol::LOCAL_LAMBDA),
            made: waits(Symbol::MADE_FUNCTION),
            pointed: waits(Symbol::POINTED_FUNCTION),
            functions: routine.function.template.is_some()
                && routine.sites().iter().any(|site| {
                    source.has_arguments(site.at) && view.is_template_parameter(site.at)
                })
                && waits(Symbol::ANY_FUNCTION),
            constructors: routine.function.template.is_some() && waits(Symbol::ANY_CONSTRUCTOR),
        };
        let may_wait = !places.is_empty()
            || unnamed.operators
            || unnamed.lambdas
            || unnamed.made
            || unnamed.pointed
            || unnamed.functions
            || unnamed.constructors;
        let mut barriers = Barriers {
            body: may_wait.then(|| routine.body())??,
            places,
            lambdas: Rc::default(),
            has_hidden,
        };
        barriers.find_unnamed(routine, &unnamed);
        barriers.follow_local_types(routine);
        barriers.follow_lambdas();
        (!barriers.places.is_empty() || !barriers.lambdas.is_empty()).then_some(barriers)
    }

    /// Only the operations of tiles that may be wide.
    pub fn of_tiles(routine: Routine<'a>) -> Option<Barriers<'a>> {
        let operations = possibly_wide_operations(routine);
        Some(Barriers {
            body: operations.first().and_then(|_| routine.body())?,
            places: operations.iter().map(|&at| (at, Wait::Other)).collect(),
            lambdas: Rc::default(),
            has_hidden: true,
        })
    }

    fn find_unnamed(&mut self, routine: Routine<'a>, unnamed: &Unnamed) {
        let (view, body) = (routine.view, self.body);
        let head = unnamed.functions.then(|| routine.head()).flatten();
        let is_type = |word| {
            head.iter()
                .flat_map(|head| &head.template_parameters)
                .any(|found| {
                    found.is_type && view.source.bytes(found.name.start) == view.source.bytes(word)
                })
        };
        let is_local_lambda = |called: &Expression| {
            called
                .name()
                .and_then(|name| name.binding)
                .is_some_and(|id| body.bindings.get(id).is_lambda)
        };
        let may_pass_object = |call: &Expression| {
            let is_number = |operand: &Expression| match &operand.kind {
                ExpressionKind::Name(name, _) => {
                    (name.binding).is_some_and(|id| view.is_scalar(body.bindings.get(id)))
                }
                kind => matches!(kind, ExpressionKind::Literal | ExpressionKind::Binary(..)),
            };
            callee(call).is_none_or(|called| called.name().is_none())
                || !call.operands().skip(1).all(is_number)
        };
        body.statement.walk_expressions(&mut |expression| {
            // A variable may be called like a function that waits.
            if let ExpressionKind::Name(name, _) = expression.kind
                && name.binding.is_some()
                && self.places.get(&name.word) != Some(&Wait::Functor)
                && !(unnamed.pointed && view.source.has_arguments(name.word))
            {
                self.places.remove(&name.word);
            }
            let Some(called) =
                callee(expression).filter(|called| !view.is_macro(called.span.start))
            else {
                return;
            };
            let word = expression
                .call()
                .map_or(called.span.start, |(word, _)| word);
            let wait = match Callee::of(view, expression) {
                Callee::Functor if is_local_lambda(called) => return,
                kind @ (Callee::Functor | Callee::Unknown)
                    if unnamed.pointed
                        && (kind == Callee::Functor
                            || waits(view, view.source.symbol(word).as_functor())) =>
                {
                    self.has_hidden = true;
                    Wait::Other
                }
                Callee::Functor if unnamed.operators || unnamed.lambdas => Wait::Functor,
                Callee::Unknown if unnamed.made && !view.source.is_member_access(word) => {
                    self.has_hidden = true;
                    Wait::Other
                }
                Callee::Unknown if waits(view, view.source.symbol(word).as_functor()) => {
                    Wait::Functor
                }
                // A library may call the functor that it is given.
                Callee::Unknown if unnamed.operators && may_pass_object(expression) => Wait::Other,
                Callee::Type
                    if view.is_template_parameter(word)
                        && (unnamed.constructors || (unnamed.functions && !is_type(word))) =>
                {
                    self.has_hidden |= !is_type(word) && unnamed.functions;
                    Wait::Other
                }
                _ => return,
            };
            self.places.insert(word, wait);
        });
        for binding in body.bindings.iter() {
            if self.at(binding.name) != Some(Wait::Plain) {
                self.places.remove(&binding.name);
            }
            if binding.is_parameter {
                self.places.retain(|at, _| !binding.specifiers.contains(at));
            } else if unnamed.constructors {
                self.places.extend(
                    view.type_names(binding)
                        .filter(|&at| view.is_template_parameter(at))
                        .map(|at| (at, Wait::Other)),
                );
            }
        }
    }

    /// The index does not know local types, so all that is named in one that waits may wait.
    fn follow_local_types(&mut self, routine: Routine<'a>) {
        let (view, source) = (routine.view, routine.view.source);
        for span in self.body.local_types() {
            if self.any_in(span.clone()) {
                let later = view.sites_in(span.end..self.body.statement.span.end);
                let uses = later.iter().map(|site| site.at).filter(|&at| {
                    (source.may_be_called(at) || source.is_identifier(at + 1))
                        && view.is_declared_in(at, span.clone())
                });
                self.places.extend(uses.map(|at| (at, Wait::Other)));
            }
        }
    }

    fn follow_lambdas(&mut self) {
        let mut lambdas = Vec::new();
        let body = self.body;
        let mut names = BTreeMap::new();
        body.statement.walk(&mut |statement| {
            names.extend(statement.variables().iter().filter_map(|variable| {
                Some((
                    variable.value.as_ref()?.span.start,
                    *variable.bindings.first()?,
                ))
            }))
        });
        body.statement.walk_expressions(&mut |expression| {
            if let ExpressionKind::Lambda { body, .. } = &expression.kind {
                lambdas.push((expression.span.clone(), &**body));
            }
        });
        lambdas.sort_by_key(|(span, _)| span.end);
        let mut waiting = BTreeMap::new();
        for (span, statement) in lambdas {
            let own: BTreeMap<_, _> = self
                .places
                .range(span.clone())
                .map(|(&at, &wait)| (at, wait))
                .collect();
            if own.is_empty() {
                continue;
            }
            self.places.retain(|at, _| !span.contains(at));
            waiting.insert(
                span.start,
                WaitingLambda {
                    span: span.clone(),
                    body: statement,
                    places: own,
                },
            );
            let Some(&binding) = names
                .get(&span.start)
                .filter(|&&id| body.bindings.get(id).is_lambda)
            else {
                self.places.insert(span.start, Wait::Other);
                continue;
            };
            body.statement.walk_expressions(&mut |expression| {
                if let ExpressionKind::Name(name, _) = expression.kind
                    && name.binding == Some(binding)
                {
                    self.places.insert(name.word, Wait::Lambda(span.start));
                }
            });
        }
        self.lambdas = Rc::new(waiting);
    }

    /// Those of one of its lambdas.
    pub fn of_lambda(&self, lambda: &WaitingLambda<'a>) -> Barriers<'a> {
        Barriers {
            body: self.body,
            places: lambda.places.clone(),
            lambdas: self.lambdas.clone(),
            has_hidden: self.has_hidden,
        }
    }

    pub fn lambda_with(&self, body: &Statement) -> Option<&WaitingLambda<'a>> {
        let mut earlier = self
            .lambdas
            .range(..body.span.start)
            .map(|(_, lambda)| lambda);
        earlier.rfind(|lambda| lambda.body.span == body.span)
    }

    pub fn any_in(&self, span: Span) -> bool {
        span.start < span.end && self.places.range(span).next().is_some()
    }

    /// Like [`Barriers::any_in`], but those within lambdas count.
    pub fn any_with_lambdas(&self, span: Span) -> bool {
        let holds_one =
            |lambda: &WaitingLambda<'_>| lambda.places.range(span.clone()).next().is_some();
        self.any_in(span.clone()) || self.lambdas.values().any(holds_one)
    }

    pub fn within(&self, span: Span) -> impl Iterator<Item = (usize, Wait)> {
        self.places.range(span).map(|(&at, &wait)| (at, wait))
    }

    pub fn at(&self, word: usize) -> Option<Wait> {
        self.places.get(&word).copied()
    }

    /// The first token of each lambda that waits, and is used other than by a call of its name.
    pub fn passed_lambdas(&self, source: &Source<'_>) -> BTreeSet<usize> {
        let inner = self.lambdas.values().flat_map(|lambda| &lambda.places);
        let places = self.places.iter().chain(inner);
        let passed = places.filter_map(|(&at, &wait)| match wait {
            Wait::Lambda(start) => (!source.has_arguments(at)).then_some(start),
            _ => self.lambdas.contains_key(&at).then_some(at),
        });
        passed.collect()
    }

    /// How the call itself waits, whatever its arguments do.
    pub fn of_call(&self, call: &Expression) -> Option<Wait> {
        let word = call
            .call()
            .map(|(word, _)| word)
            .or(callee(call).map(|called| called.span.start))?;
        self.at(word)
    }
}

/// Whether this is a macro that pastes the name of something that waits.
fn pastes_barrier(view: &FileView<'_>, at: usize) -> bool {
    let is_barrier = |word: &str| {
        view.rules
            .effects(word.as_bytes())
            .contains(Effects::BARRIER)
            || waits(view, Symbol::new(word.as_bytes()))
    };
    view.is_macro(at) && view.context.pastes_callee(view.source.symbol(at)) && {
        let expanded = Expanded::of(view, view.source.with_arguments(at));
        expanded.words().any(is_barrier)
    }
}

fn waits(view: &FileView<'_>, name: Symbol) -> bool {
    view.context.has_own_effect(name, Effects::BARRIER)
}

/// Which kinds of code may wait although no call names them.
struct Unnamed {
    operators: bool,
    lambdas: bool,
    /// A function that a macro defines, or a lambda outside functions.
    made: bool,
    /// A function whose address is taken.
    pointed: bool,
    /// A function that is a template's argument.
    functions: bool,
    constructors: bool,
}
