//! All that the project knows about the names in one file.

use std::cell::{OnceCell, RefCell};
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{NamespaceUse, Specifiers, User};
use super::links::Links;
use super::macros::{self, Choice, Macro};
use super::{FileSummary, Include, Index, Traits};
use crate::lex::{Source, Span, Symbol};
use graphshift_core::{Kind, RuleSet, SourceKind, source_kind};

/// Names whose effects no rule states. Code that relies on `volatile` often relies on warps too.
const EFFECTS: [(&[u8], Traits); 8] = [
    (b"__syncthreads", Traits::BARRIER),
    (b"extern", Traits::DYNAMIC_SHARED),
    (b"volatile", Traits::WARPS),
    (b"asm", Traits::PER_THREAD),
    (b"threadIdx", Traits::PER_THREAD),
    (b"thread_rank", Traits::PER_THREAD),
    (b"thread_index", Traits::PER_THREAD),
    (b"meta_group_rank", Traits::PER_THREAD),
];

pub struct Context<'a> {
    links: &'a Links,
    file: usize,
    /// The file, what it includes, and what is compiled with it.
    visible: Vec<&'a FileSummary>,
    traits: FxHashMap<Symbol, Traits>,
    /// Each wrapped variable within its namespace.
    scoped_variables: FxHashSet<Symbol>,
    used_on_device: RefCell<FxHashMap<Symbol, bool>>,
    all_effects: OnceCell<Traits>,
}

impl<'a> Context<'a> {
    /// None if the index does not hold the file.
    pub fn new(index: &'a Index, path: &Path, rules: &RuleSet) -> Option<Context<'a>> {
        let links = index.links();
        let file = links.number(path)?;
        let roots = &links.files[file].roots;
        let visible = links.closure([file].into_iter().chain(roots.iter().copied()));
        let mut context = Context {
            links,
            file,
            visible: visible
                .iter()
                .map(|&file| &*links.files[file].summary)
                .collect(),
            traits: FxHashMap::default(),
            scoped_variables: FxHashSet::default(),
            used_on_device: RefCell::default(),
            all_effects: OnceCell::new(),
        };
        let always = links.reach(
            [file].into_iter().chain(roots.iter().copied()),
            |file, include| {
                file.summary
                    .optional_includes
                    .binary_search(&include)
                    .is_err()
            },
        );
        let always = FxHashSet::from_iter(always);
        for (file, summary) in visible.iter().zip(&context.visible) {
            let uncertain = if always.contains(file) {
                Traits::empty()
            } else {
                Traits::OWN_GLOBAL
            };
            for (&name, &traits) in &summary.traits {
                *context.traits.entry(name).or_default() |= traits - uncertain;
            }
        }
        context.spread_specifiers();
        context.find_device_functions(&visible);
        context.find_variables(&visible);
        context.spread_effects(&visible, rules);
        Some(context)
    }

    pub fn traits(&self, name: Symbol) -> Traits {
        self.traits.get(&name).copied().unwrap_or_default()
    }

    /// The specifiers that a token spells out, or that its macro stands for.
    pub fn specifier(&self, source: &Source<'_>, at: usize) -> Traits {
        match source.is_identifier(at) {
            true => self.traits(source.symbol(at)) & Traits::SPECIFIERS,
            false => Traits::written(source, at),
        }
    }

    pub fn specifiers(&self, source: &Source<'_>, span: Span) -> Traits {
        source
            .top_level(span)
            .map(|at| self.specifier(source, at))
            .collect()
    }

    pub fn is_device_unit(&self) -> bool {
        self.links.files[self.file].is_device_unit
    }

    /// Whether the file is a `.cu` file, or one includes it.
    pub fn was_for_nvcc(&self) -> bool {
        let mut roots = self.links.files[self.file].roots.iter();
        roots.any(|&root| source_kind(&self.links.files[root].path) == Some(SourceKind::Cuda))
    }

    /// Whether some translation unit without the device language includes the file, or is the file.
    pub fn is_in_host_unit(&self) -> bool {
        self.links.files[self.file]
            .roots
            .iter()
            .any(|&root| !self.links.files[root].is_device_unit)
    }

    /// Whether the `#include` finds a file of the project: in its own folder, or else anywhere.
    pub fn is_own_header(&self, include: &Include, anywhere: bool) -> bool {
        let file = &self.links.files[self.file];
        let mut resolved = file
            .includes
            .iter()
            .map(|&(at, _)| &file.summary.includes[at]);
        self.links.beside(self.file, include).is_some()
            || (anywhere && resolved.any(|other| other == include))
    }

    /// Every `#include` of the file and of what it includes.
    pub fn includes(&self) -> impl Iterator<Item = &'a Include> {
        let links = self.links;
        links
            .closure([self.file])
            .into_iter()
            .flat_map(move |file| &links.files[file].summary.includes)
    }

