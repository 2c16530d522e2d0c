//! The C, C++ and CUDA engine, through its interface and without files or a compiler.

mod barriers;
mod diagnostics;
mod projects;
mod properties;
mod snapshots;
mod support;
