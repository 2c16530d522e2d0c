//! Generates the runtime crate's raw layer from the C headers, and keeps the two in step.
//!
//! The declarations take the shape that bindgen gives CUDA's, since migrated code was written against
//! that. The headers are regular enough to need no C parser; what this one cannot read, it panics on.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::{env, fs};

use graphshift::engine::{Kind, RuleSet};

use crate::support::{read, repository, write};

const UPDATE: &str = "UPDATE_BINDINGS";
const FOLDER: &str = "runtime-shim/src/sys/generated";
const NOTICE: &str =
    "// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.\n\n";

fn primitive(name: &str) -> &str {
    match name {
        "void" => "c_void",
        "char" => "c_char",
        "unsigned char" => "u8",
        "unsigned short" => "u16",
        "int" => "i32",
        "unsigned" | "unsigned int" | "uint32_t" => "u32",
        "long long" | "int64_t" => "i64",
        "unsigned long long" | "uint64_t" => "u64",
        "size_t" => "usize",
        "float" => "f32",
        "double" => "f64",
        other => other,
    }
}

/// A header's macros, and the rest of its C code on one line.
fn preprocess(header: &str) -> (Vec<String>, String) {
    let mut pieces = header.split("/*");
    let first = pieces.next().into_iter();
    let text: String = first
        .chain(pieces.map(|piece| piece.split_once("*/").unwrap().1))
        .collect();
    let (mut macros, mut code, mut in_cplusplus) = (Vec::new(), Vec::new(), false);
    for line in text.replace("\\\n", " ").lines() {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        match line.as_str() {
            "#ifdef __cplusplus" => in_cplusplus = true,
            "#else" | "#endif" => in_cplusplus = false,
            "GS_BEGIN_C" | "GS_END_C" => {}
            _ if in_cplusplus => {}
            _ if line.starts_with('#') => {
                macros.extend(line.strip_prefix("#define ").map(str::to_owned))
            }
            _ => code.push(line),
        }
    }
    let mut code = code.join(" ");
    while let Some(start) = code.find("GS_DEFAULT(") {
        code.replace_range(start..=start + code[start..].find(')').unwrap(), "");
    }
    (macros, code)
}

/// Splits at semicolons outside braces, and after the body of a function.
fn statements(code: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, byte) in code.bytes().enumerate() {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        let is_body = || code[start..at].split('{').next().unwrap().contains('(');
        if depth == 0 && (byte == b';' || (byte == b'}' && is_body())) {
            found.push(code[start..=at].trim().trim_end_matches(';'));
            start = at + 1;
        }
    }
    found
}

/// The names and Rust types in a declaration such as `const void *a, b[3]`.
fn declarators(declaration: &str) -> Vec<(String, String)> {
    let declaration = declaration.trim();
    let first = declaration.split([',', '[']).next().unwrap().trim_end();
    let start = first
        .find('*')
        .or_else(|| first.rfind(' '))
        .unwrap_or_else(|| panic!("cannot read `{declaration}`"));
    let (base, list) = declaration.split_at(start);
    let name = base
        .trim()
        .trim_start_matches("const ")
        .trim_start_matches("struct ")
        .trim_start_matches("enum ");
    let declare = |declarator: &str| {
        let (mut rust, mut is_const) = (primitive(name).to_owned(), base.starts_with("const "));
        let mut rest = declarator.trim();
        while let Some(inner) = rest.strip_prefix('*') {
            rust = format!("*{} {rust}", if is_const { "const" } else { "mut" });
            is_const = inner.starts_with("const ");
            rest = inner.trim_start_matches("const ").trim();
        }
        if let Some((array, length)) = rest.split_once('[') {
            (rest, rust) = (array, format!("[{rust}; {length}"));
        }
        let suffix = if ["type", "fn"].contains(&rest) {
            "_"
        } else {
            ""
        };
        (format!("{rest}{suffix}"), rust)
    };
    list.split(',').map(declare).collect()
}

/// `(parameters) -> result` in Rust.
fn signature(result: &str, parameters: &str) -> String {
    let parameters = parameters
        .trim()
        .trim_matches(['(', ')'])
        .split(',')
        .filter(|parameter| *parameter != "void");
    let parameters: Vec<_> = parameters
        .flat_map(declarators)
        .map(|(name, rust)| format!("{name}: {rust}"))
        .collect();
    let result = if result == "c_void" {
        String::new()
    } else {
        format!(" -> {result}")
    };
    format!("({}){result}", parameters.join(", "))
}

#[derive(Default)]
struct Generator {
    /// CUDA's name for each constant.
    cuda_names: BTreeMap<String, String>,
    /// The enum of each constant.
    enum_of: BTreeMap<String, String>,
    /// The types that hold a union, a float or a function, and so cannot derive comparisons.
    incomparable: BTreeSet<String>,
    defined: BTreeSet<String>,
    opaque: BTreeSet<String>,
    by_hand: Vec<String>,
    out: String,
    functions: String,
}

