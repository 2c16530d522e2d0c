//! `cargo xtask` rewrites the generated files that are out of date.

use std::fs;

use anyhow::{Context, Result, ensure};

fn main() -> Result<()> {
    ensure!(
        std::env::args().len() == 1,
        "`cargo xtask` takes no arguments"
    );
    for (path, text) in xtask::stale_files()? {
        fs::write(xtask::repository().join(&path), text)
            .with_context(|| format!("cannot write {path}"))?;
        println!("wrote {path}");
    }
    Ok(())
}
