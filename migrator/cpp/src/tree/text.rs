//! The text that the parser gets: one variant's tokens as plain C++.
//!
//! It is made from tokens, and not by blanking the source, because a macro may need a semicolon or a
//! keyword where there is no room for one. It is also shorter, having no comments and no literals.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::macro_shapes::{MacroShape, Macros, annotation_end};
use crate::lex::{Launch, Source, Span, TokenKind, Word, is_nested_declarator, last, one, punct};

/// The words that the lexer takes for names, and the grammar does not. Any other name stands as `x`,
/// since the grammar also reserves some of C's and of other compilers'.
const KEYWORDS: [&[u8]; 16] = [
    b"this",
    b"true",
    b"false",
    b"nullptr",
    b"bitand",
    b"bitor",
    b"compl",
    b"not_eq",
    b"and_eq",
    b"or_eq",
    b"xor_eq",
    b"offsetof",
    b"constinit",
    b"consteval",
    b"override",
    b"size_t",
];

/// The `*` of the `Class::*` that starts here.
fn member_pointer(source: &Source<'_>, at: usize) -> Option<usize> {
    let class = source.path_words(at).last()?;
    (source.precedes_scope(class) && source.punct(class + 2) == b'*').then_some(class + 2)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Written,
    /// Stands for tokens that the parser rejected.
    MaskedOperand,
    MaskedStatement,
    /// A macro's call, which stands as `while (x)`.
    MacroHeader,
    /// A macro's call, which stands as one name.
    MacroCall,
}

/// A part of the text, and the tokens that it stands for.
#[derive(Debug)]
pub(super) struct Piece {
    offset: usize,
    pub tokens: Span,
    /// The first of the annotations that were left out before it.
    pub lead: usize,
    pub role: Role,
}

/// What earlier attempts have shown.
#[derive(Default)]
pub(super) struct Repairs {
    /// By the first token: the end, and what stands for them.
    pub masked: BTreeMap<usize, (usize, Role)>,
    /// Variables that the parser took for types or templates.
    pub values: FxHashSet<usize>,
}

pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub pieces: Vec<Piece>,
}

impl Text {
    /// The template head, if any, then `void x`, and then the parts.
    pub fn of_function(
        source: &Source<'_>,
        macros: &dyn Macros,
        repairs: &Repairs,
        template: Option<Span>,
        parameters: Span,
        body: Option<Span>,
    ) -> Text {
        let text = Text {
            bytes: Vec::new(),
            pieces: Vec::new(),
        };
        let mut writer = Writer {
            source,
            macros,
            repairs,
            text,
            lead: None,
            ended_statement: 0,
            in_body: false,
        };
        writer.tokens(template.unwrap_or_default());
        writer.push(
            parameters.start..parameters.start,
            if parameters.is_empty() {
                &b"void x()"[..]
            } else {
                b"void x"
            },
            Role::Written,
        );
        writer.tokens(parameters.clone());
        writer.in_body = true;
        match body {
            Some(body) => writer.tokens(body),
            // With `;`, `void x(int (*p)[4])` would be a variable.
            None => writer.push(parameters.end..parameters.end, b"{}", Role::Written),
        }
        writer.text
    }

    /// The piece that holds this byte.
    pub fn piece_at(&self, offset: usize) -> &Piece {
        &self.pieces[self
            .pieces
            .partition_point(|piece| piece.offset <= offset)
            .max(1)
            - 1]
    }
}

struct Writer<'a> {
    source: &'a Source<'a>,
    macros: &'a dyn Macros,
    repairs: &'a Repairs,
    text: Text,
    lead: Option<usize>,
    /// The token after the latest macro that is a statement or a header.
    ended_statement: usize,
    in_body: bool,
}

