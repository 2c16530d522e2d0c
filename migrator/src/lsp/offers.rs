//! The names of the code actions and commands that the server offers.

use lsp_types::CodeActionKind;

pub const FILE: CodeActionKind = CodeActionKind::new("refactor.rewrite.graphshift.file");
pub const WORKSPACE: CodeActionKind = CodeActionKind::new("refactor.rewrite.graphshift.workspace");

/// Takes a file's URI, and returns its migrated text.
pub const PREVIEW: &str = "graphshift.preview";
/// Takes a file's URI and an action's kind, and has the client make that action's edit.
pub const APPLY: &str = "graphshift.apply";
/// Follows an action's edit: says what is left to do, and writes the runtime for a workspace.
pub const FINISH: &str = "graphshift.finish";
