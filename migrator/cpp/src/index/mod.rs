//! What the files of a project tell each other.

mod context;
mod facts;
mod index;
mod links;
mod macros;
mod traits;

pub use context::Context;
pub use facts::{FileSummary, Include, device_lambda, summarize};
pub use index::Index;
pub use macros::Choice;
pub use traits::{Traits, is_block_barrier, is_grid_barrier};
