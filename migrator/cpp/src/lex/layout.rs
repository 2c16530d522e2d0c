//! Blanks and lines, so that what is added or removed leaves the code looking as its author wrote it.

use std::ops::Range;

use super::lexer::{first_token, splice_end};
use graphshift_core::UTF8_BOM;

fn is_blank(byte: &&u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

pub fn blanks_after(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(is_blank).count()
}

pub fn blanks_before(text: &[u8], at: usize) -> usize {
    at - text[..at].iter().rev().take_while(is_blank).count()
}

/// How the file ends its first line.
pub fn line_end(text: &[u8]) -> &'static str {
    match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "\n",
    }
}

/// The blanks before `at`, if nothing else comes before it on its line.
pub fn indent(text: &[u8], at: usize) -> Option<String> {
    let start = blanks_before(text, at);
    let starts_line = text[..start].last().is_none_or(is_line_end);
    starts_line.then(|| String::from_utf8_lossy(&text[start..at]).into_owned())
}

/// The blanks that the line of `at` starts with.
pub fn line_indent(text: &[u8], at: usize) -> String {
    let start = memchr::memrchr2(b'\r', b'\n', &text[..at]).map_or(0, |end| end + 1);
    String::from_utf8_lossy(&text[start..blanks_after(text, start)]).into_owned()
}

pub fn has_line_end(text: &[u8]) -> bool {
    text.iter().any(is_line_end)
}

/// Indents the further lines of text that a rule adds.
pub fn indent_added(text: &mut String, step: &str) {
    if text.contains('\n') {
        *text = text.replace('\n', &format!("\n{step}"));
    }
}

/// Where the lines start that begin in the gap between two tokens and are not blank. Directives keep
/// their place, so a gap that may hold one gives only its last line.
pub fn lines_to_indent(text: &[u8], gap: Range<usize>) -> impl Iterator<Item = usize> {
    let most = if text[gap.clone()].contains(&b'#') {
        1
    } else {
        usize::MAX
    };
    let ends = gap.rev().filter(|&at| is_line_end(&text[at]));
    let starts = ends.map(|end| end + 1);
    starts
        .filter(|&start| !text.get(blanks_after(text, start)).is_none_or(is_line_end))
        .take(most)
}

/// The indent of the first line after `at` that holds anything but a directive.
pub fn next_indent(text: &[u8], at: usize) -> String {
    let mut tokens =
        (at..text.len()).filter(|&at| !text[at].is_ascii_whitespace() && text[at] != b'#');
    tokens.find_map(|at| indent(text, at)).unwrap_or_default()
}

/// The end of the line, if only blanks or a `//` comment lie between it and `at`.
pub fn end_of_code_line(text: &[u8], at: usize) -> Option<usize> {
    let rest = blanks_after(text, at);
    if !text[rest..].starts_with(b"//") {
        return text
            .get(rest)
            .filter(|byte| is_line_end(byte))
            .map(|_| rest);
    }
    let end = rest + memchr::memchr2(b'\r', b'\n', &text[rest..])?;
    (text[blanks_before(text, end) - 1] != b'\\').then_some(end)
}

/// What goes with removed tokens: the blanks on one side, or their whole line.
pub fn removal(text: &[u8], tokens: Range<usize>, in_directive: bool) -> Range<usize> {
    let (start, end) = (
        blanks_before(text, tokens.start),
        blanks_after(text, tokens.end),
    );
    match text.get(end..) {
        Some([b'\r', b'\n', ..]) if !in_directive && indent(text, start).is_some() => {
            start..end + 2
        }
        Some([b'\r' | b'\n', ..]) if !in_directive && indent(text, start).is_some() => {
            start..end + 1
        }
        Some([b'\r' | b'\n' | b')' | b';', ..] | []) => start..end,
        _ if splice_end(text, end).is_some() => tokens,
        // Its neighbours would be joined.
        _ if start == tokens.start
            && text[..start]
                .last()
                .is_some_and(|byte| !is_line_end(byte) && !b"({".contains(byte)) =>
        {
            tokens
        }
        _ => tokens.start..end,
    }
}

/// Where a first `#include` goes: after the comments that open the file, but not between a
/// declaration and the comment directly above it.
pub fn first_code_line(text: &[u8]) -> usize {
    let top = if text.starts_with(UTF8_BOM) {
        UTF8_BOM.len()
    } else {
        0
    };
    let Some(first) = first_token(text) else {
        return top;
    };
    let start = blanks_before(text, first.start as usize);
    let before = &text[..start];
    let follows_blank_line = [&b"\n\n"[..], b"\n\r\n"]
        .iter()
        .any(|ending| before.ends_with(ending));
    let is_directive = text[first.range()] == *b"#" && before.last().is_some_and(is_line_end);
    if follows_blank_line || is_directive {
        start
    } else {
        top
    }
}
