//! What a file declares outside functions: namespaces, classes, functions and variables.

use super::declaration::{class_body, holds_value, is_nested_declarator};
use super::lexer::{TokenKind, punct};
use super::source::{Source, Span};
use super::symbol::Symbol;
use super::word::Word;

#[derive(Debug, Clone)]
pub struct Function {
    /// From the first token to the parameters.
    pub head: Span,
    /// The last `template <...>` in the head.
    pub template: Option<Span>,
    /// As written, with its qualifiers and template arguments.
    pub name: Span,
    /// The last word of the name, which may be `operator`.
    pub word: usize,
    pub parameters: usize,
    pub body: Option<usize>,
    /// The token after the function.
    pub end: usize,
    /// The class or namespace that its name is qualified with, or the class that it stands in.
    pub owner: Option<Symbol>,
    pub in_class: bool,
}

impl Function {
    /// From a lambda's tokens after its captures. With no parameters, its body stands for them.
    pub fn of_lambda(source: &Source<'_>, tokens: Span) -> Function {
        let body = source.partner(tokens.end - 1);
        let parameters = source
            .top_level(tokens.start..body)
            .find(|&at| source.punct(at) == b'(')
            .unwrap_or(body);
        let (word, end) = (tokens.start, tokens.end);
        Function {
            head: word..parameters,
            template: None,
            name: word..word,
            word,
            parameters,
            body: Some(body),
            end,
            owner: None,
            in_class: false,
        }
    }

    /// With their parentheses. Empty for a lambda that has none.
    pub fn parameter_list(&self, source: &Source<'_>) -> Span {
        self.parameters..if Some(self.parameters) == self.body {
            self.parameters
        } else {
            source.after(self.parameters)
        }
    }

    /// The default of each parameter, without the one that guards add. Empty if none has one.
    pub fn default_arguments(&self, source: &Source<'_>) -> Vec<Option<Span>> {
        let is_equals = |&at: &usize| source.punct(at) == b'=';
        if !self.parameter_list(source).any(|at| is_equals(&at)) {
            return Vec::new();
        }
        let default = |parameter: Span| {
            let equals = source.top_level(parameter.clone()).find(is_equals)?;
            Some(equals + 1..parameter.end)
        };
        let mut parameters = source.split_list(source.inside(self.parameters));
        parameters.retain(|found| found.clone().all(|at| source.bytes(at) != b"gs_caller"));
        parameters.into_iter().map(default).collect()
    }

    /// Whether this is a method that may change its object.
    pub fn may_change_object(&self, source: &Source<'_>) -> bool {
        self.owner.is_some()
            && source.word(source.after(self.parameters)) != Word::Const
            && !source.has_word(self.head.clone(), Word::Static)
    }

    pub fn is_destructor(&self, source: &Source<'_>) -> bool {
        source.punct(self.word - 1) == b'~'
    }

    /// Whether it says `virtual`, `override` or `final`.
    pub fn is_declared_virtual(&self, source: &Source<'_>) -> bool {
        let mut tail = source.top_level(self.parameters..self.body.unwrap_or(self.end));
        self.in_class
            && (source.has_word(self.head.clone(), Word::Virtual)
                || tail.any(|at| matches!(source.bytes(at), b"override" | b"final")))
    }

    /// Whether this is `operator new`.
    pub fn is_allocator(&self, source: &Source<'_>) -> bool {
        source.word(self.word) == Word::Operator && source.bytes(self.word + 1) == b"new"
    }

    /// Whether this is `operator()`.
    pub fn is_call_operator(&self, source: &Source<'_>) -> bool {
        source.word(self.word) == Word::Operator && source.has_arguments(self.word)
    }

    /// Whether this is such as `operator int`.
    pub fn is_conversion(&self, source: &Source<'_>) -> bool {
        source.word(self.word) == Word::Operator && source.is_name(self.word + 1)
    }

    /// From the parameters to the end.
    pub fn rest(&self) -> Span {
        self.parameters..self.end
    }

    pub fn has_reference_pack(&self, source: &Source<'_>) -> bool {
        source
            .inside(self.parameters)
            .any(|at| source.punct(at) == punct::ELLIPSIS && source.punct(at - 1) == b'&')
    }

    /// For each parameter, whether it may be a reference that is not constant.
    pub fn reference_parameters(&self, source: &Source<'_>) -> impl Iterator<Item = bool> {
        source
            .split_list(source.inside(self.parameters))
            .into_iter()
            .map(|mut parameter| {
                parameter.clone().any(|at| source.punct(at) == b'&')
                    && parameter.all(|at| source.word(at) != Word::Const)
            })
    }
}

