//! First launches race with the setting up of device variables, so one good run shows little.

use std::path::Path;

use crate::support::{self, read, repository};
use crate::{input, start};

/// The races that these guard against spoil about every second run.
const RUNS: usize = 6;

fn check_often(source: &Path, expected: &str, modes: &[&str]) {
    let program = support::build(source, &[]);
    for replay in modes.repeat(RUNS) {
        let ran = start(&program, "", &[("GRAPHSHIFT_REPLAY", replay)]).exits(0);
        assert_eq!(ran.stdout, expected, "{ran}");
    }
}

#[test]
fn first_launches_need_no_wait_between_them() {
    for name in [
        "first-launches-with-device-variables",
        "first-launches-from-threads",
    ] {
        let case = repository("tests/conformance/runtime").join(name);
        check_often(
            &case,
            &read(case.join("expected.txt")),
            &["auto", "native", "eager"],
        );
    }
}

#[test]
fn nor_do_those_of_a_library() {
    check_often(&input("library-start"), "99999 0\n", &["auto"]);
}
