//! The paths of release 0.1, which programs may name. Nothing in this crate does.

pub mod build {
    pub use crate::driver::{
        Builder, Cache, Language, Library, PINNED_VERSION, Product, Stage, Target, Toolchain,
        ToolchainOptions, cargo, find_compiler,
    };
}

pub mod cmake {
    use std::path::Path;

    pub use graphshift_builds::cmake::codes;
    pub use graphshift_builds::makefile;
    use graphshift_core::FileMigration;

    use crate::workspace::Project;
    pub use crate::workspace::Survey;

    /// Migrates `bytes` as the CMake file at `path`.
    pub fn migrate_file(project: &Project, path: &Path, bytes: &[u8]) -> FileMigration {
        graphshift_builds::cmake::migrate_file(path, bytes, &project.survey().cmake, project)
    }

    /// The CMakeLists.txt of a tree that has none.
    pub fn generate(project: &Project) -> Option<Vec<u8>> {
        graphshift_builds::cmake::generate(project)
    }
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
pub use graphshift_rust as rust;

pub use crate::present::{output, preview as diff, report};
pub use crate::workspace::config;

pub mod project {
    pub use graphshift_builds::arguments::include_dirs;

    pub use crate::workspace::{
        EXTERNAL_FOLDER, Entry, FileKind, Filter, MANIFEST_NAME, Outcome, Project, STAGING_FOLDER,
        Selection, all_codes, codes, git, real_path, unreadable,
    };
}

pub mod runtime {
    pub use graphshift_builds::nvcc::PER_THREAD_FLAG;

    pub use crate::driver::runtime::{Runtime, core_path};
    pub use crate::present::output::AddedFile as RuntimeFile;
    pub use crate::workspace::RUNTIME_FOLDER as FOLDER;
}
