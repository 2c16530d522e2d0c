//! What a package's files must add so that its programs link the runtime.
//!
//! Cargo gives a build script's archive to the package's library or, if it has none, to each of its
//! other crates. The archive calls into the shim, and rustc links no crate that the code does not name.

use quote::{format_ident, quote};

use crate::bindings::{SHIM_PACKAGE, code};
use crate::codes;
use crate::package::{Package, crate_spelling};
use crate::rewrite::Rewrite;
use crate::usage::Usage;

pub fn link_runtime(file: &mut Rewrite) {
    let Some(package) = file.crates.package_of(file.place.file) else {
        return;
    };
    if file.is_build_script() {
        call_helper(file, &Usage::of(file.crates, package, file.rules));
    } else if is_crate_root(file, package)
        && !(file.names_shim && file.place.file == package.library)
    {
        name_missing_crate(file, package, &Usage::of(file.crates, package, file.rules));
    }
}

fn is_crate_root(file: &Rewrite, package: &Package) -> bool {
    let path = file.place.file;
    let is_test = ["tests", "benches"]
        .iter()
        .any(|folder| path.parent() == Some(&package.folder.join(folder)));
    let is_program = is_test || file.place.outline.main_body.is_some();
    path == package.library || (is_program && file.crates.root(file.place).file == path)
}

fn call_helper(file: &mut Rewrite, usage: &Usage) {
    let Some(step) = usage.build_step().filter(|_| !usage.compiles_kernels) else {
        return;
    };
    let step = format_ident!("{step}");
    let call = code(&quote!(graphshift_shim::build::#step();));
    if let Some(body) = file.place.outline.main_body {
        file.edit(body..body, format!("{}    {call}", file.new_line(body)));
    } else {
        let message = "this script has no `fn main`".into();
        file.report(&codes::BUILD_STEP, 0..0, message, &format!("call `{call}`"));
    }
}

fn name_missing_crate(file: &mut Rewrite, package: &Package, usage: &Usage) {
    let names_shim = usage.naming_shim.contains(file.place.file);
    let gets_archive =
        file.place.file == package.library || file.crates.source(&package.library).is_none();
    let names_library = || {
        memchr::memmem::find(file.bytes, format!("{}::", package.library_name).as_bytes()).is_some()
    };
    let missing = match (gets_archive, names_shim) {
        (true, false) if usage.needs_shim() => crate_spelling(SHIM_PACKAGE),
        (false, true) if !names_library() => package.library_name.clone(),
        _ => return,
    };
    let (end, line) = (file.bytes.len(), file.new_line(0));
    let condition = if gets_archive && usage.is_optional {
        format!("#[cfg(feature = \"{SHIM_PACKAGE}\")]{line}")
    } else {
        String::new()
    };
    let keyword = if package.is_2015 {
        "extern crate"
    } else {
        "use"
    };
    file.edit(
        end..end,
        format!("{line}// Links the SYCL runtime.{line}{condition}{keyword} {missing} as _;{line}"),
    );
}
