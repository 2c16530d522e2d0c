//! The lists of dependencies that compilers write, in the form of a Makefile.

use std::fs;
use std::path::{Path, PathBuf};

pub(super) fn read_dependencies(listing: &Path) -> std::io::Result<Vec<PathBuf>> {
    let text = fs::read(listing)?;
    fs::remove_file(listing)?;
    Ok(prerequisites(&String::from_utf8_lossy(&text)))
}

/// The files that the rules of a Makefile depend on.
pub(super) fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let rules = rules
        .replace("\\\n", " ")
        .replace("\\ ", "\0")
        .replace("\\#", "#")
        .replace("$$", "$");
    let names = rules
        .split([' ', '\t', '\n'])
        .filter(|name| !name.is_empty() && !name.ends_with(':'));
    let mut files: Vec<PathBuf> = names.map(|name| name.replace('\0', " ").into()).collect();
    files.sort();
    files.dedup();
    files
}

#[cfg(test)]
mod tests {
    #[test]
    fn prerequisites_are_unescaped() {
        let files = super::prerequisites("a\\ b.o: my\\ dir/é.cpp \\\n  /x/\\#1$$.h\n\n/x/y.h:\n");
        assert_eq!(
            files,
            ["/x/#1$.h", "my dir/é.cpp"].map(std::path::PathBuf::from)
        );
    }
}
