//! Compiles, links and loads a use of every name that the rules migrate to. Each header has a file of
//! its own, so that a name is found only in the header that its rule names.

#[path = "../support/mod.rs"]
mod support;

use std::collections::{BTreeMap, BTreeSet};

use graphshift_core::{Kind, Rule, RuleSet, Status};
use support::{Ran, folder_with, program, run};

/// The headers whose functions the library exports to C.
const C_HEADERS: [&str; 10] = [
    "graphshift/runtime.h",
    "graphshift/driver.h",
    "graphshift/textures.h",
    "graphshift/blas.h",
    "graphshift/rand.h",
    "graphshift/sparse.h",
    "graphshift/fft.h",
    "graphshift/solver.h",
    "graphshift/solver_sparse.h",
    "graphshift/blas_lt.h",
];

/// Their functions that CUDA, too, has only in C++, besides cuBLAS's for half precision.
const CXX_ONLY: [&str; 2] = ["gsGraphSetConditional", "gsLaunchKernelEx"];

/// The macros that programs test, and that no header may define.
const UNDEFINED: [&str; 2] = ["GS_API_PER_THREAD_DEFAULT_STREAM", "GS_RUN_TIME_COMPILER"];

/// A rule without a header counts on those of its library that the program includes.
fn headers_of(rule: &Rule) -> &str {
    match (&*rule.header, rule.group) {
        ("", "cub") => "graphshift/cub.hpp",
        ("", "cublas") => "graphshift/blas.h",
        ("", "curand") => "graphshift/rand.h",
        ("", "cusparse") => "graphshift/sparse.h",
        ("", "cufft") => "graphshift/fft.h",
        ("", "cusolver") => "graphshift/solver.h",
        ("", "cublaslt") => "graphshift/blas_lt.h",
        ("", "nvtx") => "graphshift/tx.h",
        ("", "thrust") => "graphshift/thrust.hpp graphshift/thrust/complex.hpp",
        ("", "libcudacxx") => "graphshift/thrust/functional.hpp",
        ("", _) => "graphshift/device.hpp",
        (header, _) => header,
    }
}

/// The uses of one header's names, by where they stand.
#[derive(Default)]
struct Uses {
    declarations: BTreeSet<String>,
    on_host: BTreeSet<String>,
    in_kernel: BTreeSet<String>,
    in_c: BTreeSet<String>,
}

impl Uses {
    fn add(&mut self, rule: &Rule) {
        let name = &*rule.replacement;
        let is_c = C_HEADERS.contains(&&*rule.header)
            && !CXX_ONLY.contains(&name)
            && !name.starts_with("gsblasH");
        let is_device = rule.group.starts_with("device");
        // Two namespaces may have a name alike.
        let own = name.replace("::", "_");
        let declared = format!("namespace named_{own} {{ using ::{name}; }}");
        let (place, text) = match rule.kind {
            Kind::Header | Kind::Keyword => return,
            Kind::Macro if UNDEFINED.contains(&name) => (
                &mut self.declarations,
                format!("#ifdef {name}\n#error {name} is defined\n#endif"),
            ),
            Kind::Macro if name == "GS_DEVICE_ARCH" => (
                &mut self.declarations,
                format!("#ifdef __SYCL_DEVICE_ONLY__\nstatic_assert({name} > 0);\n#endif"),
            ),
            Kind::Macro if name == "inline" => (&mut self.declarations, format!("{name} int a;")),
            Kind::Macro => (
                &mut self.declarations,
                format!("#ifndef {name}\n#error no {name}\n#endif"),
            ),
            Kind::Namespace => (&mut self.declarations, format!("using namespace {name};")),
            Kind::Function if name.starts_with("__builtin_") => {
                (&mut self.on_host, format!("(void){name}(1);"))
            }
            Kind::Builtin => (&mut self.in_kernel, format!("(void){name};")),
            Kind::Constant if is_c => (&mut self.in_c, format!("(void){name};")),
            Kind::Constant if !name.contains("::") => (&mut self.on_host, format!("(void){name};")),
            Kind::Type if is_c => (&mut self.on_host, format!("(void)sizeof({name} *);")),
            Kind::Function if is_c => (&mut self.in_c, format!("kept = (void *){name};")),
            Kind::Function if rule.group == "cublas" => {
                (&mut self.on_host, format!("uses::keeper{{}}.keep({name});"))
            }
            Kind::Function | Kind::Warp if is_device && !name.contains("cooperative_groups") => {
                (&mut self.in_kernel, format!("CALL({name})"))
            }
            Kind::Function => (&mut self.on_host, format!("KEEP({name})")),
            _ => (&mut self.declarations, declared),
        };
        place.insert(text);
    }

