//! The migration of C, C++ and CUDA sources. It does no I/O: bytes go in, and edits and diagnostics
//! come out.
//!
//! A front end calls [`summarize`] on every source, collects the summaries in an [`Index`], and then
//! calls [`migrate_among`] on each. Both steps are independent per file.
//!
//! Each module may name only those before it: `lex`, `inline_ptx`, `tree`, `index`, `preprocess`,
//! `analysis`, `rewrite`, `rename`, `rules`, `migrate`.

mod analysis;
pub mod codes;
mod index;
mod inline_ptx;
mod lex;
mod marks;
mod migrate;
mod numbering;
pub mod preprocess;
pub mod reference;
mod rename;
mod rewrite;
mod rules;
mod tree;

pub use index::{FileSummary, Include, Index, Texts, summarize};
pub use lex::{MAX_FILE_BYTES, MAX_NESTING};
pub use migrate::{migrate_among, migrate_file};
pub use numbering::{original_lines, with_line_numbers};
pub use rewrite::StructuralRule;
pub use rules::STRUCTURAL_RULES;
