//! Build scripts: nvcc gives way to the shim's helper, which also links the runtime.

use std::ops::Range;
use std::path::Path;

use graphshift_core::output_path;
use quote::quote;

use crate::bindings::code;
use crate::codes;
use crate::outline::{Next, PathUse};
use crate::rewrite::Rewrite;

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
