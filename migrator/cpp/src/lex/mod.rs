//! Reads C, C++ and CUDA as tokens, with no preprocessing: every `#if` branch and macro body, their
//! brackets, and the outline of what they declare. Nothing here fails: what cannot be understood is
//! left out of the result.

mod angles;
mod chevrons;
mod conditionals;
mod declaration;
mod directives;
mod hip;
pub mod layout;
mod lexer;
mod limits;
mod named_headers;
mod neighbours;
mod operands;
mod outline;
mod ptx;
mod scopes;
mod source;
mod statement_starts;
mod symbol;
mod variants;
mod word;

pub use chevrons::Launch;
pub use declaration::{Declaration, Declarator, Initializer, is_nested_declarator};
pub use directives::DefinedTest;
pub use hip::is_hip_macro;
pub use lexer::{Token, TokenKind, punct, scan};
pub use limits::{MAX_FILE_BYTES, MAX_NESTING};
pub use neighbours::NamespaceRole;
pub use operands::Shift;
pub use outline::{Function, Outline, Variables};
pub use scopes::{block_end, declared_scope, may_be_declared};
pub use source::{Define, Source, Span, last, one};
pub use symbol::Symbol;
pub use variants::{Refusal, read_variants};
pub use word::Word;
