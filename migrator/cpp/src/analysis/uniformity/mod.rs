//! Which expressions of a function may differ between the threads of a block.
//!
//! A value varies unless all that it is made from is known and uniform. A variable varies if it is given
//! such a value, or is changed where only some threads go. Order is not looked at, so the answer errs
//! towards "varies". A load from a uniform address is uniform: anything else would be a race.

mod answers;
mod control;
mod flows;
mod values;

pub use answers::Uniformity;
