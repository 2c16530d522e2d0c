//! The facts of all files of one program, by name.

use std::sync::{Arc, Mutex, OnceLock};

use roaring::{MultiOps, RoaringBitmap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::inference::{Decided, Implication, Inference};
use super::rivals::differing_names;
use super::sharers::{Knows, SharedNames, shared_names};
use super::summary::{File, FileId, FileSummary, Specifiers, User};
use super::symbol_flows::{Symbols, symbols};
use super::table::{Row, Table};
use super::traits::Traits;
use super::units::{Class, Units};
use super::waits::Waits;
use crate::lex::Symbol;

/// The files of a program.
#[derive(Clone, Copy)]
pub(super) struct Members<'a> {
    pub numbers: &'a [FileId],
    /// Those of the whole project, as are the rest.
    pub files: &'a [Arc<File>],
    pub external: &'a [Vec<Symbol>],
    pub units: &'a Units,
    pub effect_units: &'a Units,
}

impl<'a> Members<'a> {
    pub fn summaries(self) -> impl Iterator<Item = (FileId, &'a FileSummary)> {
        self.numbers
            .iter()
            .map(move |&file| (file, &self.files[file as usize].summary))
    }

    /// The rows that each file gives.
    fn rows<T, I: Iterator<Item = (Symbol, T)>>(
        self,
        of: impl Fn(FileId, &'a FileSummary) -> I,
    ) -> Vec<Row<T>> {
        let rows = self.summaries().flat_map(|(file, summary)| {
            let class = self.units.class_of(file);
            of(file, summary).map(move |(name, value)| (name, class, value))
        });
        rows.collect()
    }
}

#[derive(Debug)]
pub(super) struct Program {
    /// What files state outright.
    pub traits: Table<Traits>,
    /// The files that declare a name outside functions, classes and `#if`.
    pub globals: Table<FileId>,
    pub macros: Table<FileId>,
    /// Each with its file, and its place among that file's variables.
    pub variables: Table<(FileId, usize)>,
    /// How many functions of the name are defined.
    pub definitions: Table<usize>,
    pub bases: Table<Symbol>,
    pub namespaces: Table<String>,
    /// Specifiers behind macros, and what follows from them.
    pub declarations: Inference,
    effects: OnceLock<Inference>,
    waiting: OnceLock<WaitingFunctions>,
    symbols: OnceLock<Symbols>,
    /// The files that reach a header or a file through includes.
    pub includers: Mutex<FxHashMap<Symbol, Arc<RoaringBitmap>>>,
}

/// For the functions that may hold a barrier.
#[derive(Debug)]
pub(super) struct WaitingFunctions {
    pub declared_in: Table<FileId>,
    pub named_in: Table<FileId>,
    pub shared: SharedNames,
    /// What has been found out about a file, with the hash of its text.
    pub waits: Mutex<FxHashMap<FileId, (u64, Arc<Waits>)>>,
}

/// What is known for one set of translation units.
#[derive(Debug, Default)]
pub(super) struct View {
    pub classes: OnceLock<Vec<Class>>,
    pub effect_classes: OnceLock<Vec<Class>>,
    pub decided: Mutex<Decided>,
    pub traits: Mutex<FxHashMap<Symbol, Traits>>,
    /// For each macro, the files that define it.
    pub macros: Mutex<FxHashMap<Symbol, Arc<[FileId]>>>,
}

impl Program {
    pub fn new(members: Members<'_>) -> Program {
        let stated = members.rows(|file, summary| {
            let external = members.external[file as usize]
                .iter()
                .map(|&key| (key, Traits::EXTERNAL));
            let traits = summary
                .traits
                .iter()
                .map(|(&name, &traits)| (name, traits - Traits::INFERRED - Traits::OWN_GLOBAL));
            traits
                .chain(external)
                .filter(|(_, traits)| !traits.is_empty())
        });
        let globals = members.rows(|file, summary| {
            let traits = summary
                .traits
                .iter()
                .filter(|(_, traits)| traits.contains(Traits::OWN_GLOBAL));
            traits.map(move |(&name, _)| (name, file))
        });
        let variables = members.rows(|file, summary| {
            summary
                .variables
                .iter()
                .enumerate()
                .flat_map(move |(at, variable)| {
                    let qualified = variable
                        .namespace
                        .map(|space| variable.name.within(Some(space)));
                    [variable.name]
                        .into_iter()
                        .chain(qualified)
                        .map(move |name| (name, (file, at)))
                })
        });
        let definitions = members.rows(|_, summary| {
            let defined = summary
                .functions
                .iter()
                .filter(|function| function.is_defined);
            defined.map(|function| (function.name, 1))
        });
        let macros = Table::new(
            members.rows(|file, summary| summary.macros.keys().map(move |&name| (name, file))),
        );
        Program {
            traits: Table::merging(stated, |more, kept| {
                *kept |= *more;
                true
            }),
            globals: Table::new(globals),
            variables: Table::new(variables),
            definitions: Table::merging(definitions, |more, kept| {
                *kept += *more;
                true
            }),
            bases: Table::merging(
                members.rows(|_, summary| summary.bases.iter().copied()),
                |a, b| a == b,
            ),
            namespaces: Table::merging(
                members.rows(|_, summary| summary.namespaces.iter().cloned()),
                |a, b| a == b,
            ),
            declarations: infer_declarations(members, &macros),
            macros,
            effects: OnceLock::new(),
            waiting: OnceLock::new(),
            symbols: OnceLock::new(),
            includers: Mutex::default(),
        }
    }

