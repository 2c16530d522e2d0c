//! The paths of release 0.1, which programs may name. Nothing in this crate does.

pub mod build {
    pub use crate::driver::{
        Builder, Cache, Language, Library, PINNED_VERSION, Product, Stage, Target, Toolchain,
        ToolchainOptions, cargo, find_compiler,
    };
}

pub mod engine {
    pub use graphshift_core::{
        Code, Diagnostic, Edit, Encoding, FileMigration, Kind, LineIndex, Position, Rule,
        RuleError, RuleSet, Severity, SourceKind, Status, apply, output_path, source_kind, to_text,
    };
    pub use graphshift_cpp::{
        FileSummary, Include, Index, MAX_FILE_BYTES, MAX_NESTING, codes, migrate_file, reference,
        summarize,
    };
}

pub use graphshift_core::paths;

pub use crate::present::{output, preview as diff, report};
pub use crate::workspace::config;

pub mod project {
    pub use crate::workspace::{
        EXTERNAL_FOLDER, Entry, FileKind, Filter, MANIFEST_NAME, Outcome, Project, STAGING_FOLDER,
        Selection, all_codes, codes, git, include_dirs, real_path, unreadable,
    };
}

pub mod runtime {
    pub use crate::driver::runtime::{PER_THREAD_FLAG, Runtime, core_path};
    pub use crate::present::output::AddedFile as RuntimeFile;
    pub use crate::workspace::RUNTIME_FOLDER as FOLDER;
}
