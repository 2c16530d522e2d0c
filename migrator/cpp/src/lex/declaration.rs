//! Declarations of variables, such as `static const float a[2] = {1, 2}, *b;`, for the outline and for
//! CUDA's memory spaces. These must be read before any macro is known, and also in macro bodies.

use super::lexer::{TokenKind, punct};
use super::source::{Source, Span};
use super::word::Word;

/// How far the search for a statement's start goes, in tokens outside brackets.
const LONGEST_STATEMENT: usize = 500;

#[derive(Debug, Clone)]
pub struct Declaration {
    pub specifiers: Span,
    /// The `{` of a type that the specifiers define.
    pub type_body: Option<usize>,
    pub declarators: Vec<Declarator>,
    /// The token after the last declarator, usually `;`.
    pub end: usize,
}

#[derive(Debug, Clone)]
pub struct Declarator {
    /// Everything before the initializer, such as `*name[4]`.
    pub span: Span,
    /// Several tokens where the name is qualified or pasted.
    pub name: Span,
    pub initializer: Option<Initializer>,
    /// The token after the initializer.
    pub end: usize,
}

#[derive(Debug, Clone)]
pub enum Initializer {
    Assigned {
        equals: usize,
        value: Span,
    },
    /// An opening brace or parenthesis. The latter may also hold a function's parameters.
    Direct(usize),
}

impl Declaration {
    pub fn parse(source: &Source<'_>, start: usize) -> Option<Declaration> {
        let (specifiers, type_body) = specifiers(source, start)?;
        let mut declarators = Vec::new();
        let mut at = specifiers.end;
        while let Some(declarator) = Declarator::parse(source, at) {
            at = declarator.end;
            declarators.push(declarator);
            if source.punct(at) != b',' {
                break;
            }
            at += 1;
        }
        let is_ended = matches!(source.punct(at), b';' | b':') || source.ends_group(at);
        (is_ended && (type_body.is_some() || !declarators.is_empty())).then_some(Declaration {
            specifiers,
            type_body,
            declarators,
            end: at,
        })
    }

    /// The declaration that a token lies in, outside any bracket but those of `(*name)[4]`.
    pub fn around(source: &Source<'_>, at: usize) -> Option<Declaration> {
        let at = Some(source.parent(at))
            .filter(|&open| is_nested_declarator(source, open))
            .unwrap_or(at);
        Declaration::parse(source, statement_start(source, at)?)
    }

    /// The declaration that this specifier belongs to. Macros on the lines before it are taken for
    /// statements of their own.
    pub fn with_specifier(source: &Source<'_>, specifier: usize) -> Option<Declaration> {
        let mut start = statement_start(source, specifier)?;
        while start < specifier && source.looks_like_macro(start) {
            let next = if source.punct(start + 1) == b'(' {
                source.after(start + 1)
            } else {
                start + 1
            };
            if next > specifier || !source.gap_before(next).contains(&b'\n') {
                break;
            }
            start = next;
        }
        Declaration::parse(source, start).filter(|found| found.specifiers.contains(&specifier))
    }

    pub fn declares_variables(&self, source: &Source<'_>) -> bool {
        !self.has_specifier(source, Word::Typedef)
            && !self.declarators.is_empty()
            && !self
                .declarators
                .iter()
                .any(|declarator| declarator.is_function(source))
    }

    /// Whether the declarator makes a constant, and gives its value.
    pub fn is_fixed(&self, source: &Source<'_>, declarator: &Declarator) -> bool {
        let is_const = match declarator.has_prefix(source, b'*') {
            true => source.word(declarator.name.start - 1) == Word::Const,
            false => self.has_specifier(source, Word::Const),
        };
        declarator.initializer.is_some()
            && (is_const || self.has_specifier(source, Word::Constexpr))
    }

