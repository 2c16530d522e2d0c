//! What devices tell of themselves, and what is said of their limits.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use crate::support::intel_driver::under;
use crate::support::{build, program, repository, run};

static PROGRAM: LazyLock<PathBuf> =
    LazyLock::new(|| build(repository("tests/toolchain/inputs/properties.cu"), &[]));

/// 24 rows of 256 floats, 10 cells of 16 bytes and 100 integers.
const STATIC_SHARED: &str = "static shared bytes 0 and 25136\n";

#[test]
fn the_cpu_shares_the_hosts_memory() {
    run(&mut program(&*PROGRAM))
        .exits(0)
        .prints("integrated 1, managed 1, concurrently 1, registered 1\n")
        .prints(STATIC_SHARED);
}

#[test]
fn an_intel_gpus_multiprocessors_are_its_cores() {
    for (product, cores, threads) in [("dg2", 32, 4096), ("pvc", 64, 2048), ("bmg", 20, 2048)] {
        run(&mut under(product, &*PROGRAM))
            .exits(0)
            .prints(&format!("{cores} multiprocessors of {threads} threads\n"))
            .prints("integrated 0, managed 1, concurrently 0, registered 0\n")
            .prints(STATIC_SHARED)
            .prints(&format!("blocks {} and", threads / 256));
    }
}

#[test]
fn what_is_said_to_fit_can_be_launched() {
    let fits = |mut command: Command, added: u32, grids: &str| {
        let shared = format!("the runtime takes {added} KB, blocks 1 and 0, error 0");
        let ran = run(command.arg("limits")).exits(0);
        assert_eq!(ran.stdout, format!("{shared}\ncooperative {grids}\n"));
    };
    fits(program(&*PROGRAM), 4, "1, errors 0 and 0");
    fits(under("dg2", &*PROGRAM), 0, "0, errors 720 and 0");
    fits(under("pvc", &*PROGRAM), 0, "1, errors 0 and 0");
    fits(under("bmg", &*PROGRAM), 0, "1, errors 0 and 0");
}

/// Otherwise a program that polls would never learn that its kernel has ended.
#[test]
fn a_query_of_a_stream_reaches_the_driver() {
    for product in ["dg2", "pvc", "bmg"] {
        let mut command = under(product, &*PROGRAM);
        let ran = run(command.arg("poll").env("UR_L0_DEBUG", "1")).exits(0);
        let after = ran.stderr.split_once("polling\n").unwrap().1;
        let calls = after.split_once("polled\n").unwrap().0;
        let questions = ["zeEventQueryStatus", "zeCommandListHostSynchronize"];
        assert!(questions.iter().any(|it| calls.contains(it)), "{calls}");
    }
}

#[test]
fn urgent_streams_have_urgent_queues() {
    for mut command in [program(&*PROGRAM), under("dg2", &*PROGRAM)] {
        assert_eq!(run(command.arg("priorities")).exits(0).stdout, "0 1 0 1 ");
    }
}

#[test]
fn the_settings_that_a_message_names_lift_an_arcs_limit() {
    for (attempt, error) in [("doubles", 209), ("large", 2)] {
        let refused = run(under("dg2", &*PROGRAM).arg(attempt)).exits(error);
        let words = refused.stderr.split_whitespace();
        let settings = words.filter_map(|word| word.split_once('='));
        run(under("dg2", &*PROGRAM).arg(attempt).envs(settings)).exits(0);
    }
}
