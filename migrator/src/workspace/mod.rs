//! A project: which files it has, what they tell each other, and what becomes of each.
//!
//! Only names and summaries stay in memory. A file's bytes are read when it is migrated, and dropped
//! when the caller has dealt with them. Nothing here writes.

mod around;
pub mod codes;
mod compiled;
pub mod config;
mod database;
mod discover;
mod front_ends;
mod ignored;
mod includers;
mod includes;
mod open;
mod option_files;
mod outcome;
mod project;
mod read;
mod reading;
mod reserved;
mod rust_files;
mod search_path;
mod selection;
mod survey;

pub use around::real_path;
pub use compiled::{Build, Compiled};
pub use discover::git;
pub use front_ends::all_codes;
pub use graphshift_core::{Entry, FileKind};
pub use ignored::Ignored;
pub(crate) use includers::Includers;
pub use option_files::with_option_files;
pub use outcome::Outcome;
pub use project::Project;
pub use read::unreadable;
pub use reading::Reading;
pub use reserved::{
    EXTERNAL_FOLDER, MANIFEST_NAME, RUNTIME_FOLDER, STAGING_FOLDER, TOOLKIT_FOLDER,
};
pub use search_path::SearchPath;
pub use selection::{Filter, Selection};
pub use survey::Survey;
