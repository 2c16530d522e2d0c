//! What code does. Nothing here changes a file, and function bodies are read in their typed form.
//!
//! | Word | Meaning |
//! |---|---|
//! | uniform | the same in all threads of a block; anything else *varies* |
//! | divergent | reached by only some threads of a block |
//! | pure | safe to evaluate with any values |

mod aliases;
mod barrier_places;
mod branch_waits;
mod calls;
mod divergence;
mod expansions;
mod functions_that_wait;
mod groups;
mod hiding;
mod macro_uses;
mod migrated_uses;
mod placement;
mod purity;
mod races;
mod reused_memory;
mod stores;
mod uniformity;
mod view;
mod wide_tiles;

pub use barrier_places::Wait;
pub use branch_waits::meetings_across_branches;
pub use calls::{Callee, is_pure_step, only_calls};
pub use divergence::Divergence;
pub use functions_that_wait::{FunctionsThatWait, Waiting};
pub use hiding::Hiding;
pub use macro_uses::{Expanded, declared_by_macro};
pub use migrated_uses::migrated_uses;
pub use placement::Placement;
pub use purity::{
    has_impure_constructor, is_pure, is_pure_place, is_settled_condition, is_settled_header,
};
pub use races::{lockstep_store, unordered_read};
pub use reused_memory::early_reuses;
pub use view::{FileView, Routine, Side, Site};
pub use wide_tiles::{WITHIN_WARP, possibly_wide_sizes};