    /// Each specifier, with its arguments or with the type that it defines.
    pub fn each_specifier(&self, source: &Source<'_>) -> Vec<Span> {
        let (mut at, mut found) = (self.specifiers.start, Vec::new());
        while at < self.specifiers.end {
            let end = match (source.word(at), self.type_body) {
                (Word::ClassKey | Word::Enum, Some(body)) if body > at => source.after(body),
                (Word::Template, _) => source.after_angles(at + 1),
                (Word::Extern, _) if source.is_linkage(at) => at + 2,
                (Word::Other, _) => specifier_name_end(source, at).max(source.after(at)),
                _ => at + 1,
            };
            let end = if source.punct(end) == b'(' {
                source.after(end)
            } else {
                end
            };
            found.push(at..end.min(self.specifiers.end));
            at = end;
        }
        found
    }

    pub fn has_specifier(&self, source: &Source<'_>, word: Word) -> bool {
        source.has_word(self.specifiers.clone(), word)
    }
}

impl Source<'_> {
    /// Whether this `static` in a function seems to declare a variable that may change, and is not shared.
    pub fn is_static_local(&self, keyword: usize) -> bool {
        Declaration::with_specifier(self, keyword).is_some_and(|found| {
            found.declares_variables(self)
                && !found.has_specifier(self, Word::Shared)
                && !found
                    .declarators
                    .iter()
                    .all(|each| found.is_fixed(self, each))
        })
    }
}

impl Declarator {
    fn parse(source: &Source<'_>, start: usize) -> Option<Declarator> {
        let mut at = skip_pointers(source, start);
        let nested = is_nested_declarator(source, at).then_some(at);
        if nested.is_some() {
            at = skip_pointers(source, at + 1);
        }
        if !source.is_identifier(at) {
            return None;
        }
        let name = at..source.name_end(at);
        at = nested.map_or(name.end, |open| source.after(source.after(open)));
        loop {
            at = match source.punct(at) {
                b'[' => source.after(at),
                _ if source.word(at).is_annotation() => source.after(at + 1),
                _ => break,
            };
        }
        let (initializer, end) = match source.punct(at) {
            b'=' => {
                let mut end = at + 1;
                while !source.ends_group(end) && !b",;".contains(&source.punct(end)) {
                    end = source.after_angles(end);
                }
                (
                    Some(Initializer::Assigned {
                        equals: at,
                        value: at + 1..end,
                    }),
                    end,
                )
            }
            b'(' | b'{' => (Some(Initializer::Direct(at)), source.after(at)),
            _ => (None, at),
        };
        Some(Declarator {
            span: start..at,
            name,
            initializer,
            end,
        })
    }

    /// Whether the parentheses after the name hold parameters rather than a value.
    pub fn is_function(&self, source: &Source<'_>) -> bool {
        matches!(self.initializer, Some(Initializer::Direct(open))
            if source.punct(open) == b'(' && !holds_value(source, open))
    }

    pub fn is_reference(&self, source: &Source<'_>) -> bool {
        self.has_prefix(source, b'&')
    }

    pub fn is_array(&self, source: &Source<'_>) -> bool {
        source.punct(self.name.end) == b'['
    }

    /// Whether this is an array with no first dimension.
    pub fn is_unsized(&self, source: &Source<'_>) -> bool {
        self.is_array(source) && source.inside(self.name.end).is_empty()
    }

    /// Whether this follows another declarator's comma, with no blank between them.
    pub fn touches_comma(&self, source: &Source<'_>) -> bool {
        source.touches_previous(self.span.start) && source.punct(self.span.start - 1) == b','
    }

    pub fn has_prefix(&self, source: &Source<'_>, punctuation: u8) -> bool {
        (self.span.start..self.name.start).any(|at| source.punct(at) == punctuation)
    }

    /// The tokens that give the initial value.
    pub fn value(&self, source: &Source<'_>) -> Option<Span> {
        Some(match self.initializer.clone()? {
            Initializer::Assigned { value, .. } => value,
            Initializer::Direct(open) => source.inside(open),
        })
    }
}

