//! What the repository stores is what the generators give, and no layout goes unproven.

use std::fs;

use walkdir::WalkDir;

#[test]
fn the_generated_files_are_up_to_date() {
    let stale = xtask::stale_files().unwrap();
    let paths = Vec::from_iter(stale.into_iter().map(|(path, _)| path));
    assert!(
        paths.is_empty(),
        "{paths:?} are out of date: run `cargo xtask`"
    );
}

#[test]
fn every_type_with_a_c_layout_has_a_proof() {
    let (mut proven, mut unproven) = (0, Vec::new());
    for file in WalkDir::new(xtask::repository().join("runtime-shim/src")) {
        let path = file.unwrap().into_path();
        if path.is_dir() {
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        let items = syn::parse_file(&source).unwrap().items;
        let proofs = items.iter().filter_map(|item| match item {
            syn::Item::Macro(it) if it.mac.path.is_ident("layout") => {
                Some(it.mac.tokens.clone().into_iter().next()?.to_string())
            }
            _ => None,
        });
        let proofs = Vec::from_iter(proofs);
        for item in &items {
            let (attributes, name) = match item {
                syn::Item::Struct(it) => (&it.attrs, it.ident.to_string()),
                syn::Item::Enum(it) => (&it.attrs, it.ident.to_string()),
                syn::Item::Union(it) => (&it.attrs, it.ident.to_string()),
                _ => continue,
            };
            let reprs = attributes.iter().filter(|it| it.path().is_ident("repr"));
            let mut reprs = reprs.map(|it| it.meta.require_list().unwrap().tokens.to_string());
            match reprs.any(|it| it.starts_with('C')) {
                true if proofs.contains(&name) => proven += 1,
                true => unproven.push(format!("{name} in {}", path.display())),
                false => {}
            }
        }
    }
    assert!(unproven.is_empty(), "add a `layout!` for {unproven:#?}");
    assert!(proven >= 38, "only {proven} types were found");
}