impl Writer<'_> {
    fn push(&mut self, tokens: Span, bytes: &[u8], role: Role) {
        let source = self.source;
        // The lexer gives `<<`, `&&` and `*=` one character at a time.
        let is_punctuation = |at| source.token(at).kind == TokenKind::Punctuation;
        let continues = self.text.pieces.last().is_some_and(|previous| {
            previous.tokens.end == tokens.start && !previous.tokens.is_empty()
        }) && role == Role::Written
            && is_punctuation(tokens.start)
            && is_punctuation(tokens.start - 1)
            && source.touches_previous(tokens.start);
        self.text.bytes.extend((!continues).then_some(b' '));
        let lead = self.lead.take().unwrap_or(tokens.start);
        self.text.pieces.push(Piece {
            offset: self.text.bytes.len(),
            tokens,
            lead,
            role,
        });
        self.text.bytes.extend_from_slice(bytes);
    }

    fn tokens(&mut self, span: Span) {
        let mut at = span.start;
        while at < span.end {
            at = self.next(at);
        }
    }

    fn skip(&mut self, tokens: Span) -> usize {
        self.lead.get_or_insert(tokens.start);
        tokens.end
    }

    /// Writes what starts at this token, and returns the token after it.
    fn next(&mut self, at: usize) -> usize {
        let source = self.source;
        if let Some(&(end, role)) = self.repairs.masked.get(&at) {
            self.push(
                at..end,
                if role == Role::MaskedStatement {
                    b"x;"
                } else {
                    b"x"
                },
                role,
            );
            return end;
        }
        if let Some(end) = annotation_end(source, at) {
            return self.skip(at..end);
        }
        let (token, mut end) = (source.token(at), at + 1);
        while source.punct(end) == punct::PASTE
            && !source.ends_group(end + 1)
            && token.kind != TokenKind::Punctuation
        {
            end += 2;
        }
        let bytes: &[u8] = match (token.kind, token.word) {
            _ if end > at + 1 => b"x",
            (TokenKind::Name, Word::Other | Word::Mark) => return self.identifier(at),
            (TokenKind::Name, Word::Const) => b"const",
            (TokenKind::Name, Word::Volatile) => b"volatile",
            (TokenKind::Name, Word::Decltype) => b"decltype",
            // The grammar has no `unsigned(x)`.
            (TokenKind::Name, Word::BuiltInType)
                if source.has_arguments(at)
                    && source.word(at - 1) != Word::BuiltInType
                    && !self.starts_nested_declaration(at) =>
            {
                b"int"
            }
            (TokenKind::Name, Word::WideInteger) => b"int",
            (TokenKind::Literal, _) if source.bytes(at).ends_with(b"\"") => b"\"\"",
            (TokenKind::Number | TokenKind::Literal, _) => b"0",
            _ if token.punct == b'#' => {
                end += 1;
                b"\"\""
            }
            // The grammar has no packs of pointers.
            _ if token.punct == punct::ELLIPSIS && !self.in_body && self.follows_pointer() => {
                return self.skip(one(at));
            }
            // Nor braces as a default.
            _ if token.punct == b'{' && !self.in_body && source.punct(at - 1) == b'=' => {
                end = source.after(at);
                b"x"
            }
            // Nor a default for a pointer that has no name.
            _ if token.punct == b'=' && !self.in_body && self.follows_pointer() => {
                self.lead = None;
                self.push(at..at, b"x", Role::Written);
                b" ="
            }
            (TokenKind::Name, Word::BuiltInType) if self.starts_nested_declaration(at) => {
                return self.declare_nested(at);
            }
            _ if token.punct == punct::PASTE => return self.skip(one(at)),
            _ if token.punct == b'<'
                && source.opens_chevrons(at)
                && Launch::at(source, at).closing.is_some() =>
            {
                return Launch::at(source, at)
                    .closing
                    .map_or(end, |closing| closing.end);
            }
            // A template's placeholder.
            (TokenKind::Name, _) if source.bytes(at).iter().any(|it| b"@{".contains(it)) => b"x",
            _ => source.bytes(at),
        };
        self.push(at..end, bytes, Role::Written);
        end
    }

    fn follows_pointer(&self) -> bool {
        let mut written = self
            .text
            .pieces
            .iter()
            .rev()
            .map(|piece| piece.tokens.start);
        written
            .find(|&at| !self.source.word(at).is_type_qualifier())
            .is_some_and(|at| self.source.punct(at) == b'*')
    }

    /// Whether this starts `T (*name)[4]`, which the parser would take for a call.
    fn starts_nested_declaration(&self, at: usize) -> bool {
        let source = self.source;
        let open = source.name_end(at);
        let is_nested = is_nested_declarator(source, open)
            && source.is_identifier(source.partner(open) - 1)
            && source
                .inside(open)
                .all(|at| source.is_name(at) || b"*&".contains(&source.punct(at)));
        self.in_body
            && is_nested
            && source.starts_statement(self.lead.unwrap_or(at))
            && !self.macros.may_be_called(source.symbol(open - 1))
    }

    fn declare_nested(&mut self, at: usize) -> usize {
        let end = self.source.name_end(at);
        self.push(at..end, b"const int", Role::Written);
        end
    }

    fn identifier(&mut self, at: usize) -> usize {
        let source = self.source;
        if self.starts_nested_declaration(at) {
            return self.declare_nested(at);
        }
        // A pointer to a member stands as a pointer.
        if let Some(star) = member_pointer(source, at) {
            return self.skip(at..star);
        }
        let shape = self.macros.shape(source.symbol(at));
        let call = source.with_arguments(at);
        let next = source.token(call.end);
        let may_be_macro = shape.is_some() || source.looks_like_macro(at) || call.len() > 1;
        let is_continued = b";,)".contains(&next.punct) || next.word == Word::Else;
        let start = self.lead.unwrap_or(at);
        if self.in_body
            && may_be_macro
            && next.punct != b';'
            && (start == self.ended_statement || source.starts_statement(start))
        {
            let starts_line = || source.gap_before(call.end).contains(&b'\n');
            let precedes_loop = matches!(next.word, Word::For | Word::While | Word::Do);
            let precedes_statement = || {
                next.word.starts_statement()
                    || (call.len() > 1
                        && next.kind == TokenKind::Name
                        && (starts_line() || b";}".contains(&source.punct(call.end - 2))))
            };
            let ends_block = || {
                next.punct == b'}'
                    && source.punct(call.end + 1) != b';'
                    && source.punct(call.end + 1) != b','
                    && (shape.is_some() || source.is_macro_parameter(at))
            };
            let statement = match shape {
                Some(MacroShape::Header) => Some(Role::MacroHeader),
                Some(MacroShape::Statement) => {
                    (!is_continued || next.word == Word::Else).then_some(Role::MacroCall)
                }
                _ if next.punct == b'{' && call.len() > 1 => Some(Role::MacroHeader),
                // Such as one for `#pragma unroll`.
                _ if precedes_loop => return self.skip(call),
                Some(MacroShape::Annotation) if call.len() == 1 => None,
                Some(MacroShape::Annotation) => (!is_continued).then_some(Role::MacroCall),
                _ => (precedes_statement() || ends_block()).then_some(Role::MacroCall),
            };
            if let Some(role) = statement {
                self.push(
                    call.clone(),
                    if role == Role::MacroHeader {
                        b"while(x)"
                    } else {
                        b"x;"
                    },
                    role,
                );
                self.ended_statement = call.end;
                return call.end;
            }
        }
        let is_type = shape.is_some() || source.looks_like_macro(at);
        if is_type
            && call.len() > 1
            && next.kind == TokenKind::Name
            && next.word != Word::Expression
        {
            return self.type_or_annotation(call, Role::MacroCall);
        }
        // Another `#if` branch, or the command line, may give an empty macro a value.
        if shape == Some(MacroShape::Annotation)
            && (source.is_name(at + 1) || self.is_trailing_annotation(at))
        {
            return self.skip(one(at));
        }
        self.type_or_annotation(one(at), Role::Written)
    }

    /// Whether this is a macro for an annotation, at the end of a declarator.
    fn is_trailing_annotation(&self, at: usize) -> bool {
        let source = self.source;
        let follows_declarator =
            source.is_identifier(at - 1) || (!self.in_body && source.punct(at - 1) == b'*');
        follows_declarator
            && b";,)=".contains(&source.punct(at + 1))
            && self.macros.shape(source.symbol(at)) == Some(MacroShape::Annotation)
    }

    /// A name that leaves no room for itself in a declaration is a macro for an annotation.
    fn type_or_annotation(&mut self, tokens: Span, role: Role) -> usize {
        let source = self.source;
        let (at, next) = (tokens.start, tokens.end);
        let after_qualifiers = (next..)
            .find(|&at| !source.word(at).is_specifier())
            .unwrap_or(next);
        let previous = self
            .text
            .pieces
            .last()
            .map_or(0, |piece| last(&piece.tokens));
        let has_type = b"*&".contains(&source.punct(previous))
            || matches!(
                source.word(previous),
                Word::BuiltInType | Word::WideInteger | Word::Auto
            );
        let is_annotation = match source.word(after_qualifiers) {
            Word::BuiltInType | Word::WideInteger | Word::Auto => !source.follows_scope(at),
            Word::Other
                if self.is_trailing_annotation(after_qualifiers)
                    || member_pointer(source, after_qualifiers).is_some() =>
            {
                false
            }
            Word::Other if source.is_identifier(after_qualifiers) && !source.follows_scope(at) => {
                let is_followed = source.is_identifier(after_qualifiers + 1)
                    || matches!(
                        source.punct(after_qualifiers + 1),
                        b'*' | b'&' | b'<' | punct::SCOPE
                    );
                (has_type || is_followed) && source.token(previous).kind != TokenKind::Literal
            }
            _ => false,
        };
        if is_annotation {
            return self.skip(tokens);
        }
        let name = source.bytes(at);
        let bytes = match role {
            _ if self.repairs.values.contains(&at) => b"0",
            Role::Written if KEYWORDS.contains(&name) => name,
            _ => b"x",
        };
        self.push(tokens, bytes, role);
        next
    }
}
