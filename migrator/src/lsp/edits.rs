//! The changes of a migration as one edit that the client can carry out.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use graphshift_core::Encoding;
use lsp_types::{
    CreateFile, DocumentChangeOperation, DocumentChanges, OneOf,
    OptionalVersionedTextDocumentIdentifier, RenameFile, ResourceOp, TextDocumentEdit,
    WorkspaceEdit,
};

use super::client::Client;
use super::positions::Positions;
use super::projects::View;
use crate::present::preview::Change;

pub struct Planned {
    pub edit: WorkspaceEdit,
    /// What the client cannot do, each as a phrase for a person.
    pub left: Vec<String>,
}

pub fn workspace_edit(view: &View<'_>, client: &Client, changes: &[Change]) -> Result<Planned> {
    let (mut operations, mut left) = (Vec::new(), Vec::new());
    for change in changes {
        let path = change.from.as_ref().unwrap_or(&change.to);
        let name = |path: &PathBuf| view.project.place(path).display().to_string();
        let document = view.workspace.document(path);
        // An editor would guess the encoding of a file that it has not opened, and save its guess.
        let is_utf8 = Encoding::detect(&change.original) == Encoding::Utf8
            && str::from_utf8(&change.migrated()).is_ok();
        if change.is_link {
            left.push(format!(
                "{} is a link to a file that is renamed",
                name(path)
            ));
            continue;
        } else if !is_utf8 && !change.edits.is_empty() {
            left.push(format!(
                "{} is not UTF-8: open it in its encoding and migrate it",
                name(path)
            ));
            continue;
        } else if change.from.is_none() && !client.creates_files {
            left.push(format!("this editor cannot create {}", name(path)));
            continue;
        }
        let uri = view.uri(path)?;
        if change.from.is_none() {
            let create = CreateFile {
                uri: uri.clone(),
                options: None,
                annotation_id: None,
            };
            operations.push(DocumentChangeOperation::Op(ResourceOp::Create(create)));
        }
        let text = String::from_utf8_lossy(&change.original);
        let positions = match document {
            Some(_) => Positions::of_buffer(&text, client.unit),
            None => Positions::of_file(&text, client.unit),
        };
        if !change.edits.is_empty() {
            let version = document.map(|document| document.version);
            operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier {
                    uri: uri.clone(),
                    version,
                },
                edits: positions
                    .edits(&change.edits)
                    .into_iter()
                    .map(OneOf::Left)
                    .collect(),
            }));
        }
        if *path != change.to && client.renames_files {
            let rename = RenameFile {
                old_uri: uri,
                new_uri: view.uri(&change.to)?,
                options: None,
                annotation_id: None,
            };
            operations.push(DocumentChangeOperation::Op(ResourceOp::Rename(rename)));
        } else if *path != change.to {
            left.push(format!("rename {} to {}", name(path), name(&change.to)));
        }
    }
    Ok(Planned {
        edit: in_client_form(client, operations),
        left,
    })
}

fn in_client_form(client: &Client, operations: Vec<DocumentChangeOperation>) -> WorkspaceEdit {
    if client.takes_document_changes {
        let document_changes = Some(DocumentChanges::Operations(operations));
        return WorkspaceEdit {
            document_changes,
            ..WorkspaceEdit::default()
        };
    }
    let plain = |operation| match operation {
        DocumentChangeOperation::Edit(TextDocumentEdit {
            text_document,
            edits,
        }) => {
            let edits = edits.into_iter().map(|edit| match edit {
                OneOf::Left(edit) => edit,
                OneOf::Right(annotated) => annotated.text_edit,
            });
            Some((text_document.uri, edits.collect()))
        }
        DocumentChangeOperation::Op(_) => None,
    };
    WorkspaceEdit::new(HashMap::from_iter(operations.into_iter().filter_map(plain)))
}
