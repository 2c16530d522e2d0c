//! Puts the conformance programs through Intel's GPU driver, which compiles and checks but executes
//! nothing: see docs/intel-gpus.md. `cargo test --test intel capture/` runs one group.

#[path = "../support/mod.rs"]
mod support;

mod driver;

use std::path::{Path, PathBuf};

use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

use driver::{PRODUCTS, SPINS};
use support::{repository, run};

/// The faults of the cases that are left out.
const LEFT_OUT: [&str; 2] = ["not built", "too slow"];

/// A row of `exceptions.tsv`.
#[derive(Clone, Copy)]
struct Exception {
    cases: &'static str,
    products: &'static str,
    fault: &'static str,
}

fn exceptions() -> impl Iterator<Item = Exception> {
    let rows = include_str!("exceptions.tsv").lines();
    rows.filter(|row| !row.starts_with('#')).map(|row| {
        let [cases, products, fault, _reason] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("an exception has four columns: {row}");
        };
        let is_known = repository("tests/conformance").join(cases).exists();
        assert!(is_known, "there is no such case: {row}");
        Exception {
            cases,
            products,
            fault,
        }
    })
}

fn excused_faults(case: &Path, product: &str) -> Vec<&'static str> {
    let applies = |it: &Exception| {
        case.starts_with(repository("tests/conformance").join(it.cases))
            && (it.products == "all" || it.products.split(' ').any(|one| one == product))
    };
    exceptions().filter(applies).map(|it| it.fault).collect()
}