impl Generator {
    fn header(&mut self, text: &str) -> String {
        let (macros, code) = preprocess(text);
        for pointee in code
            .split("struct ")
            .skip(1)
            .filter_map(|rest| rest.split_once(" *"))
        {
            self.opaque
                .extend((!pointee.0.contains(' ')).then(|| pointee.0.to_owned()));
        }
        for statement in statements(&code) {
            match statement.strip_prefix("typedef ") {
                Some(typedef) => self.typedef(typedef),
                // bindgen passes over these too.
                None if statement.starts_with("static inline ") => {}
                None => self.function(statement),
            }
        }
        macros
            .iter()
            .for_each(|definition| self.constant(definition));
        if !self.functions.is_empty() {
            writeln!(
                self.out,
                "functions! {{\n{}}}",
                std::mem::take(&mut self.functions)
            )
            .unwrap();
        }
        std::mem::take(&mut self.out)
    }

    fn alias(&mut self, name: &str, target: &str) {
        if self.incomparable.contains(target) {
            self.incomparable.insert(name.into());
        }
        if name != target {
            // Only an import lets `use Alias::*` reach an enum's variants.
            let line = if self.defined.contains(target) {
                self.defined.insert(name.into());
                format!("pub use super::{target} as {name};")
            } else {
                format!("pub type {name} = {target};")
            };
            writeln!(self.out, "{line}").unwrap();
        }
    }

    fn typedef(&mut self, typedef: &str) {
        if let Some((head, rest)) = typedef.split_once('{') {
            let (body, names) = rest.rsplit_once('}').unwrap();
            let (keyword, tag) = head.trim().split_once(' ').unwrap_or((head.trim(), ""));
            let names: BTreeSet<_> = names.split(',').map(str::trim).collect();
            let name = *names.first().unwrap();
            match keyword {
                "enum" => self.enumeration(name, body),
                _ => self.record(keyword, name, body),
            }
            self.defined.insert(name.into());
            for other in names
                .into_iter()
                .chain([tag])
                .filter(|other| !other.is_empty())
                .collect::<BTreeSet<_>>()
            {
                self.alias(other, name);
            }
        } else if let Some((result, rest)) = typedef.split_once(" (*") {
            let (name, parameters) = rest.split_once(')').unwrap();
            self.incomparable.insert(name.into());
            self.alias(
                name,
                &format!(
                    "Option<unsafe extern \"C\" fn{}>",
                    signature(primitive(result), parameters)
                ),
            );
        } else {
            declarators(typedef)
                .iter()
                .for_each(|(name, target)| self.alias(name, target));
        }
    }

    fn enumeration(&mut self, name: &str, body: &str) {
        let mut variants: Vec<(&str, &str)> = Vec::new();
        let mut synonyms = Vec::new();
        for entry in body.split(',').filter(|entry| !entry.trim().is_empty()) {
            let (constant, value) = entry
                .trim()
                .split_once(" = ")
                .unwrap_or_else(|| panic!("`{entry}` has no value"));
            self.enum_of.insert(constant.into(), name.into());
            match variants
                .iter()
                .find(|earlier| earlier.0 == value || earlier.1 == value)
            {
                Some(&(earlier, _)) => synonyms.push((constant, earlier)),
                None => variants.push((constant, value)),
            }
        }
        let repr = if body.contains("= -") { "i32" } else { "u32" };
        let first = variants[0].0;
        let prefix = self.cuda_names[first].strip_suffix(&first[2..]).unwrap();
        writeln!(
            self.out,
            "enumeration! {{\n    {name}: {repr}, \"{prefix}\";"
        )
        .unwrap();
        for (constant, value) in variants {
            writeln!(self.out, "    {constant} = {value},").unwrap();
        }
        self.out += "}\n";
        for (constant, earlier) in synonyms {
            writeln!(self.out, "synonym!({name}, {constant}, {earlier});").unwrap();
        }
    }

    fn record(&mut self, keyword: &str, name: &str, body: &str) {
        let mut fields = Vec::new();
        for member in statements(body) {
            if let Some((inner_keyword, inner)) = member.split_once(" {") {
                let (body, field) = inner.rsplit_once('}').unwrap();
                let count = 1 + fields
                    .iter()
                    .filter(|(_, rust): &&(String, String)| rust.contains("__bindgen"))
                    .count();
                let inner_name = format!("{name}__bindgen_ty_{count}");
                self.record(inner_keyword, &inner_name, body);
                fields.push((
                    if field.is_empty() {
                        format!("__bindgen_anon_{count}")
                    } else {
                        field.trim().into()
                    },
                    inner_name,
                ));
            } else {
                fields.extend(declarators(member));
            }
        }
        let compares = keyword == "struct"
            && fields
                .iter()
                .all(|(_, rust)| !rust.contains("f32") && !self.incomparable.contains(rust));
        if !compares {
            self.incomparable.insert(name.into());
        }
        writeln!(
            self.out,
            "record! {{\n    {}{keyword} {name};",
            if compares { "comparable " } else { "" }
        )
        .unwrap();
        for (field, rust) in fields {
            writeln!(self.out, "    {field}: {rust},").unwrap();
        }
        self.out += "}\n";
    }

