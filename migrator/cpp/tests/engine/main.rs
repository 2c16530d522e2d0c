//! The C, C++ and CUDA engine, through its interface and without files or a compiler.

mod barriers;
mod diagnostics;
mod grammar;
mod kernels;
mod projects;
mod properties;
mod snapshots;
mod structural_rules;
mod support;
