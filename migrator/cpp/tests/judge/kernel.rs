//! A generated CUDA file. Its `entry` is the address of its kernel.

use std::collections::HashSet;

use crate::syntax::{Node, indent, words};

/// Whether the conditions of a kernel's barriers and exits depend on the thread.
#[derive(Clone, Copy, PartialEq)]
pub enum Uniformity {
    /// None does, and the analysis must prove it.
    Plain,
    /// None does, but aliases, objects or functors hide that. A guard is a cost, and no fault.
    Opaque,
    Varying,
}

#[derive(Clone)]
pub struct Kernel {
    pub seed: u64,
    pub uniformity: Uniformity,
    /// Names and their definitions. Each uses only those before it, and the last is the kernel.
    pub definitions: Vec<(String, Node)>,
}

impl Kernel {
    /// The file as a user would have written it.
    pub fn source(&self) -> String {
        let traced = self.traced_source();
        traced.replace("JUDGE_LOOP ", "").replace("JUDGE_TURN ", "")
    }

    /// With the marks by which `machine/cuda.hpp` tells the turns of a loop apart.
    pub fn traced_source(&self) -> String {
        let mut needed = HashSet::from(["entry".to_owned()]);
        let mut texts = Vec::new();
        for (name, definition) in self.definitions.iter().rev() {
            if needed.contains(name) {
                let text = definition.render();
                needed.extend(words(&text).map(str::to_owned));
                texts.push(text);
            }
        }
        texts.reverse();
        indent(&texts.join("\n"))
    }

    /// Whether each numbered name that is used still has its declaration.
    pub fn is_complete(&self) -> bool {
        let source = self.source();
        let mut numbers = words(&source).filter_map(|word| word.rsplit_once('_')?.1.parse().ok());
        numbers.all(|number| {
            self.definitions
                .iter()
                .any(|(_, node)| node.declares(number))
        })
    }
}

/// Wraps a file so that it can share a translation unit with others.
pub fn in_namespace(name: &str, source: &str) -> String {
    let macros = source
        .lines()
        .filter_map(|line| words(line.strip_prefix("#define ")?).next());
    let undefine: String = macros.map(|name| format!("#undef {name}\n")).collect();
    format!("#line 1 \"{name}\"\nnamespace {name} {{\n{source}}}\n{undefine}")
}
