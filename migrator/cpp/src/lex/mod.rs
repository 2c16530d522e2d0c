//! Reads C, C++ and CUDA from tokens alone, with no preprocessing. Nothing here fails: what cannot
//! be understood is left out of the result.

mod conditionals;
mod declaration;
mod lexer;
mod outline;
mod scopes;
mod signature;
mod source;
mod statement;
mod word;

pub use conditionals::{Conditionals, TooDeep};
pub use declaration::{Declaration, Declarator, Initializer};
pub use lexer::{Token, TokenKind, punct, scan, splice_end};
pub use outline::{Function, Outline, Variables};
pub use scopes::declared_scope;
pub use signature::{Parameter, parameters};
pub use source::{Define, Source, Span, Symbol};
pub use statement::{Statement, StatementKind};
pub use word::Word;