    /// Each function and macro has the effects of what it names, also across translation units.
    pub fn effects(&self, members: Members<'_>) -> &Inference {
        self.effects.get_or_init(|| {
            let mut facts = self.per_file_variables(members);
            let Members {
                numbers,
                files,
                units,
                effect_units,
                ..
            } = members;
            facts.extend(differing_names(numbers, files, units, effect_units));
            let mut constants = FxHashSet::<Symbol>::default();
            let (mut may_have_effects, mut types) = (FxHashSet::default(), FxHashSet::default());
            for (file, summary) in members.summaries() {
                let class = members.effect_units.class_of(file);
                let stated = summary
                    .traits
                    .iter()
                    .filter(|(_, traits)| traits.intersects(Traits::EFFECTS));
                facts
                    .extend(stated.map(|(&name, &traits)| (name, class, traits & Traits::EFFECTS)));
                let dynamic = summary.variables.iter().filter(|variable| {
                    self.possible_specifiers(&variable.specifiers)
                        .contains(Traits::SHARED | Traits::EXTERN)
                });
                facts
                    .extend(dynamic.map(|variable| (variable.name, class, Traits::DYNAMIC_SHARED)));
                types.extend(
                    summary
                        .traits
                        .iter()
                        .filter(|(_, traits)| traits.contains(Traits::TYPE))
                        .map(|(&name, _)| name),
                );
                may_have_effects.extend(summary.mentions.iter().map(|mention| mention.user));
                let mut makers = summary.functions.iter().filter_map(|found| found.made_by);
                may_have_effects.extend(makers.next().map(|_| Symbol::MADE_FUNCTION));
                let uncalled = summary.mentions.iter().filter(|mention| !mention.is_call);
                let uncalled = uncalled.filter(|mention| mention.within == User::Macro);
                constants.extend(uncalled.map(|mention| mention.name));
                constants.extend(&summary.constants);
            }
            may_have_effects.extend(facts.iter().map(|fact| fact.0));
            may_have_effects.insert(Symbol::PASTED_FUNCTION);
            let is_function = |name| {
                self.declarations
                    .possible(name)
                    .contains(Traits::DEVICE_CODE)
            };
            let is_known =
                |name| is_function(name) || self.macros.has(name) || types.contains(&name);
            let has_made_functions = may_have_effects.contains(&Symbol::MADE_FUNCTION);
            let is_pointed = |name: &&Symbol| is_function(**name) && !types.contains(*name);
            let addresses = members
                .summaries()
                .flat_map(|(_, summary)| &summary.addresses);
            if addresses
                .filter(is_pointed)
                .any(|name| may_have_effects.contains(name))
            {
                may_have_effects.insert(Symbol::POINTED_FUNCTION);
            }
            let mut implications = Vec::new();
            for (file, summary) in members.summaries() {
                let class = members.effect_units.class_of(file);
                let on_device = summary.functions.iter().filter(|function| {
                    let goes_by_name = summary.is_migrated
                        || !(function.in_class || function.name == Symbol::operator());
                    self.possible_specifiers(&function.specifiers)
                        .intersects(Traits::ON_DEVICE)
                        || self
                            .declarations
                            .possible(function.key)
                            .contains(Traits::DEVICE_METHOD)
                        || goes_by_name && is_function(function.name)
                });
                let on_device: FxHashSet<_> = on_device.map(|function| function.key).collect();
                let mut pass = |premise, when, conclusion| {
                    if may_have_effects.contains(&premise) {
                        implications.push(Implication {
                            premise,
                            when,
                            conclusion,
                            gives: Traits::empty(),
                            class,
                        });
                    }
                };
                for &name in summary.addresses.iter().filter(is_pointed) {
                    pass(
                        name,
                        Traits::EFFECTS - Traits::PER_FILE,
                        Symbol::POINTED_FUNCTION,
                    );
                }
                for mention in summary
                    .mentions
                    .iter()
                    .filter(|mention| mention.within != User::Kernel)
                {
                    // A variable may share its name with a function that waits.
                    let when = match mention.is_call
                        || self.macros.has(mention.name)
                        || types.contains(&mention.name)
                    {
                        true => Traits::EFFECTS,
                        false => Traits::EFFECTS - Traits::BARRIER,
                    };
                    // The host's launches are no kernel's, though its functors may share their name.
                    let when = match mention.within {
                        User::Unsure(function) if !on_device.contains(&function) => {
                            when - Traits::LAUNCHES - Traits::LAUNCHES_GRAPHS
                        }
                        _ => when,
                    };
                    pass(mention.name, when, mention.user);
                    if has_made_functions && mention.is_call && !is_known(mention.name) {
                        pass(Symbol::MADE_FUNCTION, Traits::PER_THREAD, mention.user);
                    }
                    // A constructor's list of members looks like calls.
                    let functor = mention.name.as_functor();
                    if mention.is_call
                        && may_have_effects.contains(&functor)
                        && !types.contains(&mention.user)
                        && !is_function(mention.name)
                    {
                        pass(functor, Traits::EFFECTS, mention.user);
                    }
                }
                for function in &summary.functions {
                    let specifiers = || self.possible_specifiers(&function.specifiers);
                    if let Some(maker) = function.made_by
                        && !specifiers().contains(Traits::KERNEL)
                    {
                        pass(maker, Traits::EFFECTS, Symbol::MADE_FUNCTION);
                    }
                    if is_function(function.name) {
                        let when = match constants.contains(&function.name) {
                            true => Traits::EFFECTS,
                            false => Traits::EFFECTS - Traits::BARRIER,
                        };
                        pass(function.name, when, Symbol::ANY_FUNCTION);
                        let features = Traits::GRID_GROUP
                            | Traits::LAUNCHES
                            | Traits::WARP
                            | Traits::DYNAMIC_SHARED;
                        pass(function.name, features, Symbol::PASTED_FUNCTION);
                    }
                }
            }
            Inference::new(facts, implications)
        })
    }

