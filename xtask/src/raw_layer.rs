//! The runtime crate's `sys`: bindgen's declarations, as calls of the macros in `sys/macros.rs`.
//! Those add what code written for cudarc expects, such as defaults and constants that print as CUDA's.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Context, Result, bail};
use graphshift_core::{Kind, RuleSet};
use quote::ToTokens;
use syn::{Field, FnArg, ForeignItem, ForeignItemFn, ImplItem, Item, ItemEnum, UseTree};

use crate::headers::{Declarations, INLINE, signature, spell};

/// `sys/mod.rs` has these, since cudarc's `uint3` and `dim3` are one type.
const BY_HAND: [&str; 3] = ["dim3", "uint3", "GSuuid_st"];

/// A number or a path.
fn text(tokens: &impl ToTokens) -> String {
    tokens.to_token_stream().to_string().replace(' ', "")
}

#[derive(Default)]
struct RawLayer<'a> {
    /// CUDA's name for each constant.
    cuda_names: BTreeMap<&'a str, &'a str>,
    /// The enum of each variant.
    enum_of: BTreeMap<String, String>,
    /// Enums and records. Only an import lets `use Alias::*` reach variants, or `Alias { .. }` fields.
    defined: BTreeSet<String>,
    /// The types that hold a union, a float or a function, and so derive no comparisons.
    incomparable: BTreeSet<String>,
    constants: String,
    enums: String,
    functions: String,
    /// Proofs that `sys/other_forms.rs` has each older signature.
    other_forms: String,
    types: String,
}

/// Each module's name and code.
pub fn modules(headers: &Declarations, rules: &RuleSet) -> Result<Vec<(&'static str, String)>> {
    let constants = rules.iter().filter(|rule| rule.kind == Kind::Constant);
    // A union within a record comes after it.
    let unions = headers.items.iter().filter_map(|item| match item {
        Item::Union(it) => Some(it.ident.to_string()),
        _ => None,
    });
    let mut layer = RawLayer {
        cuda_names: constants
            .map(|rule| (&*rule.replacement, &*rule.name))
            .collect(),
        incomparable: unions.chain(["f32".into(), "f64".into()]).collect(),
        ..RawLayer::default()
    };
    headers.items.iter().try_for_each(|item| layer.item(item))?;
    for (name, body) in &headers.macros {
        layer.symbolic_macro(name, &Vec::from_iter(body.iter().map(String::as_str)))?;
    }
    let functions = format!(
        "functions! {{\n{}}}\n\n{}",
        layer.functions, layer.other_forms
    );
    let parts = [
        ("constants", layer.constants),
        ("enums", layer.enums),
        ("functions", functions),
        ("types", layer.types),
    ];
    let (mut modules, mut index) = (Vec::new(), String::new());
    for (name, code) in parts {
        writeln!(index, "mod {name};\npub use {name}::*;")?;
        modules.push((
            name,
            format!("#[allow(unused_imports)]\nuse super::{{super::prelude::*, *}};\n\n{code}"),
        ));
    }
    modules.push(("mod", index));
    Ok(modules)
}

