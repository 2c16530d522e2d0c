//! Rust hosts: the front end, the raw layer that it leads to, and whole programs.

mod bindings;
mod front_end;
mod programs;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/trees.rs"]
mod trees;
