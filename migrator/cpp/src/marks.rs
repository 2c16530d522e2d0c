//! Marks on the errors in device code. A mark fails the build if a kernel reaches it, and later runs
//! report it again. GS102 gets none: the compiler knows whether the name is declared.

use graphshift_core::{Code, Severity};

use crate::analysis::{FileView, Side};
use crate::codes;
use crate::lex::{Source, Word, one};
use crate::rewrite::{Rewriter, UNKNOWN};

const MARK: &str = "GS_UNMIGRATED";
/// For places where no statement can stand. It fails wherever the device's pass reads it.
const TOKEN_MARK: &str = "GS_UNMIGRATED_TOKEN";

pub fn mark_errors(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let mut errors = std::mem::take(&mut rewriter.errors);
    errors.sort_by_key(|&(at, code)| (at, code.id));
    errors.dedup();
    let mut marked = Vec::new();
    let marks = view.sites.iter().filter(|site| is_mark(source, site.at));
    for (at, code) in marks.filter_map(|site| Some((site.at, code_of(source, site.at)?))) {
        let end = end_of_marked(source, at);
        let is_covered =
            |&(place, found): &(usize, &Code)| found == code && (at..end).contains(&place);
        if errors.iter().any(is_covered) {
            errors.retain(|error| !is_covered(error));
        } else {
            let message = format!("an earlier migration left this: {}", code.title);
            let help = format!("mend the place, and remove the `{}`", source.string(at));
            rewriter.report(code, one(at), message, &help);
        }
    }
    for (at, code) in errors.into_iter().filter(|&(_, code)| *code != UNKNOWN) {
        if source.word(at) == Word::Asm {
            swallow_assembly(rewriter, at, code);
        } else if is_read_with_device_header(view, at) {
            let body = view.outline.function_at(at).and_then(|found| found.body);
            let statement = body
                .filter(|_| !source.is_in_directive(at))
                .and_then(|body| source.statement_before(at, body))
                .filter(|&start| !source.is_split(start, at));
            match statement {
                Some(start) if marked.contains(&(start, code)) => {}
                Some(start) => {
                    marked.push((start, code));
                    rewriter.prepend(start, &format!("{MARK}({}); ", code.id));
                }
                None if source.is_pasted(at) => {}
                None => rewriter.prepend(at, &format!("{TOKEN_MARK}({}) ", code.id)),
            }
        }
    }
}

fn is_read_with_device_header(view: &FileView<'_>, at: usize) -> bool {
    let is_defined_here = view
        .source
        .define_at(at)
        .is_some_and(|found| found.name == at);
    match view.side(at) {
        _ if is_defined_here => false,
        Side::Device => true,
        Side::Both => !view.context.is_in_host_unit(),
        Side::Host | Side::Unknown => false,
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
    [MARK, TOKEN_MARK]
        .map(str::as_bytes)
        .contains(&source.bytes(at))
        && source.has_arguments(at)
}

/// The end of the statement that a mark stands before, or of the mark itself if it holds one.
fn end_of_marked(source: &Source<'_>, mark: usize) -> usize {
    let mut at = mark;
    while is_mark(source, at) {
        let end = source.with_arguments(at).end;
        if source.arguments_of(at).len() > 1 {
            return end;
        }
        at = end + usize::from(source.punct(end) == b';');
    }
    while !source.ends_group(at) && source.punct(at) != b';' {
        at = source.after(at);
    }
    at
}

fn code_of(source: &Source<'_>, mark: usize) -> Option<&'static Code> {
    let id = source.bytes(source.arguments_of(mark).start);
    let mut codes = codes::ALL.iter().copied();
    codes.find(|code| code.id.as_bytes() == id && code.severity == Severity::Error)
}
