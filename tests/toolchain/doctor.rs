//! `doctor`, with the real compiler.

use graphshift::driver::facts::FACTS;

use crate::support::{compiler, graphshift, run};

const SELECTOR: &str = "ONEAPI_DEVICE_SELECTOR";

#[test]
fn it_lists_what_there_is_and_one_working_device_is_enough() {
    let mut doctor = graphshift();
    run(doctor
        .arg("doctor")
        .env_remove(SELECTOR)
        .env("MKLROOT", "/none"))
    .exits(0)
    .prints(FACTS.word("compiler.version"))
    .prints(&compiler().display().to_string())
    .prints("missing  oneMKL was not found in /none")
    .prints("ok       oneDPL in /")
    .prints("ok       opencl:")
    .prints("replays a graph with the right result");
}

#[test]
fn a_device_that_programs_cannot_use_does_not_count() {
    run(graphshift().arg("doctor").env(SELECTOR, "hip:*"))
        .exits(1)
        .prints("is left out by ONEAPI_DEVICE_SELECTOR=hip:*");
    run(graphshift()
        .arg("doctor")
        .env_remove(SELECTOR)
        .env("GRAPHSHIFT_REPLAY", "sideways"))
    .exits(1)
    .prints("fails    opencl:")
    .prints("GRAPHSHIFT_REPLAY");
}