/// A statement outside functions that declares no function.
#[derive(Debug, Clone)]
pub struct Variables {
    pub span: Span,
    pub class: Option<Symbol>,
}

#[derive(Debug, Default)]
pub struct Outline {
    /// In the order of their tokens, as are the others.
    pub functions: Vec<Function>,
    pub variables: Vec<Variables>,
    /// The `{` of each namespace, and the tokens of its name.
    namespaces: Vec<(usize, Span)>,
    /// The `{` of each class, and its name.
    classes: Vec<(usize, Symbol)>,
    /// The classes that have a base, and the tokens of their bases.
    pub derived: Vec<(Symbol, Span)>,
    /// Each list of template parameters, and the end of what it belongs to.
    templates: Vec<(Span, usize)>,
}

#[derive(Clone, Copy, Default)]
struct Scope {
    class: Option<Symbol>,
}

/// What has been seen of one statement.
#[derive(Default)]
struct Item {
    start: usize,
    template: Option<Span>,
    operator: Option<usize>,
    parameters: Option<usize>,
    /// Past the parameters, in a constructor's initializers or a trailing return type.
    in_tail: bool,
    is_assigned: bool,
}

impl Outline {
    pub fn new(source: &Source<'_>) -> Outline {
        let mut outline = Outline::default();
        for run in source.runs() {
            outline.read(source, run, Scope::default());
        }
        outline.templates.sort_by_key(|(list, _)| list.start);
        outline
            .variables
            .sort_by_key(|variables| variables.span.start);
        outline
    }

    /// The function whose head or body holds the token.
    pub fn function_at(&self, at: usize) -> Option<&Function> {
        self.function_index(at).map(|index| &self.functions[index])
    }

    pub fn function_index(&self, at: usize) -> Option<usize> {
        let index = self
            .functions
            .partition_point(|function| function.end <= at);
        self.functions
            .get(index)
            .filter(|function| function.head.start <= at)
            .map(|_| index)
    }

    /// The name of the namespace that this `{` opens. It is empty for an unnamed one.
    pub fn namespace_name(&self, open: usize) -> Option<Span> {
        let index = self
            .namespaces
            .binary_search_by_key(&open, |(open, _)| *open)
            .ok()?;
        Some(self.namespaces[index].1.clone())
    }

