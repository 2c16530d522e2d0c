//! The size of each C record and the offsets of its fields, as Clang measures them.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Context, Result};
use syn::visit::Visit;
use syn::{BinOp, Expr, ExprIndex, ExprLit, Lit};

use crate::headers::Declarations;

/// Finds bindgen's assertions, which read `["Size of T"][size_of::<T>() - 8]`.
#[derive(Default)]
struct Assertions(Vec<(String, String)>);

impl Visit<'_> for Assertions {
    fn visit_expr_index(&mut self, assertion: &ExprIndex) {
        if let (Expr::Array(label), Expr::Binary(difference)) =
            (&*assertion.expr, &*assertion.index)
            && let Some(Expr::Lit(ExprLit {
                lit: Lit::Str(label),
                ..
            })) = label.elems.first()
            && let (
                BinOp::Sub(_),
                Expr::Lit(ExprLit {
                    lit: Lit::Int(bytes),
                    ..
                }),
            ) = (difference.op, &*difference.right)
        {
            self.0.push((label.value(), bytes.base10_digits().into()));
        }
    }
}

/// By record: its size, and each field with its offset.
fn measure(headers: &Declarations) -> Result<BTreeMap<String, String>> {
    let mut assertions = Assertions::default();
    headers
        .items
        .iter()
        .for_each(|item| assertions.visit_item(item));
    let mut records = BTreeMap::new();
    for (label, bytes) in assertions.0 {
        if let Some(record) = label.strip_prefix("Size of ") {
            records.insert(record.to_owned(), format!("{bytes};"));
        } else if let Some(field) = label.strip_prefix("Offset of field: ") {
            let (record, field) = field.split_once("::").context("a field")?;
            write!(
                records.get_mut(record).context("a size")?,
                " {field} {bytes}"
            )?;
        }
    }
    Ok(records)
}

pub fn module(public: &Declarations, internal: &Declarations) -> Result<String> {
    let (public, mut internal) = (measure(public)?, measure(internal)?);
    internal.retain(|record, _| !public.contains_key(record));
    let mut code = String::new();
    for (call, records) in [("public", public), ("measured", internal)] {
        for (record, layout) in records {
            writeln!(code, "{call}!({record}: {layout});")?;
        }
    }
    Ok(code)
}