    pub fn waiting(&self, members: Members<'_>) -> &WaitingFunctions {
        self.waiting.get_or_init(|| {
            let effects = self.effects(members);
            let waits = |name: &Symbol| effects.possible(*name).contains(Traits::BARRIER);
            let table = |rows| Table::merging(rows, |file, kept| file == kept);
            let declared = members.rows(|file, summary| {
                // Of all operators and lambdas, only those that wait count.
                let unnamed = [Symbol::operator(), Symbol::LOCAL_LAMBDA];
                let mut stated = unnamed.iter().filter_map(|name| summary.traits.get(name));
                let has_operator = stated.any(|traits| traits.contains(Traits::BARRIER))
                    || summary
                        .mentions
                        .iter()
                        .any(|mention| unnamed.contains(&mention.user) && waits(&mention.name));
                let names = summary
                    .functions
                    .iter()
                    .map(|function| function.name)
                    .filter(|name| *name != Symbol::operator());
                names
                    .filter(waits)
                    .chain(has_operator.then(Symbol::operator))
                    .map(move |name| (name, file))
            });
            let named = members.rows(|file, summary| {
                summary
                    .mentions
                    .iter()
                    .map(|mention| mention.name)
                    .filter(waits)
                    .map(move |name| (name, file))
            });
            let mut known = Vec::new();
            for (file, summary) in members.summaries() {
                let declared = summary
                    .functions
                    .iter()
                    .map(|found| (found.name, Knows::Declares));
                let named = summary
                    .mentions
                    .iter()
                    .map(|mention| match mention.is_call {
                        true => (mention.name, Knows::Calls),
                        false => (mention.name, Knows::Names),
                    });
                // Nothing tells which files call a functor.
                let names = declared
                    .chain(named)
                    .filter(|(name, _)| waits(name) && *name != Symbol::operator());
                known.extend(names.map(|(name, knows)| (name, file, knows)));
            }
            WaitingFunctions {
                shared: shared_names(known, members.effect_units),
                waits: Mutex::default(),
                declared_in: table(declared),
                named_in: table(named),
            }
        })
    }

    /// The files in which the name reaches a symbol call.
    pub fn files_with_symbol(&self, members: Members<'_>, name: Symbol) -> &[FileId] {
        let all = self.symbols.get_or_init(|| symbols(members.summaries()));
        all.get(&name).map_or(&[], Vec::as_slice)
    }

