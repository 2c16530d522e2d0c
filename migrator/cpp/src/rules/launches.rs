//! Launches.
//!
//! ```cpp
//! add<<<grid, block>>>(v);    gs::launch(grid, block), add(v);
//! ```
//!
//! The call stays a call, so C++ resolves overloads and converts arguments as it did. Chevrons that
//! a macro or an `#if` keeps apart from their kernel become `->* gs::chevrons(grid, block)`.

use super::{Rewriter, Side};
use crate::codes;
use crate::lex::{Source, Word, punct};

/// `open` is the first `<`.
pub(super) fn rewrite(rewriter: &mut Rewriter<'_>, open: usize) {
    let source = rewriter.source;
    let Some(close) = closing_chevrons(source, open) else {
        let help = "write it as `gs::launch(grid, block), kernel(arguments)`";
        return rewriter.report(
            &codes::LAUNCH,
            open..open + 3,
            "this `<<<` has no `>>>`",
            help,
        );
    };
    if rewriter.side(open) == Side::Device {
        let help = "launch the kernel from the host, or from a conditional node";
        return rewriter.report(
            &codes::DEVICE_LAUNCH,
            open..open + 3,
            "a kernel is launched from device code",
            help,
        );
    }
    rewriter.count(open, "<<<>>>");
    let is_whole = |start: &usize| {
        !source
            .conditionals
            .interrupts(source.offset(*start)..source.offset(open))
    };
    let Some(start) = callee_start(source, open).filter(is_whole) else {
        replace_chevrons(rewriter, open, "->* gs::chevrons(", false);
        return replace_chevrons(rewriter, close, ")", false);
    };
    let callee = rewriter.render(start..open);
    rewriter.remove(start..open);
    rewriter.replace(start, "gs::launch");
    replace_chevrons(rewriter, open, "(", true);
    replace_chevrons(rewriter, close, &format!("), {callee}"), true);
    let arguments = close + 3;
    let end = source.after(arguments);
    if source.punct(arguments) == b'('
        && source.partner(arguments) < end
        && !is_statement(source, start, end)
    {
        rewriter.wrap(start..end, "(", ")");
    }
}

fn replace_chevrons(rewriter: &mut Rewriter<'_>, first: usize, text: &str, closes_up: bool) {
    let source = rewriter.source;
    let is_opening = source.punct(first) == b'<';
    rewriter.remove(first..first + 3);
    rewriter.replace(first, text);
    let stays_in_line = |at| {
        !source
            .gap_before(at)
            .iter()
            .any(|byte| !b" \t".contains(byte))
    };
    for at in first..first + 3 {
        let joins = stays_in_line(at) && (at > first || closes_up || !is_opening);
        rewriter.changes.patch(source.token(at)).joins_previous = joins;
    }
    if stays_in_line(first + 3) && (is_opening || source.punct(first + 3) == b'(') {
        rewriter.replace(first + 2, "");
        rewriter.changes.patch(source.token(first + 2)).joins_next = true;
    }
}

/// The first of the three `>` that end the configuration.
fn closing_chevrons(source: &Source<'_>, open: usize) -> Option<usize> {
    let rest = source.top_level(open + 3..usize::MAX);
    let mut rest = rest.take_while(|&at| {
        !source.ends_group(at) && source.punct(at) != b';' && !source.opens_chevrons(at)
    });
    rest.find(|&at| {
        (at..at + 3).all(|at| source.punct(at) == b'>')
            && !matches!(source.punct(at + 3), b'>' | punct::SCOPE)
    })
}

/// The first token of the expression that names the kernel, such as `ops::add<T>` or `table[i]`.
fn callee_start(source: &Source<'_>, open: usize) -> Option<usize> {
    let (mut start, mut found) = (open, None);
    loop {
        let last = start - 1;
        start = match source.punct(last) {
            _ if source.is_boundary(last) => return found,
            b')' | b']' if source.partner(last) != 0 => {
                let first = source.partner(last);
                let is_header = source.word(first - 1).is_control();
                let is_cast = found.is_some()
                    && source.punct(last) == b')'
                    && !source.is_identifier(first - 1)
                    && source.punct(start) == b'(';
                if is_header || is_cast {
                    return found;
                }
                first
            }
            b'>' if source.angle_start(last).is_some() => source.name_start(last),
            _ if source.is_identifier(last) || source.is_pasted(last) => source.name_start(last),
            _ => return found,
        };
        found = Some(start);
        if matches!(source.punct(start - 1), b'.' | punct::ARROW) {
            start -= 1;
        } else if !b"([".contains(&source.punct(start)) {
            return found;
        }
    }
}

/// Whether a comma at the top level of these tokens is harmless.
fn is_statement(source: &Source<'_>, start: usize, end: usize) -> bool {
    let before = start - 1;
    let starts = match source.punct(before) {
        b';' | b'{' | b'}' => true,
        b')' => source.word(source.partner(before).max(1) - 1).is_control(),
        b':' => !(1..before)
            .rev()
            .take_while(|&at| !b";{}".contains(&source.punct(at)))
            .take(100)
            .any(|at| source.punct(at) == b'?'),
        _ => matches!(source.word(before), Word::Else | Word::Do) || source.is_boundary(before),
    };
    starts
        && source.punct(end) == b';'
        && !source
            .ancestors(start)
            .any(|open| source.punct(open) == b'(' && source.is_identifier(open - 1))
}
