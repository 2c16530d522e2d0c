//! Random kernels with barriers, judged against their migrations. Needs a C++20 compiler, and no SYCL.
//!
//! | Variable | Default | Sets |
//! |---|---|---|
//! | `JUDGE_SEED` | 0 | the first seed |
//! | `JUDGE_COUNT` | 600 | how many kernels |
//! | `JUDGE_SHRINK` | 1 | how many failures of each kind are shrunk and shown |
//! | `JUDGE_STRICT` | 0 | with 1, each diagnostic and needless guard is a failure |
//! | `JUDGE_CUDA` | none | a folder that gets the kernels as `main.cu` and `migrated.sycl.cpp`, and their `prediction.txt` |
//!
//! `cargo test -p graphshift-cpp --test judge random_kernels -- --nocapture` prints the counts.

mod device_program;
mod generator;
mod kernel;
mod machine;
mod migration;
mod shrink;
mod syntax;
mod tally;
mod verdict;

use std::path::Path;
use std::{env, fs};

use device_program::DeviceProgram;
use generator::generate;
use machine::{Language, Machine, Run};
use shrink::shrink;
use tally::Tally;
use verdict::{Failure, Judge};

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| {
        (text.parse()).unwrap_or_else(|_| panic!("{name} must be a number, and is {text:?}"))
    })
}

fn show_shrunk(judge: &Judge, seed: u64, failure: Failure) {
    let (kernel, Failure { kind, detail }) = shrink(judge, generate(seed), failure);
    let source = kernel.source();
    let migrated = (judge.migrate)(&source).text;
    println!("==== seed {seed}: {kind}\n{source}---- its migration\n{migrated}{detail}\n");
}

#[test]
fn random_kernels_keep_their_results_or_are_reported() {
    let first = setting("JUDGE_SEED", 0);
    let seeds = first..first + setting("JUDGE_COUNT", 600);
    let mut judge = Judge::new(migration::migrate);
    judge.is_strict = setting("JUDGE_STRICT", 0) != 0;
    if let Some(folder) = env::var_os("JUDGE_CUDA") {
        let folder = Path::new(&folder);
        let program = DeviceProgram::new(&judge, &Vec::from_iter(seeds.clone().map(generate)));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(folder.join("main.cu"), program.source))
            .and_then(|()| fs::write(folder.join("migrated.sycl.cpp"), program.migrated))
            .and_then(|()| fs::write(folder.join("prediction.txt"), program.prediction))
            .expect("JUDGE_CUDA names a writable folder");
    }

    let tally = Tally::of(&judge, seeds);
    println!("{tally}");
    let has_passed = tally.failed.is_empty();
    for mut failures in tally.failed.into_values() {
        failures.sort_by_cached_key(|(seed, _)| generate(*seed).source().len());
        failures.truncate(setting("JUDGE_SHRINK", 1) as usize);
        for (seed, failure) in failures {
            show_shrunk(&judge, seed, failure);
        }
    }
    assert!(has_passed, "some kernels failed");
    // Shares mean nothing in a run of a few seeds.
    if tally.kernels >= 100 {
        assert!(tally.matched * 3 > tally.kernels * 2, "too few match");
        assert!(tally.guarded * 4 > tally.kernels, "too few need guards");
        assert!(tally.untouched * 8 > tally.kernels, "too few are uniform");
    }
}

#[test]
fn a_migration_without_guards_is_caught_and_shrunk() {
    let judge = Judge::new(migration::without_guards);
    let mut tally = Tally::of(&judge, 0..40);
    let mut missed = tally.failed.remove("missed-barrier").unwrap_or_default();
    assert!(missed.len() >= 10, "{} were caught", missed.len());
    let (seed, failure) = missed.remove(0);
    let (smallest, _) = shrink(&judge, generate(seed), failure);
    let source = smallest.source();
    assert!(source.len() < generate(seed).source().len(), "{source}");
    assert!(source.lines().count() <= 20, "{source}");
}

#[test]
fn effects_of_threads_that_have_left_are_caught() {
    let tally = Tally::of(&Judge::new(migration::with_open_guards), 0..40);
    assert!(tally.failed.contains_key("wrong result"), "{tally}");
}

#[test]
fn the_machine_blames_each_fault_on_its_own_kernel() {
    let bodies = [
        "if (threadIdx.x) wait(); else wait();",
        "JUDGE_LOOP for (unsigned i = 0; i < 2; ++i) JUDGE_TURN if (threadIdx.x % 2 == i) wait();",
        "for (;;) wait();",
        "for (;;) {}",
        "out[0] = n / threadIdx.x;",
        "{",
        "if (threadIdx.x >= n) return; out[0] = __syncthreads_count(1);",
    ];
    let sources = bodies.map(|body| {
        format!(
            "void wait() {{ __syncthreads(); }}
             void entry(unsigned *out, const unsigned *, unsigned n) {{ {body} }}\n"
        )
    });
    let runs = Machine::new().run(Language::Cuda, &sources.each_ref().map(String::as_str));
    let stops = [
        "different-barriers",
        "different-barriers",
        "endless",
        "endless",
        "crash",
    ];
    assert_eq!(runs[..5], stops.map(|why| Run::Stopped(why.to_owned())));
    assert!(matches!(&runs[5], Run::Rejected(_)), "{runs:?}");
    assert!(
        matches!(&runs[6], Run::Cells(cells) if cells.starts_with("3 0 ")),
        "{runs:?}"
    );
}
