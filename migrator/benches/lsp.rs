//! How soon the language server answers an edit: `cargo bench --bench lsp`.
//!
//! The time runs from sending one typed character to receiving that version's diagnostics, or its
//! preview, through the pipes of the real binary.

#[path = "../../tests/support/lsp_client.rs"]
mod lsp_client;

use std::path::Path;
use std::time::Instant;

use graphshift::present::output::write_with_folders;
use lsp_client::Client;
use serde_json::json;

const FILES: usize = 5000;
const LINES: usize = 2000;
const EDITS: i32 = 100;

const CUDA: &str = "\
__global__ void scale_NAME(float *values, int count, float factor) {
  __shared__ float tile[128];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) values[i] = factor * (tile[threadIdx.x] = values[i]);
}
void record_NAME(cudaStream_t stream, cudaGraph_t *graph, float *values) {
  CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  scale_NAME<<<8, 128, 0, stream>>>(values, 1000, 2.0f);
  CHECK(cudaStreamEndCapture(stream, graph));
}
";
const RUST: &str = "\
pub fn replay_NAME(graph: sys::CUgraph, stream: sys::CUstream) -> Result<(), DriverError> {
    let mut exec = std::ptr::null_mut();
    unsafe { sys::cuGraphInstantiateWithFlags(&mut exec, graph, 0) }.result()?;
    unsafe { sys::cuGraphLaunch(exec, stream) }.result()
}
";

fn source(head: &str, unit: &str, name: usize, lines: usize) -> String {
    let units =
        (0..lines / unit.lines().count()).map(|at| unit.replace("NAME", &format!("{name}_{at}")));
    format!("// typed here\n{head}\n{}", units.collect::<String>())
}

fn write(path: &Path, text: &str) {
    write_with_folders(path, text.as_bytes()).expect("the scratch folder can be written");
}

fn report(what: &str, mut edit: impl FnMut(i32), first_version: i32) {
    let time = |version| {
        let start = Instant::now();
        edit(version);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut times: Vec<_> = (first_version..first_version + EDITS).map(time).collect();
    times.sort_by(f64::total_cmp);
    let percentile = |percent: usize| times[times.len() * percent / 100];
    println!(
        "  {what:<32} median {:6.1} ms, 95th percentile {:6.1} ms",
        percentile(50),
        percentile(95)
    );
}

fn measure(root: &Path, file: &Path, text: &str, definition: &str) {
    write(file, text);
    let start = Instant::now();
    let mut client = Client::start(root, json!({}));
    client.open(file, text);
    client.diagnostics(file, 1);
    println!(
        "  {:<32} {:.0} ms",
        "start to first diagnostics",
        start.elapsed().as_secs_f64() * 1e3
    );
    let mut type_in = |version, at, text: &str, previews: bool| {
        client.insert(file, version, at, text);
        if previews {
            client.preview(file)
        } else {
            client.diagnostics(file, version)
        };
    };
    report(
        "a character, to diagnostics",
        |version| type_in(version, (0, 3), "x", false),
        2,
    );
    let define = |version: i32| definition.replace("NAME", &version.to_string());
    report(
        "a definition, to diagnostics",
        |version| type_in(version, (2, 0), &define(version), false),
        2 + EDITS,
    );
    report(
        "a character, to the preview",
        |version| type_in(version, (0, 3), "x", true),
        2 + 2 * EDITS,
    );
}

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder can be made");
    let (cuda, rust) = (folder.path().join("cuda"), folder.path().join("rust"));
    let (include, import) = (
        "#include \"check.h\"",
        "use cudarc::driver::{DriverError, sys};",
    );
    write(
        &cuda.join("check.h"),
        "#include <cuda_runtime.h>\n#define CHECK(call) assert((call) == cudaSuccess)\n",
    );
    for file in 0..FILES {
        let (group, module) = (file / 50, format!("part{file}"));
        write(
            &cuda.join(format!("group{group}/{module}.cu")),
            &source(include, CUDA, file, 100),
        );
        write(
            &rust.join(format!("group{group}/src/{module}.rs")),
            &source(import, RUST, file, 100),
        );
    }
    for group in 0..FILES / 50 {
        let manifest = format!(
            "[package]\nname = \"group{group}\"\nedition = \"2021\"\n[dependencies]\ncudarc = \"0.19\"\n"
        );
        write(&rust.join(format!("group{group}/Cargo.toml")), &manifest);
        let modules: String = (group * 50..group * 50 + 50)
            .map(|file| format!("pub mod part{file};\n"))
            .collect();
        write(&rust.join(format!("group{group}/src/lib.rs")), &modules);
    }
    println!("A CUDA file of {LINES} lines among {FILES} of 100:");
    let kernel = "__global__ void typed_NAME(int *v) { v[threadIdx.x] = 0; }\n";
    measure(
        &cuda,
        &cuda.join("edited.cu"),
        &source(include, CUDA, FILES, LINES),
        kernel,
    );
    println!("A Rust file of {LINES} lines among {FILES} of 100:");
    measure(
        &rust,
        &rust.join("group0/src/part0.rs"),
        &source(import, RUST, 0, LINES),
        "pub fn typed_NAME() {}\n",
    );
}