    /// The namespaces around a token that have a name, from the innermost: each `{` with each word of its name.
    pub fn namespaces_around<'a>(
        &'a self,
        source: &'a Source<'_>,
        at: usize,
    ) -> impl Iterator<Item = (usize, Symbol)> {
        source.ancestors(at).flat_map(move |open| {
            let words = self.namespace_name(open).unwrap_or_default().rev();
            words
                .filter(|&at| source.is_identifier(at))
                .map(move |at| (open, source.symbol(at)))
        })
    }

    pub fn is_in_unnamed_namespace(&self, source: &Source<'_>, at: usize) -> bool {
        source.ancestors(at).any(|open| {
            source.word(open - 1) == Word::Namespace && self.namespace_name(open).is_some()
        })
    }

    /// The innermost of those.
    pub fn namespace_at(&self, source: &Source<'_>, at: usize) -> Symbol {
        self.namespaces_around(source, at)
            .next()
            .map_or(Symbol::GLOBAL, |(_, name)| name)
    }

    pub fn class_names(&self) -> impl Iterator<Item = Symbol> {
        self.classes.iter().map(|&(_, name)| name)
    }

    pub fn class_name(&self, open: usize) -> Option<Symbol> {
        let index = self
            .classes
            .binary_search_by_key(&open, |(open, _)| *open)
            .ok()?;
        Some(self.classes[index].1)
    }

    /// Each name of a macro's look that is called in this span, outside functions and classes.
    pub fn macro_calls(&self, source: &Source<'_>, span: Span, found: &mut impl FnMut(usize)) {
        for at in source.top_level(span) {
            match source.punct(at) {
                b'{' if self.namespace_name(at).is_some() => {
                    self.macro_calls(source, source.inside(at), found)
                }
                b'(' if source.looks_like_macro(at - 1) => found(at - 1),
                _ => {}
            }
        }
    }

    /// Whether `##` makes a name here that may be called: before arguments, or as a macro's last word.
    pub fn pastes_callee(&self, source: &Source<'_>, span: Span) -> bool {
        span.into_iter().any(|at| {
            source.punct(at - 1) == punct::PASTE
                && source.punct(at - 2) != b','
                && (source.may_be_called(at) || source.is_boundary(at + 1))
                && self
                    .function_at(at)
                    .is_none_or(|function| function.parameters < at)
        })
    }

    /// The template parameters that hold the token, and the end of their scope.
    pub fn template_at(&self, at: usize) -> Option<&(Span, usize)> {
        let index = self.templates.partition_point(|(list, _)| list.end <= at);
        self.templates
            .get(index)
            .filter(|(list, _)| list.start <= at)
    }

    /// The parameters of the templates whose bodies hold the token, the innermost first.
    pub fn templates_around<'a>(
        &'a self,
        source: &'a Source<'_>,
        at: usize,
    ) -> impl Iterator<Item = Span> {
        source.ancestors(at).filter_map(|open| {
            let earlier = self.templates.partition_point(|(list, _)| list.end <= open);
            let (list, end) = self.templates[..earlier].last()?;
            (open < *end).then(|| list.clone())
        })
    }

    fn read(&mut self, source: &Source<'_>, span: Span, scope: Scope) {
        let mut at = span.start;
        while at < span.end {
            at = self.read_item(source, at..span.end, scope).max(at + 1);
        }
    }

    /// Reads one statement, and returns the token after it.
    fn read_item(&mut self, source: &Source<'_>, span: Span, scope: Scope) -> usize {
        let mut item = Item {
            start: span.start,
            ..Item::default()
        };
        let (mut at, mut body) = (span.start, None);
        while at < span.end && source.punct(at) != b';' && body.is_none() {
            let token = source.token(at);
            let mut next = source.after(at);
            match (token.word, token.punct) {
                _ if item.is_assigned => {}
                (Word::Access, _) if source.punct(next) == b':' => return next + 1,
                (Word::Template, _) if source.punct(next) == b'<' => {
                    next = source.template_parameters_end(next).unwrap_or(next) + 1;
                    item = Item {
                        start: item.start,
                        template: Some(at..next),
                        ..Item::default()
                    };
                }
                (Word::Requires, _) => next = constraint_end(source, next),
                (Word::Namespace, _) if source.punct(source.name_end(next)) == b'{' => {
                    let open = source.name_end(next);
                    self.namespaces.push((open, next..open));
                    self.read(source, source.inside(open), Scope { class: None });
                    return source.after(open);
                }
                (Word::Extern, _)
                    if source.token(next).kind == TokenKind::Literal
                        && source.punct(next + 1) == b'{' =>
                {
                    self.read(source, source.inside(next + 1), scope);
                    return source.after(next + 1);
                }
                (Word::ClassKey | Word::Enum, _) if !item.in_tail => {
                    if let Some(open) = class_body(source, at) {
                        self.read_class(source, at, open);
                        item.parameters = None;
                        next = source.after(open);
                    }
                }
                (Word::Operator, _) if !item.in_tail => {
                    let open =
                        (next + 1..span.end.min(next + 20)).find(|&at| source.punct(at) == b'(');
                    (item.operator, item.parameters, item.in_tail) = (Some(at), open, true);
                    next = open.map_or(next, |open| source.after(open));
                }
                (Word::Else | Word::Do, _) if source.punct(next) == b'{' => {
                    return source.after(next);
                }
                (_, b'<') => next = source.after_angles(at),
                (_, b'(') if source.word(at - 1).is_control() && source.punct(next) == b'{' => {
                    return source.after(next);
                }
                (_, b'(') if !item.in_tail && follows_name(source, at) => {
                    item.parameters = Some(at)
                }
                // A macro makes the name, as in `void NAME(add)(int *v)`.
                (_, b'(') if !item.in_tail && item.parameters == Some(source.partner(at - 1)) => {
                    item.parameters = Some(at)
                }
                (_, b':' | punct::ARROW) => item.in_tail = item.parameters.is_some(),
                (_, b'=') => item.is_assigned = true,
                (_, b'{')
                    if item.parameters.is_some() && !is_member_initializer(source, &item, at) =>
                {
                    body = Some(at)
                }
                // A body whose head was not understood, or a macro for a body, must not lend that head
                // to the next function.
                (_, b'{') if at == item.start || source.punct(at - 1) == b')' => return next,
                _ if item
                    .parameters
                    .is_some_and(|open| is_macro_body(source, open, at)) =>
                {
                    return next;
                }
                (_, b'}') => return next,
                _ => {}
            }
            at = next;
        }
        let end = (at + usize::from(body.is_none())).min(span.end);
        self.record(source, &item, body, end, scope);
        end
    }

    fn read_class(&mut self, source: &Source<'_>, key: usize, open: usize) {
        if source.word(key) == Word::Enum {
            return;
        }
        let head = source
            .top_level(key..open)
            .take_while(|&at| !b":<".contains(&source.punct(at)));
        let name = head
            .filter(|&at| source.is_identifier(at) && source.bytes(at) != b"final")
            .last();
        let class = source.symbol(name.unwrap_or(key));
        self.classes.push((open, class));
        let colon = (key..open).find(|&at| source.punct(at) == b':');
        self.derived.extend(colon.map(|colon| (class, colon..open)));
        self.read(source, source.inside(open), Scope { class: Some(class) });
    }

    fn record(
        &mut self,
        source: &Source<'_>,
        item: &Item,
        body: Option<usize>,
        end: usize,
        scope: Scope,
    ) {
        if let Some(template) = &item.template {
            self.templates.push((template.start + 1..template.end, end));
        }
        let Some(parameters) = item
            .parameters
            .filter(|&open| body.is_some() || declares_function(source, item, open, scope))
        else {
            let class = scope.class;
            return self.variables.push(Variables {
                span: item.start..end,
                class,
            });
        };
        let last = parameters - 1;
        let word = item.operator.unwrap_or_else(|| match source.punct(last) {
            b'>' => source.angle_start(last).map_or(last, |open| open - 1),
            b')' => source.partner(last) - 1,
            _ => last,
        });
        let qualifier = source.qualifier(word - usize::from(source.punct(word - 1) == b'~'));
        self.functions.push(Function {
            head: item.start..parameters,
            template: item.template.clone(),
            name: source.name_start(word).max(item.start)..parameters,
            word,
            parameters,
            body,
            end,
            owner: qualifier.map(|at| source.symbol(at)).or(scope.class),
            in_class: scope.class.is_some(),
        });
    }
}

