//! The uses of a device variable that an earlier migration has dealt with.

use super::placement::Placement;
use super::view::{FileView, Side};
use crate::index::Traits;
use crate::lex::{Symbol, last};

/// Returns a test for a name that may be a wrapped variable's.
pub fn migrated_uses<'a>(view: &'a FileView<'a>) -> impl Fn(usize) -> bool + 'a {
    let source = view.source;
    let has_get = move |at| {
        let next = source.with_template_arguments(at).end;
        source.punct(next) == b'.' && source.bytes(next + 1) == b"get"
    };
    let is_declared_here = move |at| {
        view.placements().iter().any(|(_, placement)| {
            let Placement::Variables(declaration, _) = placement else {
                return false;
            };
            let mut names = declaration.declarators.iter().map(|each| last(&each.name));
            names.any(|name| source.bytes(name) == source.bytes(at))
        })
    };
    // A `get()` may be all that the migration left in a header, unless it is the project's own method.
    let may_be_migrated = move || {
        let get = view.context.traits(Symbol::new(b"get"));
        !get.contains(Traits::OF_OBJECT) && !view.sites.iter().any(|site| site.word.is_space())
    };
    move |at| match view.context.is_migrated() {
        // CUDA that is added to a migrated file is migrated too.
        true => has_get(at) || !(view.side(at) == Side::Device || is_declared_here(at)),
        false => has_get(at) && may_be_migrated(),
    }
}
