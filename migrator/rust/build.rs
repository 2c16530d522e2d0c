//! Embeds the source of the runtime's raw layer, which says what records it has. `embedded/` holds
//! links into the runtime, which `cargo package` turns into copies.

use std::path::PathBuf;
use std::{env, fs, io};

use walkdir::WalkDir;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=embedded/sys");
    let mut source = String::new();
    for file in WalkDir::new("embedded/sys").sort_by_file_name() {
        let path = file?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") {
            source += &fs::read_to_string(path)?;
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("sys.txt"), source)
}
