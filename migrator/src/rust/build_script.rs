//! Build scripts: nvcc gives way to the shim's helper, which also links the runtime.

use std::ops::Range;
use std::path::Path;

use quote::{format_ident, quote};

use super::bindings::code;
use super::codes;
use super::outline::{Next, PathUse};
use super::rewrite::Rewrite;
use super::usage::Usage;
use crate::engine::output_path;

const COMMAND: [&str; 3] = ["std", "process", "Command"];
const CUDA_LIBRARIES: [&str; 4] = ["cuda", "cudart", "cudart_static", "cudadevrt"];

pub fn rewrite(file: &mut Rewrite) {
    let outline = file.place.outline;
    let calls = |file: &Rewrite, wanted: &[&str]| -> Vec<&PathUse> {
        let is_wanted = |path: &&PathUse| {
            let meanings = file.resolve(path.scope, &path.segments).meanings;
            meanings.iter().any(|meaning| meaning.is(wanted))
        };
        outline.paths.iter().filter(is_wanted).collect()
    };
    let commands = calls(file, &COMMAND);
    let mut replaced = 0;
    for path in &commands {
        if let Next::Call { arguments, .. } = &path.next
            && path.last().text == "new"
            && file.text(arguments.clone()).to_lowercase().contains("nvcc")
        {
            replace(
                file,
                path.range().start..arguments.end,
                quote!(graphshift_shim::build::Nvcc::new()),
            );
            replaced += 1;
        }
    }
    if replaced > 0 && replaced == commands.len() {
        let mut imports = outline.imports.iter();
        let import =
            imports.find(|import| file.text(import.range.clone()) == "use std::process::Command;");
        import
            .into_iter()
            .for_each(|import| file.delete(import.range.clone()));
    }
    let builders = calls(file, &["cc", "Build", "new"]);
    for (at, path) in builders.iter().enumerate() {
        let reach = path.range().end
            ..builders
                .get(at + 1)
                .map_or(usize::MAX, |next| next.range().start);
        if outline
            .methods
            .iter()
            .any(|method| method.text == "cuda" && reach.contains(&method.range.start))
        {
            replace(
                file,
                path.range(),
                quote!(graphshift_shim::build::Kernels::new),
            );
        }
    }
    strings(file);
}

fn replace(file: &mut Rewrite, range: Range<usize>, tokens: proc_macro2::TokenStream) {
    file.edit(range, code(&tokens));
    file.names_shim = true;
}

fn strings(file: &mut Rewrite) {
    let outline = file.place.outline;
    for string in &outline.strings {
        let library = string
            .text
            .split_once("rustc-link-lib=")
            .and_then(|(_, rest)| rest.rsplit('=').next());
        if string.text.ends_with(".cu") && file.text(string.range.clone()).ends_with(".cu\"") {
            let renamed = output_path(Path::new("a.cu"));
            let quote = string.range.end - 1;
            file.edit(
                quote - ".cu".len()..quote,
                &renamed.to_string_lossy()["a".len()..],
            );
        } else if string.text == "cu" {
            let message =
                "files are picked by the extension `cu`, which they no longer have".into();
            file.report(
                &codes::BUILD_STEP,
                string.range.clone(),
                message,
                "pick the names that end in `.sycl.cpp`",
            );
        } else if library.is_some_and(|library| CUDA_LIBRARIES.contains(&library)) {
            let print = outline.paths.iter().find_map(|path| match &path.next {
                Next::Macro { arguments } if arguments.contains(&string.range.start) => {
                    Some(path.range().start..arguments.end)
                }
                _ => None,
            });
            match print {
                Some(call) if file.bytes.get(call.end) == Some(&b';') => {
                    file.delete(call.start..call.end + 1)
                }
                _ => file.report(
                    &codes::BUILD_STEP,
                    string.range.clone(),
                    "this links a CUDA library".into(),
                    "remove it",
                ),
            }
        }
    }
}

/// What a file must add so that its package links the runtime.
pub fn link_runtime(file: &mut Rewrite) {
    let Some(package) = file.crates.package_of(file.place.file) else {
        return;
    };
    let is_root = [&package.library, &package.folder.join("src/main.rs")]
        .iter()
        .any(|root| *root == file.place.file);
    if !is_root && !file.is_build_script() {
        return;
    }
    let usage = Usage::of(file.crates, package, file.rules);
    if is_root {
        // rustc links no crate that the code does not name, and the kernels call into this one.
        if usage.compiles_kernels && !usage.names_shim {
            let (end, line) = (file.bytes.len(), file.new_line(0));
            file.edit(
                end..end,
                format!("{line}use {} as _;{line}", code(&quote!(graphshift_shim))),
            );
        }
    } else if let Some(step) = usage.build_step().filter(|_| !usage.compiles_kernels) {
        let step = format_ident!("{step}");
        let call = code(&quote!(graphshift_shim::build::#step();));
        match file.place.outline.main_body {
            Some(body) => file.edit(body..body, format!("{}    {call}", file.new_line(body))),
            None => file.report(
                &codes::BUILD_STEP,
                0..0,
                "this script has no `fn main`".into(),
                &format!("call `{call}`"),
            ),
        }
    }
}
