//! Writes a migration to disk, so that nothing is lost: each file appears whole or not at all, none is
//! written through a link, and running the command again finishes what a kill or a full disk cut short.

mod in_place;
mod manifest;
mod mirror;
mod staging;

pub use in_place::{in_place, resume};
pub use manifest::WrittenFiles;
pub use mirror::{Mirror, mirror};
pub(crate) use staging::write_if_changed;
pub use staging::{AddedFile, Written, write_with_folders};