    /// The variables of which several translation units have their own, each with the class of its file.
    fn per_file_variables(&self, members: Members<'_>) -> Vec<Row<Traits>> {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (file, summary) in members.summaries() {
            for variable in summary
                .variables
                .iter()
                .filter(|variable| !variable.is_fixed)
            {
                let specifiers = self.possible_specifiers(&variable.specifiers);
                if specifiers.intersects(Traits::VARIABLE_SPACES) {
                    by_name
                        .entry(variable.name)
                        .or_default()
                        .push((file, specifiers));
                }
            }
        }
        by_name.retain(|_, homes| is_per_file(members.units, homes));
        let rows = by_name.into_iter().flat_map(|(name, homes)| {
            homes
                .into_iter()
                .map(move |(file, _)| (name, members.effect_units.class_of(file), Traits::PER_FILE))
        });
        rows.collect()
    }

    pub fn possible_specifiers(&self, specifiers: &Specifiers) -> Traits {
        let of_macros = specifiers
            .names
            .iter()
            .map(|&name| self.declarations.possible(name));
        specifiers.written | of_macros.collect()
    }
}

/// Whether several translation units hold these declarations of a variable, and none links them together.
pub(super) fn is_per_file(units: &Units, homes: &[(FileId, Traits)]) -> bool {
    let is_linked = |&(_, specifiers): &(_, Traits)| {
        specifiers.intersects(Traits::EXTERN | Traits::INLINE)
            && !specifiers.contains(Traits::STATIC)
    };
    let roots = homes.iter().map(|&(file, _)| units.roots_of_file(file));
    !homes.iter().any(is_linked) && roots.union().len() > 1
}

/// A macro has the specifiers of the macros that it names, a function is device code by its
/// specifiers, and a macro is used on the device by such a function or by a macro that is.
fn infer_declarations(members: Members<'_>, macros: &Table<FileId>) -> Inference {
    let (mut facts, mut implications) = (Vec::new(), Vec::new());
    let stated = members.summaries().flat_map(|(_, summary)| &summary.traits);
    let unmarked: FxHashMap<_, _> = stated
        .filter(|(_, traits)| traits.contains(Traits::UNMARKED))
        .collect();
    for (file, summary) in members.summaries() {
        let class = members.units.class_of(file);
        let mut imply = |premise, when, conclusion, gives| {
            implications.push(Implication {
                premise,
                when,
                conclusion,
                gives,
                class,
            })
        };
        let passed_on = Traits::SPECIFIERS | Traits::EVALUATED_BY_IF;
        let stated = summary.traits.iter();
        let stated = stated.map(|(&name, &traits)| (name, class, traits & passed_on));
        facts.extend(stated.filter(|fact| !fact.2.is_empty()));
        for mention in summary
            .mentions
            .iter()
            .filter(|mention| macros.has(mention.name))
        {
            let (user, name) = (mention.user, mention.name);
            let is_unmarked = |traits: &Traits| traits.contains(Traits::UNMARKED);
            imply(user, Traits::DEVICE_CODE, name, Traits::USED_ON_DEVICE);
            if !summary.traits.get(&user).is_some_and(is_unmarked) {
                imply(
                    user,
                    Traits::DEVICE_CODE,
                    name,
                    Traits::SURELY_USED_ON_DEVICE,
                );
            }
            if mention.within == User::Macro {
                imply(user, Traits::MACRO_USES, name, Traits::empty());
                let mut definitions = summary.macros.get(&mention.user).into_iter().flatten();
                if definitions.any(|found| found.specifiers.is_some()) {
                    imply(
                        mention.name,
                        Traits::SPECIFIERS,
                        mention.user,
                        Traits::empty(),
                    );
                }
            }
        }
        // As for SYCL's compiler, what device code calls is device code.
        for mention in &summary.mentions {
            let traits = unmarked.get(&mention.name);
            if traits.is_some_and(|traits| mention.is_call || traits.contains(Traits::TYPE)) {
                let on_device = Traits::DEVICE_CODE | Traits::USED_ON_DEVICE;
                imply(mention.user, on_device, mention.name, Traits::DEVICE_CODE);
            }
        }
        for function in &summary.functions {
            let method =
                function
                    .in_class
                    .then_some((Traits::DEVICE, function.key, Traits::DEVICE_METHOD));
            for (when, conclusion, gives) in
                [(Traits::ON_DEVICE, function.name, Traits::DEVICE_CODE)]
                    .into_iter()
                    .chain(method)
            {
                if function.specifiers.written.intersects(when) {
                    facts.push((conclusion, class, gives));
                }
                for &name in function
                    .specifiers
                    .names
                    .iter()
                    .filter(|&&name| macros.has(name))
                {
                    imply(name, when, conclusion, gives);
                }
            }
        }
    }
    Inference::new(facts, implications)
}
