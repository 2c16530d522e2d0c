//! All that the project knows about the names in one file.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use graphshift_core::{Effects, RuleSet, is_name_byte};
use roaring::RoaringBitmap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::files::Index;
use super::inference::Inference;
use super::macros::{self, Choice, Macro, MacroFacts};
use super::program::{Program, View};
use super::project::Project;
use super::sharers::Sharers;
use super::summary::{File, FileId, Include, VariableFact};
use super::traits::Traits;
use super::units::Visible;
use super::waits::Waits;
use crate::lex::{Source, Span, Symbol};
use crate::tree::{MacroShape, Macros};

/// The text of another file of the index, if that is migrated too.
pub type Texts<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

pub struct Context<'a> {
    project: &'a Project,
    program: &'a Program,
    rules: &'a RuleSet,
    texts: Texts<'a>,
    file: FileId,
    view: Arc<View>,
    /// The view's answers, without its lock.
    traits: RefCell<FxHashMap<Symbol, Traits>>,
    macro_facts: RefCell<FxHashMap<Symbol, Option<MacroFacts>>>,
}

/// A panic in another file's migration leaves these caches whole.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Context<'a> {
    /// None if the index does not hold the file.
    pub fn new(
        index: &'a Index,
        path: &Path,
        rules: &'a RuleSet,
        texts: Texts<'a>,
    ) -> Option<Context<'a>> {
        let project = index.project();
        Some(Context::of_file(
            project,
            project.graph.number(path)?,
            rules,
            texts,
        ))
    }

    fn of_file(
        project: &'a Project,
        file: FileId,
        rules: &'a RuleSet,
        texts: Texts<'a>,
    ) -> Context<'a> {
        Context {
            project,
            program: project.program(file),
            rules,
            texts,
            file,
            view: project.view(file),
            traits: RefCell::default(),
            macro_facts: RefCell::default(),
        }
    }

    pub fn file_id(&self) -> FileId {
        self.file
    }

    fn file(&self, file: FileId) -> &'a File {
        &self.project.files[file as usize]
    }

    fn roots(&self) -> &'a RoaringBitmap {
        self.project.units.roots_of_file(self.file)
    }

    fn visible(&self) -> Visible<'_> {
        Visible {
            units: &self.project.units,
            roots: self.roots(),
            listed: &self.view.classes,
        }
    }

    /// What the project declares of a name. Effects and [`Context::is_own_global`] are asked apart.
    pub fn traits(&self, name: Symbol) -> Traits {
        if let Some(&known) = self.traits.borrow().get(&name) {
            return known;
        }
        let shared = lock(&self.view.traits).get(&name).copied();
        let mut traits = shared.unwrap_or_else(|| {
            let mut traits =
                self.stated(name) | self.inferred(name, Traits::all() - Traits::MACRO_USES);
            traits.set(Traits::WRAPPED, self.is_wrapped(name));
            if !traits.is_empty()
                || self.program.traits.has(name)
                || self.program.variables.has(name)
            {
                lock(&self.view.traits).insert(name, traits);
            }
            traits
        });
        // A macro for qualifiers stays where it stood, and its work there is done.
        if self.is_migrated() {
            traits -= Traits::VARIABLE_SPACES | Traits::KERNEL | Traits::HOST;
        }
        self.traits.borrow_mut().insert(name, traits);
        traits
    }

    fn stated(&self, name: Symbol) -> Traits {
        self.program
            .traits
            .get(name, self.visible())
            .copied()
            .collect()
    }

    fn inferred(&self, name: Symbol, wanted: Traits) -> Traits {
        self.infer(&self.program.declarations, name, wanted, self.visible())
    }

    fn infer(
        &self,
        inference: &Inference,
        name: Symbol,
        wanted: Traits,
        visible: Visible<'_>,
    ) -> Traits {
        if !inference.possible(name).intersects(wanted) {
            return Traits::empty();
        }
        inference.traits(name, wanted, visible, &mut lock(&self.view.decided))
    }

    /// Those of the `wanted` effects that the project's functions, macros and variables of this name have.
    pub fn own_effects(&self, name: Symbol, wanted: Effects) -> Effects {
        self.inherited(name, Traits::of_effects(wanted)).effects()
    }

    pub fn has_own_effect(&self, name: Symbol, any: Effects) -> bool {
        !self.own_effects(name, any).is_empty()
    }

    /// Whether the name is, or leads to, a variable, function or macro of which several translation units have their own.
    pub fn reaches_per_file_name(&self, name: Symbol) -> bool {
        !self.inherited(name, Traits::PER_FILE).is_empty()
    }

    /// Whether the macro, or one that it uses, calls a name that it pastes.
    pub fn pastes_callee(&self, name: Symbol) -> bool {
        !self.inherited(name, Traits::PASTES_CALLEE).is_empty()
    }

    fn inherited(&self, name: Symbol, wanted: Traits) -> Traits {
        if wanted.is_empty() {
            return wanted;
        }
        let visible = Visible {
            units: &self.project.effect_units,
            roots: self.roots(),
            listed: &self.view.effect_classes,
        };
        let inference = self.program.effects(self.project.members(self.file));
        self.infer(inference, name, wanted, visible)
    }

    /// Those of the `wanted` effects that a name has, by the rules or by the project.
    pub fn effects(&self, source: &Source<'_>, at: usize, wanted: Effects) -> Effects {
        let ruled = self.rules.effects(&source.name(at)) & wanted;
        ruled | self.own_effects(source.symbol(at), wanted - ruled)
    }

    pub fn has_effect(&self, source: &Source<'_>, at: usize, any: Effects) -> bool {
        !self.effects(source, at, any).is_empty()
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

    /// Whether the file has been through a migration that left a sign.
    pub fn is_migrated(&self) -> bool {
        self.file(self.file).summary.is_migrated
    }

    /// See [`Index::for_nvcc`].
    pub fn is_for_nvcc(&self) -> bool {
        self.project.is_for_nvcc
    }

    pub fn is_device_unit(&self) -> bool {
        self.project.device_units.contains(self.file)
    }

    pub fn is_in_several_device_units(&self) -> bool {
        self.roots().intersection_len(&self.project.device_units) > 1
    }

    /// Whether several translation units define a device variable of this name, each for itself.
    pub fn is_per_file(&self, name: Symbol) -> bool {
        self.project.is_per_file(name)
    }

    /// Whether translation units without this file define a function of this key, and may be linked with it.
    pub fn has_rival(&self, key: Symbol) -> bool {
        (self.project.rivals()).exist(key, self.file, &self.project.units)
    }

    /// Whether some file declares a function of this name, and leaves its definition to another.
    pub fn is_declared_apart(&self, name: Symbol) -> bool {
        self.project.rivals().is_declared_apart(name)
    }

    /// Whether the file is a `.cu` file, or one includes it.
    pub fn was_for_nvcc(&self) -> bool {
        !self.roots().is_disjoint(&self.project.cuda_files)
    }

    /// Whether some translation unit without the device language includes the file, or is the file.
    pub fn is_in_host_unit(&self) -> bool {
        !self.roots().is_subset(&self.project.device_units)
    }

    /// Whether the `#include` finds a file of the project: in its own folder, or else anywhere.
    pub fn is_own_header(&self, include: &Include, anywhere: bool) -> bool {
        let (graph, file) = (&self.project.graph, self.file(self.file));
        let mut resolved = graph
            .included(self.file)
            .iter()
            .map(|&(at, _)| &file.summary.includes[at]);
        graph.beside(file, include).is_some()
            || (anywhere && resolved.any(|other| other == include))
    }

    /// Whether the file already has an `#include` of exactly this header.
    pub fn names_header(&self, header: &str) -> bool {
        self.file(self.file)
            .summary
            .includes
            .iter()
            .any(|include| include.name == header)
    }

    /// Whether the migrated file includes the header, itself or through others.
    pub fn includes(&self, header: &str) -> bool {
        self.includers_of(header).contains(self.file)
    }

    /// Whether some translation unit that the file is in includes the header after migration.
    pub fn unit_includes(&self, header: &str) -> bool {
        !self.includers_of(header).is_disjoint(self.roots())
    }

    fn includers_of(&self, header: &str) -> Arc<RoaringBitmap> {
        let header = Symbol::new(header.as_bytes());
        self.includers(header, || {
            let summaries = self.project.members(self.file).summaries();
            let direct = summaries.filter(|(_, summary)| {
                summary
                    .include_facts
                    .iter()
                    .any(|fact| fact.migrated == header)
            });
            self.project
                .graph
                .with_includers(direct.map(|(file, _)| file), |_| true)
        })
    }

    fn includers(&self, key: Symbol, find: impl FnOnce() -> RoaringBitmap) -> Arc<RoaringBitmap> {
        lock(&self.program.includers)
            .entry(key)
            .or_insert_with(|| Arc::new(find()))
            .clone()
    }

    /// Whether the project declares the name outside functions and classes, in every configuration.
    pub fn is_own_global(&self, name: Symbol) -> bool {
        self.program.globals.get(name, self.visible()).any(|&file| {
            let always = || {
                self.project
                    .graph
                    .with_includers([file], |include| !include.is_optional)
            };
            let always = self.includers(Symbol::new(&file.to_ne_bytes()), always);
            always.contains(self.file) || !always.is_disjoint(self.roots())
        })
    }

    /// The definitions of a macro: this file's, those that always come with it, and then the others.
    pub fn macros(&self, name: Symbol) -> impl DoubleEndedIterator<Item = &'a Macro> + use<'a> {
        let files = self.program.macros.has(name).then(|| {
            let mut known = lock(&self.view.macros);
            let files = known.entry(name).or_insert_with(|| {
                let mut files: Vec<_> = self
                    .program
                    .macros
                    .get(name, self.visible())
                    .copied()
                    .collect();
                files.sort_by_cached_key(|&file| {
                    (
                        !self
                            .roots()
                            .is_subset(self.project.units.roots_of_file(file)),
                        file,
                    )
                });
                files.into()
            });
            files.clone()
        });
        let (project, own) = (self.project, self.file);
        let others = files
            .into_iter()
            .flat_map(|files| (0..files.len()).map(move |at| files[at]));
        let files = [own]
            .into_iter()
            .chain(others.filter(move |&file| file != own));
        files
            .filter_map(move |file| project.files[file as usize].summary.macros.get(&name))
            .flatten()
    }

    /// What all definitions of a macro come to. None for any other name.
    pub fn macro_facts(&self, name: Symbol) -> Option<MacroFacts> {
        self.program.macros.has(name).then(|| {
            *self
                .macro_facts
                .borrow_mut()
                .entry(name)
                .or_insert_with(|| MacroFacts::of(self.macros(name)))
        })?
    }

    pub fn expand(&self, text: &str, choice: Choice) -> Option<String> {
        let expanded = macros::expand(text, |name| {
            let mut definitions = self.macros(Symbol::new(name.as_bytes()));
            match choice {
                Choice::First => definitions.next(),
                Choice::Nth(number) => definitions.take(number + 1).last(),
                Choice::Last => definitions.next_back(),
            }
        });
        expanded.map(|text| self.without_gets(text, " . get ( )"))
    }

    /// The text that can stand for a macro's use, whichever of its definitions is in force.
    pub fn written_out(
        &self,
        name: Symbol,
        arguments: &[String],
        line_break: Option<&str>,
    ) -> Option<String> {
        let mut texts = self
            .macros(name)
            .map(|found| found.written_out(name, arguments, line_break));
        let first = texts.next()??;
        let is_only_one = texts.all(|other| other.as_ref() == Some(&first));
        is_only_one.then(|| self.without_gets(first, ".get()"))
    }

    /// A migrated macro uses a variable through `get()`. With a method of that name, the call stays.
    fn without_gets(&self, expansion: String, get: &str) -> String {
        if !expansion.contains(get) || self.traits(Symbol::new(b"get")).contains(Traits::OF_OBJECT)
        {
            return expansion;
        }
        let is_wrapped = |before: &&str| {
            let name = before.as_bytes().rsplit(|&byte| !is_name_byte(byte)).next();
            self.traits(Symbol::new(name.unwrap_or_default()))
                .contains(Traits::WRAPPED)
        };
        let pieces = expansion.split_inclusive(get);
        pieces
            .map(|piece| piece.strip_suffix(get).filter(is_wrapped).unwrap_or(piece))
            .collect()
    }

    /// Expands one macro, and leaves the others in its body and arguments.
    pub fn expand_only(&self, text: &str, name: Symbol) -> Option<String> {
        macros::expand(text, |word| {
            self.macros(name)
                .next()
                .filter(|_| Symbol::new(word.as_bytes()) == name)
        })
    }

    /// For a function that waits: whether another file declares or defines one of its name.
    pub fn is_declared_elsewhere(&self, name: Symbol) -> bool {
        let waiting = self.program.waiting(self.project.members(self.file));
        waiting
            .declared_in
            .get(name, self.visible())
            .any(|&file| file != self.file)
    }

    /// For a function that waits: whether another file may call it.
    pub fn is_named_elsewhere(&self, name: Symbol) -> bool {
        let waiting = self.program.waiting(self.project.members(self.file));
        self.is_declared_elsewhere(name)
            || waiting
                .named_in
                .get(name, self.visible())
                .any(|&file| file != self.file)
    }

    /// For a function that waits: the files that mean by its name what `file` does.
    pub fn sharers(&self, file: FileId, name: Symbol) -> Arc<Sharers> {
        let waiting = self.program.waiting(self.project.members(self.file));
        let shared = waiting.shared.get(&(name, file)).cloned();
        shared.unwrap_or_else(|| Arc::new(Sharers::alone(file)))
    }

    /// For a function that waits: the default arguments that follow the `given` ones.
    pub fn omitted_arguments(&self, name: Symbol, given: usize) -> Vec<&'a str> {
        let (sharers, project) = (self.sharers(self.file, name), self.project);
        let mut declared = (sharers.declaring.iter())
            .filter_map(|&file| project.files[file as usize].summary.defaults.get(&name));
        let defaults = declared.next().into_iter().flatten().skip(given);
        defaults.filter_map(Option::as_deref).collect()
    }

    /// What `find` makes of a file's text, which is kept while that stays the same.
    pub fn waits_of(
        &self,
        file: FileId,
        find: impl FnOnce(&Context<'_>, &[u8]) -> Option<Waits>,
    ) -> Option<Arc<Waits>> {
        let known = &self.program.waiting(self.project.members(self.file)).waits;
        let text = (self.texts)(&self.file(file).path)?;
        let hash = FxBuildHasher.hash_one(&text);
        if let Some((_, waits)) = lock(known).get(&file).filter(|found| found.0 == hash) {
            return Some(waits.clone());
        }
        let context = Context::of_file(self.project, file, self.rules, self.texts);
        let waits = Arc::new(find(&context, &text)?);
        lock(known).insert(file, (hash, waits.clone()));
        Some(waits)
    }

    /// Whether some translation unit holds both files.
    pub fn sees(&self, file: FileId) -> bool {
        self.visible().holds(self.project.units.class_of(file))
    }

    /// Whether this file includes that one, itself or through others.
    pub fn includes_file(&self, file: FileId) -> bool {
        let includers = self.project.graph.with_includers([file], |_| true);
        includers.contains(self.file)
    }

    pub fn is_overloaded(&self, name: Symbol) -> bool {
        self.program
            .definitions
            .get(name, self.visible())
            .sum::<usize>()
            > 1
    }

    /// Whether the class, or one of its bases, has a member of this name with this trait.
    pub fn has_member(&self, class: Symbol, name: Symbol, kind: Traits) -> bool {
        const MOST_BASES: usize = 64;
        let mut classes = vec![class];
        for at in 0..MOST_BASES {
            match classes.get(at) {
                Some(&class) if self.traits(name.within(Some(class))).contains(kind) => {
                    return true;
                }
                Some(&class) => classes.extend(self.program.bases.get(class, self.visible())),
                None => break,
            }
        }
        false
    }

    /// Whether `namespace::name` is a wrapped variable.
    pub fn is_variable_in(&self, namespace: Symbol, name: Symbol) -> bool {
        let mut homes = self
            .program
            .bases
            .get(name.within(Some(namespace)), self.visible());
        self.has_member(namespace, name, Traits::WRAPPED)
            || homes.any(|&home| self.has_member(home, name, Traits::WRAPPED))
    }

    /// The namespace of the rules that an alias stands for.
    pub fn aliased(&self, alias: Symbol) -> Option<&'a str> {
        self.program
            .namespaces
            .get(alias, self.visible())
            .next()
            .map(String::as_str)
    }

    /// The namespaces of the rules that `using namespace` opens.
    pub fn opened_namespaces(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.program
            .namespaces
            .get(Symbol::OPENED, self.visible())
            .map(String::as_str)
    }

    /// Whether device code names this macro, directly or through other macros.
    pub fn is_used_on_device(&self, name: Symbol) -> bool {
        // A migrated file's macros are settled. A function that has lost its qualifiers may be a host's overload.
        let wanted = match self.is_migrated() {
            true => Traits::SURELY_USED_ON_DEVICE,
            false => Traits::USED_ON_DEVICE,
        };
        !self.inferred(name, wanted).is_empty()
    }

    pub fn is_evaluated_by_if(&self, name: Symbol) -> bool {
        !self.inferred(name, Traits::EVALUATED_BY_IF).is_empty()
    }

    /// A header that many programs share does not use the variables of one of them, so a variable
    /// must be in half of the file's device units.
    fn is_wrapped(&self, name: Symbol) -> bool {
        let variables = self.program.variables.get(name, self.visible());
        let mut wrapped = variables
            .filter(|&&(file, at)| self.needs_wrapper(file, &self.file(file).summary.variables[at]))
            .peekable();
        if wrapped.peek().is_none() {
            return false;
        }
        let (units, mut seen) = (self.roots() & &self.project.device_units, 0);
        wrapped.any(|&(file, _)| {
            seen += units.intersection_len(self.project.units.roots_of_file(file));
            2 * seen >= units.len()
        })
    }

    fn needs_wrapper(&self, file: FileId, variable: &VariableFact) -> bool {
        let of_macros = variable
            .specifiers
            .names
            .iter()
            .map(|&name| self.inferred(name, Traits::SPECIFIERS));
        let specifiers = variable.specifiers.written | of_macros.collect();
        // Judged from the variable's file, so that all its users agree.
        let is_symbol = || {
            let roots = |file| self.project.units.roots_of_file(file);
            let users = self
                .program
                .files_with_symbol(self.project.members(file), variable.name);
            users
                .iter()
                .any(|&user| !roots(user).is_disjoint(roots(file)))
        };
        let stays_plain =
            || variable.is_fixed && !specifiers.contains(Traits::EXTERN) && !is_symbol();
        specifiers.intersects(Traits::VARIABLE_SPACES) && !stays_plain()
    }
}

impl Macros for Context<'_> {
    fn shape(&self, name: Symbol) -> Option<MacroShape> {
        const LONGEST_CHAIN: usize = 16;
        let own = self.macro_facts(name)?;
        let chain = std::iter::successors(Some(own), |facts| self.macro_facts(facts.final_name?));
        let endings = chain.skip(1).take(LONGEST_CHAIN).map(|facts| facts.shape);
        Some(
            endings
                .filter(|&last| last > MacroShape::Other)
                .fold(own.shape, Ord::max),
        )
    }

    fn may_be_called(&self, name: Symbol) -> bool {
        let traits = self.traits(name);
        self.macro_facts(name)
            .is_some_and(|facts| facts.takes_arguments)
            || (traits.contains(Traits::DEVICE_CODE) && !traits.contains(Traits::TYPE))
    }
}
