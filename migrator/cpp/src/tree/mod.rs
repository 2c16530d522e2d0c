//! The grammar of kernel heads and device functions, from tree-sitter-cpp.
//!
//! Tokens become plain C++ text, tree-sitter parses that, and its tree is lowered to the typed form.
//!
//! Whole files often fail to parse, and functions rarely do. So each function is parsed by itself, when
//! a rule asks. What the parser rejects is masked and the rest parsed again, so that the typed form
//! only ever comes from a tree with no error, and says `Unknown` for the masked part.

mod bindings;
mod declarators;
mod expressions;
mod form;
mod functions;
mod lowering;
mod macro_shapes;
mod parser;
mod statements;
mod text;

pub use bindings::{Binding, Bindings};
pub use form::{
    Binary, BindingId, Expression, ExpressionKind, Header, Loop, LoopKind, Name, Parameter, Shape,
    Statement, StatementKind, Unary, Variable,
};
pub use functions::{Body, Head};
pub use macro_shapes::{MacroShape, Macros, NoMacros, final_name};
