//! Marks on errors. A mark fails a build that reaches it, and later runs report it again. GS102 gets
//! none: the compiler knows whether the name is declared. Nor does a flag that the runtime refuses.

use std::collections::BTreeSet;

use graphshift_core::{Code, Kind, Rule, Severity, Status};
use rustc_hash::FxHashSet;

use crate::analysis::FileView;
use crate::codes;
use crate::lex::{Source, TokenKind, Word, one};
use crate::rewrite::{BRANCHES, COMMON_HEADER, Changes, Need, Rewriter, UNKNOWN};

/// A statement that fails if a kernel reaches it.
const MARK: &str = "GS_UNMIGRATED";
/// For device code where no statement can stand. It fails wherever the device's pass reads it.
const TOKEN_MARK: &str = "GS_UNMIGRATED_TOKEN";
/// A statement that fails if code is generated for it.
const HOST_MARK: &str = "GS_UNMIGRATED_ON_HOST";
/// It fails wherever it is read, and so needs no definition.
const HERE_MARK: &str = "GS_UNMIGRATED_HERE";

pub fn mark_errors(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let mut errors = std::mem::take(&mut rewriter.errors);
    errors.sort_by_key(|&(at, code)| (at, code.id));
    errors.dedup();
    errors
        .retain(|&(at, _)| !(view.rules.get_bytes(source.bytes(at))).is_some_and(is_refused_flag));
    if view.context.is_migrated() {
        report_refused_flags(rewriter);
    }
    let mut has_mark = vec![false; errors.len()];
    let marks = view.sites.iter().filter(|site| is_mark(source, site.at));
    for (at, code) in marks.filter_map(|site| Some((site.at, code_of(source, site.at)?))) {
        let (marked, mut is_reported) = (at..end_of_marked(view, at), false);
        // An error's statement may go on after that end, with an `else`.
        let is_covered = |place| {
            marked.contains(&place)
                || statement_of(view, place).is_some_and(|it| marked.contains(&it))
        };
        let first = errors.partition_point(|error| error.0 < at);
        let last = view
            .outline
            .function_at(at)
            .map_or(0, |it| it.end)
            .max(marked.end);
        let near = (first..)
            .zip(&errors[first..])
            .take_while(|(_, error)| error.0 < last);
        for (index, _) in near.filter(|(_, error)| error.1 == code && is_covered(error.0)) {
            (has_mark[index], is_reported) = (true, true);
        }
        if !is_reported {
            let message = format!("an earlier migration left this: {}", code.title);
            let help = format!("mend the place, and remove the `{}`", source.string(at));
            rewriter.report(code, one(at), message, &help);
        }
    }
    let mut marked = FxHashSet::default();
    let unmarked = errors.into_iter().zip(has_mark).filter(|pair| !pair.1);
    for ((at, code), _) in unmarked.filter(|((_, code), _)| **code != UNKNOWN) {
        if source.word(at) == Word::Asm {
            swallow_assembly(rewriter, at, code);
        } else if source.token(at).kind == TokenKind::HeaderName {
            refuse_header(rewriter, at, code);
        } else if let Some((before, mark, end)) = mark_for(rewriter, at)
            && marked.insert((before, code.id))
        {
            rewriter.prepend(before, &format!("{mark}({}){end} ", code.id));
        }
        if view.may_run_on_device(at) {
            rewriter.changes.need(COMMON_HEADER, Need::InHostUnit);
        }
    }
}

/// It is only a number, and programs pass it to learn whether the call takes it.
fn is_refused_flag(rule: &Rule) -> bool {
    rule.kind == Kind::Constant
        && rule.status == Status::Unsupported
        && !rule.replacement.is_empty()
}

fn report_refused_flags(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for site in &view.sites {
        let rule = view.rules.original(source.bytes(site.at));
        if let Some(rule) = rule.filter(|rule| is_refused_flag(rule)) {
            rewriter.report_row(one(site.at), rule, &rule.replacement);
        }
    }
}

/// Marks the tokens that the variants of a file would change in different ways.
pub fn mark_conflicts(changes: &mut Changes) {
    let conflicts = changes.diagnostics.iter().filter(|it| *it.code == BRANCHES);
    let offsets: BTreeSet<_> = conflicts.map(|found| found.range.start).collect();
    for offset in offsets {
        for patch in changes.patches_in(offset..offset + 1) {
            (patch.before).insert_str(0, &format!("{HERE_MARK}({}) ", BRANCHES.id));
        }
    }
}

