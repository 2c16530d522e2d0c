//! The device headers, where the conformance cases cannot reach: they hold what the rules name, they
//! compile without a warning, and what they cannot do is refused.

#[path = "../support/mod.rs"]
mod support;

use std::fmt::Write;

use graphshift::driver::facts::FACTS;
use graphshift_core::{Kind, RuleSet};

use support::{Ran, compiler, folder_with, program, repository, run};

fn check_syntax(source: &str, flags: &[&str]) -> Ran {
    let folder = folder_with(&[("unit.cpp", source)]);
    run(program(compiler())
        .args(["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-I"])
        .arg(repository("runtime-shim/include"))
        .args(flags)
        .arg(folder.path().join("unit.cpp")))
}

/// A file that names the replacement of each device rule whose header is one of `headers`.
fn naming_replacements(headers: &[&str]) -> String {
    let mut source = String::new();
    for header in headers {
        writeln!(source, "#include <graphshift/{header}>").unwrap();
    }
    let rules = RuleSet::builtin();
    let chosen = rules.iter().filter(|rule| {
        let header = rule.header.trim_start_matches("graphshift/");
        rule.group.starts_with("device") && headers.contains(&header)
    });
    let mut count = 0;
    for rule in chosen {
        let name = rule.replacement.trim_end_matches("()");
        count += 1;
        source += &match rule.kind {
            Kind::Constant | Kind::Macro if name.starts_with("GS_") => {
                format!("#ifndef {name}\n#error {name}\n#endif\n")
            }
            Kind::Namespace => format!("namespace alias{count} = {name};\n"),
            _ => format!("namespace named {{ using ::{name}; }}\n"),
        };
    }
    assert!(count > 300, "only {count} rules were chosen");
    source
}

const PLAIN_HEADERS: [&str; 7] = [
    "half.hpp",
    "bfloat16.hpp",
    "fp8.hpp",
    "fp4.hpp",
    "complex.h",
    "math_constants.h",
    "vector_types.h",
];

#[test]
fn every_replacement_is_declared_whatever_short_macros_a_program_defines() {
    let headers = [
        &[
            "device.hpp",
            "cooperative_groups.hpp",
            "ptx.hpp",
            "wmma.hpp",
            "libcudacxx/pipeline.hpp",
            "dpx.hpp",
            "texture_references.hpp",
        ],
        &PLAIN_HEADERS[..],
    ]
    .concat();
    let flags = [
        "-fsycl",
        "-DN=4",
        "-DT=float",
        "-DSize=8",
        "-Duint=unsigned",
        "-Du32=unsigned",
    ];
    let kernel = "void fill(T *to) { GS_KERNEL((to), fill); *to = N; }\n";
    check_syntax(&(naming_replacements(&headers) + kernel), &flags).exits(0);
}

#[test]
fn number_types_need_no_sycl() {
    check_syntax(&naming_replacements(&PLAIN_HEADERS), &[]).exits(0);
}

fn with_gcc(source: &str, standard: &str) -> Ran {
    let folder = folder_with(&[("unit.cpp", source)]);
    let script = "g++ -Wall -Wextra -pedantic -Werror \"$@\" unit.cpp && ./a.out";
    run(program("sh")
        .current_dir(&folder)
        .args(["-c", script, "sh", &format!("-std={standard}"), "-I"])
        .arg(repository("runtime-shim/include")))
}

#[test]
fn host_files_may_be_cxx11_or_cxx14() {
    let of_c = "runtime.h driver.h textures.h blas.h blas_lt.h fft.h rand.h solver.h sparse.h tx.h tx.hpp int128.h";
    let headers = Vec::from_iter(of_c.split(' ').chain(PLAIN_HEADERS));
    let main = r#"#include <cstdio>
        int main() {
          const gs::half tiny = 3e-7, sum = gs::hfma(gs::half(1.5f), gs::half(3), gs::half('\1'));
          const gs::fp8x2_e4m3 pair(float2{1.0f, -2.0f});
          std::printf("%x %g %x %x %x %x %d %d\n", tiny.bits(), float(sum), gs::int2half_ru(2049).bits(),
                      gs::bfloat16(1.0).bits(), pair.__x, gs::fp4_e2m1(1e300).__x,
                      gs::half2int_rd(gs::half(-1.5f)), int(gsInt128(1) << 100 >> 98));
        }"#;
    let includes = headers
        .iter()
        .map(|name| format!("#include <graphshift/{name}>\n"));
    let source = includes.collect::<String>() + main;
    for standard in ["c++11", "c++14"] {
        let ran = with_gcc(&source, standard).exits(0);
        assert_eq!(ran.stdout, "5 5.5 6801 3f80 c038 7 -2 4\n");
    }
    for header in [
        "rand_kernel",
        "thrust",
        "wmma",
        "libcudacxx/std",
        "libcudacxx/atomic",
    ] {
        let source = format!("#include <graphshift/{header}.hpp>\n");
        let ran = with_gcc(&source, "c++14").complains("needs C++17");
        assert_eq!(ran.stderr.matches("error:").count(), 1, "{ran}");
    }
}

#[test]
fn groups_that_sycl_lacks_do_not_compile() {
    let source = "#include <graphshift/cooperative_groups.hpp>
        namespace cg = gs::cooperative_groups;
        void kernel() {
          cg::tiled_partition<1024>(cg::this_thread_block());
        }";
    check_syntax(source, &["-fsycl"])
        .exits(1)
        .complains("at most 512 threads");
}

