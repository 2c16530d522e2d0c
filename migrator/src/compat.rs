//! The paths of release 0.1, which programs may name. Nothing in this crate does.

pub mod build {
    pub use crate::driver::{
        Builder, Cache, Language, Library, PINNED_VERSION, Product, Stage, Target, Toolchain,
        ToolchainOptions, cargo, find_compiler,
    };
}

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
