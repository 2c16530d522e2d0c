//! CUDA 11's texture references, of which CUDA 13 can record no conformance case.

use crate::support::{self, RUN_LIMIT, repository};

#[test]
fn a_reference_reads_what_it_is_bound_to_with_its_latest_settings() {
    let program = support::build(repository("tests/runtime/texture_references"), &[]);
    support::run_within(&mut support::program(&program), RUN_LIMIT)
        .exits(0)
        .prints("7 5 0 2 1.75 2.5 50 0.2 error 0, misaligned 1\n");
}