/// Whether the parentheses hold a value, and no parameters.
pub(super) fn holds_value(source: &Source<'_>, open: usize) -> bool {
    let is_literal = |at| source.is_literal(at) || source.bytes(at) == b"sizeof";
    let first = open + 1;
    let names_value = || match source.punct(first + 1) {
        b'+' | b'-' | b'/' | b'%' | b'|' | b'.' => true,
        b'*' => is_literal(first + 2),
        b')' | b',' => {
            b";,".contains(&source.punct(source.after(open)))
                && follows_space(source, open)
                && is_constant_of_file(source, first)
        }
        _ => false,
    };
    is_literal(first)
        || b"-~!".contains(&source.punct(first))
        || (source.is_identifier(first) && names_value())
}

/// Whether the file makes the name a number by `#define`, or gives it a value before.
fn is_constant_of_file(source: &Source<'_>, name: usize) -> bool {
    let is_same = |at| source.bytes(at) == source.bytes(name);
    let mut macros = source.defines.iter().filter(|define| is_same(define.name));
    let is_number = |at| source.token(at).kind == TokenKind::Number;
    let is_type = |at| {
        matches!(
            source.word(at - 1),
            Word::Using | Word::Typename | Word::ClassKey
        )
    };
    macros.any(|define| {
        define
            .body
            .clone()
            .find(|&at| !b"(-".contains(&source.punct(at)))
            .is_some_and(is_number)
    }) || (1..name).any(|at| source.punct(at + 1) == b'=' && is_same(at) && !is_type(at))
}

/// Whether this opens `(*name)[...]` or `(&name)(...)`.
pub fn is_nested_declarator(source: &Source<'_>, open: usize) -> bool {
    source.punct(open) == b'('
        && b"*&".contains(&source.punct(open + 1))
        && b"[(".contains(&source.punct(source.after(open)))
}

fn skip_pointers(source: &Source<'_>, mut at: usize) -> usize {
    while b"*&".contains(&source.punct(at))
        || source.word(at).is_type_qualifier()
        || (source.is_identifier(at) && source.is_identifier(at + 1))
    {
        at += 1;
    }
    at
}

fn specifiers(source: &Source<'_>, start: usize) -> Option<(Span, Option<usize>)> {
    let (mut at, mut has_type, mut type_body) = (start, false, None);
    loop {
        let token = source.token(at);
        at = match token.word {
            Word::Extern if source.token(at + 1).kind == TokenKind::Literal => at + 2,
            Word::Template => source.after_angles(at + 1),
            Word::Typename => at + 1,
            word if word.is_specifier() => at + 1,
            word if word.is_annotation() && source.punct(at + 1) == b'(' => source.after(at + 1),
            Word::BuiltInType | Word::WideInteger | Word::Auto => {
                has_type = true;
                at + 1
            }
            Word::Decltype => {
                has_type = true;
                source.after(at + 1)
            }
            Word::ClassKey | Word::Enum => {
                has_type = true;
                type_body = class_body(source, at);
                type_body.map_or_else(|| source.name_end(at + 1), |open| source.after(open))
            }
            Word::Other if token.punct == b'[' && source.punct(at + 1) == b'[' => source.after(at),
            Word::Other if token.is_identifier() || token.punct == punct::SCOPE => {
                let Some(end) = type_name_end(source, at, has_type) else {
                    break;
                };
                has_type = true;
                end
            }
            _ => break,
        };
        if source.is_boundary(at - 1) {
            return None;
        }
    }
    has_type.then_some((start..at, type_body))
}

