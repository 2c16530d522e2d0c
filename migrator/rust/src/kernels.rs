//! Kernels that a Rust program holds as strings or as compiled modules.

use crate::codes;
use crate::rewrite::Rewrite;

pub const MOVE_TO_FILE: &str = "move the kernel to a `.cu` file in the package, and migrate again";
const COMPILED: [&str; 3] = [".ptx", ".cubin", ".fatbin"];

pub fn report(file: &mut Rewrite) {
    for string in &file.place.outline.strings {
        let text = string.text.trim_end_matches('\0');
        let is_file_name = !text.contains(char::is_whitespace) && !text.starts_with("cargo:");
        let (code, message, help) = if text.contains("__global__") && text.contains(['{', ';']) {
            (
                &codes::RUNTIME_KERNEL,
                "this string holds a kernel's source".into(),
                MOVE_TO_FILE,
            )
        } else if text.contains(".entry ") && text.contains(".target ") {
            (
                &codes::COMPILED_KERNEL,
                "this string holds a kernel as PTX".into(),
                ADD_SOURCE,
            )
        } else if !is_file_name {
            continue;
        } else if text.ends_with(".cu") && !file.is_build_script() {
            (
                &codes::RUNTIME_KERNEL,
                format!("`{text}` is read as text, and is now built with the program"),
                BY_NAME,
            )
        } else if COMPILED.iter().any(|suffix| text.ends_with(suffix)) && !has_source(file, text) {
            (
                &codes::COMPILED_KERNEL,
                format!("the tree has no `.cu` source for `{text}`"),
                ADD_SOURCE,
            )
        } else {
            continue;
        };
        file.report(code, string.range.clone(), message, help);
    }
}

const ADD_SOURCE: &str = "add the `.cu` file that it was compiled from, and migrate again";
const BY_NAME: &str = "load a module from any image and get the function by name";

/// A build script may give its output any name.
fn has_source(file: &Rewrite, module: &str) -> bool {
    let package = file.crates.package_of(file.place.file);
    let script = package.and_then(|package| file.crates.source(&package.build_script));
    let compiles =
        script.is_some_and(|script| memchr::memmem::find(&script.bytes, b"nvcc").is_some());
    file.crates.has_kernel_source(module) || (compiles && file.crates.has_kernels())
}
