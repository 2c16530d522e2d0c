//! `#line` directives, by which a compiler names the places of the original in a migrated file.

use graphshift_core::{Edit, LineIndex, apply};

use crate::lex::{MAX_FILE_BYTES, TokenKind, scan};
use crate::rewrite::layout::{has_line_end, is_line_end};

/// For each line of `migrated`, which is `original` with the edits made: the line where it ends there.
pub fn original_lines(original: &[u8], edits: &[Edit], migrated: &[u8]) -> Vec<usize> {
    let (before, after) = (LineIndex::new(original), LineIndex::new(migrated));
    let mut edits = edits.iter().peekable();
    // The same place in both, after the last edit that was passed.
    let (mut old, mut new) = (0, 0);
    let ends = (1..=after.line_count()).map(|line| after.line_range(line).end.saturating_sub(1));
    ends.map(|end| {
        let end_of = |edit: &Edit, old, new| new + edit.range.start - old + edit.replacement.len();
        while let Some(edit) = edits.next_if(|edit| end_of(edit, old, new) <= end) {
            (old, new) = (edit.range.end, end_of(edit, old, new));
        }
        let copied = old + end - new;
        let offset = edits
            .peek()
            .map_or(copied, |next| copied.min(next.range.start));
        before.position(offset).line
    })
    .collect()
}

/// The edits as one, after which lines have the numbers that they had. Added lines join their
/// neighbours where they can, and `#line` does the rest.
pub(crate) fn keeping_lines(original: &[u8], mut edits: Vec<Edit>) -> Vec<Edit> {
    if edits.is_empty() {
        return edits;
    }
    for edit in &mut edits {
        let (before, replaced) = (&original[..edit.range.start], &original[edit.range.clone()]);
        if edit.replacement.is_empty() && before.last().is_none_or(is_line_end) {
            edit.replacement
                .extend(replaced.iter().filter(|byte| is_line_end(byte)));
        } else if has_line_end(&edit.replacement)
            && !has_line_end(replaced)
            && can_join(original, edit)
        {
            let mut lines = edit.replacement.split(is_line_end);
            let first = lines.next().into_iter();
            let lines = Vec::from_iter(first.chain(lines.map(<[u8]>::trim_ascii_start)));
            edit.replacement = lines.join(&b' ');
        }
    }
    let migrated = apply(original, &edits);
    let lines = original_lines(original, &edits, &migrated);
    vec![Edit::new(
        0..original.len(),
        with_line_numbers(&migrated, &lines, None),
    )]
}

/// Whether the edit's lines can become one: no directive, splice or comment needs their ends.
fn can_join(original: &[u8], edit: &Edit) -> bool {
    let mut lines_before = original[..edit.range.start].rsplit(is_line_end);
    let needs_line_end = |text: &[u8]| {
        memchr::memchr2(b'#', b'\\', text).is_some() || memchr::memmem::find(text, b"//").is_some()
    };
    !lines_before.next().is_some_and(needs_line_end)
        && !needs_line_end(&edit.replacement)
        && !original[edit.range.end..]
            .trim_ascii_start()
            .starts_with(b"#")
}

/// Gives each line of `text` its number in `lines`, and the file the name. Lines within a comment, a
/// string or a macro count on from its first. A `#line` of the file's own rules from there on.
pub fn with_line_numbers(text: &[u8], lines: &[usize], name: Option<&str>) -> Vec<u8> {
    if text.len() > MAX_FILE_BYTES {
        return text.to_vec();
    }
    let (index, tokens) = (LineIndex::new(text), scan(text));
    let top = index.line_range(1).start;
    let mut edits = Vec::from_iter(name.map(|name| {
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        Edit::new(
            top..top,
            format!("#line 1 \"{}\"\n", name.replace(['\n', '\r'], " ")),
        )
    }));
    // What the compiler adds to a line of the text, if that is known.
    let mut drift = Some(0);
    let (mut line, mut in_directive, mut has_drifted) = (1, false, false);
    for (at, token) in tokens.iter().enumerate() {
        let start = token.start as usize;
        while line < index.line_count() && index.line_range(line).end <= start {
            line += 1;
        }
        let line_start = index.line_range(line).start;
        let is_first = !in_directive
            && token.kind != TokenKind::Boundary
            && text[line_start..start].iter().all(u8::is_ascii_whitespace)
            && !text[..line_start].trim_ascii_end().ends_with(b"\\");
        if let Some(&wanted) = lines.get(line - 1).filter(|_| is_first) {
            let needed = Some(wanted.wrapping_sub(line));
            if std::mem::replace(&mut drift, needed) != needed {
                has_drifted = true;
                edits.push(Edit::new(
                    line_start..line_start,
                    format!("#line {wanted}\n"),
                ));
            }
        }
        match token.kind {
            TokenKind::Boundary => in_directive = false,
            TokenKind::DirectiveStart => {
                in_directive = true;
                match tokens.get(at + 1).map(|word| &text[word.range()]) {
                    Some([b'0'..=b'9', ..] | b"line") => break,
                    // The compiler may have skipped the last directive.
                    Some([b'e', b'l', ..] | b"endif") if has_drifted => drift = None,
                    _ => {}
                }
            }
            _ => {}
        }
    }
    apply(text, &edits)
}