/// The token that an error's mark goes before, the mark, and what ends it.
fn mark_for(rewriter: &Rewriter<'_>, at: usize) -> Option<(usize, &'static str, &'static str)> {
    let (view, source) = (rewriter.view, rewriter.source);
    let in_device_code = view.may_run_on_device(at);
    if let Some(start) = statement_of(view, at) {
        // A name that stays CUDA's stops the compiler before it generates code, except in a template.
        let is_template = view.outline.function_at(at)?.template.is_some();
        let mark = match in_device_code {
            true => MARK,
            false if is_template || rewriter.is_renamed(at) => HOST_MARK,
            false => HERE_MARK,
        };
        return Some((start, mark, ";"));
    }
    if let Some(start) = declaration_of(view, at).filter(|_| !in_device_code) {
        return Some((start, HERE_MARK, ";"));
    }
    let in_body = source.define_at(at).map(|found| found.body.contains(&at));
    let can_stand = in_body.unwrap_or(!source.is_in_directive(at)) && !source.is_pasted(at);
    let mark = if in_device_code {
        TOKEN_MARK
    } else {
        HERE_MARK
    };
    can_stand.then_some((source.name_start(at), mark, ""))
}

/// The start of the statement around a token, in a function.
fn statement_of(view: &FileView<'_>, at: usize) -> Option<usize> {
    let source = view.source;
    let body = view.outline.function_at(at)?.body?;
    let start = (!source.is_in_directive(at)).then(|| source.statement_before(at, body))??;
    (!source.is_split(start, at)).then_some(start)
}

/// The start of the declaration around a token, outside function bodies.
fn declaration_of(view: &FileView<'_>, at: usize) -> Option<usize> {
    let (source, variables) = (view.source, &view.outline.variables);
    let start = match view.outline.function_at(at) {
        Some(function) if function.body.is_some_and(|body| body < at) => return None,
        Some(function) => function.head.start,
        None => {
            let earlier = &variables[..variables.partition_point(|it| it.span.start <= at)];
            earlier.last().filter(|it| at < it.span.end)?.span.start
        }
    };
    (!source.is_in_directive(at) && !source.is_split(start, at)).then_some(start)
}

/// A line of its own, before the `#include`: the compiler stops at a header that it does not find.
fn refuse_header(rewriter: &mut Rewriter<'_>, header: usize, code: &Code) {
    let (source, mark) = (rewriter.source, format!("error {MARK}({})", code.id));
    let before = source.text[..source.offset(header)].rsplit(|&byte| byte == b'\n');
    let is_marked = |line: &[u8]| line.trim_ascii_end().ends_with(mark.as_bytes());
    if !before.take(2).any(is_marked) {
        rewriter.prepend(header - 1, &format!("{mark}\n#"));
    }
}

/// The host's assembler would refuse it even in a function that nothing calls.
fn swallow_assembly(rewriter: &mut Rewriter<'_>, keyword: usize, code: &Code) {
    let source = rewriter.source;
    let open = source.ptx_operands(keyword);
    if let Some(close) = open.map(|open| source.partner(open)).filter(|&at| at != 0) {
        let written = source.string(keyword);
        rewriter.replace(keyword, format!("{MARK}({}, {written}", code.id));
        rewriter.replace(close, "))");
    }
}

fn is_mark(source: &Source<'_>, at: usize) -> bool {
    source.word(at) == Word::Mark && source.has_arguments(at)
}

/// The end of the statement or head that a mark stands before, or of the mark itself if it holds one.
fn end_of_marked(view: &FileView<'_>, mark: usize) -> usize {
    let (source, mut at) = (view.source, mark);
    while is_mark(source, at) {
        let end = source.with_arguments(at).end;
        if source.arguments_of(at).len() > 1 {
            return end;
        }
        at = end + usize::from(source.punct(end) == b';');
    }
    let body = view.outline.function_at(at).and_then(|found| found.body);
    while !source.ends_group(at) && source.punct(at) != b';' && Some(at) != body {
        at = source.after(at);
    }
    at
}

fn code_of(source: &Source<'_>, mark: usize) -> Option<&'static Code> {
    let id = source.bytes(source.arguments_of(mark).start);
    let mut codes = codes::ALL.iter().copied();
    codes.find(|code| code.id.as_bytes() == id && code.severity == Severity::Error)
}
