//! How rules change a file: patches to tokens, and the ways of rewriting that several rules share.

mod changes;
mod code_list;
mod declarations;
mod general_codes;
mod guards;
pub mod layout;
mod needed_headers;
mod rewriter;
mod rows;
mod rule;

pub use changes::{Changes, Prologue};
pub(crate) use code_list::codes;
pub use declarations::{Parts, has_built_in_type, keep_declared_type, rebuild};
pub use general_codes::{
    BRANCHES, CAVEAT, GENERAL_CODES, HEADER, PASTED, TOO_LARGE, UNKNOWN, UNSEEN_HEADER,
    UNSUPPORTED, VARIABLE,
};
pub use guards::{Obstacle, guard_all};
pub use needed_headers::{COMMON_HEADER, MACROS_HEADER, Need};
pub use rewriter::Rewriter;
pub use rule::StructuralRule;
pub(crate) use rule::{Apply, structural_rule};
