//! The tokens of one variant of a file, with their brackets paired.
//!
//! The code comes first, without its directives. After it come each directive and each macro's body
//! as runs of their own, between boundary tokens. So a token's neighbours are those that the
//! compiler would see, and any index is safe to read.

use std::borrow::Cow;
use std::ops::Range;

use super::conditionals::{Conditionals, TooDeep, Variant};
use super::lexer::{Token, TokenKind, punct};
use super::limits::MAX_NESTING;
use super::symbol::Symbol;
use super::word::Word;
use graphshift_core::is_name_byte;

/// A range of token indices.
pub type Span = Range<usize>;

/// The span of one token.
pub fn one(at: usize) -> Span {
    at..at + 1
}

/// The last token of a span.
pub fn last(span: &Span) -> usize {
    span.end.max(1) - 1
}

/// A `#define`.
#[derive(Debug, Clone)]
pub struct Define {
    pub name: usize,
    /// What lies between the parentheses of a function-like macro.
    pub parameters: Option<Span>,
    pub body: Span,
}

pub struct Source<'a> {
    pub text: &'a [u8],
    pub conditionals: &'a Conditionals,
    variant: &'a Variant,
    tokens: Vec<Token>,
    /// For a bracket, its other half, or the boundary where it was still open. Otherwise 0.
    partners: Vec<u32>,
    /// The bracket around each token, or 0.
    parents: Vec<u32>,
    /// The code, and then each branch that is read on its own.
    pub code: Vec<Span>,
    /// Every directive but `#define`, from the word after the `#`.
    pub directives: Vec<Span>,
    pub defines: Vec<Define>,
}

impl<'a> Source<'a> {
    pub fn new(
        text: &'a [u8],
        scanned: &[Token],
        conditionals: &'a Conditionals,
        variant: &'a Variant,
    ) -> Result<Self, TooDeep> {
        let mut source = Source {
            text,
            conditionals,
            variant,
            tokens: Vec::with_capacity(scanned.len() + 16),
            partners: Vec::new(),
            parents: Vec::new(),
            code: Vec::new(),
            directives: Vec::new(),
            defines: Vec::new(),
        };
        source.tokens.push(Token::boundary(0));
        let mut directives = Vec::new();
        let mut shown = 0;
        for hidden in variant
            .hidden
            .iter()
            .chain([&(scanned.len()..scanned.len())])
        {
            source.add_code(
                scanned.get(shown..hidden.start).unwrap_or_default(),
                &mut directives,
            );
            shown = hidden.end;
        }
        let code = source.end_run(1);
        source.code.push(code);
        for apart in &variant.apart {
            let start = source.tokens.len();
            source.add_code(
                scanned.get(apart.clone()).unwrap_or_default(),
                &mut directives,
            );
            let code = source.end_run(start);
            source.code.push(code);
        }
        directives.sort_by_key(|line| line.first().map(|token| token.start));
        for line in directives {
            source.add_directive(line);
        }
        source.pair_brackets()?;
        Ok(source)
    }

