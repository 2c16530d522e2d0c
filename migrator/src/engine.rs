//! The front end for C, C++ and CUDA, with the types that it takes and returns.

pub use graphshift_core::{
    Code, Diagnostic, Edit, Encoding, FileMigration, Kind, LineIndex, Position, Rule, RuleError,
    RuleSet, Severity, SourceKind, Status, apply, output_path, source_kind, to_text,
};
pub use graphshift_cpp::{
    FileSummary, Include, Index, MAX_FILE_BYTES, MAX_NESTING, codes, migrate_file, reference,
    summarize,
};
