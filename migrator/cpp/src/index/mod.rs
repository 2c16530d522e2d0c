//! What the files of a project tell each other.
//!
//! | Word | Meaning |
//! |---|---|
//! | root | a file that no other includes, and so the start of a translation unit |
//! | class | the files that are part of exactly the same translation units |
//! | visible | of a class, from a file: some translation unit holds both |
//! | program | the files that includes and calls connect |
//!
//! A fact is stored once for its program, with the class of the file that states it, and a file asks
//! only for the facts of names that it uses. So no work is repeated for each includer of a header.

mod bounded;
mod collect;
mod context;
mod declared;
mod files;
mod includes;
mod indirect;
mod inference;
mod linkage;
mod macros;
mod originals;
mod program;
mod project;
mod rivals;
mod sharers;
mod summary;
mod symbol_flows;
mod table;
mod traits;
mod units;
mod waits;

pub use bounded::bounded_declaration;
pub use collect::summarize;
pub use context::{Context, Texts};
pub use files::Index;
pub use macros::Choice;
pub use originals::qualifier_note;
pub use summary::{FileId, FileSummary, Include};
pub use traits::Traits;
pub use waits::{Callees, Offer, Waits};