/// The token after the constraint of a `requires`, whose own braces are no function's body.
fn constraint_end(source: &Source<'_>, mut at: usize) -> usize {
    loop {
        at = match (source.word(at), source.punct(at)) {
            (Word::Requires, _) => source.after(source.with_arguments(at).end),
            (_, b'(') => source.after(at),
            _ => source.name_end(at),
        };
        at += match (source.punct(at), source.bytes(at)) {
            (joint @ (b'&' | b'|'), _) if source.punct(at + 1) == joint => 2,
            (_, b"and" | b"or") => 1,
            _ => return at,
        };
    }
}

/// Whether this macro follows a function's parameters and ends its line, before another declaration.
fn is_macro_body(source: &Source<'_>, parameters: usize, at: usize) -> bool {
    let next = source.token(at + 1);
    let starts_declaration = next.word.is_space()
        || matches!(
            next.word,
            Word::BuiltInType
                | Word::WideInteger
                | Word::Static
                | Word::Template
                | Word::Auto
                | Word::ClassKey
        );
    at == source.after(parameters)
        && source.looks_like_macro(at)
        && !source.looks_like_macro(parameters - 1)
        && starts_declaration
        && source.gap_before(at + 1).contains(&b'\n')
}

fn follows_name(source: &Source<'_>, open: usize) -> bool {
    let before = source.token(open - 1);
    let is_name =
        before.is_identifier() || (before.kind == TokenKind::Number && source.is_pasted(open - 1));
    (is_name || (before.punct == b'>' && source.angle_start(open - 1).is_some()))
        && !is_nested_declarator(source, open)
}

/// Tells `void f(int);` from `ALIGN(8) int x;`, `int x(5);` and the call `f(x);`.
fn declares_function(source: &Source<'_>, item: &Item, open: usize, scope: Scope) -> bool {
    let is_specifier = source.looks_like_macro(open - 1) && source.is_name(source.after(open));
    let is_call = scope.class.is_none() && source.name_start(open - 1) <= item.start;
    // In a macro's body, `a * f(x)` and `return f(x)` are the likelier readings.
    let has_keyword = || {
        source
            .top_level(item.start..open)
            .any(|at| source.word(at).is_specifier() || source.word(at).is_built_in_type())
    };
    let is_expression = source.define_at(open).is_some() && !has_keyword();
    item.operator.is_some()
        || !(is_specifier || is_call || is_expression || holds_value(source, open))
}

fn is_member_initializer(source: &Source<'_>, item: &Item, open: usize) -> bool {
    item.in_tail
        && (source.is_identifier(open - 1) || source.punct(open - 1) == b'>')
        && b":,".contains(&source.punct(source.name_start(open - 1) - 1))
}
