//! Rust hosts: the front end, and whole programs.

mod front_end;
mod programs;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/trees.rs"]
mod trees;
