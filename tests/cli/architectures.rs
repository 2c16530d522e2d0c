//! A program is built as one of its project's CUDA architectures, and says so everywhere.

use graphshift::driver::facts::FACTS;

use crate::graphshift_in;
use crate::support::{self, cmake, folder_with, repository, run};

const REPORT: &str = r#"
    #include <cstdio>
    #include <cuda.h>
    __global__ void k(int *out) {
    #ifdef __CUDA_ARCH__
        *out = __CUDA_ARCH__;
    #endif
    }
    int main() {
        int *out, attribute[2], driver[2];
        cudaMallocManaged(&out, sizeof *out);
        k<<<1, 1>>>(out);
        cudaDeviceSynchronize();
        cudaDeviceProp p;
        cudaGetDeviceProperties(&p, 0);
        cudaDeviceGetAttribute(&attribute[0], cudaDevAttrComputeCapabilityMajor, 0);
        cuDeviceGetAttribute(&attribute[1], CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 0);
        cuDeviceComputeCapability(&driver[0], &driver[1], 0);
        cudaFuncAttributes f;
        cudaFuncGetAttributes(&f, k);
        printf("%d %d.%d %d.%d %d.%d %d %d, of", *out, p.major, p.minor, attribute[0], attribute[1],
               driver[0], driver[1], f.ptxVersion, f.binaryVersion);
        for (int each : {__CUDA_ARCH_LIST__}) printf(" %d", each);
        printf("\n");
    }
"#;
const AS_86: &str = "860 8.6 8.6 8.6 86 86, of 860 900\n";

fn built_by_cmake(source: &std::path::Path) -> support::Ran {
    let folder = tempfile::tempdir().unwrap();
    let build = cmake::build(&cmake::migrate(source, folder.path()).unwrap(), &[]).unwrap();
    run(&mut support::program(build.join("p"))).exits(0)
}

#[test]
fn the_projects_branch_is_taken() {
    built_by_cmake(&repository("tests/faults/architecture-80")).prints("0 wrong; errors 0 0\n");
}

#[test]
fn with_none_named_it_is_nvccs_default_except_for_released_kernels() {
    let folder = folder_with(&[("p.cu", REPORT)]);
    graphshift_in(&folder, "migrate . --out out").exits(0);
    let out = folder.path().join("out");
    let built = || {
        let build = cmake::build(&out, &[]).unwrap();
        run(&mut support::program(build.join("p"))).exits(0)
    };
    built().prints("750 7.5 7.5 7.5 75 75, of 750\n");
    let source = out.join("p.sycl.cpp");
    std::fs::write(&source, support::read(&source).replace("GS_GLOBAL ", "")).unwrap();
    built().prints("700 7.0 7.0 7.0 70 70, of 700\n");
}

#[test]
fn a_targets_property_and_flags_count_before_the_variable() {
    let list = "cmake_minimum_required(VERSION 3.20)\nproject(p CXX CUDA)\n\
                set(CMAKE_CUDA_ARCHITECTURES 75)\nadd_executable(p main.cu)\n\
                set_target_properties(p PROPERTIES CUDA_ARCHITECTURES \"61;86-real\")\n\
                set(CMAKE_CUDA_FLAGS \"-gencode arch=compute_90a,code=sm_90a\")\n";
    let folder = folder_with(&[("CMakeLists.txt", list), ("main.cu", REPORT)]);
    built_by_cmake(folder.path()).prints(AS_86);
}

#[test]
fn what_the_user_passes_by_cudas_name_comes_before_the_projects_default() {
    let default =
        "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)\nset(CMAKE_CUDA_ARCHITECTURES 75)\nendif()";
    for start in [
        format!("project(p CXX)\nfind_package(CUDAToolkit)\n{default}\nenable_language(CUDA)"),
        format!("{default}\nproject(p CXX CUDA)"),
    ] {
        let list =
            format!("cmake_minimum_required(VERSION 3.20)\n{start}\nadd_executable(p main.cu)\n");
        let folder = folder_with(&[("CMakeLists.txt", &*list), ("main.cu", REPORT)]);
        let out = tempfile::tempdir().unwrap();
        let tree = cmake::migrate(folder.path(), out.path()).unwrap();
        let build = cmake::build(&tree, &["-DCMAKE_CUDA_ARCHITECTURES=86;90"]).unwrap();
        run(&mut support::program(build.join("p")))
            .exits(0)
            .prints(AS_86);
    }
}

#[test]
fn run_follows_the_build_files_unless_it_is_told() {
    let makefile = "# -arch=sm_75\nFLAGS = -gencode=arch=compute_86,code=sm_89 -arch sm_90\n";
    let newer = "__global__ void waits() {\n#if __CUDA_ARCH__ >= 900\n\
                 asm volatile(\"griddepcontrol.wait;\");\n#endif\n}\n";
    let main = [REPORT, newer].concat();
    let folder = folder_with(&[("Makefile", makefile), ("main.cu", &main)]);
    graphshift_in(&folder, "run .").exits(0).prints(AS_86);
    graphshift_in(&folder, "run . --arch sm_90")
        .exits(2)
        .complains("unmigrated_GS140")
        .complains("--arch sm_70");
    graphshift_in(&folder, "run . --arch sm_52")
        .exits(2)
        .complains("expected one of sm_70");
    graphshift_in(&folder, "migrate . --out out");
    let generated = support::read(folder.path().join("out/CMakeLists.txt"));
    assert!(generated.contains("GRAPHSHIFT_ARCHITECTURES \"86;90\""));
}

#[test]
fn the_header_knows_every_architecture_that_flags_takes() {
    let text = "#include <graphshift/architecture.h>\nGS_ARCH_LEVEL of GS_DETAIL_ARCH_LIST\n";
    let folder = folder_with(&[("a.c", text)]);
    let expand = |flags: &str| {
        let mut compiler = support::program("c++");
        compiler.args(["-E", "-P", "-Werror", "-Wpedantic", "a.c"]);
        let ran = run(compiler.args(flags.split_whitespace()).current_dir(&folder));
        let text = String::from_utf8(ran.exits(0).stdout_bytes).unwrap();
        text.split_whitespace().collect::<String>()
    };
    let flags = |options: &str| {
        let ran = graphshift_in(&folder, &format!("flags --host{options}")).exits(0);
        String::from_utf8(ran.stdout_bytes).unwrap()
    };
    let default = FACTS.word("architectures.default");
    assert_eq!(expand(&flags("")), format!("{default}0of{default}0"));
    assert_eq!(expand(&(flags("") + "-DGS_ARCH_compute_61")), "700of700");
    let known = FACTS.words("architectures");
    let all = flags(&format!(" --arch {}", known.join(",")));
    assert_eq!(expand(&all), format!("700of{}0", known.join("0,")));
    assert_eq!(expand(&format!("{all} -DGS_ARCH_LEVEL=800")), "800of800");
    let spelled =
        flags(" --arch sm_120") + "-DGS_ARCH_compute_120f -DGS_ARCH_sm_100a -DGS_ARCH_sm_52";
    assert_eq!(expand(&spelled), "1000of1000,1200");
}
