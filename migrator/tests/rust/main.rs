//! Rust hosts: the front end, the raw layer that it leads to, and whole programs.

mod front_end;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/trees.rs"]
mod trees;
