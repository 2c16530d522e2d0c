//! The migration of CMake files.
//!
//! What a project says of CUDA is renamed, translated or removed where it stands. What only CMake can
//! know, such as which target ends up with which source, is left to the runtime's CMake package.

mod bare_names;
pub mod codes;
mod commands;
mod files;
mod generate;
mod index;
mod names;
mod nvcc_flags;
mod packages;
mod places;
mod probes;
mod rewriter;
pub(crate) mod syntax;

use std::path::Path;

use graphshift_core::{Encoding, FileMigration, ProjectView};

pub use generate::generate;
pub use index::Index;
pub use places::is_list;

/// Migrates `bytes` as the CMake file at `path`.
pub fn migrate_file(
    path: &Path,
    bytes: &[u8],
    index: &Index,
    project: &dyn ProjectView,
) -> FileMigration {
    let is_utf16 = Encoding::detect(bytes).is_utf16();
    let script = syntax::Script::parse(if is_utf16 { &[] } else { bytes });
    let mut rewriter = rewriter::Rewriter::new(project, index, path, bytes, &script);
    let mut found = packages::Found::default();
    for command in &script.commands {
        rewriter.migrate_command(command, &mut found);
        rewriter.places.follow(&script, bytes, command);
    }
    if is_utf16 {
        rewriter.report(
            &codes::UNPARSED,
            &(0..0),
            "CMake cannot read UTF-16".into(),
            "save the file as UTF-8",
        );
    }
    let mentions_cuda =
        |rest: &str| rest.to_ascii_lowercase().contains("cuda") || rest.contains(".cu");
    if let Some(at) = script
        .unclosed
        .filter(|&at| mentions_cuda(&script.text[at..]))
    {
        rewriter.report(
            &codes::UNPARSED,
            &(at..at + 1),
            "this command never ends".into(),
            "",
        );
    }
    rewriter.finish()
}
