//! Files as people save them give the clean file's result, in their own form.

use std::fs;

use crate::support::{self, folder_with, read};
use crate::{LEFT, graphshift_in};

const SOURCE: &str = "\
// REMARK
#include <cuda_runtime.h>
#define WAIT() \\
    cudaDeviceSynchronize()
__global__ void twice(float *v) {
    // REMARK
    __shared__ float tile[32];
    tile[threadIdx.x] = 2 * v[threadIdx.x]; /* REMARK */
    __syncthreads();
    v[threadIdx.x] = tile[0];
}
void run(float *v) {
    twice<<<1, 32>>>(v);
    WAIT();
}
";

const LIST: &str = "\
project(a CUDA) # REMARK
if(A)
    # REMARK
    set(CMAKE_CUDA_EXTENSIONS OFF)
    file(GLOB host *.cpp)
endif()
add_executable(a a.cu)
";

type Form = fn(&str) -> Vec<u8>;

fn with_remark(text: &str, remark: &[u8]) -> Vec<u8> {
    text.split("REMARK")
        .map(str::as_bytes)
        .collect::<Vec<_>>()
        .join(remark)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let text = format!("\u{FEFF}{}", text.replace("REMARK", "größe 😀"));
    text.encode_utf16().flat_map(unit).collect()
}

/// The Shift-JIS and GBK remarks end in a character whose second byte is a backslash.
const FORMS: [(&str, Form); 10] = [
    ("crlf", |text| text.replace('\n', "\r\n").into()),
    ("bom", |text| format!("\u{FEFF}{text}").into()),
    ("utf-8", |text| with_remark(text, "größe 大小".as_bytes())),
    ("latin-1", |text| with_remark(text, b"gr\xF6\xDFe caf\xE9")),
    ("shift-jis", |text| {
        with_remark(text, b"\x88\xEA\x97\x97\x95\x5C")
    }),
    ("gbk", |text| with_remark(text, b"\xB4\xF3\xD0\xA1\xD5\x5C")),
    ("no-final-newline", |text| text.trim_end().into()),
    ("tabs", |text| text.replace("    ", "\t").into()),
    ("utf-16le", |text| utf16(text, u16::to_le_bytes)),
    ("utf-16be", |text| utf16(text, u16::to_be_bytes)),
];

/// Migrates `bytes` as the file `name`, beside a `.cu` file, and returns the file `new_name`.
fn migrated(name: &str, new_name: &str, bytes: &[u8]) -> Vec<u8> {
    let folder = folder_with(&[("in/other.cu", &b""[..]), (&format!("in/{name}"), bytes)]);
    graphshift_in(&folder, "migrate in --out out").exits(0);
    fs::read(folder.path().join("out").join(new_name)).unwrap()
}

fn assert_forms_commute(name: &str, new_name: &str, text: &str, forms: &[(&str, Form)]) {
    let clean = String::from_utf8(migrated(name, new_name, text.as_bytes())).unwrap();
    assert!(
        !clean.to_lowercase().contains("cuda") && !clean.contains("<<<"),
        "{clean}"
    );
    for (label, form) in forms {
        let shown = |bytes: Vec<u8>| bytes.escape_ascii().to_string();
        assert_eq!(
            shown(migrated(name, new_name, &form(text))),
            shown(form(&clean)),
            "{label}"
        );
    }
}

#[test]
fn sources_keep_their_form() {
    assert_forms_commute("a.cu", "a.sycl.cpp", SOURCE, &FORMS);
}

#[test]
fn cmake_files_keep_their_form() {
    assert_forms_commute("CMakeLists.txt", "CMakeLists.txt", LIST, &FORMS[..8]);
    let folder = folder_with(&[("CMakeLists.txt", utf16(LIST, u16::to_le_bytes))]);
    graphshift_in(&folder, "check .")
        .exits(1)
        .prints("CMake cannot read UTF-16");
}

#[test]
fn mixed_line_ends_stay_on_their_lines() {
    let mixed = SOURCE
        .replace("REMARK\n", "REMARK\r\n")
        .replace("\\\n", "\\\r\n");
    let result = String::from_utf8(migrated("a.cu", "a.sycl.cpp", mixed.as_bytes())).unwrap();
    assert_eq!(
        result.replace('\r', "").into_bytes(),
        migrated("a.cu", "a.sycl.cpp", SOURCE.as_bytes())
    );
    assert_eq!(result.matches("REMARK\r\n").count(), 2);
    assert!(
        result.contains("\\\r\n") && result.ends_with("WAIT();\n}\n"),
        "{result:?}"
    );
}

#[test]
fn positions_are_the_same_in_every_form() {
    let text = format!("// REMARK\n{LEFT}");
    let folder = folder_with(&FORMS.map(|(label, form)| (label, form(&text))));
    for (label, _) in FORMS {
        fs::rename(
            folder.path().join(label),
            folder.path().join(format!("{label}.cu")),
        )
        .unwrap();
    }
    let ran = graphshift_in(&folder, "check .").exits(1);
    assert_eq!(ran.stdout.matches(".cu:3:15").count(), FORMS.len(), "{ran}");
    assert_eq!(
        ran.stdout.matches("3 | void bind() {").count(),
        FORMS.len(),
        "{ran}"
    );
}

#[test]
fn upper_case_extensions_spaces_and_accents_in_paths() {
    let folder = folder_with(&[
        ("mon projet/Noyaux é/Kernel.CU", "#include \"Déf s.CUH\"\n"),
        ("mon projet/Noyaux é/Déf s.CUH", SOURCE),
        (
            "mon projet/CMakeLists.txt",
            "add_library(k \"Noyaux é/Kernel.CU\")\n",
        ),
    ]);
    let mut command = support::graphshift();
    support::run(
        command
            .current_dir(&folder)
            .args(["migrate", "mon projet", "--out", "là bas"]),
    )
    .exits(0);
    let out = folder.path().join("là bas");
    assert!(read(out.join("Noyaux é/Kernel.sycl.cpp")).ends_with("#include \"Déf s.CUH\"\n"));
    assert!(read(out.join("Noyaux é/Déf s.CUH")).contains("GS_KERNEL"));
    assert_eq!(
        read(out.join("CMakeLists.txt")),
        "add_library(k \"Noyaux é/Kernel.sycl.cpp\")\n"
    );
}
