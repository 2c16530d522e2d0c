//! nvcc's `--options-file`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use graphshift_builds::nvcc::Spelling;

/// Option files may name others this deep.
const DEEPEST: usize = 16;

/// Puts the words of each option file in its place. The command runs in `folder`.
pub fn with_option_files(arguments: Vec<String>, folder: &Path) -> Result<Vec<String>> {
    expand(arguments, folder, DEEPEST)
}

fn expand(arguments: Vec<String>, folder: &Path, depth: usize) -> Result<Vec<String>> {
    let (mut expanded, mut rest) = (Vec::new(), arguments.into_iter());
    while let Some(argument) = rest.next() {
        let spelling = Spelling::of(&argument);
        let value = spelling.and_then(|found| match found.takes_next() {
            true => rest.next(),
            false => None,
        });
        let Some(found) = spelling.filter(|found| found.option.long[0] == "options-file") else {
            expanded.extend([argument.clone()].into_iter().chain(value));
            continue;
        };
        ensure!(
            depth > 0,
            "option files name each other more than {DEEPEST} deep"
        );
        for file in found
            .option
            .items(value.as_deref().or(found.attached).unwrap_or_default())
        {
            let text = fs::read_to_string(folder.join(&file))
                .with_context(|| format!("cannot read {file}"))?;
            let words = shlex::split(&text).with_context(|| format!("{file} has an open quote"))?;
            expanded.extend(expand(words, folder, depth - 1)?);
        }
    }
    Ok(expanded)
}
