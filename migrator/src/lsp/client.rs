//! What the client can do, and what the server offers it.

use lsp_server::{Message, Request};
use lsp_types::notification::{DidChangeWatchedFiles, Notification};
use lsp_types::request::{RegisterCapability, Request as _};
use lsp_types::{
    CodeActionOptions, ExecuteCommandOptions, InitializeResult, MarkupKind, OneOf,
    ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
    WorkspaceFoldersServerCapabilities, WorkspaceServerCapabilities,
};
use serde_json::{Value, json};

use super::offers;
use super::positions::Unit;

const WATCHED: &str = "**/*.{cu,cuh,c,cc,cpp,cxx,h,hh,hpp,hxx,inl,rs,toml,cmake,txt}";

#[derive(Debug, Default)]
pub struct Client {
    pub unit: Unit,
    pub takes_document_changes: bool,
    pub creates_files: bool,
    pub renames_files: bool,
    /// It takes code actions, and not only commands.
    pub takes_actions: bool,
    /// The server may ask it to make an edit.
    pub applies_edits: bool,
    /// It asks for an action's edit only once the action is chosen.
    pub resolves_edits: bool,
    reads_markdown: bool,
    watches_files: bool,
}

impl Client {
    /// Reads plain JSON, since lsp-types refuses the values that later versions add to an enumeration.
    pub fn new(capabilities: &Value) -> Client {
        let has = |pointer: &str| capabilities.pointer(pointer) == Some(&Value::Bool(true));
        let lists = |pointer: &str, wanted: &str| {
            let list = capabilities.pointer(pointer).and_then(Value::as_array);
            list.is_some_and(|list| list.iter().any(|found| found == wanted))
        };
        let can = |operation| lists("/workspace/workspaceEdit/resourceOperations", operation);
        let resolves_edits = lists("/textDocument/codeAction/resolveSupport/properties", "edit");
        let literals = capabilities.pointer("/textDocument/codeAction/codeActionLiteralSupport");
        Client {
            unit: if lists("/general/positionEncodings", "utf-8") {
                Unit::Utf8
            } else {
                Unit::Utf16
            },
            takes_document_changes: has("/workspace/workspaceEdit/documentChanges")
                || can("create")
                || can("rename"),
            creates_files: can("create"),
            renames_files: can("rename"),
            takes_actions: resolves_edits || literals.is_some_and(Value::is_object),
            applies_edits: has("/workspace/applyEdit"),
            resolves_edits,
            reads_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            watches_files: has("/workspace/didChangeWatchedFiles/dynamicRegistration"),
        }
    }

    pub fn markup(&self) -> MarkupKind {
        if self.reads_markdown {
            MarkupKind::Markdown
        } else {
            MarkupKind::PlainText
        }
    }

    pub fn greeting(&self) -> InitializeResult {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::INCREMENTAL),
            save: Some(true.into()),
            ..Default::default()
        };
        let code_actions = CodeActionOptions {
            code_action_kinds: Some(vec![offers::FILE, offers::WORKSPACE]),
            resolve_provider: Some(true),
            ..Default::default()
        };
        let folders = WorkspaceFoldersServerCapabilities {
            supported: Some(true),
            change_notifications: Some(OneOf::Left(true)),
        };
        InitializeResult {
            capabilities: ServerCapabilities {
                position_encoding: Some(self.unit.kind()),
                text_document_sync: Some(sync.into()),
                hover_provider: Some(true.into()),
                code_action_provider: Some(match self.takes_actions {
                    true => code_actions.into(),
                    false => true.into(),
                }),
                execute_command_provider: Some(ExecuteCommandOptions {
                    commands: [offers::PREVIEW, offers::APPLY, offers::FINISH]
                        .map(String::from)
                        .into(),
                    ..Default::default()
                }),
                workspace: Some(WorkspaceServerCapabilities {
                    workspace_folders: Some(folders),
                    file_operations: None,
                }),
                ..Default::default()
            },
            server_info: Some(ServerInfo {
                name: "graphshift".into(),
                version: Some(env!("CARGO_PKG_VERSION").into()),
            }),
        }
    }

    /// Asks to hear of changes on disk, if the client can watch for them.
    pub fn watch_request(&self) -> Option<Message> {
        let registration = json!({
            "id": "files",
            "method": DidChangeWatchedFiles::METHOD,
            "registerOptions": { "watchers": [{ "globPattern": WATCHED }] },
        });
        let params = json!({ "registrations": [registration] });
        self.watches_files
            .then(|| Request::new(0.into(), RegisterCapability::METHOD.into(), params).into())
    }
}
