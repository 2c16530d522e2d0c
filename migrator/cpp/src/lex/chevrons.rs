//! `kernel<<<grid, block>>>(arguments)`, which no C++ parser reads, and which macros may take apart.

use super::lexer::punct;
use super::source::{Source, Span};

pub struct Launch {
    /// The expression that names the kernel, unless a macro or an `#if` keeps it apart.
    pub kernel: Option<Span>,
    pub opening: Span,
    /// None if the same statement or macro has no `>>>`.
    pub closing: Option<Span>,
}

impl Launch {
    /// `open` is the first `<`.
    pub fn at(source: &Source<'_>, open: usize) -> Launch {
        let is_whole = |start: &usize| !source.is_split(*start, open);
        Launch {
            kernel: callee_start(source, open)
                .filter(is_whole)
                .map(|start| start..open),
            opening: source.chevrons(open),
            closing: closing_chevrons(source, open).map(|close| source.chevrons(close)),
        }
    }

    /// The whole call, if it is part of a larger expression, where a comma would change its meaning.
    pub fn as_operand(&self, source: &Source<'_>) -> Option<Span> {
        let (start, arguments) = (self.kernel.as_ref()?.start, self.closing.as_ref()?.end);
        let end = source.after(arguments);
        let is_statement = source.starts_statement(start)
            && source.punct(end) == b';'
            && !source
                .ancestors(start)
                .any(|open| source.punct(open) == b'(' && source.is_identifier(open - 1));
        (source.punct(arguments) == b'(' && source.partner(arguments) < end && !is_statement)
            .then_some(start..end)
    }
}

/// The first of the three `>` that end the configuration.
fn closing_chevrons(source: &Source<'_>, open: usize) -> Option<usize> {
    let rest = source.top_level(source.chevrons(open).end..usize::MAX);
    let mut rest = rest.take_while(|&at| {
        !source.ends_group(at) && source.punct(at) != b';' && !source.opens_chevrons(at)
    });
    rest.find(|&at| {
        source.chevrons(at).all(|at| source.punct(at) == b'>')
            && !matches!(source.punct(source.chevrons(at).end), b'>' | punct::SCOPE)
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
            b'>' if source.angle_start(last).is_some() => template_start(source, last),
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

/// The first token of the name whose template arguments end here. In `k<int, N < 2>` the angles pair
/// `N` with the end; but no statement has a launch after `<`, or after a comparison and a comma.
fn template_start(source: &Source<'_>, close: usize) -> usize {
    const LONGEST_ARGUMENTS: usize = 100;
    let mut start = source.name_start(close);
    let is_in_block = source.punct(source.parent(start)) != b'(';
    while source.punct(start - 1) == b'<' || (source.punct(start - 1) == b',' && is_in_block) {
        let earlier = (1..start)
            .rev()
            .take(LONGEST_ARGUMENTS)
            .filter(|&at| source.parent(at) == source.parent(start));
        let mut statement = earlier
            .take_while(|&at| !source.is_boundary(at) && !b";{}".contains(&source.punct(at)));
        match statement.find(|&at| {
            source.punct(at) == b'<'
                && source.is_identifier(at - 1)
                && source.angle_end(at).is_none_or(|end| end > close)
        }) {
            Some(open) => start = source.name_start(open - 1),
            None => break,
        }
    }
    start
}