    /// A C++ and a C file. The kernel is launched, so that the device's compiler links it, but it
    /// skips its calls.
    fn files(&self, headers: &str, stem: &str) -> Vec<(String, String)> {
        let lines = |uses: &BTreeSet<String>| {
            String::from_iter(uses.iter().map(|text| text.clone() + "\n"))
        };
        let includes = String::from_iter(
            headers
                .split(' ')
                .map(|header| format!("#include <{header}>\n")),
        );
        let mut cxx = format!(
            "{includes}#include \"uses.hpp\"\n{}",
            lines(&self.declarations)
        );
        let mut on_host = lines(&self.on_host);
        if !self.in_kernel.is_empty() {
            cxx += &format!(
                "#include <graphshift/device.hpp>
                void kernel_{stem}(void *memory) {{
                  GS_KERNEL_USING(gs::warps, (memory), kernel_{stem});
                  if (!memory) return;
                  {}}}\n",
                lines(&self.in_kernel)
            );
            on_host += &format!("gs::launch(1, 32), kernel_{stem}(nullptr);\n");
        }
        cxx += &format!("void use_{stem}() {{\n{on_host}}}\n");
        let mut files = vec![(format!("{stem}.cpp"), cxx)];
        if !self.in_c.is_empty() {
            let c = format!(
                "{includes}static void *volatile kept;\nvoid use_{stem}_in_c(void) {{\n{}}}\n",
                lines(&self.in_c)
            );
            files.push((format!("{stem}_in_c.c"), c));
        }
        files
    }
}

/// Builds and runs a program that uses the replacement of each of `rules`.
fn use_all<'r>(rules: impl Iterator<Item = &'r Rule>) -> Result<Ran, Ran> {
    let mut by_header = BTreeMap::<_, Uses>::new();
    for rule in rules.filter(|rule| rule.status != Status::Unsupported) {
        by_header.entry(headers_of(rule)).or_default().add(rule);
    }
    let mut files = vec![("uses.hpp".to_owned(), include_str!("uses.hpp").to_owned())];
    let mut calls = String::new();
    for (headers, uses) in by_header {
        let stem = headers.replace(['/', '.', ' '], "_");
        files.extend(uses.files(headers, &stem));
        calls += &format!("void use_{stem}();\nuse_{stem}();\n");
    }
    let main = format!(
        "#include <graphshift/runtime.h>
        int main() {{\n{calls}return gsGetLastError() || gsDeviceSynchronize();\n}}\n"
    );
    files.push(("main.cpp".into(), main));
    let files = Vec::from_iter(files.iter().map(|(name, text)| (&**name, text)));
    let folder = folder_with(&files);
    run(&mut program(support::try_build(folder.path(), &[])?)).succeeded()
}

#[test]
fn every_replacement_compiles_and_links() {
    let rules = RuleSet::builtin();
    use_all(rules.iter()).unwrap_or_else(|failure| panic!("{failure}"));
}

#[test]
fn a_replacement_that_does_not_exist_is_found() {
    let rules = RuleSet::builtin();
    for name in [
        "cudaMalloc",
        "cudaSuccess",
        "cuGraphLaunch",
        "CUgraph",
        "CUDART_CB",
        "cublasSgemm",
    ] {
        let mut rule = rules.get(name).unwrap().clone();
        rule.replacement += "banana";
        use_all([&rule].into_iter())
            .unwrap_err()
            .complains(&rule.replacement);
    }
}
