//! What a compiler's arguments say about the `#if` branches of its source.

use std::collections::BTreeSet;

use crate::architectures::in_flags;
use crate::nvcc::{Argument, Role, parse};

#[derive(Debug, Default)]
pub struct Settings {
    /// The lines that `-D`, `-U` and `-include` stand for.
    pub directives: String,
    pub architectures: BTreeSet<u32>,
    /// Whether the source is CUDA, whatever its name.
    pub is_cuda: bool,
}

impl Settings {
    /// `arguments` start with the compiler.
    pub fn of(arguments: &[String]) -> Settings {
        let is_nvcc = arguments.iter().take(2).any(|word| word.ends_with("nvcc"));
        let (mut settings, mut includes) = (Settings::default(), String::new());
        for argument in parse(arguments.iter().map(String::as_str)) {
            let (option, value) = match argument {
                Argument::Option { option, value, .. } => (option, value),
                Argument::Unknown(flag) if flag.contains("-arch=") => {
                    settings.architectures.extend(in_flags(flag.as_bytes()));
                    continue;
                }
                _ => continue,
            };
            let items = match is_nvcc {
                true => option.items(value),
                false => vec![value.to_owned()],
            };
            match option.role {
                Role::Flag("-D") => items.iter().for_each(|item| settings.define(item)),
                Role::Flag("-U") => items.iter().for_each(|item| settings.undefine(item)),
                Role::Flag("-include") => {
                    includes.extend(items.iter().map(|item| format!("#include \"{item}\"\n")));
                }
                Role::Host => {
                    settings.directives += &Settings::of(&option.sycl_flags(value)).directives;
                }
                Role::Architecture => settings.architectures.extend(in_flags(value.as_bytes())),
                _ => settings.is_cuda |= option.long[0] == "x" && matches!(value, "cu" | "cuda"),
            }
        }
        settings.directives += &includes;
        settings
    }

    /// As `-D NAME[=VALUE]`.
    pub fn define(&mut self, definition: &str) {
        let (name, value) = definition.split_once('=').unwrap_or((definition, "1"));
        self.directives += &format!("#define {name} {value}\n");
    }

    pub fn undefine(&mut self, name: &str) {
        self.directives += &format!("#undef {name}\n");
    }
}