    fn function(&mut self, statement: &str) {
        if let Some(form) = statement.strip_prefix("GS_OTHER_FORM(") {
            let (head, rest) = form.split_once(')').unwrap();
            let [result, base, count] = head.split(", ").collect::<Vec<_>>()[..] else {
                panic!("cannot read `{head}`")
            };
            let (parameters, body) = rest.split_once('{').unwrap();
            let name = format!("{base}With{count}");
            match body
                .trim()
                .strip_prefix("return ")
                .and_then(|call| call.strip_suffix("; }"))
            {
                Some(call) => {
                    let (signature, call) = (
                        signature(result, parameters),
                        call.replace("NULL", "Blank::BLANK"),
                    );
                    writeln!(
                        self.out,
                        "other_form! {{ fn {name}{signature} {{ {call} }} }}"
                    )
                    .unwrap();
                }
                None => self.by_hand.push(name),
            }
        } else {
            let (head, parameters) = statement.split_at(
                statement
                    .find('(')
                    .unwrap_or_else(|| panic!("cannot read `{statement}`")),
            );
            let (name, result) = declarators(head).remove(0);
            writeln!(
                self.functions,
                "    fn {name}{};",
                signature(&result, parameters)
            )
            .unwrap();
        }
    }

    fn constant(&mut self, definition: &str) {
        let Some((name, value)) = definition
            .split_once(' ')
            .filter(|(name, _)| !name.contains('('))
        else {
            return;
        };
        if let Some(owner) = self.enum_of.get(value) {
            writeln!(
                self.out,
                "pub const {name}: {owner} = {owner}::{value};\nsynonym!({owner}, {name}, {value});"
            )
            .unwrap();
        } else if self.defined.contains(value) {
            self.alias(name, value);
        } else if value.starts_with(|first: char| first.is_ascii_digit()) {
            writeln!(self.out, "pub const {name}: u32 = {value};").unwrap();
        } else if let Some((cast, number)) = value
            .strip_prefix("((")
            .and_then(|rest| rest.strip_suffix(')')?.split_once(')'))
        {
            let (_, rust) = declarators(&format!("{cast} value")).remove(0);
            let value = if rust == "i32" {
                number.into()
            } else {
                format!("std::ptr::without_provenance_mut({number})")
            };
            writeln!(self.out, "pub const {name}: {rust} = {value};").unwrap();
        } else {
            assert!(name.contains("With"), "cannot read `#define {definition}`");
        }
    }
}

/// Each generated file's name and text, and the functions that must be written by hand.
fn generate() -> (BTreeMap<String, String>, Vec<String>) {
    let rules = RuleSet::builtin();
    let constants = rules.iter().filter(|rule| rule.kind == Kind::Constant);
    let cuda_names = constants
        .map(|rule| (rule.replacement.to_string(), rule.name.to_string()))
        .collect();
    let mut generator = Generator {
        cuda_names,
        ..Generator::default()
    };
    let include = repository("runtime-shim/include/graphshift");
    let (mut files, mut index) = (
        BTreeMap::new(),
        format!("{NOTICE}use super::prelude::*;\n\n"),
    );
    for api in ["driver", "runtime"] {
        let listed = fs::read_dir(include.join(api))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let mut headers: Vec<_> = listed
            .filter(|path| path.extension().unwrap() == "h")
            .collect();
        headers.push(include.join(format!("{api}.h")));
        // Enums come before the records that hold them, and plain records before those of graphs.
        headers.sort_by_key(|path| {
            (
                path.ends_with("graph_types.h"),
                path.ends_with("types.h"),
                path.clone(),
            )
        });
        for header in headers {
            let stem = header.file_stem().unwrap().to_str().unwrap();
            let module = if stem == api {
                api.to_owned()
            } else {
                format!("{api}_{stem}")
            };
            let code = generator.header(&read(&header));
            let import = if stem == api {
                ""
            } else {
                "#[allow(unused_imports)]\nuse super::{super::prelude::*, *};\n\n"
            };
            files.insert(format!("{module}.rs"), format!("{NOTICE}{import}{code}"));
            writeln!(index, "mod {module};\npub use {module}::*;").unwrap();
        }
    }
    let opaque: Vec<_> = generator.opaque.into_iter().collect();
    writeln!(index, "\nopaque! {{\n    {}\n}}", opaque.join("\n    ")).unwrap();
    files.insert("mod.rs".into(), index);
    (files, generator.by_hand)
}

#[test]
fn the_raw_layer_is_in_step_with_the_headers() {
    let (files, by_hand) = generate();
    let folder = repository(FOLDER);
    for (name, text) in files {
        if env::var_os(UPDATE).is_some() {
            write(folder.join(&name), &text);
        }
        let stored = fs::read_to_string(folder.join(&name)).unwrap_or_default();
        assert!(
            stored == text,
            "{FOLDER}/{name} is out of date: run this test with {UPDATE}=1"
        );
    }
    let written = read(folder.with_file_name("other_forms.rs"));
    for name in by_hand {
        assert!(
            written.contains(&format!("fn {name}(")),
            "sys/other_forms.rs lacks {name}"
        );
    }
}