/// Where the name at `start` ends, if it is a type or a macro among specifiers and no declarator.
fn type_name_end(source: &Source<'_>, start: usize, has_type: bool) -> Option<usize> {
    let end = specifier_name_end(source, start);
    let is_type = match source.punct(end) {
        b'*' | b'&' => true,
        b'(' if is_nested_declarator(source, end) => !has_type,
        b'(' => {
            let next = source.after(end);
            let continues = source.is_name(next) || source.punct(next) == b'*';
            return (continues && source.looks_like_macro(start)).then_some(next);
        }
        _ => source.is_name(end) && !(has_type && is_trailing_annotation(source, end)),
    };
    is_type.then_some(end)
}

/// The token after a name. Behind a memory space it is surely no expression, so where a comparison leaves its
/// angles unpaired, they end at the last `>`.
fn specifier_name_end(source: &Source<'_>, start: usize) -> usize {
    let end = source.name_end(start);
    if source.punct(end) != b'<' || !follows_space(source, start) {
        return end;
    }
    let rest = source.top_level(end..usize::MAX).take(LONGEST_STATEMENT);
    let rest = rest.take_while(|&at| !source.ends_group(at) && !b";={".contains(&source.punct(at)));
    match rest.filter(|&at| source.punct(at) == b'>').last() {
        Some(close) if source.precedes_scope(close) => source.name_end(close + 1),
        Some(close) => close + 1,
        None => end,
    }
}

/// Whether a word such as `__device__` comes earlier in the statement.
fn follows_space(source: &Source<'_>, at: usize) -> bool {
    statement_start(source, at).is_some_and(|start| {
        source
            .top_level(start..at)
            .any(|at| source.word(at).is_space())
    })
}

fn is_trailing_annotation(source: &Source<'_>, at: usize) -> bool {
    source.word(at).is_annotation() && !source.is_name(source.after(at + 1))
}

/// The `{` of the type that `struct` or `enum` at `key` defines.
pub(super) fn class_body(source: &Source<'_>, key: usize) -> Option<usize> {
    let (mut at, mut in_bases) = (key + 1, false);
    while at < key + LONGEST_STATEMENT {
        at = match source.punct(at) {
            b'{' => return Some(at),
            b':' => {
                in_bases = true;
                at + 1
            }
            b'(' if source.word(at - 1) != Word::Other
                || (source.looks_like_macro(at - 1) && at == key + 2) =>
            {
                source.after(at)
            }
            b'[' if source.punct(at + 1) == b'[' => source.after(at),
            b'<' | punct::SCOPE | punct::PASTE => source.after_angles(at),
            b',' | punct::ELLIPSIS if in_bases => at + 1,
            _ if source.is_name(at) => at + 1,
            _ => break,
        };
    }
    None
}

/// The first token of the statement that `at` lies in, outside any bracket of it.
pub(super) fn statement_start(source: &Source<'_>, mut at: usize) -> Option<usize> {
    for _ in 0..LONGEST_STATEMENT {
        let before = at - 1;
        at = match source.punct(before) {
            b';' | b'{' | b'(' | b'[' => return Some(skip_labels(source, at)),
            b'}' if !continues_after_brace(source, before) => return Some(skip_labels(source, at)),
            b')' | b']' | b'}' if source.partner(before) != 0 => source.partner(before),
            _ if source.is_boundary(before) => return Some(at),
            _ => before,
        };
    }
    None
}

fn continues_after_brace(source: &Source<'_>, close: usize) -> bool {
    let open = source.partner(close);
    let mut head = (open.saturating_sub(2)..open).map(|at| source.word(at));
    source.punct(close + 1) == b',' || head.any(|word| matches!(word, Word::ClassKey | Word::Enum))
}

fn skip_labels(source: &Source<'_>, mut at: usize) -> usize {
    loop {
        let colon = match source.word(at) {
            Word::Case => (at..at + 8).find(|&at| source.punct(at) == b':'),
            Word::Access | Word::Other if source.is_name(at) => Some(at + 1),
            _ => None,
        };
        match colon {
            Some(colon) if source.punct(colon) == b':' => at = colon + 1,
            _ => return at,
        }
    }
}
