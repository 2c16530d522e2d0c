//! One variant of a file, with what the project knows of it and the trees that have been asked for.

use std::cell::OnceCell;

use graphshift_core::{Effects, Kind, Rule, RuleSet, is_name_byte};

use super::placement::{Placement, placement};
use crate::index::{Context, Traits};
use crate::lex::{
    Function, Outline, Source, Span, Symbol, TokenKind, Word, declared_scope, may_be_declared,
};
use crate::tree::{Binding, Body, Expression, ExpressionKind, Head, Shape};

/// Where code runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Host,
    Device,
    Both,
    /// Outside functions, or in a macro that device code does not use.
    Unknown,
}

/// A name or a keyword, in code or in a macro's body.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub at: usize,
    pub word: Word,
    pub traits: Traits,
    /// Those that the rules give the name.
    pub effects: Effects,
}

pub struct FileView<'a> {
    pub source: &'a Source<'a>,
    pub outline: &'a Outline,
    pub context: &'a Context<'a>,
    pub rules: &'a RuleSet,
    /// In order, without those in an argument that a macro only turns into a string.
    pub sites: Vec<Site>,
    /// The first `<` of each `<<<`.
    pub launches: Vec<usize>,
    /// Of each function of the outline.
    specifiers: Vec<Traits>,
    bodies: Vec<OnceCell<Option<Box<Body>>>>,
    device_lambdas: Vec<Span>,
    /// The device lambdas that lie in no device function, as functions. Their bodies follow the others.
    lambda_functions: Vec<Function>,
    placements: OnceCell<Vec<(usize, Placement)>>,
}

/// A function of the outline, with its specifiers and its trees.
#[derive(Clone, Copy)]
pub struct Routine<'a> {
    pub view: &'a FileView<'a>,
    pub function: &'a Function,
    pub specifiers: Traits,
    index: usize,
}

impl<'a> Routine<'a> {
    pub fn head(self) -> Option<Head> {
        Head::parse(self.view.source, self.function, self.view.context)
    }

    pub fn body(self) -> Option<&'a Body> {
        let parse =
            || Body::parse(self.view.source, self.function, self.view.context).map(Box::new);
        self.view.bodies[self.index].get_or_init(parse).as_deref()
    }

    /// From the parameters on.
    pub fn sites(self) -> &'a [Site] {
        self.view.sites_in(self.function.rest())
    }

    pub fn is_lambda(self) -> bool {
        self.index >= self.view.specifiers.len()
    }

    /// All operators and lambdas have one name.
    pub fn name(self) -> Symbol {
        if self.is_lambda() {
            Symbol::operator()
        } else {
            self.view.source.symbol(self.function.word)
        }
    }

    /// Whether a name that the function does not declare may be `this`, or a member that belongs to it.
    pub fn may_be_of_object(self, name: Symbol) -> bool {
        let context = self.view.context;
        let Some(class) = self
            .function
            .owner
            .filter(|_| !self.specifiers.intersects(Traits::STATIC | Traits::KERNEL))
        else {
            return false;
        };
        // An inherited member is known by its name alone.
        let member = if context.traits(class).contains(Traits::DERIVED) {
            name
        } else {
            name.within(Some(class))
        };
        name == Symbol::new(b"this") || context.traits(member).contains(Traits::OF_OBJECT)
    }

    /// The first token of its head that spells one of these specifiers, or whose macro does.
    pub fn specifier_at(self, any: Traits) -> Option<usize> {
        let (source, context) = (self.view.source, self.view.context);
        let mut head = source.top_level(self.function.head.clone());
        head.find(|&at| context.specifier(source, at).intersects(any))
    }

    /// Whether it is a device function that one file defines and another calls.
    pub fn is_external(self) -> bool {
        let Routine {
            view,
            function,
            specifiers,
            ..
        } = self;
        let name = view.source.symbol(function.word);
        let is_called = |key| view.context.traits(key).contains(Traits::EXTERNAL);
        let is_static = specifiers.contains(Traits::STATIC) && !function.in_class;
        let is_inline =
            specifiers.contains(Traits::INLINE) || (function.in_class && function.body.is_some());
        let is_instantiation =
            function.template.is_none() && view.source.word(function.head.start) == Word::Template;
        specifiers.contains(Traits::DEVICE)
            && !(is_static || is_inline || is_instantiation)
            && (is_called(name.within(function.owner)) || (!function.in_class && is_called(name)))
    }

    /// Whether it declares a virtual device method, which a base may have made so.
    pub fn is_virtual_on_device(self) -> bool {
        let (Routine { view, function, .. }, source) = (self, self.view.source);
        let overrides = |class| {
            let name = match function.is_destructor(source) {
                true => Symbol::DESTRUCTOR,
                false => self.name(),
            };
            function.template.is_none()
                && !self.specifiers.contains(Traits::STATIC)
                && view.context.traits(class).contains(Traits::DERIVED)
                && view.context.has_member(class, name, Traits::VIRTUAL)
        };
        function.in_class
            && self.specifiers.contains(Traits::DEVICE)
            && (function.is_declared_virtual(source) || function.owner.is_some_and(overrides))
    }

    pub fn is_kernel(self) -> bool {
        self.specifiers.contains(Traits::KERNEL)
    }
}

