//! What all of graphshift's front ends share: edits, diagnostics, positions and the rule tables.
//! Nothing here does I/O.

mod diagnostic;
mod edit;
mod effects;
mod encoding;
mod entry;
mod lines;
mod migration;
mod name;
pub mod paths;
mod rules;
mod source_kind;
mod view;

pub use diagnostic::{Code, Diagnostic, Severity};
pub use edit::{Edit, Origins, apply, compose, outermost};
pub use effects::Effects;
pub use encoding::{Decoded, Encoding, UTF8_BOM, to_text};
pub use entry::{Entry, FileKind, is_script};
pub use lines::{LineIndex, Position};
pub use migration::FileMigration;
pub use name::is_name_byte;
pub use rules::{Kind, RULE_TABLES, Rule, RuleError, RuleSet, Status};
pub use source_kind::{SourceKind, filled_in, other_name, output_path, source_kind};
pub use view::{ProjectView, RUNTIME_FOLDER};
