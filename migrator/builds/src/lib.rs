//! The migration of build files. It does no I/O: what it needs to know of other files, it asks of a
//! [`graphshift_core::ProjectView`].

pub mod cmake;
pub mod makefile;
pub mod nvcc;
