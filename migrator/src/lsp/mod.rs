//! The language server. Only this module knows the protocol.
//!
//! One thread answers messages in order. Diagnostics are computed when none is waiting, so a burst of
//! keystrokes costs one migration.

mod actions;
mod client;
mod disk;
mod dispatch;
mod edits;
mod hover;
mod offers;
mod positions;
mod projects;
mod server;
mod transport;
mod uris;

pub use dispatch::serve;
