//! The passes over one Rust file, in order.

use std::path::Path;

use graphshift_core::RuleSet;

use crate::crates::{Crates, Source};
use crate::rewrite::Rewrite;
use crate::{build_script, imports, kernels};

/// What follows from the file alone. `None` if it cannot be scanned.
pub fn run<'a>(
    file: &'a Path,
    source: &'a Source,
    crates: &'a Crates,
    rules: &'a RuleSet,
) -> Option<Rewrite<'a>> {
    let mut rewrite = Rewrite::new(file, source, crates, rules)?;
    imports::rewrite(&mut rewrite);
    for path in &rewrite.place.outline.paths {
        rewrite.path(path);
    }
    rewrite.methods();
    kernels::report(&mut rewrite);
    if rewrite.is_build_script() {
        build_script::rewrite(&mut rewrite);
    }
    Some(rewrite)
}
