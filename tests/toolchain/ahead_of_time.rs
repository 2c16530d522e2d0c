//! The target `intel-gpu`, in each kind of build.

use std::path::Path;
use std::process::Command;

use crate::support::intel_driver::under;
use crate::support::{cmake, compiler, folder_with, graphshift, program, read, repository, run};

const SOURCE: &str = "tests/toolchain/inputs/rewritten.cu";
const TARGET: [&str; 2] = ["--target=intel-gpu", "--intel-devices=dg2-g10,pvc"];

fn graphshift_with_ocloc() -> Command {
    under("ocloc", env!("CARGO_BIN_EXE_graphshift"))
}

/// Whether the driver had to compile SPIR-V, and did not just load machine code.
#[track_caller]
fn compiles(command: &mut Command) -> bool {
    let trace = run(command.env("SYCL_UR_TRACE", "2")).exits(0);
    let calls = |name| trace.stdout.contains(name) || trace.stderr.contains(name);
    assert!(calls("urEnqueueKernelLaunch"), "{trace}");
    calls("urProgramCreateWithIL")
}

#[track_caller]
fn assert_only_rewritten_kernels_are_compiled(built: &Path) {
    for kernel in ["plain", "limit", "large", "staged"] {
        assert!(!compiles(under("pvc", built).arg(kernel)), "{kernel}");
    }
    for kernel in ["cast", "shift", "recursion", "pointer"] {
        assert!(compiles(under("pvc", built).arg(kernel)), "{kernel}");
    }
}

#[test]
fn machine_code_serves_only_where_it_is_right() {
    let mut build = graphshift_with_ocloc();
    build.args(["run", "--no-run", "--jobs=1"]).args(TARGET);
    let built = run(build.arg(repository(SOURCE))).exits(0).stdout;
    let built = Path::new(built.trim_end());
    assert_only_rewritten_kernels_are_compiled(built);
    assert!(!compiles(under("dg2", built).arg("plain")));
    assert!(!compiles(under("pvc", built).arg("doubles")));

    // Another GPU, large allocations, emulated doubles and the CPU all need the SPIR-V.
    assert!(compiles(under("bmg", built).arg("plain")));
    let large = ("UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS", "1");
    assert!(compiles(under("dg2", built).arg("plain").envs([large])));
    let emulation =
        ["OverrideDefaultFP64Settings", "IGC_EnableDPEmulation"].map(|name| (name, "1"));
    assert!(compiles(under("dg2", built).arg("doubles").envs(emulation)));
    for (kernel, result) in [
        ("plain", 6),
        ("cast", i32::MAX),
        ("shift", 0),
        ("recursion", 22),
        ("pointer", 25),
        ("limit", 0),
        ("large", 7),
        ("staged", 9),
    ] {
        let ran = run(program(built).arg(kernel)).exits(0);
        assert_eq!(ran.stdout, format!("result {result}\n"), "{kernel}");
    }
}

#[test]
fn a_projects_own_build_gets_the_same() {
    let folder = folder_with(&[("in/main.cu", read(repository(SOURCE)))]);
    let mut build = graphshift_with_ocloc();
    build
        .current_dir(&folder)
        .args(["build", "in", "--out=out", "--jobs=1"])
        .args(TARGET);
    run(build.args(["--", "nvcc", "main.cu", "-o", "main"])).exits(0);
    assert_only_rewritten_kernels_are_compiled(&folder.path().join("out/main"));
}

#[test]
fn a_cargo_package_holds_machine_code() {
    let folder = tempfile::tempdir().unwrap();
    let package = folder.path().join("package");
    run(program("cp")
        .arg("-r")
        .arg(repository("samples/rust-cudarc"))
        .arg(&package))
    .exits(0);
    let mut build = graphshift_with_ocloc();
    build.env("GRAPHSHIFT_CACHE", folder.path().join("cache"));
    build.args(["run", "--no-run", TARGET[0], "--intel-devices=pvc"]);
    let built = run(build.arg(package)).exits(0).stdout;
    let built = built.trim_end();
    // The section in which the driver describes its kernels.
    assert!(memchr::memmem::find(&std::fs::read(built).unwrap(), b".ze_info").is_some());
    let expected = read(repository("samples/rust-cudarc/expected.txt"));
    assert_eq!(run(&mut program(built)).exits(0).stdout, expected);
}

#[test]
fn cmake_gives_both_steps_the_flags_of_the_command_line() {
    let printed = run(graphshift_with_ocloc()
        .args(["flags", "--compile"])
        .args(TARGET))
    .exits(0);
    let targets = printed
        .stdout
        .split(' ')
        .find(|flag| flag.starts_with("-fsycl-targets="));
    assert_eq!(
        targets,
        Some("-fsycl-targets=spir64,intel_gpu_dg2_g10,intel_gpu_pvc")
    );

    let folder = tempfile::tempdir().unwrap();
    run(graphshift()
        .arg("migrate")
        .arg(repository("samples/saxpy"))
        .arg("--out")
        .arg(folder.path()))
    .exits(0);
    let configure = |devices: &str| {
        let mut command = under("ocloc", "cmake");
        command.current_dir(&folder).args([
            "-B",
            "build",
            "-GUnix Makefiles",
            "-DGRAPHSHIFT_TARGET=intel-gpu",
        ]);
        command.arg(format!("-DCMAKE_CXX_COMPILER={}", compiler().display()));
        run(command.arg(format!("-DGRAPHSHIFT_INTEL_DEVICES={devices}")))
    };
    configure("dg2-g10;pvc").exits(0);
    for steps in ["flags.make", "link.txt"] {
        let text = read(folder.path().join("build/CMakeFiles/saxpy.dir").join(steps));
        assert!(text.contains(targets.unwrap()), "{text}");
    }
    configure("pvc,hopper")
        .exits(1)
        .complains("`hopper` is not a known Intel GPU");
    let installed = which::which_all("ocloc").unwrap();
    let folders = installed.map(|tool| tool.parent().unwrap().display().to_string());
    let hidden = format!("-DCMAKE_IGNORE_PATH={}", Vec::from_iter(folders).join(";"));
    cmake::configure(folder.path(), &[&hidden, "-DGRAPHSHIFT_INTEL_DEVICES=pvc"])
        .exits(1)
        .complains("needs ocloc");
}

#[test]
fn an_unknown_gpu_and_a_missing_ocloc_are_named() {
    let flags = |devices| {
        let mut command = graphshift();
        command
            .env("PATH", "/none")
            .env("GRAPHSHIFT_INTEL_DEVICES", devices);
        run(command.args(["flags", TARGET[0], "--compiler=/proc/self/exe"])).exits(2)
    };
    flags("pvc,hopper")
        .complains("`hopper` is not a known Intel GPU")
        .complains("bmg_g21");
    flags("pvc").complains("needs ocloc");
}
