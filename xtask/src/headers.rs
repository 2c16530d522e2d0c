//! The runtime's C headers, as bindgen reads them.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use bindgen::callbacks::{ParseCallbacks, Token};
use bindgen::{Builder, EnumVariation, Formatter};
use quote::ToTokens;
use syn::{GenericArgument, Item, PathArguments, ReturnType, Type};

/// Ends the linked name of a function that a header defines itself.
pub const INLINE: &str = "__inline";

/// A macro without parameters: its name, and the tokens that it stands for.
pub type Macro = (String, Vec<String>);

pub struct Declarations {
    pub items: Vec<Item>,
    /// bindgen makes constants of plain numbers only.
    pub macros: Vec<Macro>,
}

#[derive(Debug)]
struct MacroCollector(Rc<RefCell<Vec<Macro>>>);

impl ParseCallbacks for MacroCollector {
    fn modify_macro(&self, name: &str, tokens: &mut Vec<Token>) {
        if name.starts_with("gs") || name.starts_with("GS") {
            let body = tokens.iter().skip(1);
            let body = body.map(|token| String::from_utf8_lossy(&token.raw).into());
            self.0.borrow_mut().push((name.into(), body.collect()));
        }
    }
}

fn read(builder: Builder, runtime: &Path, headers: &[&str]) -> Result<Declarations> {
    let (macros, scratch) = (Rc::default(), tempfile::tempdir()?);
    let bindings = builder
        .headers(
            headers
                .iter()
                .map(|it| runtime.join(it).display().to_string()),
        )
        .default_enum_style(EnumVariation::Rust {
            non_exhaustive: false,
        })
        .parse_callbacks(Box::new(MacroCollector(Rc::clone(&macros))))
        .wrap_static_fns(true)
        .wrap_static_fns_suffix(INLINE)
        .wrap_static_fns_path(scratch.path().join("inline"))
        .generate_comments(false)
        .formatter(Formatter::None)
        .generate()
        .with_context(|| format!("bindgen cannot read {headers:?}"))?;
    Ok(Declarations {
        items: syn::parse_file(&bindings.to_string())?.items,
        macros: macros.take(),
    })
}

/// What migrated programs use.
pub fn public(runtime: &Path) -> Result<Declarations> {
    let builder = Builder::default()
        .clang_arg("-DGS_DETAIL_RUST_BINDINGS")
        .allowlist_item("(gs|GS).*")
        // A build chooses these.
        .blocklist_item("GS_ARCH_LEVEL|GS_DETAIL_ARCH_LIST");
    let headers = [
        "include/graphshift/driver.h",
        "include/graphshift/runtime.h",
        "include/graphshift/textures.h",
    ];
    read(builder, runtime, &headers)
}

/// The records that only the C++ headers, the back end and the dynamic loader share with the core.
pub fn internal(runtime: &Path) -> Result<Declarations> {
    let builder = Builder::default()
        .clang_args(["-xc++", "-std=c++17"])
        .allowlist_file(r".*/(interop|registry|image|backend)\.h")
        .allowlist_type("Dl_info")
        .header_contents("loader.h", "#include <dlfcn.h>")
        .disable_name_namespacing()
        .ignore_functions();
    read(
        builder,
        runtime,
        &[
            "include/graphshift/interop.h",
            "include/graphshift/textures/image.h",
            "backend/backend.h",
        ],
    )
}

/// `(name: type, ...) -> result`.
pub fn signature<'a>(
    parameters: impl Iterator<Item = (String, &'a Type)>,
    result: &ReturnType,
) -> Result<String> {
    let parameters = parameters.map(|(name, it)| Ok(format!("{name}: {}", spell(it)?)));
    let parameters = parameters.collect::<Result<Vec<_>>>()?.join(", ");
    Ok(match result {
        ReturnType::Default => format!("({parameters})"),
        ReturnType::Type(_, result) => format!("({parameters}) -> {}", spell(result)?),
    })
}

/// A type without paths, and with Rust's own names for C's numbers.
pub fn spell(written: &Type) -> Result<String> {
    let tokens = |part: &dyn ToTokens| part.to_token_stream().to_string();
    Ok(match written {
        Type::Ptr(it) => {
            let is_constant = tokens(it).starts_with("* const");
            format!(
                "*{} {}",
                if is_constant { "const" } else { "mut" },
                spell(&it.elem)?
            )
        }
        Type::Array(it) => {
            format!(
                "[{}; {}]",
                spell(&it.elem)?,
                tokens(&it.len).trim_end_matches("usize")
            )
        }
        Type::FnPtr(it) => {
            let parameters = it.inputs.iter().map(|it| {
                (
                    it.name
                        .as_ref()
                        .map_or("_".into(), |name| name.0.to_string()),
                    &it.ty,
                )
            });
            format!(
                "unsafe extern \"C\" fn{}",
                signature(parameters, &it.output)?
            )
        }
        Type::Path(it) => {
            let last = it.path.segments.last().context("an empty path")?;
            if let PathArguments::AngleBracketed(inner) = &last.arguments
                && let Some(GenericArgument::Type(inner)) = inner.args.first()
            {
                return Ok(format!("{}<{}>", last.ident, spell(inner)?));
            }
            match last.ident.to_string().as_str() {
                "c_uchar" => "u8",
                "c_ushort" => "u16",
                "c_int" => "i32",
                "c_uint" => "u32",
                "c_longlong" => "i64",
                "c_ulonglong" => "u64",
                other => other,
            }
            .into()
        }
        other => bail!("the type `{}` has no place in the C API", tokens(other)),
    })
}
