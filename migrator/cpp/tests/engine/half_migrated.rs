//! A migrated file tells the others what its original did, and a second run only reports.

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::support::{Migrated, inputs, migrate_project, sources, workspace};
use graphshift_core::Severity;
use graphshift_cpp::STRUCTURAL_RULES;

type Files = Vec<(PathBuf, Vec<u8>)>;

/// The conformance cases, the faults, the samples, this suite's inputs and the rules' fixtures.
fn projects() -> Vec<(String, Files)> {
    let folders = [
        ("tests/conformance", 2),
        ("tests/faults", 1),
        ("samples", 1),
        ("migrator/cpp/tests/engine/in_steps", 1),
    ];
    let folders = folders.into_iter().flat_map(|(folder, depth)| {
        let walk = walkdir::WalkDir::new(workspace().join(folder));
        walk.min_depth(depth).max_depth(depth).sort_by_file_name()
    });
    let folders = folders.map(|entry| entry.expect("a readable folder").into_path());
    let cases = folders.filter(|path| path.is_dir());
    let cases = cases.map(|case| (case.display().to_string(), sources(&case)));
    let alone = inputs().into_iter();
    let alone = alone.map(|file| (file.0.display().to_string(), vec![file]));
    let fixtures = STRUCTURAL_RULES.iter().map(|rule| {
        let files = rule.fixture_files().into_iter();
        let files = files.map(|(name, text)| (name.into(), text.into()));
        (rule.name.to_owned(), files.collect())
    });
    cases.chain(alone).chain(fixtures).collect()
}

fn output(file: &Migrated) -> (PathBuf, Vec<u8>) {
    (file.migration.output_path.clone(), file.bytes.clone())
}

/// One mark may stand for several errors of a statement.
fn errors(file: &Migrated) -> Vec<&str> {
    let diagnostics = file.migration.diagnostics.iter();
    let errors = diagnostics.filter(|found| found.severity == Severity::Error);
    let mut codes: Vec<_> = errors.map(|found| found.code.id).collect();
    codes.sort_unstable();
    codes.dedup();
    codes
}

fn difference(wanted: &Migrated, found: &Migrated) -> Option<String> {
    let path = wanted.migration.output_path.display();
    let (wanted_text, found_text) = (wanted.text(), found.text());
    let mut lines = wanted_text.lines().zip(found_text.lines());
    match lines.find(|(wanted, found)| wanted != found) {
        Some((wanted, found)) => Some(format!("{path}\n-{wanted}\n+{found}")),
        None if wanted.bytes != found.bytes => Some(format!("{path} ends otherwise")),
        None => (errors(wanted) != errors(found))
            .then(|| format!("{path} has {:?} for {:?}", errors(found), errors(wanted))),
    }
}

#[test]
fn a_second_run_changes_nothing_and_reports_the_same_errors() {
    let mut faults = Vec::new();
    for (name, files) in projects() {
        let once = migrate_project(&files);
        let twice = migrate_project(&once.iter().map(output).collect::<Files>());
        let differences = once.iter().zip(&twice);
        let differences = differences.filter_map(|(once, twice)| difference(once, twice));
        faults.extend(differences.map(|difference| format!("{name}: {difference}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// After each step the whole tree is migrated too, which must give every file its final form.
#[test]
fn one_file_at_a_time_in_any_order_gives_what_all_at_once_gives() {
    const SHUFFLES: usize = 3;
    let (mut runner, mut faults) = (TestRunner::deterministic(), Vec::new());
    for (name, originals) in projects().iter().filter(|(_, files)| files.len() > 1) {
        let at_once = migrate_project(originals);
        let shuffled = Just(Vec::from_iter(0..originals.len())).prop_shuffle();
        let orders = (0..SHUFFLES).map(|_| shuffled.new_tree(&mut runner).unwrap().current());
        let orders = orders.flat_map(|order| [order.iter().rev().copied().collect(), order]);
        for order in orders.collect::<std::collections::BTreeSet<Vec<_>>>() {
            let mut files = originals.clone();
            for &next in &order[..order.len() - 1] {
                files[next] = output(&at_once[next]);
                let now = migrate_project(&files);
                let differences = at_once.iter().zip(&now);
                let differences = differences.filter_map(|(wanted, now)| difference(wanted, now));
                faults.extend(differences.map(|difference| format!("{name}: {difference}")));
            }
        }
    }
    faults.sort_unstable();
    faults.dedup();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn cuda_that_is_added_to_a_migrated_file_is_migrated() {
    let once = migrate_project(&[(
        "main.cu",
        "__device__ int n;\n__global__ void k() { n++; }\n",
    )]);
    let added = "__device__ int m;\n__global__ void more() { m = n; }\nvoid *place = &m;\n";
    let twice = migrate_project(&[("main.sycl.cpp", once[0].text() + added)]);
    let at_once = format!("{}{added}", String::from_utf8_lossy(&once[0].original));
    assert_eq!(
        twice[0].text(),
        migrate_project(&[("main.cu", at_once)])[0].text()
    );
}

#[test]
fn a_projects_own_gs_and_get_are_no_signs_of_a_migration() {
    let header = "#define KERNEL __global__\nnamespace gs { struct Splat { __device__ int get(); }; }\n\
                  __device__ gs::Splat splat;\n";
    let kernel = "#include \"splat.h\"\nKERNEL void k(gs::Splat *to) { splat.get(); }\n";
    let text = migrate_project(&[("splat.h", header), ("k.cuh", kernel)])[1].text();
    assert!(
        text.contains("GS_KERNEL") && text.contains("splat.get().get();"),
        "{text}"
    );
}

#[test]
fn a_migrated_header_keeps_its_functions_effects() {
    let kernel = "#include \"util.cuh\"\n\
                  __global__ void k(int *v, int n) {\n  if (threadIdx.x >= n) return;\n  v[threadIdx.x] = help(n);\n}\n";
    for (body, sign) in [
        ("return __shfl_sync(~0u, n, 0);", "gs::warps"),
        (
            "extern __shared__ int s[]; return s[n];",
            "gs::dynamic_shared_memory",
        ),
    ] {
        let header = format!(
            "__device__ inline int inner(int n) {{ {body} }}\n\
             __device__ inline int help(int n) {{ return inner(n); }}\n"
        );
        let at_once = migrate_project(&[("util.cuh", &*header), ("main.cu", kernel)]);
        assert!(at_once[1].text().contains(sign), "{}", at_once[1].text());
        let later = migrate_project(&[("util.cuh", &*at_once[0].text()), ("main.cu", kernel)]);
        assert_eq!(later[0].text(), at_once[0].text());
        assert_eq!(later[1].text(), at_once[1].text());
    }
}

#[test]
fn a_hosts_overload_of_a_device_function_leaves_its_macros_alone() {
    let check = "#include <cuda_runtime.h>\n#define CHECK(call) if (call) printf(\"failed\")\n";
    let main = "#include \"check.h\"\n__device__ int total(int n) { return n; }\n\
                __global__ void add(int *v) { *v = total(*v); }\n\
                inline void total(int *v, int n) { CHECK(cudaMemset(v, 0, n)); }\n";
    let once = migrate_project(&[("check.h", check), ("main.cu", main)]);
    let twice = migrate_project(&once.iter().map(output).collect::<Files>());
    assert!(twice[0].text().contains(" printf("), "{}", twice[0].text());
}