impl<'a> FileView<'a> {
    pub fn new(
        source: &'a Source<'a>,
        outline: &'a Outline,
        context: &'a Context<'a>,
        rules: &'a RuleSet,
    ) -> FileView<'a> {
        let specifiers = |function: &Function| {
            let mut specifiers = context.specifiers(source, function.head.clone());
            let key = source.symbol(function.word).within(function.owner);
            if !function.in_class && context.traits(key).contains(Traits::DEVICE_METHOD) {
                specifiers |= Traits::DEVICE;
            }
            specifiers
        };
        let mut view = FileView {
            source,
            outline,
            context,
            rules,
            sites: Vec::new(),
            launches: Vec::new(),
            specifiers: outline.functions.iter().map(specifiers).collect(),
            bodies: outline.functions.iter().map(|_| OnceCell::new()).collect(),
            device_lambdas: Vec::new(),
            lambda_functions: Vec::new(),
            placements: OnceCell::new(),
        };
        view.find_sites();
        let is_in_device_function = |at| {
            outline
                .function_index(at)
                .is_some_and(|index| view.specifiers[index].intersects(Traits::ON_DEVICE))
        };
        let mut outermost = view.device_lambdas.clone();
        outermost.dedup_by(|inner, outer| outer.contains(&inner.start));
        view.lambda_functions = outermost
            .into_iter()
            .filter(|lambda| !is_in_device_function(lambda.start))
            .map(|lambda| Function::of_lambda(source, lambda))
            .collect();
        view.bodies
            .extend(view.lambda_functions.iter().map(|_| OnceCell::new()));
        view
    }

    fn find_sites(&mut self) {
        let source = self.source;
        // The arguments ahead that become strings, the nearest last.
        let mut strings: Vec<Span> = Vec::new();
        for at in source.runs().flatten() {
            while strings.pop_if(|argument| argument.end <= at).is_some() {}
            let token = source.token(at);
            if strings.last().is_some_and(|argument| argument.start <= at) {
                continue;
            } else if token.kind != TokenKind::Name {
                let is_new = || {
                    self.launches
                        .last()
                        .is_none_or(|&open| !source.chevrons(open).contains(&at))
                };
                if token.punct == b'<' && source.opens_chevrons(at) && is_new() {
                    self.launches.push(at);
                }
                continue;
            }
            let (traits, effects) = match token.word {
                Word::Other => (self.traits(at), self.rules.effects(&source.name(at))),
                _ => (Traits::empty(), Effects::empty()),
            };
            if traits.contains(Traits::STRINGIFIES) && source.has_arguments(at) {
                strings.extend(self.stringified_arguments(at).into_iter().rev());
            }
            if token.word == Word::Device || traits.contains(Traits::DEVICE) {
                self.device_lambdas.extend(source.device_lambda(at));
            }
            self.sites.push(Site {
                at,
                word: token.word,
                traits,
                effects,
            });
        }
    }

    fn stringified_arguments(&self, name: usize) -> Vec<Span> {
        let mask = self
            .context
            .macro_facts(self.source.symbol(name))
            .map_or(0, |facts| facts.stringified);
        let arguments = (0..u32::BITS).zip(
            self.source
                .split_macro_arguments(self.source.arguments_of(name)),
        );
        arguments
            .filter(|(bit, _)| mask >> bit & 1 == 1)
            .map(|(_, argument)| argument)
            .collect()
    }

    /// Each of CUDA's qualifiers, and what it stands on. A declaration of variables comes once.
    pub fn placements(&self) -> &[(usize, Placement)] {
        self.placements.get_or_init(|| {
            let (mut found, mut done_until) = (Vec::new(), 0);
            for site in &self.sites {
                let is_qualifier = site.word.is_space()
                    || matches!(
                        site.word,
                        Word::LaunchBounds | Word::Tuning | Word::GridConstant
                    )
                    || site
                        .traits
                        .intersects(Traits::VARIABLE_SPACES | Traits::KERNEL);
                if is_qualifier && site.at >= done_until {
                    let placement = placement(self.source, self.outline, self.context, site.at);
                    if let Placement::Variables(declaration, _) = &placement {
                        done_until = declaration.specifiers.end;
                    }
                    found.push((site.at, placement));
                }
            }
            found
        })
    }

    pub fn sites_in(&self, span: Span) -> &[Site] {
        let rest = &self.sites[self.sites.partition_point(|site| site.at < span.start)..];
        &rest[..rest.partition_point(|site| site.at < span.end)]
    }

    fn routine(&'a self, index: usize) -> Routine<'a> {
        Routine {
            view: self,
            function: &self.outline.functions[index],
            specifiers: self.specifiers[index],
            index,
        }
    }

    /// The function whose head or body holds the token.
    pub fn routine_at(&'a self, at: usize) -> Option<Routine<'a>> {
        self.outline
            .function_index(at)
            .map(|index| self.routine(index))
    }

    pub fn routines(&'a self) -> impl Iterator<Item = Routine<'a>> {
        (0..self.specifiers.len()).map(|index| self.routine(index))
    }

    /// The kernels and the device functions.
    pub fn device_routines(&'a self) -> impl Iterator<Item = Routine<'a>> {
        self.routines()
            .filter(|routine| routine.specifiers.intersects(Traits::ON_DEVICE))
    }

    /// The device lambdas of host code.
    pub fn lambda_routines(&'a self) -> impl Iterator<Item = Routine<'a>> {
        let numbered = (self.specifiers.len()..).zip(&self.lambda_functions);
        numbered.map(|(index, function)| Routine {
            view: self,
            function,
            specifiers: Traits::DEVICE,
            index,
        })
    }

    /// Whether the name is a template parameter of the function that it stands in.
    pub fn is_template_parameter(&self, at: usize) -> bool {
        let mut template = self
            .outline
            .function_at(at)
            .and_then(|function| function.template.clone())
            .unwrap_or_default();
        self.source.is_identifier(at)
            && !self.source.follows_scope(at)
            && template.any(|other| self.source.bytes(other) == self.source.bytes(at))
    }

    /// The names in a variable's type.
    pub fn type_names(&self, binding: &Binding) -> impl Iterator<Item = usize> + use<'_, 'a> {
        binding
            .specifiers
            .clone()
            .filter(|&at| self.source.is_identifier(at))
    }

    /// Whether the name at this token may be that of the local type or alias, or of one of its methods.
    pub fn is_declared_in(&self, at: usize, definition: Span) -> bool {
        let source = self.source;
        let declares = |other: usize| {
            let is_named =
                source.word(other - 1) == Word::ClassKey || source.bytes(other - 1) == b"using";
            source.bytes(other) == source.bytes(at)
                && (is_named
                    || other + 2 == definition.end
                    || (source.has_arguments(other)
                        && source.bytes(other - 1) != b"return"
                        && source.is_name(other - 1)))
        };
        source.is_identifier(at) && definition.clone().any(declares)
    }

    /// What the index knows the constructors of this type by.
    pub fn constructor_of(&self, type_name: usize) -> Symbol {
        if self.is_template_parameter(type_name) {
            Symbol::ANY_CONSTRUCTOR
        } else {
            self.source.symbol(type_name)
        }
    }

    /// Whether the variable is surely a number, which points to nothing.
    pub fn is_scalar(&self, binding: &Binding) -> bool {
        binding.shape == Shape::Value && self.has_scalar_base(binding)
    }

    /// Whether the specifiers name a number.
    pub fn has_scalar_base(&self, binding: &Binding) -> bool {
        let mut words = self.source.outside_angles(binding.specifiers.clone());
        words.any(|at| {
            self.source.word(at).is_built_in_type()
                || self.ruled_effects(at).contains(Effects::SCALAR)
        })
    }

    pub fn is_false(&self, expression: &Expression) -> bool {
        matches!(expression.kind, ExpressionKind::Literal)
            && matches!(self.source.bytes(expression.span.start), b"0" | b"false")
    }

    pub fn side(&self, at: usize) -> Side {
        let started = self
            .device_lambdas
            .partition_point(|lambda| lambda.start <= at);
        if self.device_lambdas[..started]
            .last()
            .is_some_and(|lambda| lambda.contains(&at))
        {
            return Side::Both;
        }
        let specifiers = self
            .outline
            .function_index(at)
            .map(|index| self.specifiers[index]);
        match (specifiers, self.source.define_at(at)) {
            (Some(found), _) if found.contains(Traits::DEVICE | Traits::HOST) => Side::Both,
            (Some(found), _) if found.intersects(Traits::ON_DEVICE) => Side::Device,
            (_, Some(define))
                if self
                    .context
                    .is_used_on_device(self.source.symbol(define.name)) =>
            {
                Side::Both
            }
            (Some(_), None) => Side::Host,
            _ => Side::Unknown,
        }
    }

    pub fn may_run_on_device(&self, at: usize) -> bool {
        matches!(self.side(at), Side::Device | Side::Both)
    }

    /// Whether the device header precedes this place in every translation unit that compiles it.
    pub fn has_device_header(&self, at: usize) -> bool {
        !self.context.is_in_host_unit()
            || (self.side(at) == Side::Device && self.context.was_for_nvcc())
    }

    pub fn traits(&self, at: usize) -> Traits {
        self.context.traits(self.source.symbol(at))
    }

    pub fn is_macro(&self, at: usize) -> bool {
        self.context.macro_facts(self.source.symbol(at)).is_some()
    }

    pub fn is_macro_with_arguments(&self, at: usize) -> bool {
        self.context
            .macro_facts(self.source.symbol(at))
            .is_some_and(|facts| facts.takes_arguments)
    }

    /// Whether the name has one of these effects, by the rules or by the project.
    pub fn has_effect(&self, at: usize, any: Effects) -> bool {
        self.context.has_effect(self.source, at, any)
    }

    /// Whether the name is called, and may be a pointer's: no function, type, macro or rule has it.
    pub fn may_call_pointer(&self, at: usize) -> bool {
        self.source.is_identifier(at)
            && self.source.has_arguments(at)
            && !self
                .traits(at)
                .intersects(Traits::DEVICE_CODE | Traits::TYPE)
            && !self.is_macro(at)
            && self.rules.get_bytes(self.source.bytes(at)).is_none()
    }

    /// The effects that the rules give the name.
    pub fn ruled_effects(&self, at: usize) -> Effects {
        self.rules.effects(&self.source.name(at))
    }

    /// The rule that renames a name in a directive. A qualified replacement means nothing there.
    pub fn directive_rule(&self, name: &[u8]) -> Option<&'a Rule> {
        let is_plain = |replacement: &str| {
            !replacement.is_empty()
                && !replacement.contains("::")
                && Word::of(replacement.as_bytes()) == Word::Other
        };
        self.rules
            .get_bytes(name)
            .filter(|rule| rule.kind != Kind::Header && is_plain(&rule.replacement))
    }

    /// The test of an `#if`, as it is after migration.
    pub fn renamed_test(&self, test: &str) -> String {
        let words = test
            .as_bytes()
            .chunk_by(|&a, &b| is_name_byte(a) == is_name_byte(b));
        words
            .map(|word| {
                self.directive_rule(word).map_or_else(
                    || String::from_utf8_lossy(word),
                    |rule| rule.replacement.clone(),
                )
            })
            .collect()
    }

    /// Whether the name stands by itself, and is neither a member nor part of a pasted name.
    pub fn is_free_name(&self, at: usize) -> bool {
        self.source.is_identifier(at)
            && !self.source.is_pasted(at)
            && !self.source.is_member_access(at)
    }

    /// If the name is being declared, its scope. In a device function the tree decides.
    pub fn declared_scope(&'a self, at: usize) -> Option<Span> {
        let routine = self.routine_at(at).filter(|routine| {
            routine.specifiers.intersects(Traits::ON_DEVICE) && routine.function.parameters < at
        });
        if routine.is_some() && !may_be_declared(self.source, at) {
            return None;
        }
        match routine
            .and_then(Routine::body)
            .filter(|body| body.has_read(at))
        {
            Some(body) => body
                .bindings
                .declared_at(at)
                .map(|binding| binding.scope.clone()),
            None => declared_scope(self.source, self.outline, at).map(|end| at..end),
        }
    }

    /// Whether the name is the argument from which a macro makes a device variable.
    pub fn is_declared_by_argument(&self, at: usize) -> bool {
        let (source, open) = (self.source, self.source.parent(at));
        let is_it = |(position, argument): (usize, Span)| {
            let variable = source.symbol(open - 1).as_variable(position);
            argument.contains(&at)
                && self
                    .context
                    .traits(variable)
                    .intersects(Traits::VARIABLE_SPACES)
        };
        source.punct(open) == b'('
            && self.is_macro(open - 1)
            && (source
                .split_macro_arguments(source.inside(open))
                .into_iter()
                .enumerate())
            .any(is_it)
    }

    /// Whether the name is a data member of the class whose method it stands in.
    pub fn is_member_of_this(&self, at: usize) -> bool {
        let class = self
            .outline
            .function_at(at)
            .and_then(|function| function.owner);
        class.is_some_and(|class| {
            self.context
                .has_member(class, self.source.symbol(at), Traits::DATA_MEMBER)
        })
    }
}
