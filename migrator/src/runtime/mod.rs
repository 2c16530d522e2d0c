//! The runtime that migrated programs are built with.

/// What the runtime's folder is called beside migrated code.
pub const FOLDER: &str = "graphshift-runtime";