#[test]
fn a_shuffle_in_a_kernel_without_warps_stops_the_program() {
    let source = "#include <graphshift/device.hpp>
        void swap(unsigned *out) {
          GS_KERNEL((out), swap);
          out[gs::threadIdx().x] = gs::shfl_xor_sync(~0u, gs::threadIdx().x, 16);
        }
        int main() {
          unsigned *out;
          gsMalloc(&out, 32 * sizeof *out);
          gs::launch(1, 32), swap(out);
          gsDeviceSynchronize();
        }";
    let folder = folder_with(&[("main.cpp", source)]);
    let ran = run(&mut program(support::build(folder.path(), &[])));
    assert!(!ran.complains("GS_KERNEL_USING(gs::warps").status.success());
}

#[test]
fn a_first_line_that_is_out_of_step_says_so() {
    let source = "#include <graphshift/device.hpp>
        int global;
        void other(int a, int b) { GS_KERNEL((a, b), other); }
        template <class... T> void packed(const int a, T... rest) { GS_KERNEL((a, rest...), packed<T...>); }
        template void packed(int, float, int *__restrict);
        void swapped(int a, int b) { GS_KERNEL((b, a), swapped); }
        void skipping(int a, int b, int c) { GS_KERNEL((a, c), skipping); }
        void foreign(int a, int b) { GS_KERNEL((a, global), foreign); }
        void grown(int a, int b) { GS_KERNEL((a), grown); }
        void copied(int a, int b) { GS_KERNEL((a, b), other); }
        void nameless(int a) { GS_KERNEL((a)); }";
    let flags = ["-fsycl", "-ferror-limit=0", "-fno-caret-diagnostics", "-w"];
    let ran = check_syntax(source, &flags);
    let in_order = "it must list each of them, in their order";
    let own_name = "GS_KERNEL must end with the name of the kernel";
    let sentences = [
        in_order,
        in_order,
        in_order,
        "it lacks the last of them",
        own_name,
        own_name,
    ];
    let errors_of = |line: usize| {
        let place = format!("unit.cpp:{line}:");
        let errors = ran.stderr.lines().filter(|text| text.contains("error:"));
        errors
            .filter(|text| text.contains(&place))
            .collect::<String>()
    };
    assert_eq!((1..6).map(errors_of).collect::<String>(), "");
    for (line, sentence) in (6..).zip(sentences) {
        assert!(errors_of(line).contains(sentence), "{line}: {}", ran.stderr);
    }
}

/// The compiler of Intel's GPU driver crashes on a `bool`.
#[test]
fn printf_hands_the_driver_no_integer_narrower_than_int() {
    let source = r#"#include <graphshift/device.hpp>
        #ifdef __SYCL_DEVICE_ONLY__
        enum class Small : char {};
        template <class Passed, class... Written> constexpr bool become =
            (std::is_same_v<decltype(gs::detail::with_promotion(Written())), Passed> && ...);
        static_assert(become<int, bool, char, unsigned char, short, unsigned short, Small>);
        static_assert(become<float, float>);
        #endif
        SYCL_EXTERNAL void show(bool yes) {
          char made[] = "%d";
          GS_PRINTF("%d", yes);
          GS_PRINTF("%*d", 2, yes);
          GS_PRINTF(made, yes);
        }"#;
    check_syntax(source, &["-fsycl"]).exits(0);
}

/// Either would multiply the time that NVIDIA's assembler takes.
#[test]
fn kernels_for_nvidia_name_no_global_offset_and_one_dynamic_shared_array() {
    let source = "#include <graphshift/device.hpp>
        template <int N> GS_GLOBAL void fill(int *out) {
          GS_KERNEL_USING(gs::warps | gs::dynamic_shared_memory | gs::launch_bounds(64), (out), fill<N>);
          int *const shared = gs::dynamic_shared<int>();
          shared[gs::threadIdx().x] = N;
          gs::syncthreads();
          out[gs::blockIdx().x] = shared[1];
        }
        void *kernels[] = {(void *)fill<1>, (void *)fill<2>};";
    let folder = folder_with(&[("unit.cpp", source)]);
    let compile = |options: &[&str]| {
        let ran = run(program(compiler())
            .current_dir(&folder)
            .args(FACTS.words("flags.nvidia"))
            .args("-fsycl -nocudalib -Wall -Wextra -Wno-unknown-cuda-version -I".split(' '))
            .arg(repository("runtime-shim/include"))
            .args(options)
            .arg("unit.cpp"));
        let ran = ran.exits(0);
        assert!(!ran.stderr.contains("graphshift/"), "{ran}");
    };
    compile(&["-fsyntax-only"]);
    compile(&["-fsycl-device-only", "-O2", "-o", "unit.bc"]);
    // The rest of the way needs a CUDA toolkit. Bitcode holds its symbols as text.
    let code = std::fs::read(folder.path().join("unit.bc")).unwrap();
    let symbols = String::from_utf8_lossy(&code);
    assert!(symbols.contains("entry_points") && symbols.contains("dynamic_shared_array"));
    for name in ["GlobalOffset", "dynamic_shared_address"] {
        assert!(!symbols.contains(name), "{name}");
    }
}
