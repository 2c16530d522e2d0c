//! Includes that a macro names, as in `#define TYPES "types.h"` and `#include TYPES`.

use super::lexer::TokenKind;
use super::source::{Define, Source};

impl Source<'_> {
    /// The macro in each `#include` that has one in place of a header.
    pub fn include_macros(&self) -> impl Iterator<Item = usize> {
        let lines = self.directives.iter();
        let includes = lines.filter(|line| self.bytes(line.start) == b"include");
        (includes.map(|line| line.start + 1)).filter(|&at| self.is_identifier(at))
    }

    /// Whether the macro's body could follow an `#include`.
    pub fn may_name_header(&self, define: &Define) -> bool {
        let (first, length) = (define.body.start, define.body.len());
        let is_quoted =
            || self.token(first).kind == TokenKind::Literal && self.bytes(first)[0] == b'"';
        let is_angled = || self.punct(first) == b'<' && self.punct(first + length - 1) == b'>';
        define.parameters.is_none()
            && ((length == 1 && is_quoted() && self.bytes(first).len() > 2)
                || (length > 2 && is_angled()))
    }
}
