use std::cell::LazyCell;
use std::collections::HashSet;

use crate::analysis::FileView;
use crate::lex::{Span, Word, punct};
use crate::rewrite::{Rewriter, structural_rule};

structural_rule! {
    /// In a template's device code, a member that is called with a constant as its first template argument gets the keyword
    /// `template`. C++ asks for it where the class depends on a template's parameter, and nvcc does not.
    name: "dependent-templates",
    codes: [],
    fixture: r#"
template <class Tile, int N> __device__ float sum(Tile tile) {
  return Tile::load<N>(0) + tile.at<N - 1>(1) + std::get<0>(tile.parts);
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    let aliases = LazyCell::new(|| aliases(view));
    for site in &view.sites {
        let at = site.at;
        let is_member = matches!(source.punct(at - 1), b'.' | punct::ARROW);
        let is_qualified = is_member || source.punct(at - 1) == punct::SCOPE;
        if site.word != Word::Other || !is_qualified || !is_called_with_angles(view, at) {
            continue;
        }
        let lists = Vec::from_iter(view.outline.templates_around(source, at));
        let parameter = |name: usize| {
            let mut tokens = lists.iter().cloned().flatten();
            tokens.find(|&it| source.is_identifier(it) && source.bytes(it) == source.bytes(name))
        };
        let is_alias = |name: usize| aliases.contains(source.bytes(name));
        let is_type = |name: usize| {
            let is_whole = b",>*".contains(&source.punct(name + 1));
            let is_type_parameter = parameter(name)
                .is_some_and(|it| matches!(source.word(it - 1), Word::Typename | Word::ClassKey));
            source.word(name).is_built_in_type()
                || is_whole && (is_type_parameter || is_alias(name))
        };
        let may_depend = || {
            let mut qualifier: Span = source.name_start(at)..at;
            is_member || is_alias(qualifier.start) || qualifier.any(|it| parameter(it).is_some())
        };
        // Before a type nvcc needs the keyword too, so a call without it does not depend on a parameter.
        if !lists.is_empty() && may_depend() && !is_type(at + 2) {
            rewriter.prepend(at, "template ");
        }
    }
}

/// Whether `name<...>(` stands here, and cannot be two comparisons as people write them.
fn is_called_with_angles(view: &FileView<'_>, name: usize) -> bool {
    let (source, open) = (view.source, name + 1);
    let is_plain = |at: usize| !matches!(source.punct(at), b'&' | b'|' | b'?' | punct::WITH_EQUALS);
    source.punct(open) == b'<'
        && source.touches_previous(open)
        && source.angle_end(open).is_some_and(|close| {
            close > open + 1
                && source.punct(close + 1) == b'('
                && source.top_level(open..close).all(is_plain)
        })
        && view.may_run_on_device(name)
        && (view.outline.function_at(name))
            .is_some_and(|function| function.body.is_some_and(|body| body < name))
}

/// The names that the file's `using` and `typedef` declare.
fn aliases<'a>(view: &FileView<'a>) -> HashSet<&'a [u8]> {
    let source = view.source;
    let names = view.sites.iter().filter_map(|site| match site.word {
        Word::Using => (source.punct(site.at + 2) == b'=').then_some(site.at + 1),
        Word::Typedef => (source.top_level(site.at..usize::MAX))
            .find(|&at| source.punct(at) == b';' || source.ends_group(at))
            .map(|end| end - 1),
        _ => None,
    });
    names.map(|name| source.bytes(name)).collect()
}
