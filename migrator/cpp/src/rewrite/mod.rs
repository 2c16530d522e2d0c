//! How rules change a file: patches to tokens, and the ways of rewriting that several rules share.

mod changes;
mod code_list;
mod declarations;
mod declared_types;
mod general_codes;
mod guards;
pub mod local_references;
mod needed_headers;
mod rewriter;
mod rows;
mod rule;

pub use crate::lex::layout;
pub use changes::{Changes, Prologue, Unguarded};
pub(crate) use code_list::codes;
pub use declarations::{Parts, has_built_in_type, rebuild, separate};
pub use declared_types::{keep_declared_type, report_hidden_decltype};
pub use general_codes::{
    BRANCHES, CAVEAT, GENERAL_CODES, HEADER, LACKING_HEADER, PASTED, TOO_LARGE, UNKNOWN,
    UNSEEN_HEADER, UNSUPPORTED, VARIABLE,
};
pub use guards::{Obstacle, WrittenOut, guard_all, with_macros_written_out};
pub use needed_headers::{COMMON_HEADER, HEAP_HEADER, MACROS_HEADER, Need};
pub use rewriter::Rewriter;
pub use rule::StructuralRule;
pub(crate) use rule::{Apply, structural_rule};
