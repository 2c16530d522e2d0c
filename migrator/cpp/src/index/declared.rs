//! What the first pass notes of functions and variables.

use graphshift_core::Effects;

use super::summary::{FunctionFact, Mention, Specifiers, User, VariableFact};
use super::traits::Traits;
use crate::lex::{Declaration, Define, Function, Span, Symbol, Variables, Word, last, one, punct};

use super::collect::Collector;

impl Collector<'_> {
    /// The specifiers in a span, unless they surely put nothing on the device.
    fn specifiers(&self, span: Span, may_inherit: bool) -> Option<Specifiers> {
        let source = self.source;
        let mut specifiers = Specifiers {
            written: Traits::empty(),
            names: Vec::new(),
        };
        let (mut at, mut types, mut has_macro, mut previous) = (span.start, 0, false, Word::Other);
        while at < span.end {
            specifiers.written |= Traits::written(source, at);
            if source.is_identifier(at) && !source.precedes_scope(at) {
                specifiers.names.push(source.symbol(at));
                has_macro |= source.looks_like_macro(at);
                types += 1;
            }
            types +=
                usize::from(source.word(at).is_built_in_type() && !previous.is_built_in_type());
            previous = source.word(at);
            at = source.after_angles(at);
        }
        let is_marked = specifiers
            .written
            .intersects(Traits::VARIABLE_SPACES | Traits::KERNEL);
        (is_marked || has_macro || types > 1 || may_inherit).then_some(specifiers)
    }

    pub fn function(&mut self, function: &Function) {
        let source = self.source;
        let name = source.symbol(function.word);
        self.summary.has_main |= source.bytes(function.word) == b"main" && !function.in_class;
        // A definition outside its class may leave the specifiers to its declaration.
        let may_inherit = function.name.len() > 2 && !self.is_host_unit;
        let is_macro_call = source.looks_like_macro(function.word);
        let head = function.head.start..if is_macro_call {
            one(function.word).end
        } else {
            function.name.start
        };
        let marked = self.specifiers(head.clone(), may_inherit);
        if self.may_be_migrated && marked.is_none() && function.owner.is_none() && !self.is_header {
            self.summary.host_functions.insert(name);
        }
        self.virtual_function(function, marked.is_some());
        let unmarked = || self.may_be_migrated.then(|| self.specifiers(head, true))?;
        let Some(specifiers) = marked.or_else(unmarked) else {
            return;
        };
        if self.may_be_migrated && !specifiers.written.intersects(Traits::ON_DEVICE) {
            self.add(name, Traits::UNMARKED);
        }
        for (position, is_reference) in function.reference_parameters(source).enumerate() {
            if is_reference {
                self.add(name, Traits::TAKES_REFERENCE);
                self.add(name.numbered(position), Traits::TAKES_REFERENCE);
            }
        }
        if function.has_reference_pack(source) {
            self.add(name, Traits::TAKES_ANY_REFERENCE);
        }
        if function.in_class {
            self.member(name, function.owner, specifiers.written);
        }
        if function.may_change_object(source) {
            self.add(name, Traits::CHANGES_OBJECT);
        }
        self.default_arguments(function);
        if function.body.is_some() {
            if source.include_within(function.rest()).is_some() {
                self.add(name, Traits::WARP | Traits::DYNAMIC_SHARED);
            }
            let first_mention = self.summary.mentions.len();
            self.unnamed_calls(function, specifiers.written.contains(Traits::KERNEL));
            self.indirect_calls(function, specifiers.written.contains(Traits::KERNEL));
            let within = if specifiers.written.contains(Traits::KERNEL) {
                User::Kernel
            } else {
                User::Other
            };
            self.mention_in(function.rest(), name, within);
            if !specifiers.written.intersects(Traits::ON_DEVICE) {
                for mention in &mut self.summary.mentions[first_mention..] {
                    mention.within = User::Unsure(name.within(function.owner));
                }
            }
            if let Some(class) = function.owner {
                self.summary.mentions.push(Mention {
                    name,
                    user: class,
                    is_call: false,
                    within: User::Other,
                });
            }
            self.summary.has_device_code |=
                specifiers.written.contains(Traits::KERNEL) && self.is_code_for_all(function.word);
        }
        let is_named_by_call =
            name != Symbol::operator() && source.punct(last(&function.name)) == b')';
        self.summary.functions.push(FunctionFact {
            offset: source.offset(function.word),
            name,
            key: name.within(function.owner),
            specifiers,
            is_defined: function.body.is_some(),
            in_class: function.in_class,
            made_by: (source.define_at(function.word))
                .filter(|_| {
                    source.is_macro_parameter(function.word)
                        || source.punct(function.word - 1) == punct::PASTE
                })
                .map(|define| source.symbol(define.name))
                .or(is_named_by_call.then_some(name)),
        });
    }

    fn default_arguments(&mut self, function: &Function) {
        let (source, name) = (self.source, self.source.symbol(function.word));
        let values = function.default_arguments(source);
        for value in values.iter().flatten() {
            self.mention_all(value.clone(), name);
        }
        if values.iter().any(Option::is_some) {
            let spelled = values.into_iter().map(|value| Some(source.spell(value?)));
            self.summary.defaults.insert(name, spelled.collect());
        }
    }

    fn member(&mut self, name: Symbol, class: Option<Symbol>, specifiers: Traits) {
        if !specifiers.contains(Traits::STATIC) {
            self.add(name, Traits::OF_OBJECT);
            self.add(name.within(class), Traits::OF_OBJECT);
        }
    }

    /// Notes what runs with no call that names it: functors, lambdas and constructors.
    fn unnamed_calls(&mut self, function: &Function, is_kernel: bool) {
        let (source, name) = (self.source, self.source.symbol(function.word));
        let parameters = function.parameter_list(source);
        let mut objects: Vec<_> = parameters.clone().map(|at| source.bytes(at)).collect();
        let (mut calls_object, mut lambda_end) = (false, 0);
        for at in parameters.end..function.end {
            match source.punct(at) {
                b'(' => calls_object |= source.calls_temporary(at),
                b'[' if at >= lambda_end => {
                    if let Some(lambda) = source.lambda_at(at) {
                        lambda_end = lambda.end;
                        if !self.is_only_called(at, function.end) {
                            self.mention_all(lambda, Symbol::LOCAL_LAMBDA);
                        }
                    }
                }
                // A constructor's list of members looks like calls.
                _ if function.body.is_some_and(|open| at < open) => {}
                _ if !source.is_identifier(at) || source.is_member_access(at) => {}
                _ if source.may_declare_object(at) => objects.push(source.bytes(at)),
                _ => {
                    calls_object |= source.has_arguments(at) && objects.contains(&source.bytes(at))
                }
            }
        }
        if calls_object && !is_kernel {
            self.may_call_functor(name);
        }
        if Some(name) == function.owner {
            self.calls(Symbol::ANY_CONSTRUCTOR, name);
            let is_destructor = function.is_destructor(source);
            let mut body = function.body.map_or(0..0, |open| source.inside(open));
            // A reference lets a plain assignment reach what lies outside the object.
            let may_hold_reference =
                is_destructor || function.reference_parameters(source).any(|found| found);
            if (may_hold_reference && !body.is_empty())
                || body.any(|at| source.may_open_call(at))
                || (parameters.end..function.end).any(|at| source.may_be_impure(at))
            {
                self.add(
                    name,
                    if is_destructor {
                        Traits::IMPURE_DESTRUCTOR
                    } else {
                        Traits::IMPURE_CONSTRUCTOR
                    },
                );
                self.add(Symbol::ANY_CONSTRUCTOR, Traits::IMPURE_CONSTRUCTOR);
            }
        } else if function.is_conversion(source) {
            self.mention_all(function.rest(), Symbol::ANY_CONSTRUCTOR);
        } else if matches!(source.bytes(function.word), b"begin" | b"end" | b"operator")
            && !function.is_call_operator(source)
        {
            self.mention_all(function.rest(), Symbol::ANY_ACCESSOR);
        }
    }

    /// Whether the lambda that starts here gets a name, which is only ever called, and holds no other lambda.
    fn is_only_called(&self, start: usize, end: usize) -> bool {
        let (source, name) = (self.source, start - 2);
        let is_named = source.punct(start - 1) == b'=' && source.word(name - 1) == Word::Auto;
        let mut inside = source.lambda_at(start).unwrap_or_default();
        is_named
            && !inside.any(|at| source.lambda_at(at).is_some())
            && (start..end)
                .all(|at| source.bytes(at) != source.bytes(name) || source.has_arguments(at))
    }

    /// A variable whose value is a lambda or a function is called like a function that the index lacks.
    fn callable_value(&mut self, value: Span) {
        let source = self.source;
        let first = value.start + usize::from(source.punct(value.start) == b'&');
        if let Some(lambda) = source.lambda_at(value.start) {
            self.mention_all(lambda, Symbol::MADE_FUNCTION);
        } else if source.is_identifier(first) && source.name_end(first) == value.end {
            let word = source.path_words(first).last().unwrap_or(first);
            self.calls(Symbol::MADE_FUNCTION, source.symbol(word));
        }
    }

    fn may_call_functor(&mut self, user: Symbol) {
        self.calls(user, Symbol::operator());
        self.calls(user, Symbol::LOCAL_LAMBDA);
        self.calls(user, Symbol::POINTED_FUNCTION);
    }

    pub fn calls(&mut self, user: Symbol, name: Symbol) {
        self.summary.mentions.push(Mention {
            name,
            user,
            is_call: true,
            within: User::Other,
        });
    }

    /// Notes that one namespace shows the names of another: as its alias, by `using`, or by holding it inline.
    pub fn shown_namespace(&mut self, keyword: usize) {
        let (source, outline) = (self.source, self.outline);
        let last_word = |start| source.name_end(start) - 1;
        let (outer, shown) = match (source.word(keyword - 1), source.word(keyword)) {
            (_, Word::Namespace) if source.punct(keyword + 2) == b'=' => {
                (source.symbol(keyword + 1), last_word(keyword + 3))
            }
            _ if outline.function_at(keyword).is_some() => return,
            (Word::Using | Word::Inline, Word::Namespace) => (
                outline.namespace_at(source, keyword),
                last_word(keyword + 1),
            ),
            (_, Word::Using) => {
                let name = last_word(keyword + 1);
                if let Some(home) = source
                    .qualifier(name)
                    .filter(|_| source.word(keyword + 1) != Word::Namespace)
                {
                    let key = |space| source.symbol(name).within(Some(space));
                    self.summary.bases.push((
                        key(outline.namespace_at(source, keyword)),
                        source.symbol(home),
                    ));
                }
                return;
            }
            _ => return,
        };
        self.summary.bases.push((outer, source.symbol(shown)));
    }

    pub fn is_code_for_all(&self, at: usize) -> bool {
        self.is_seen_by_all(at) && self.source.define_at(at).is_none()
    }

    /// A macro's parameter that names a device variable has the variable's specifiers.
    fn variables_of_macro(&mut self, define: &Define, variables: &Variables) {
        let source = self.source;
        let mut words = source.top_level(variables.span.clone());
        if variables.class.is_some() || !words.any(|at| source.word(at).is_space()) {
            return;
        }
        let Some(declaration) = Declaration::parse(source, variables.span.start) else {
            return;
        };
        let Some(specifiers) = (self.specifiers(declaration.specifiers.clone(), false))
            .filter(|found| !found.written.contains(Traits::SHARED))
            .filter(|_| declaration.declares_variables(source))
        else {
            return;
        };
        for declarator in declaration
            .declarators
            .iter()
            .filter(|it| it.name.len() == 1)
        {
            let (word, is_fixed) = (
                declarator.name.start,
                declaration.is_fixed(source, declarator),
            );
            self.addresses(declarator.value(source).unwrap_or_default());
            match source.parameter_position(define, word) {
                Some(_) if is_fixed => {}
                Some(position) => self.add(
                    source.symbol(define.name).as_variable(position),
                    specifiers.written,
                ),
                None => self.summary.variables.push(VariableFact {
                    name: source.symbol(word),
                    namespace: None,
                    specifiers: specifiers.clone(),
                    is_fixed,
                }),
            }
        }
    }

    /// Any argument of a macro outside functions may name a variable, which its definition tells.
    pub fn variables_of_macro_use(&mut self, name: usize) {
        let source = self.source;
        let arguments = source.split_macro_arguments(source.arguments_of(name));
        for (position, argument) in arguments.into_iter().enumerate() {
            if argument.len() == 1 && source.is_identifier(argument.start) {
                self.summary.variables.push(VariableFact {
                    name: source.symbol(argument.start),
                    namespace: Some(self.outline.namespace_at(source, name)),
                    specifiers: Specifiers {
                        written: Traits::empty(),
                        names: vec![source.symbol(name).as_variable(position)],
                    },
                    is_fixed: false,
                });
            }
        }
    }

    pub fn variables(&mut self, variables: &Variables) {
        let (source, span) = (self.source, variables.span.clone());
        if let Some((name, meaning)) = source.alias(span.clone()) {
            self.note(name, Traits::TYPE);
            return self.mention_all(meaning, source.symbol(name));
        }
        if let Some(define) = source.define_at(span.start) {
            return self.variables_of_macro(define, variables);
        }
        let Some(declaration) =
            Declaration::parse(source, span.start).filter(|found| found.declares_variables(source))
        else {
            return;
        };
        let specifiers = self.specifiers(declaration.specifiers.clone(), false);
        for declarator in &declaration.declarators {
            let word = last(&declarator.name);
            let name = source.symbol(word);
            let namespace = source.qualifier(word).map_or_else(
                || self.outline.namespace_at(source, word),
                |at| source.symbol(at),
            );
            let mut words = source.outside_angles(declaration.specifiers.clone());
            let is_number = |at| {
                source.word(at).is_built_in_type()
                    || self
                        .rules
                        .effects(source.bytes(at))
                        .contains(Effects::SCALAR)
            };
            if !words.any(is_number) && source.punct(word - 1) != b'*' {
                self.may_call_functor(name.as_functor());
                let value = declarator.value(source);
                if let Some(value) = value {
                    self.callable_value(value);
                }
            }
            if source.punct(word - 1) == b'*' {
                self.calls(name.as_functor(), Symbol::POINTED_FUNCTION);
            }
            if specifiers.is_some() || variables.class.is_some() {
                self.addresses(declarator.value(source).unwrap_or_default());
            }
            if variables.class.is_none() {
                self.add(name.within(Some(namespace)), Traits::DATA_MEMBER);
            }
            if let Some(class) = variables.class {
                let written = declaration
                    .specifiers
                    .clone()
                    .map(|at| Traits::written(source, at))
                    .collect();
                self.member(name, variables.class, written);
                // A class is made by its members' constructors and initializers.
                self.mention_all(declaration.specifiers.clone(), class);
                self.mention_all(declarator.value(source).unwrap_or_default(), class);
                if declarator.is_reference(source) {
                    self.add(class, Traits::TAKES_ANY_REFERENCE);
                }
                self.add(name.within(variables.class), Traits::DATA_MEMBER);
            } else if let Some(specifiers) = specifiers.clone() {
                let is_fixed = declaration.is_fixed(source, declarator);
                let is_marked = specifiers.written.intersects(Traits::VARIABLE_SPACES);
                self.summary.has_device_code |=
                    is_marked && !is_fixed && self.is_code_for_all(word);
                if declaration.has_specifier(source, Word::Template) {
                    self.note(word, Traits::TEMPLATE);
                }
                self.summary.variables.push(VariableFact {
                    name,
                    namespace: Some(namespace),
                    specifiers,
                    is_fixed,
                });
            }
        }
    }
}
