//! What code does. Nothing here changes a file, and function bodies are read in their typed form.
//!
//! | Word | Meaning |
//! |---|---|
//! | uniform | the same in all threads of a block; anything else *varies* |
//! | divergent | reached by only some threads of a block |
//! | pure | safe to evaluate with any values |

mod barrier_places;
mod divergence;
mod groups;
mod hiding;
mod placement;
mod purity;
mod races;
mod uniformity;
mod view;

pub use barrier_places::Barriers;
pub use divergence::Divergence;
pub use groups::group_barriers;
pub use hiding::Hiding;
pub use placement::Placement;
pub use purity::{
    is_pure, is_pure_initializer, is_pure_step, is_settled_condition, is_settled_header,
};
pub use races::{lockstep_store, unordered_read};
pub use view::{FileView, Routine, Side, Site};
