//! What `-lcudart` and the toolkit's other libraries link: each is a linker script that lists stubs.

use std::fmt::Write;

use anyhow::Result;
use graphshift_core::RuleSet;
use rayon::prelude::*;

use super::cuda_symbols;
use crate::driver::builder::Builder;
use crate::driver::components::Component;
use crate::driver::facts::FACTS;
use crate::driver::stubs::stub;

/// Each with its path below lib64.
pub(super) fn all(
    builder: &Builder,
    rules: &RuleSet,
    wanted: &[Component],
) -> Result<Vec<(&'static String, String)>> {
    let components = Component::all().into_par_iter();
    let components =
        components.map(|component| Ok((component, builder.linkable(component, wanted)?)));
    let components = components.collect::<Result<Vec<_>>>()?;
    let runtime = for_runtime(builder, rules)?;
    let plain = FACTS.words("toolkit.libraries").iter();
    let mut scripts = Vec::from_iter(plain.map(|name| (name, runtime.clone())));
    for (component, file) in components {
        let mut script = String::new();
        // Otherwise it is the object that says why there is no library.
        if file.extension() == Some("so".as_ref()) {
            let symbols = cuda_symbols::archive(builder, rules, &file)?;
            writeln!(script, "INPUT(\"{}\")", symbols.display())?;
        }
        write!(script, "INPUT(\"{}\")\n{runtime}", file.display())?;
        let names = component.facts("toolkit-files").iter();
        scripts.extend(names.map(|name| (name, script.clone())));
    }
    Ok(scripts)
}

fn for_runtime(builder: &Builder, rules: &RuleSet) -> Result<String> {
    let runtime = stub(builder, &builder.kept_runtime()?)?;
    let symbols = cuda_symbols::archive(builder, rules, &runtime)?;
    let (symbols, runtime) = (symbols.display(), runtime.display());
    let mut script = format!("INPUT(\"{symbols}\" \"{runtime}\" AS_NEEDED(");
    let folder = builder.toolchain.prefix.join("lib");
    let of_compiler = FACTS.words("toolkit.compiler-libraries").iter();
    for library in of_compiler
        .map(|name| folder.join(name))
        .filter(|path| path.exists())
    {
        write!(script, " \"{}\"", stub(builder, &library)?.display())?;
    }
    Ok(script + "))\n")
}