    fn add_code<'t>(&mut self, mut rest: &'t [Token], directives: &mut Vec<&'t [Token]>) {
        let find = |tokens: &[Token], kind| tokens.iter().position(|token| token.kind == kind);
        while let Some(hash) = find(rest, TokenKind::DirectiveStart) {
            self.tokens.extend_from_slice(&rest[..hash]);
            rest = &rest[hash + 1..];
            let length = find(rest, TokenKind::Boundary).unwrap_or(rest.len());
            directives.push(&rest[..length]);
            rest = rest.get(length + 1..).unwrap_or_default();
        }
        self.tokens.extend_from_slice(rest);
    }

    fn add_run(&mut self, tokens: &[Token]) -> Span {
        let start = self.tokens.len();
        self.tokens.extend_from_slice(tokens);
        self.end_run(start)
    }

    fn end_run(&mut self, start: usize) -> Span {
        let end = self.tokens.len();
        self.tokens.push(Token::boundary(self.tokens[end - 1].end));
        start..end
    }

    fn add_directive(&mut self, line: &[Token]) {
        let (name, rest) = match line {
            [word, name, rest @ ..] if &self.text[word.range()] == b"define" => (name, rest),
            _ => {
                let span = self.add_run(line);
                return self.directives.push(span);
            }
        };
        let takes_arguments = rest
            .first()
            .is_some_and(|open| open.punct == b'(' && open.start == name.end);
        let closing = rest.iter().position(|token| token.punct == b')');
        let length = closing.filter(|_| takes_arguments).map_or(0, |at| at + 1);
        let head = self.add_run(&line[1..2 + length]);
        let body = self.add_run(&rest[length..]);
        self.defines.push(Define {
            name: head.start,
            parameters: (length > 0).then(|| head.start + 2..head.end - 1),
            body,
        });
    }

    fn pair_brackets(&mut self) -> Result<(), TooDeep> {
        self.partners = vec![0; self.tokens.len()];
        self.parents.reserve_exact(self.tokens.len());
        let mut open: Vec<usize> = Vec::new();
        for (at, token) in self.tokens.iter().enumerate() {
            let opener = match token.punct {
                b')' => b'(',
                b']' => b'[',
                b'}' => b'{',
                _ => 0,
            };
            if opener != 0 {
                // A brace also closes the brackets that were left open within it.
                let reach = if opener == b'{' { open.len() } else { 1 };
                let mut candidates = open.iter().rev().take(reach);
                if let Some(depth) =
                    candidates.position(|&start| self.tokens[start].punct == opener)
                {
                    self.partners[at] = open[open.len() - 1 - depth] as u32;
                    for start in open.drain(open.len() - 1 - depth..) {
                        self.partners[start] = at as u32;
                    }
                }
            } else if token.kind == TokenKind::Boundary {
                for start in open.drain(..) {
                    self.partners[start] = at as u32;
                }
            }
            self.parents
                .push(open.last().map_or(0, |&start| start as u32));
            if matches!(token.punct, b'(' | b'[' | b'{') {
                if open.len() == MAX_NESTING {
                    return Err(TooDeep(token.range()));
                }
                open.push(at);
            }
        }
        Ok(())
    }

    pub fn token(&self, at: usize) -> Token {
        self.tokens
            .get(at)
            .copied()
            .unwrap_or(Token::boundary(self.text.len() as u32))
    }

    pub fn punct(&self, at: usize) -> u8 {
        self.token(at).punct
    }

    pub fn word(&self, at: usize) -> Word {
        self.token(at).word
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.token(at).kind == TokenKind::Name
    }

    pub fn is_identifier(&self, at: usize) -> bool {
        self.token(at).is_identifier()
    }

    pub fn is_boundary(&self, at: usize) -> bool {
        self.token(at).kind == TokenKind::Boundary
    }

    pub fn offset(&self, at: usize) -> usize {
        self.token(at).start as usize
    }

    /// The token as written.
    pub fn bytes(&self, at: usize) -> &'a [u8] {
        &self.text[self.token(at).range()]
    }

    /// The token as the compiler reads it, without line splices.
    pub fn name(&self, at: usize) -> Cow<'a, [u8]> {
        match self.token(at).spliced {
            true => self
                .bytes(at)
                .iter()
                .copied()
                .filter(|&byte| is_name_byte(byte))
                .collect(),
            false => Cow::Borrowed(self.bytes(at)),
        }
    }

    pub fn string(&self, at: usize) -> String {
        String::from_utf8_lossy(&self.name(at)).into_owned()
    }

    pub fn symbol(&self, at: usize) -> Symbol {
        Symbol::new(&self.name(at))
    }

    /// The tokens on one line, without comments.
    pub fn spell(&self, span: Span) -> String {
        let mut text = String::new();
        for at in span {
            if !text.is_empty() && !self.touches_previous(at) {
                text.push(' ');
            }
            text += &self.string(at);
        }
        text
    }

    pub fn touches_previous(&self, at: usize) -> bool {
        self.token(at - 1).end == self.token(at).start
    }

    /// The bytes from the first token to the end of the last.
    pub fn byte_range(&self, span: Span) -> Range<usize> {
        let start = self.offset(span.start);
        start..(self.token(last(&span).max(span.start)).end as usize).max(start)
    }

    /// Whether an `#if` branch starts or ends between two tokens.
    pub fn is_split(&self, from: usize, to: usize) -> bool {
        self.conditionals
            .interrupts(self.offset(from)..self.offset(to))
    }

    /// The bytes between a token and the one before it.
    pub fn gap_before(&self, at: usize) -> &'a [u8] {
        self.text
            .get(self.token(at - 1).end as usize..self.offset(at))
            .unwrap_or_default()
    }

    /// Whether the name has no lower-case letter, as that of a macro usually has not.
    pub fn looks_like_macro(&self, at: usize) -> bool {
        let name = self.bytes(at);
        self.is_identifier(at) && name.len() > 1 && !name.iter().any(u8::is_ascii_lowercase)
    }

    /// Whether the name follows `.` or `->`.
    pub fn is_member_access(&self, at: usize) -> bool {
        let before = at - 1 - usize::from(self.word(at - 1) == Word::Template);
        matches!(self.punct(before), b'.' | punct::ARROW)
    }

    /// Whether the token is joined to a neighbour by `##`.
    pub fn is_pasted(&self, at: usize) -> bool {
        self.punct(at - 1) == punct::PASTE || self.punct(at + 1) == punct::PASTE
    }

    pub fn partner(&self, at: usize) -> usize {
        self.partners.get(at).map_or(0, |&other| other as usize)
    }

    pub fn parent(&self, at: usize) -> usize {
        self.parents.get(at).map_or(0, |&open| open as usize)
    }

    /// The brackets around a token, from the innermost.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.parent(at)), |&open| Some(self.parent(open)))
            .take_while(|&open| open != 0)
    }

    /// What an opening bracket encloses.
    pub fn inside(&self, open: usize) -> Span {
        open + 1..self.partner(open).max(open + 1)
    }

    /// The token after this one, or after the brackets that it opens.
    pub fn after(&self, at: usize) -> usize {
        match self.partner(at) {
            close if close <= at => at + 1,
            close if self.partner(close) == at => close + 1,
            unclosed => unclosed,
        }
    }

    /// The tokens of a span that lie in no bracket of it. An opening bracket stands for its pair.
    pub fn top_level(&self, span: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(span.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < span.end)
    }

    /// Whether nothing of the same bracket follows from here.
    pub fn ends_group(&self, at: usize) -> bool {
        self.is_boundary(at) || matches!(self.punct(at), b')' | b']' | b'}')
    }

    /// The tokens of the `<<<` or `>>>` that starts here.
    pub fn chevrons(&self, first: usize) -> Span {
        first..first + 3
    }

    /// Whether `<<<` starts here.
    pub fn opens_chevrons(&self, at: usize) -> bool {
        self.chevrons(at).all(|at| self.punct(at) == b'<') && self.word(at - 1) != Word::Operator
    }

    /// The `#` of a `#pragma` that directly precedes the token.
    pub fn pragma_before(&self, at: usize) -> Option<Token> {
        let next = self
            .directives
            .partition_point(|line| self.offset(line.start) < self.offset(at));
        let word = self.directives[..next].last()?.start;
        let is_directly_before =
            self.offset(word) > self.offset(at - 1) && !self.is_boundary(at - 1);
        let hash = memchr::memrchr(b'#', &self.text[..self.offset(word)])
            .filter(|_| is_directly_before && self.bytes(word) == b"pragma")?;
        Some(Token {
            end: hash as u32 + 1,
            ..Token::boundary(hash as u32)
        })
    }

    /// The `#define` that a token belongs to.
    pub fn define_at(&self, at: usize) -> Option<&Define> {
        if self.code.last().is_some_and(|code| at <= code.end) {
            return None;
        }
        let next = self.defines.partition_point(|define| define.body.end < at);
        self.defines.get(next).filter(|define| define.name <= at)
    }

    /// Whether the name is a parameter of the macro whose body it is in.
    pub fn is_macro_parameter(&self, at: usize) -> bool {
        let parameters = self
            .define_at(at)
            .and_then(|define| define.parameters.clone());
        parameters
            .is_some_and(|mut parameters| parameters.any(|name| self.bytes(name) == self.bytes(at)))
    }

    /// Which of the macro's parameters the token is.
    pub fn parameter_position(&self, define: &Define, at: usize) -> Option<usize> {
        let parameters = define.parameters.clone()?;
        let mut names = parameters.filter(|&name| self.is_name(name));
        names.position(|name| self.bytes(name) == self.bytes(at))
    }

    /// Whether the token lies in a directive or in a macro's body.
    pub fn is_in_directive(&self, at: usize) -> bool {
        self.code.last().is_some_and(|code| at > code.end)
    }

    /// The code and the bodies of the macros.
    pub fn runs(&self) -> impl Iterator<Item = Span> {
        self.code
            .iter()
            .chain(self.defines.iter().map(|define| &define.body))
            .cloned()
    }

    /// What must hold for this variant's branches to be compiled, of those that end in the span.
    pub fn condition_of(&self, span: Span) -> Option<String> {
        let bytes = self.offset(span.start)..self.offset(span.end);
        let choices = &self.variant.choices;
        let before = &choices[..choices.partition_point(|(range, _)| range.start < bytes.end)];
        let within = before
            .iter()
            .rev()
            .take_while(|(range, _)| range.end > bytes.start);
        let mut tests: Vec<_> = within
            .filter(|(range, _)| range.end < bytes.end)
            .map(|(_, test)| &**test)
            .collect();
        tests.reverse();
        (!tests.is_empty()).then(|| tests.join(" && "))
    }
}
