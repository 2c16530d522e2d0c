//! Which lines a compilation reads. Only directives are followed, and a condition that cannot be
//! decided lets all its branches through.

mod compilation;
mod condition;
mod definitions;
mod listing;
mod predefined;

pub use compilation::{Headers, Reached, Sources, follow};
pub use listing::Listing;
pub use predefined::Pass;
