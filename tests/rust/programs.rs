//! Migrated Rust is compiled, and run on the SYCL device.

use std::path::Path;
use std::process::Command;

use crate::front_end::unpack;
use crate::support::{compiler, folder_with, graphshift, program, read, repository, run, write};

fn case(name: &str) -> tempfile::TempDir {
    let folder = unpack(&repository(&format!("tests/rust/cases/{name}.txt")));
    run(graphshift()
        .current_dir(&folder)
        .args(["migrate", ".", "--in-place", "--force"]))
    .exits(0);
    folder
}

/// Offline, since a migrated package needs nothing from a registry.
fn cargo(folder: &Path, arguments: &str) -> Command {
    let mut cargo = program(env!("CARGO"));
    cargo
        .current_dir(folder)
        .env("GRAPHSHIFT_CXX", compiler())
        .env_remove("CARGO_TARGET_DIR");
    cargo
        .args(["--offline", "--quiet"])
        .args(arguments.split(' '));
    cargo
}

#[test]
fn the_sample_prints_what_it_printed_on_cuda_and_the_safe_api_runs_its_kernels() {
    let (sample, out) = (
        repository("samples/rust-cudarc"),
        tempfile::tempdir().unwrap(),
    );
    let folder = out.path().join("two words");
    run(graphshift()
        .arg("migrate")
        .arg(&sample)
        .arg("--out")
        .arg(&folder))
    .exits(0);
    let built = run(&mut cargo(&folder, "build")).exits(0);
    assert_eq!(built.stderr, "", "the build has warnings");
    // Not through cargo, which would add library paths.
    let ran = run(&mut program(folder.join("target/debug/rust-cudarc"))).exits(0);
    assert_eq!(ran.stdout, read(sample.join("expected.txt")));

    write(
        folder.join("tests/safe.rs"),
        include_str!("safe_kernels.rs"),
    );
    run(&mut cargo(&folder, "test --test safe"))
        .exits(0)
        .prints("3 passed");
}

#[test]
fn migrated_uses_of_every_binding_crate_pass_the_type_checker() {
    let shim = tempfile::tempdir().unwrap();
    let check = |root: &Path, edition: &str| {
        let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
        rustc
            .arg(root)
            .args(["--emit=metadata", "--edition", edition, "--out-dir"])
            .arg(shim.path());
        rustc
    };
    let mut library = check(&repository("runtime-shim/src/lib.rs"), "2024");
    library.args([
        "--crate-type=lib",
        "--crate-name=graphshift_shim",
        "--cfg",
        "feature=\"rust-api\"",
    ]);
    run(library.env("CARGO_MANIFEST_DIR", repository("runtime-shim"))).exits(0);
    let dependency = format!(
        "--extern=graphshift_shim={}",
        shim.path().join("libgraphshift_shim.rmeta").display()
    );
    for (name, edition) in [("imports", "2021"), ("older-bindings", "2015")] {
        let folder = case(name);
        run(check(&folder.path().join("src/main.rs"), edition).arg(&dependency)).exits(0);
    }
}

#[test]
fn a_workspace_links_the_runtime_from_two_packages() {
    let folder = case("workspace");
    run(&mut cargo(folder.path(), "build --bins --examples")).exits(0);
    let printed = |path: &str| {
        run(&mut program(folder.path().join("target/debug").join(path)))
            .exits(0)
            .stdout
    };
    assert_eq!(printed("app"), "cudaSuccess 3\n");
    assert_eq!(printed("examples/count"), "cudaSuccess true\n");
}

#[test]
fn sources_get_the_libraries_that_they_use() {
    let script = r#"fn main() { cc::Build::new().cuda(true).file("sum.cu").compile("sum"); }"#;
    let source = r#"#include <cublas_v2.h>
        #include <thrust/device_vector.h>
        #include <thrust/sequence.h>
        extern "C" float squares() {
          thrust::device_vector<float> values(4);
          thrust::sequence(values.begin(), values.end());
          cublasHandle_t handle;
          cublasCreate(&handle);
          float sum, *data = thrust::raw_pointer_cast(values.data());
          cublasSdot(handle, 4, data, 1, data, 1, &sum);
          return sum;
        }"#;
    let main =
        r#"extern "C" { fn squares() -> f32; } fn main() { print!("{}", unsafe { squares() }); }"#;
    let folder = folder_with(&[
        (
            "Cargo.toml",
            "[package]\nname = \"sum\"\nedition = \"2021\"\n",
        ),
        ("build.rs", script),
        ("sum.cu", source),
        ("src/main.rs", main),
    ]);
    run(graphshift()
        .current_dir(&folder)
        .args(["migrate", ".", "--in-place", "--force"]))
    .exits(0);
    run(&mut cargo(folder.path(), "build")).exits(0);
    let ran = run(&mut program(folder.path().join("target/debug/sum")));
    assert_eq!(ran.exits(0).stdout, "14");
}

#[test]
fn run_builds_a_package_with_cargo() {
    let manifest = "[package]\nname = \"echo\"\nedition = \"2021\"\n";
    let main = "fn main() { println!(\"{:?}\", std::env::args().nth(1)); std::process::exit(7) }";
    let folder = folder_with(&[("Cargo.toml", manifest), ("src/main.rs", main)]);
    let run_with =
        |arguments: &[&str]| run(graphshift().arg("run").arg(folder.path()).args(arguments));
    assert_eq!(run_with(&["--", "a b"]).exits(7).stdout, "Some(\"a b\")\n");
    run_with(&["-DX"]).exits(2).complains("build script");
    write(folder.path().join("src/main.rs"), "fn main() { missing() }");
    run_with(&[])
        .exits(2)
        .complains("cannot find function `missing`");
}
