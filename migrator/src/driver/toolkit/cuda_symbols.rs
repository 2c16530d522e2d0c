//! CUDA's names as symbols, for code that declares a function itself: a link probe, Fortran, or a
//! prototype in a file that is not migrated.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use graphshift_core::{Kind, RuleSet};
use rustc_hash::FxHashSet;

use crate::driver::builder::Builder;
use crate::driver::facts::FACTS;
use crate::driver::stubs;

/// Prints the text at `%rsi`, and ends the program.
const REFUSAL: &str = "\
.Lrefuse: push %rax; mov $2, %edi; xor %eax, %eax; call dprintf@PLT; call abort@PLT\n";

/// An archive whose functions jump to those of `library`. Only a program that names one links it.
pub(super) fn archive(builder: &Builder, rules: &RuleSet, library: &Path) -> Result<PathBuf> {
    let listing = stubs::symbols_of(library)?;
    let defined = FxHashSet::from_iter(listing.lines().filter_map(|line| line.split(' ').next()));
    let mut assembly = format!(".text\n{REFUSAL}");
    for rule in rules.iter().filter(|rule| rule.kind == Kind::Function) {
        let (name, replacement) = (&*rule.name, &*rule.replacement);
        if !defined.contains(replacement) || name == replacement || name.contains(['*', ':']) {
            continue;
        }
        writeln!(assembly, ".weak {name}\n.type {name},@function\n{name}:")?;
        if takes_other_arguments(name, rules) {
            writeln!(assembly, "lea 1f(%rip), %rsi; jmp .Lrefuse")?;
            let text =
                "has other arguments than the runtime's function: call it through its header";
            writeln!(
                assembly,
                "1: .asciz \"graphshift: the symbol {name} {text}\\n\""
            )?;
        } else {
            writeln!(assembly, "jmp {replacement}@PLT")?;
        }
    }
    stubs::archive(builder, &assembly)
}

/// Where a header turns a name into `NAME_v2`, the plain symbol is an older function. The runtime's
/// library is the reverse: its release has only the plain ones.
fn takes_other_arguments(name: &str, rules: &RuleSet) -> bool {
    let second = match name.strip_suffix("_64") {
        Some(start) => format!("{start}_v2_64"),
        None => format!("{name}_v2"),
    };
    let is_outdated = match name.starts_with("cuda") {
        true => name.contains("_v"),
        false => rules.get(&second).is_some(),
    };
    is_outdated
        || FACTS
            .words("toolkit.other-forms")
            .iter()
            .any(|it| it == name)
}
