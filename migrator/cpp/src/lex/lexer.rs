//! The token scan. It takes any bytes, and drops white space, comments and line splices.

use std::ops::Range;

use super::word::Word;
use graphshift_core::{UTF8_BOM, is_name_byte};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// A number, or the rest of a long list of numbers.
    Number,
    /// A string or a character.
    Literal,
    /// One character, or one of `::`, `->`, `##`, `...` and the operators that end in `=`.
    /// Angle brackets always come one at a time.
    Punctuation,
    /// The file of an `#include`, with its quotes or brackets.
    HeaderName,
    /// The `#` that opens a directive.
    DirectiveStart,
    /// An empty token that ends a run of tokens, such as a directive.
    Boundary,
}

#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub kind: TokenKind,
    /// The character of one-character punctuation, a [`punct`] code for longer, and otherwise 0.
    pub punct: u8,
    pub word: Word,
    /// Whether a backslash and a line end lie within this name.
    pub spliced: bool,
}

/// Codes for punctuation of several characters.
pub mod punct {
    pub const SCOPE: u8 = 1;
    pub const ARROW: u8 = 2;
    pub const PASTE: u8 = 3;
    pub const ELLIPSIS: u8 = 4;
    /// `==`, `+=`, `<=` and the like.
    pub const WITH_EQUALS: u8 = 5;
}

impl Token {
    pub const fn boundary(at: u32) -> Token {
        Token {
            start: at,
            end: at,
            kind: TokenKind::Boundary,
            punct: 0,
            word: Word::Other,
            spliced: false,
        }
    }

    /// Whether this is a name that is no keyword.
    pub fn is_identifier(&self) -> bool {
        self.kind == TokenKind::Name && self.word == Word::Other
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Where the line splice at `at` ends, if there is one. Compilers allow blanks after the backslash.
pub fn splice_end(text: &[u8], at: usize) -> Option<usize> {
    let rest = text.get(at..)?.strip_prefix(b"\\")?;
    let blanks = rest.iter().take_while(|byte| b" \t".contains(byte)).count();
    match rest[blanks..] {
        [b'\r', b'\n', ..] => Some(at + blanks + 3),
        [b'\r' | b'\n', ..] => Some(at + blanks + 2),
        _ => None,
    }
}

pub fn scan(text: &[u8]) -> Vec<Token> {
    let tokens = Vec::with_capacity((text.len() / 4).min(1 << 16) + 4);
    scan_until(text, tokens, |_| false)
}

pub fn first_token(text: &[u8]) -> Option<Token> {
    scan_until(text, Vec::new(), |tokens| !tokens.is_empty())
        .first()
        .copied()
}

fn scan_until(text: &[u8], tokens: Vec<Token>, is_enough: impl Fn(&[Token]) -> bool) -> Vec<Token> {
    let mut scanner = Scanner {
        text,
        tokens,
        directive: None,
        last_number: (0, 0),
    };
    scanner.run(is_enough);
    scanner.tokens
}

struct Scanner<'a> {
    text: &'a [u8],
    tokens: Vec<Token>,
    /// The index of the `#` of the directive being scanned.
    directive: Option<usize>,
    /// The index of the latest number, and how many came before it in its list.
    last_number: (usize, usize),
}

impl Scanner<'_> {
    fn run(&mut self, is_enough: impl Fn(&[Token]) -> bool) {
        let text = self.text;
        let mut at = if text.starts_with(UTF8_BOM) { 3 } else { 0 };
        let mut tokens_before_line = 0;
        while let Some(&byte) = text.get(at).filter(|_| !is_enough(&self.tokens)) {
            at = match byte {
                b' ' | b'\t' | 0x0B | 0x0C | 0 | 0x1A => at + 1,
                b'\n' | b'\r' => {
                    self.end_directive(at);
                    tokens_before_line = self.tokens.len();
                    at + 1
                }
                b'0'..=b'9' => self.number(at),
                _ if is_name_byte(byte) => self.name(at),
                b'/' if self.byte(at + 1) == b'/' => self.line_end(at),
                b'/' if self.byte(at + 1) == b'*' => memchr::memmem::find(&text[at + 2..], b"*/")
                    .map_or(text.len(), |found| at + found + 4),
                b'"' | b'<' if self.expects_header() => self.header_name(at),
                b'"' | b'\'' => self.quoted(at, at),
                b'#' if tokens_before_line == self.tokens.len() => {
                    self.directive = Some(self.tokens.len());
                    self.push(TokenKind::DirectiveStart, at..at + 1, 0)
                }
                b'.' if self.byte(at + 1).is_ascii_digit() => self.number(at),
                b'@' if self.placeholder_end(at).is_some() => self.name(at),
                b'\\' => splice_end(text, at).unwrap_or_else(|| self.punctuation(at)),
                _ => self.punctuation(at),
            };
        }
        self.end_directive(text.len());
    }

    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    fn push(&mut self, kind: TokenKind, range: Range<usize>, punct: u8) -> usize {
        let word = match kind {
            TokenKind::Name => Word::of(&self.text[range.clone()]),
            _ => Word::Other,
        };
        self.tokens.push(Token {
            word,
            start: range.start as u32,
            end: range.end as u32,
            kind,
            punct,
            spliced: false,
        });
        range.end
    }

    fn end_directive(&mut self, at: usize) {
        if self.directive.take().is_some() {
            self.push(TokenKind::Boundary, at..at, 0);
        }
    }

    fn name_end(&self, start: usize) -> usize {
        let rest = &self.text[start..];
        let length = rest.iter().position(|&byte| !is_name_byte(byte));
        start + length.unwrap_or(rest.len())
    }