fn main() {
    let own: [(&str, fn()); 7] = [
        ("each_kind_of_fault_is_found", each_kind_of_fault_is_found),
        ("printf_takes_any_argument", printf_takes_any_argument),
        ("structures_reach_the_limit", structures_reach_the_limit),
        ("halves_act_as_int128", halves_act_as_int128),
        ("replays_queue_ahead", replays_queue_ahead),
        ("code_is_as_short_as_by_hand", code_is_as_short_as_by_hand),
        (
            "matrix_units_get_the_right_elements",
            matrix_units_get_the_right_elements,
        ),
    ];
    let mut trials = Vec::from_iter(own.map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    }));
    let root = repository("tests/conformance");
    for found in WalkDir::new(&root)
        .min_depth(2)
        .max_depth(2)
        .sort_by_file_name()
    {
        let case = found.unwrap().into_path();
        if case.is_dir() {
            let name = case.strip_prefix(&root).unwrap().display().to_string();
            let excused = excused_faults(&case, "all");
            let is_left_out = LEFT_OUT.iter().any(|words| excused.contains(words));
            trials.push(Trial::test(name, move || check(&case)).with_ignored_flag(is_left_out));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// One, by the case's name, since all three for each case would take CI past its hour.
fn products_for(case: &Path) -> &'static [&'static str] {
    if std::env::var_os("ALL_INTEL_GPUS").is_some() {
        return &PRODUCTS;
    }
    let name = case.file_name().unwrap().as_encoded_bytes();
    let turn = name.iter().map(|&byte| usize::from(byte)).sum::<usize>() % PRODUCTS.len();
    &PRODUCTS[turn..=turn]
}

/// The conformance suite has left the program in the cache.
fn check(case: &Path) -> Result<(), Failed> {
    let program = support::try_build(case, &[])?;
    let mut report = Vec::new();
    for &product in products_for(case) {
        let excused = excused_faults(case, product);
        let ran = run(&mut driver::command(
            product,
            &program,
            excused.contains(&SPINS),
        ));
        let mut faults = driver::faults(&ran);
        faults.retain(|fault| !excused.iter().any(|words| fault.contains(words)));
        report.extend(faults.iter().map(|fault| format!("{product}: {fault}")));
    }
    match report.is_empty() {
        true => Ok(()),
        false => Err(report.join("\n").into()),
    }
}

/// Builds a program that must have no fault on any product, and returns what it printed on each.
fn faultless(case: &str) -> (PathBuf, [String; 3]) {
    let program = support::build(repository(case), &[]);
    let printed = PRODUCTS.map(|product| {
        let ran = run(&mut driver::command(product, &program, false)).exits(0);
        assert!(driver::faults(&ran).is_empty(), "{ran}");
        ran.stdout
    });
    (program, printed)
}

fn each_kind_of_fault_is_found() {
    let program = support::build(repository("tests/intel/faulty"), &[]);
    for product in PRODUCTS {
        let finds = |mode: &str, wanted: Option<&str>| {
            let mut command = driver::command(product, &program, mode == "spin");
            let ran = run(command.arg(mode).env("GRAPHSHIFT_LOG", "info"));
            let (entry_points, others): (Vec<_>, Vec<_>) = driver::faults(&ran)
                .into_iter()
                .partition(|fault| fault.contains("never_launched"));
            assert_eq!(entry_points.len(), 2, "{ran}");
            match wanted {
                Some(words) => assert!(others.iter().any(|it| it.contains(words)), "{ran}"),
                None => assert!(others.is_empty(), "{ran}"),
            }
            ran
        };
        finds("graph", None).complains("a native SYCL graph");
        finds("refused-graph", Some("SYCL Graph"));
        finds("bad-call", Some("UR_RESULT_ERROR_INVALID_ENUMERATION"));
        finds("crash", Some("crashed"));
        finds("spin", Some(SPINS));
    }
}

fn printf_takes_any_argument() {
    let (program, _) = faultless("tests/faults/printf-bool");
    let on_cpu = run(&mut support::program(program)).exits(0);
    assert_eq!(
        on_cpu.stdout,
        "1\n1 0 -1\na 97 -3 1\n1.0\nyes\na\non 1\n  1\n"
    );
}

fn structures_reach_the_limit() {
    let (program, printed) = faultless("tests/faults/struct-arguments");
    for lines in printed {
        assert_eq!(lines.matches("error 0,").count(), 5, "{lines}");
    }
    let on_cpu = run(&mut support::program(program)).exits(0);
    assert_eq!(
        on_cpu.stdout.matches("error 0, right").count(),
        5,
        "{on_cpu}"
    );
}

fn halves_act_as_int128() {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("intel-halves");
    let mut compile = support::program("c++");
    compile.args(["-std=gnu++14", "-O1", "-o"]).arg(&program);
    compile.arg("-I").arg(repository("runtime-shim/include"));
    run(compile.arg(repository("tests/intel/halves.cpp"))).exits(0);
    let ran = run(&mut support::program(program)).exits(0);
    assert_eq!(ran.stdout, "0 wrong of 20221332\n");
}

/// Of four windows, each with four copies. Six of ten replays find all of them busy.
fn replays_queue_ahead() {
    let program = support::build(repository("tests/intel/replays"), &[]);
    let busy = driver::library("busy");
    for product in PRODUCTS {
        let mut command = support::intel_driver::script();
        let ran = run(command.args([product, "--preload"]).args([&busy, &program])).exits(0);
        let expected = "16 graphs, 1200 kernels, 0 waits\n4 graphs, 0 kernels, 0 waits\n";
        assert_eq!(ran.stdout, expected, "{product}");
    }
}

fn code_is_as_short_as_by_hand() {
    let program = support::build(repository("benches/kernels"), &["-D", "HANDWRITTEN"]);
    for product in PRODUCTS {
        let mut counts = support::program(repository("benches/kernels/counts"));
        let table = run(counts.arg(product).arg(&program)).exits(0).stdout;
        let figures = |kernel: &str| -> Vec<u32> {
            let row = table.lines().find_map(|row| row.strip_prefix(kernel));
            row.unwrap()
                .split_whitespace()
                .flat_map(str::parse)
                .collect()
        };
        for kernel in ["saxpy", "stencil", "product", "reduce", "intrinsics"] {
            let [count, spilled, shared, _, by_hand, spilled_by_hand, ..] = figures(kernel)[..]
            else {
                panic!("{kernel} lacks figures on {product}\n{table}");
            };
            let declared = if kernel == "product" { 2048 } else { 32 };
            let is_lean = count > 0 && count * 4 <= by_hand * 5 && spilled <= spilled_by_hand;
            assert!(
                is_lean && shared <= declared,
                "{kernel} on {product}\n{table}"
            );
        }
        for kernel in ["by_wmma", "by_mma"] {
            let uses_matrix_units = figures(kernel)[3] != 0;
            assert_eq!(uses_matrix_units, product != "dg2", "{product}\n{table}");
        }
    }
}

/// On the CPU, with plain loops for what `joint_matrix` is specified to do.
fn matrix_units_get_the_right_elements() {
    let options = ["-D", "GS_DETAIL_MATRIX_UNITS=plain_loops"];
    let program = support::build(repository("tests/intel/matrix-loops"), &options);
    let ran = run(&mut support::program(program)).exits(0);
    assert_eq!(ran.stdout, "512 of 512\n".repeat(3) + "256 of 256\n");
}
