//! The headers that build files put before every source, for the commands that do not run those files.

use std::path::Path;

use graphshift_core::{SourceKind, source_kind, to_text};

/// The file name of each header after `-include` or `--pre-include`, outside comments. Its folder is
/// often a variable's value, and so is left to the search path.
pub fn in_flags(bytes: &[u8]) -> Vec<String> {
    let text = to_text(bytes);
    let lines = text.lines().filter_map(|line| line.split('#').next());
    let is_separator = |found: char| found.is_whitespace() || "=,;:\"'()<>[]\\".contains(found);
    let words = lines.flat_map(|line| line.split(is_separator));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let options = (0..words.len()).filter(|&at| ["-include", "--pre-include"].contains(&words[at]));
    // `$(DIR)/name.h` is three words.
    let header = |at: usize| {
        let length = if words.get(at + 1)?.ends_with('$') {
            3
        } else {
            1
        };
        let path = Path::new(words.get(at + length)?);
        let name = path.file_name()?.to_string_lossy().into_owned();
        (source_kind(path) == Some(SourceKind::Header)).then_some(name)
    };
    options.filter_map(header).collect()
}
