//! The names that graphshift gives to what it adds to a tree.

pub use graphshift_core::RUNTIME_FOLDER;

/// Where an output folder records what was written to it.
pub const MANIFEST_NAME: &str = ".graphshift-manifest.json";
/// Where `--in-place` prepares its changes.
pub const STAGING_FOLDER: &str = ".graphshift-staging";
/// Where the output holds the headers that come from include folders outside the root.
pub const EXTERNAL_FOLDER: &str = "graphshift-external";
/// What `build` offers as the CUDA toolkit, in its tree.
pub const TOOLKIT_FOLDER: &str = ".graphshift-toolkit";
