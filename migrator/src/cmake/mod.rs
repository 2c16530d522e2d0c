//! The migration of build files.
//!
//! What a project says of CUDA is renamed, translated or removed where it stands. What only CMake can
//! know, such as which target ends up with which source, is left to the runtime's CMake package.

pub mod codes;
mod commands;
mod files;
mod flags;
mod generate;
pub mod makefile;
mod names;
mod packages;
mod places;
mod rewriter;
mod survey;
mod syntax;

use std::path::Path;

use graphshift_core::{Encoding, FileMigration};

pub use generate::generate;
pub use survey::Survey;

use crate::workspace::Project;

/// Migrates `bytes` as the CMake file at `path`.
pub fn migrate_file(project: &Project, path: &Path, bytes: &[u8]) -> FileMigration {
    let is_utf16 = Encoding::detect(bytes).is_utf16();
    let script = syntax::Script::parse(if is_utf16 { &[] } else { bytes });
    let mut rewriter = rewriter::Rewriter::new(project, path, bytes, &script);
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

/// `text` as it is written between quotes.
fn escaped(text: &[u8]) -> Vec<u8> {
    let of_byte = |&byte: &u8| match byte {
        b'"' | b'\\' | b'$' | b';' => vec![b'\\', byte],
        b'\n' => b"\\n".to_vec(),
        _ => vec![byte],
    };
    text.iter().flat_map(of_byte).collect()
}
