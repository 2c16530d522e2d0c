//! The forms in which a migration reaches the user. All give the same bytes.

pub mod output;
pub mod preview;
pub mod report;
