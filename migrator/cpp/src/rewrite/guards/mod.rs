//! Makes all threads of a block reach every barrier.
//!
//! Every thread runs the statements that hold a barrier. `gs_active` says whether it also does the
//! work between them. A thread that skips a branch, ends a loop early, skips to its next round or goes
//! to a label sets a second flag, which makes it active again where it would have gone on. A function
//! that waits, and that inactive threads call, is told so by one more parameter.

mod agreement;
mod bodies;
mod branches;
mod callees;
mod collectives;
mod exits;
mod insertions;
mod lambdas;
mod larger_expressions;
mod lines;
mod parameters;
mod planner;
mod results;
mod switches;
mod work;
mod written_out;

pub use callees::{Obstacle, guard_all};
pub use written_out::{WrittenOut, with_macros_written_out};
