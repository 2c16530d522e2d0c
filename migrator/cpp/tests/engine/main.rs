//! The C, C++ and CUDA engine, through its interface and without a SYCL compiler.

mod barriers;
mod diagnostics;
mod grammar;
mod half_migrated;
mod hidden_barriers;
mod inline_ptx;
mod kernels;
mod marks;
mod numbering;
mod other_targets;
mod projects;
mod properties;
mod snapshots;
mod structural_rules;
mod support;
mod variables;