    /// A template's `@NAME@` or `${NAME}` is part of a name. `at` is the `@` or the brace.
    fn placeholder_end(&self, at: usize) -> Option<usize> {
        let closing = match self.byte(at) {
            b'@' => b'@',
            b'{' if self.text[..at].ends_with(b"$") => b'}',
            _ => return None,
        };
        let end = self.name_end(at + 1);
        (end > at + 1 && self.byte(end) == closing).then_some(end + 1)
    }

    fn name(&mut self, start: usize) -> usize {
        let mut end = self.name_end(start);
        while let Some(after) = self.placeholder_end(end) {
            end = self.name_end(after);
        }
        match (self.byte(end), &self.text[start..end]) {
            (b'"', b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => return self.raw_string(start, end),
            (b'"' | b'\'', b"L" | b"u" | b"U" | b"u8") => return self.quoted(start, end),
            (b'\\', _) => {}
            _ => return self.push(TokenKind::Name, start..end, 0),
        }
        let whole = end;
        while let Some(next) = splice_end(self.text, end).filter(|&at| is_name_byte(self.byte(at)))
        {
            end = self.name_end(next);
        }
        self.push(TokenKind::Name, start..end, 0);
        if let Some(token) = self.tokens.last_mut() {
            token.spliced = end != whole;
        }
        end
    }

    fn number(&mut self, start: usize) -> usize {
        let mut end = start + 1;
        loop {
            end += match self.byte(end) {
                b'+' | b'-' if b"eEpP".contains(&self.text[end - 1]) => 1,
                b'\'' if self.byte(end + 1).is_ascii_alphanumeric() => 2,
                byte if byte == b'.' || is_name_byte(byte) => 1,
                _ => return self.push_number(start..end),
            };
        }
    }

    /// Tables of millions of numbers are common, and no rule looks into them.
    fn push_number(&mut self, range: Range<usize>) -> usize {
        const KEPT_NUMBERS: usize = 32;
        let (last, before) = self.last_number;
        let between = self.tokens.get(last + 1..).unwrap_or_default();
        let continues = matches!(between, [Token { punct: b',', .. }, rest @ ..]
            if matches!(rest, [] | [Token { punct: b'-', .. }]));
        if continues && before == KEPT_NUMBERS {
            self.tokens.truncate(last + 1);
            self.tokens[last].end = range.end as u32;
            return range.end;
        }
        self.last_number = (self.tokens.len(), if continues { before + 1 } else { 0 });
        self.push(TokenKind::Number, range, 0)
    }

    /// The end of the logical line.
    fn line_end(&self, mut at: usize) -> usize {
        while let Some(found) = memchr::memchr3(b'\n', b'\r', b'\\', &self.text[at..]) {
            at += found;
            if self.text[at] != b'\\' {
                return at;
            }
            at = splice_end(self.text, at).unwrap_or(at + 1);
        }
        self.text.len()
    }

    /// A literal that is never closed ends with its line, as it does for compilers.
    fn quoted(&mut self, start: usize, quote: usize) -> usize {
        let mut end = quote + 1;
        while let Some(&byte) = self.text.get(end) {
            match byte {
                b'\n' | b'\r' => break,
                b'\\' => end = splice_end(self.text, end).unwrap_or(end + 2),
                _ => end += 1,
            }
            if byte == self.text[quote] {
                break;
            }
        }
        self.push(TokenKind::Literal, start..end.min(self.text.len()), 0)
    }

    fn raw_string(&mut self, start: usize, quote: usize) -> usize {
        const LONGEST_DELIMITER: usize = 16;
        let rest = &self.text[quote + 1..];
        let mut opening = rest.iter().take(LONGEST_DELIMITER + 1);
        let Some(length) = opening.position(|&byte| byte == b'(') else {
            return self.quoted(start, quote);
        };
        let closing = [b")", &rest[..length], b"\""].concat();
        let end = memchr::memmem::find(rest, &closing)
            .map_or(self.text.len(), |found| quote + 1 + found + closing.len());
        self.push(TokenKind::Literal, start..end, 0)
    }

    fn expects_header(&self) -> bool {
        let Some(hash) = self.directive else {
            return false;
        };
        let text = |token: &Token| &self.text[token.range()];
        match &self.tokens[hash + 1..] {
            [word] => matches!(text(word), b"include" | b"include_next" | b"import"),
            [.., word, open] => open.punct == b'(' && text(word) == b"__has_include",
            [] => false,
        }
    }

    fn header_name(&mut self, start: usize) -> usize {
        let closing = if self.text[start] == b'<' { b'>' } else { b'"' };
        let rest = &self.text[start + 1..];
        match memchr::memchr3(closing, b'\n', b'\r', rest) {
            Some(length) if rest[length] == closing => {
                self.push(TokenKind::HeaderName, start..start + length + 2, 0)
            }
            length => {
                let end = start + 1 + length.unwrap_or(rest.len());
                self.push(TokenKind::Literal, start..end, 0)
            }
        }
    }

    fn punctuation(&mut self, at: usize) -> usize {
        let (code, length) = match (self.text[at], self.byte(at + 1)) {
            (b':', b':') => (punct::SCOPE, 2),
            (b'-', b'>') => (punct::ARROW, 2),
            (b'#', b'#') => (punct::PASTE, 2),
            (b'.', b'.') if self.byte(at + 2) == b'.' => (punct::ELLIPSIS, 3),
            (b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'/' | b'%' | b'|' | b'^', b'=') => {
                (punct::WITH_EQUALS, 2)
            }
            (byte, _) => (byte.max(b' '), 1),
        };
        self.push(TokenKind::Punctuation, at..at + length, code)
    }
}