    /// Every `#include` of the translation units that the file is in.
    pub fn all_includes(&self) -> impl Iterator<Item = &'a Include> {
        self.visible.iter().flat_map(|summary| &summary.includes)
    }

    pub fn macros(&self, name: Symbol) -> impl Iterator<Item = &'a Macro> {
        self.visible
            .iter()
            .filter_map(move |summary| summary.macros.get(&name))
            .flatten()
    }

    pub fn expand(&self, text: &str, choice: Choice) -> Option<String> {
        macros::expand(text, |name| {
            let mut definitions = self.macros(Symbol::new(name.as_bytes()));
            match choice {
                Choice::First => definitions.next(),
                Choice::Last => definitions.last(),
            }
        })
    }

    /// Expands one macro, and leaves the others in its body and arguments.
    pub fn expand_only(&self, text: &str, name: Symbol) -> Option<String> {
        macros::expand(text, |word| {
            self.macros(name)
                .next()
                .filter(|_| Symbol::new(word.as_bytes()) == name)
        })
    }

    pub fn effects_of_all_functions(&self) -> Traits {
        *self.all_effects.get_or_init(|| {
            self.traits
                .values()
                .copied()
                .filter(|traits| traits.contains(Traits::DEVICE_CODE))
                .collect()
        })
    }

    pub fn is_overloaded(&self, name: Symbol) -> bool {
        let functions = self.visible.iter().flat_map(|summary| &summary.functions);
        functions
            .filter(|function| function.name == name && function.is_defined)
            .nth(1)
            .is_some()
    }

    pub fn has_member(&self, class: Symbol, name: Symbol) -> bool {
        self.visible
            .iter()
            .any(|summary| summary.members.contains(&name.within(Some(class))))
    }

    /// Whether `namespace::name` is a wrapped variable.
    pub fn is_variable_in(&self, namespace: Symbol, name: Symbol) -> bool {
        self.scoped_variables
            .contains(&name.within(Some(namespace)))
    }

    /// The namespace of the rules that an alias stands for.
    pub fn aliased(&self, alias: Symbol) -> Option<&'a str> {
        self.namespaces().find_map(|found| match found {
            NamespaceUse::Aliased(name, path) if *name == alias => Some(path.as_str()),
            _ => None,
        })
    }

    /// The namespaces of the rules that `using namespace` opens.
    pub fn opened_namespaces(&self) -> impl Iterator<Item = &'a str> {
        self.namespaces().filter_map(|found| match found {
            NamespaceUse::Opened(path) => Some(path.as_str()),
            _ => None,
        })
    }

    fn namespaces(&self) -> impl Iterator<Item = &'a NamespaceUse> {
        self.visible.iter().flat_map(|summary| &summary.namespaces)
    }

    /// Whether device code names this macro, directly or through other macros.
    pub fn is_used_on_device(&self, name: Symbol) -> bool {
        let mut known = self.used_on_device.borrow_mut();
        let (mut pending, mut reached_from) = (vec![name], FxHashMap::from_iter([(name, None)]));
        while let Some(next) = pending.pop() {
            let users = || {
                self.visible
                    .iter()
                    .flat_map(|summary| summary.mentions_of(next))
            };
            let is_used = known.get(&next).copied();
            if is_used.unwrap_or_else(|| {
                users().any(|mention| self.traits(mention.user).contains(Traits::DEVICE_CODE))
            }) {
                known.extend(
                    std::iter::successors(Some(next), |name| reached_from[name])
                        .map(|name| (name, true)),
                );
                return true;
            }
            for mention in
                users().filter(|mention| is_used.is_none() && mention.within == User::Macro)
            {
                reached_from.entry(mention.user).or_insert_with(|| {
                    pending.push(mention.user);
                    Some(next)
                });
            }
        }
        known.extend(reached_from.into_keys().map(|name| (name, false)));
        false
    }

    /// Returns whether that is news.
    fn add(&mut self, name: Symbol, traits: Traits) -> bool {
        let known = self.traits.entry(name).or_default();
        !std::mem::replace(known, *known | traits).contains(traits)
    }

    fn resolve(&self, specifiers: &Specifiers) -> Traits {
        let of_macros: Traits = specifiers
            .names
            .iter()
            .map(|&name| self.traits(name))
            .collect();
        specifiers.written | (of_macros & Traits::SPECIFIERS)
    }

    /// Gives a macro the specifiers of the macros that it names.
    fn spread_specifiers(&mut self) {
        let seeds = self
            .traits
            .iter()
            .filter(|(_, traits)| traits.intersects(Traits::SPECIFIERS));
        let mut pending: Vec<_> = seeds.map(|(&name, _)| name).collect();
        while let Some(name) = pending.pop() {
            let traits = self.traits(name) & Traits::SPECIFIERS;
            for at in 0..self.visible.len() {
                let summary = self.visible[at];
                for mention in summary
                    .mentions_of(name)
                    .filter(|mention| mention.within == User::Macro)
                {
                    let mut definitions = summary.macros.get(&mention.user).into_iter().flatten();
                    if definitions.any(|found| found.specifiers.is_some())
                        && self.add(mention.user, traits)
                    {
                        pending.push(mention.user);
                    }
                }
            }
        }
    }

    fn find_device_functions(&mut self, visible: &[usize]) {
        let links = self.links;
        for &file in visible {
            for function in &links.files[file].summary.functions {
                let specifiers = self.resolve(&function.specifiers);
                if specifiers.intersects(Traits::ON_DEVICE) {
                    self.add(function.name, Traits::DEVICE_CODE);
                }
                if specifiers.contains(Traits::DEVICE) && function.in_class {
                    self.add(function.key, Traits::DEVICE_METHOD);
                }
            }
            for &key in &links.files[file].external {
                self.add(key, Traits::EXTERNAL);
            }
        }
    }

    fn find_variables(&mut self, visible: &[usize]) {
        let links = self.links;
        if self
            .visible
            .iter()
            .all(|summary| summary.variables.is_empty())
        {
            return;
        }
        let roots = &links.files[self.file].roots;
        let device_roots = |file: usize| {
            let shared = links.files[file]
                .roots
                .iter()
                .filter(|root| roots.binary_search(root).is_ok());
            shared
                .filter(|&&root| links.files[root].is_device_unit)
                .count()
        };
        let (included, all) = (links.closure([self.file]), device_roots(self.file));
        let mut sightings = FxHashMap::<Symbol, usize>::default();
        for &file in visible {
            let variables = &links.files[file].summary.variables;
            let weight = if variables.is_empty() || included.contains(&file) {
                all
            } else {
                device_roots(file)
            };
            for variable in variables {
                let specifiers = self.resolve(&variable.specifiers);
                let is_copied = || {
                    self.visible
                        .iter()
                        .any(|summary| summary.symbol_arguments.contains(&variable.name))
                };
                let stays_plain =
                    variable.is_fixed && !specifiers.contains(Traits::EXTERN) && !is_copied();
                if !specifiers.intersects(Traits::VARIABLE_SPACES) || stays_plain {
                    continue;
                }
                // A header that many programs share does not use the variables of one of them.
                let seen = sightings.entry(variable.name).or_default();
                *seen += weight;
                if 2 * *seen >= all {
                    self.add(variable.name, Traits::WRAPPED);
                    self.scoped_variables
                        .insert(variable.name.within(variable.namespace));
                }
            }
        }
    }

    /// Gives each function and macro the effects of what it names, also across translation units.
    fn spread_effects(&mut self, visible: &[usize], rules: &RuleSet) {
        let links = self.links;
        let mut files = visible.to_vec();
        loop {
            let callees = files.iter().flat_map(|&file| &links.files[file].callees);
            let reached = links.closure(files.iter().chain(callees).copied());
            if std::mem::replace(&mut files, reached).len() == files.len() {
                break;
            }
        }
        let summaries: Vec<&FileSummary> = files
            .iter()
            .map(|&file| &*links.files[file].summary)
            .collect();
        let mut seeds: Vec<_> = EFFECTS
            .iter()
            .map(|&(name, traits)| (Symbol::new(name), traits))
            .collect();
        for rule in rules.collectives() {
            let (root, _) = rule.name.split_once("::").unwrap_or_default();
            let mut namespaces = summaries.iter().flat_map(|summary| &summary.namespaces);
            if root.is_empty() || namespaces.any(|found| found.path().starts_with(root)) {
                let last = rule.name.rsplit(':').next().unwrap_or_default();
                let waits = if rule.kind == Kind::Collective {
                    Traits::BARRIER
                } else {
                    Traits::empty()
                };
                seeds.push((
                    Symbol::new(last.as_bytes()),
                    Traits::WARPS | Traits::PER_THREAD | waits,
                ));
            }
        }
        let variables = summaries.iter().flat_map(|summary| &summary.variables);
        let dynamic = variables.filter(|variable| {
            self.resolve(&variable.specifiers)
                .contains(Traits::SHARED | Traits::EXTERN)
        });
        seeds.extend(dynamic.map(|variable| (variable.name, Traits::DYNAMIC_SHARED)));
        for &(name, traits) in &seeds {
            self.add(name, traits);
        }
        while let Some((name, traits)) = seeds.pop() {
            let is_macro = summaries
                .iter()
                .any(|summary| summary.macros.contains_key(&name));
            for mention in summaries
                .iter()
                .flat_map(|summary| summary.mentions_of(name))
            {
                // A variable may share its name with a function that waits.
                let passed = if mention.is_call || is_macro {
                    traits
                } else {
                    traits - Traits::BARRIER
                };
                if mention.within != User::Kernel && self.add(mention.user, passed) {
                    seeds.push((mention.user, passed));
                }
            }
        }
    }
}
