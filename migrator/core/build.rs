//! Embeds the rule tables. `rules` links to the workspace's folder, which `cargo package` copies.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=rules");
    let mut tables = Vec::new();
    for entry in fs::read_dir("rules")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".tsv") && !name.starts_with('.') {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/rules/\", {name:?})");
            tables.push(format!("({name:?}, include_str!({path})),\n"));
        }
    }
    tables.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("rules.rs"), format!("&[\n{}]", tables.concat()))
}
