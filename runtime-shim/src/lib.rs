//! The graphshift runtime.