impl RawLayer<'_> {
    fn item(&mut self, item: &Item) -> Result<()> {
        match item {
            Item::Const(it) if it.ident == "_" => {}
            Item::Const(it) => {
                let (name, value) = (&it.ident, text(&it.expr));
                writeln!(
                    self.constants,
                    "pub const {name}: {} = {value};",
                    spell(&it.ty)?
                )?;
            }
            Item::Enum(it) => self.enumeration(it)?,
            // The constants that repeat a variant's value.
            Item::Impl(it) => {
                for constant in &it.items {
                    let ImplItem::Const(constant) = constant else {
                        bail!("an unexpected method")
                    };
                    let (name, value) = (&constant.ident, text(&constant.expr).replace("::", ", "));
                    let (owner, variant) = value.split_once(", ").context("a variant")?;
                    writeln!(self.enums, "synonym!({owner}, {name}, {variant});")?;
                }
            }
            Item::Struct(it) => self.record("struct", it.ident.to_string(), it.fields.iter())?,
            Item::Union(it) => {
                self.record("union", it.ident.to_string(), it.fields.named.iter())?
            }
            Item::Type(it) => self.alias(&it.ident.to_string(), &spell(&it.ty)?)?,
            Item::Use(it) => {
                let UseTree::Path(path) = &it.tree else {
                    bail!("an unexpected import")
                };
                let UseTree::Rename(alias) = &*path.tree else {
                    bail!("an import that is no alias")
                };
                self.alias(&alias.rename.to_string(), &alias.ident.to_string())?;
            }
            Item::ForeignMod(it) => {
                for function in &it.items {
                    let ForeignItem::Fn(function) = function else {
                        bail!("an unexpected variable")
                    };
                    self.function(function)?;
                }
            }
            other => bail!("an unexpected item: {}", other.to_token_stream()),
        }
        Ok(())
    }

    fn alias(&mut self, name: &str, target: &str) -> Result<()> {
        if self.incomparable.contains(target) || target.contains(" fn(") {
            self.incomparable.insert(name.into());
        }
        if self.defined.contains(target) {
            self.defined.insert(name.into());
            writeln!(self.types, "pub use super::{target} as {name};")?;
        } else {
            writeln!(self.types, "pub type {name} = {target};")?;
        }
        Ok(())
    }

    fn enumeration(&mut self, item: &ItemEnum) -> Result<()> {
        let name = item.ident.to_string();
        let repr = item.attrs.iter().find(|it| it.path().is_ident("repr"));
        let repr: syn::Ident = repr.context("an enum without a type")?.parse_args()?;
        let first = item.variants[0].ident.to_string();
        let prefix = self
            .cuda_names
            .get(&*first)
            .and_then(|it| it.strip_suffix(&first[2..]));
        let prefix = prefix.with_context(|| format!("no rule gives CUDA's name for {first}"))?;
        writeln!(
            self.enums,
            "enumeration! {{\n    {name}: {repr}, \"{prefix}\";"
        )?;
        for variant in &item.variants {
            let (_, value) = variant.discriminant.as_ref().context("a value")?;
            writeln!(self.enums, "    {} = {},", variant.ident, text(value))?;
            self.enum_of.insert(variant.ident.to_string(), name.clone());
        }
        self.enums += "}\n";
        self.defined.insert(name);
        Ok(())
    }

    fn record<'f>(
        &mut self,
        keyword: &str,
        name: String,
        fields: impl Iterator<Item = &'f Field>,
    ) -> Result<()> {
        if BY_HAND.contains(&name.as_str()) {
            return Ok(());
        }
        let fields = fields.map(|it| Ok((text(&it.ident), spell(&it.ty)?)));
        let fields = fields.collect::<Result<Vec<_>>>()?;
        if fields.iter().all(|(field, _)| field == "_unused") {
            return Ok(writeln!(self.types, "opaque!({name});")?);
        }
        let compares =
            keyword == "struct" && fields.iter().all(|(_, it)| !self.incomparable.contains(it));
        let comparable = if compares { "comparable " } else { "" };
        writeln!(self.types, "record! {{\n    {comparable}{keyword} {name};")?;
        for (field, its_type) in fields {
            writeln!(self.types, "    {field}: {its_type},")?;
        }
        self.types += "}\n";
        self.incomparable.extend((!compares).then(|| name.clone()));
        self.defined.insert(name);
        Ok(())
    }

    fn function(&mut self, item: &ForeignItemFn) -> Result<()> {
        let parameters = item.sig.inputs.iter().filter_map(|it| match it {
            FnArg::Typed(it) => Some((text(&it.pat), &*it.ty)),
            FnArg::Receiver(_) => None,
        });
        let (name, signature) = (
            item.sig.ident.to_string(),
            signature(parameters, &item.sig.output)?,
        );
        if !item.attrs.iter().any(|it| text(it).contains(INLINE)) {
            writeln!(self.functions, "    fn {name}{signature};")?;
        } else if name
            .trim_end_matches(|last: char| last.is_ascii_digit())
            .ends_with("With")
        {
            writeln!(
                self.other_forms,
                "const _: unsafe extern \"C\" fn{signature} = crate::sys::{name};"
            )?;
        }
        Ok(())
    }

    /// A macro that names a variant or a type, or casts a number.
    fn symbolic_macro(&mut self, name: &str, body: &[&str]) -> Result<()> {
        match *body {
            [variant] if self.enum_of.contains_key(variant) => {
                let owner = &self.enum_of[variant];
                writeln!(
                    self.constants,
                    "pub const {name}: {owner} = {owner}::{variant};"
                )?;
                writeln!(self.enums, "synonym!({owner}, {name}, {variant});")?;
            }
            [target] if self.defined.contains(target) => self.alias(name, target)?,
            ["(", "(", "int", ")", ref number @ .., ")"] => {
                writeln!(
                    self.constants,
                    "pub const {name}: i32 = {};",
                    number.concat()
                )?;
            }
            ["(", "(", ref cast @ .., ")", number, ")"] => {
                let pointer = if cast == ["void", "*"] {
                    "*mut c_void"
                } else {
                    &cast.concat()
                };
                writeln!(
                    self.constants,
                    "pub const {name}: {pointer} = std::ptr::without_provenance_mut({number});"
                )?;
            }
            // Numbers, which bindgen has read, and the headers' own syntax.
            _ => {}
        }
        Ok(())
    }
}
