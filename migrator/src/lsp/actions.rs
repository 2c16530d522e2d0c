//! Code actions, and the commands that go with them.

use anyhow::{Context, Result, bail, ensure};
use graphshift_core::Severity;
use lsp_server::{Request, RequestId, Response};
use lsp_types::request::{ApplyWorkspaceEdit, Request as _};
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, Command, MessageType, Uri,
};
use serde_json::{Value, json};

use super::edits::{Planned, workspace_edit};
use super::offers::{APPLY, FILE, FINISH, PREVIEW, WORKSPACE};
use super::server::Server;
use super::uris::{given_path, path_of};
use crate::driver::runtime::Runtime;
use crate::present::output::Mirror;
use crate::present::preview::{self, Change};
use crate::present::report::FileReport;
use crate::workspace::FileKind;
use crate::workspace::RUNTIME_FOLDER;

const MOST_LISTED: usize = 10;

impl Server {
    pub(super) fn code_actions(
        &mut self,
        params: CodeActionParams,
    ) -> Result<Vec<CodeActionOrCommand>> {
        let uri = params.text_document.uri.as_str();
        let actions = self.actions(uri, params.context.only)?.into_iter();
        let in_client_form = |action: CodeAction| {
            Ok(if !self.client.takes_actions {
                let arguments = vec![json!(uri), json!(action.kind)];
                Command::new(action.title, APPLY.into(), Some(arguments)).into()
            } else if self.client.resolves_edits {
                action.into()
            } else {
                self.resolve(action)?.into()
            })
        };
        actions.map(in_client_form).collect()
    }

    /// The workspace's action comes without its edit.
    fn actions(&mut self, uri: &str, only: Option<Vec<CodeActionKind>>) -> Result<Vec<CodeAction>> {
        let covers = |asked: &CodeActionKind, kind: &CodeActionKind| {
            let rest = kind.as_str().strip_prefix(asked.as_str());
            asked.as_str().is_empty()
                || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let wants = |kind| {
            only.as_ref()
                .is_none_or(|only| only.iter().any(|asked| covers(asked, kind)))
        };
        let (wants_file, wants_workspace) = (wants(&FILE), wants(&WORKSPACE));
        let (Ok(path), true) = (path_of(uri), wants_file || wants_workspace) else {
            return Ok(Vec::new());
        };
        self.workspace.distrust_disk();
        let view = match self.workspace.project_of(&path) {
            // Editors ask at every move of the cursor, and a diagnostic already gives the cause.
            Err(_) if only.is_none() => return Ok(Vec::new()),
            view => view?,
        };
        let (entry, outcome) = view.migrate(&path)?;
        let report = FileReport::new(view.project, &entry, &outcome);
        let change = Change::of(view.project, &entry, outcome);
        // Files without CUDA stay free of actions, unless this one is asked for by name.
        let offers_workspace =
            wants_workspace && view.is_whole && (change.is_some() || !wants_file);
        let mut actions = Vec::new();
        if let Some(change) = change.filter(|_| wants_file) {
            let Planned { edit, mut left } = workspace_edit(&view, &self.client, &[change])?;
            left.extend(errors(&report));
            actions.push(CodeAction {
                title: "Migrate this file to SYCL".into(),
                kind: Some(FILE),
                edit: Some(edit),
                command: (!left.is_empty()).then(|| finish(None, left)),
                ..CodeAction::default()
            });
        }
        if offers_workspace {
            actions.push(CodeAction {
                title: "Migrate the workspace to SYCL".into(),
                kind: Some(WORKSPACE),
                data: Some(json!(uri)),
                ..CodeAction::default()
            });
        }
        Ok(actions)
    }

    /// Gives the workspace's action its edit, which takes a migration of every file.
    pub(super) fn resolve(&mut self, mut action: CodeAction) -> Result<CodeAction> {
        let Some(data) = action.data.take() else {
            return Ok(action);
        };
        self.workspace.distrust_disk();
        let view = self
            .workspace
            .project_of(&path_of(&serde_json::from_value::<String>(data)?)?)?;
        let (changes, reports) = preview::plan(view.project, |entry| {
            match view.workspace.document(&entry.path) {
                Some(document) if entry.kind != FileKind::Link => view
                    .project
                    .migrate_buffer(entry, document.text.clone().into_bytes()),
                _ => view.project.migrate(entry),
            }
        });
        if !changes.is_empty() {
            let Planned { edit, mut left } = workspace_edit(&view, &self.client, &changes)?;
            left.extend(reports.iter().flat_map(errors));
            let root = view.project.root();
            self.offered_roots.insert(root.to_owned());
            action.edit = Some(edit);
            action.command = Some(finish(Some(view.uri(root)?), left));
        }
        Ok(action)
    }

    pub(super) fn execute(&mut self, command: &str, arguments: &[Value]) -> Result<Value> {
        let argument = |at: usize| arguments.get(at).cloned().unwrap_or_default();
        let file = || {
            serde_json::from_value::<String>(argument(0))
                .context("the argument must be a file's URI")
        };
        match command {
            PREVIEW => self.preview(&file()?),
            APPLY => {
                self.ask_for_edit(&file()?, serde_json::from_value(argument(1))?)?;
                Ok(Value::Null)
            }
            FINISH => {
                self.finish(
                    serde_json::from_value(argument(0))?,
                    &serde_json::from_value::<Vec<_>>(argument(1))?,
                )?;
                Ok(Value::Null)
            }
            other => bail!("there is no command `{other}`"),
        }
    }

    /// For a client that takes only commands.
    fn ask_for_edit(&mut self, uri: &str, kind: CodeActionKind) -> Result<()> {
        ensure!(
            self.client.applies_edits,
            "this editor takes no edits from a language server: use `graphshift migrate`"
        );
        let action = self.actions(uri, Some(vec![kind]))?.into_iter().next();
        let action = self.resolve(action.unwrap_or_default())?;
        let Some(edit) = action.edit else {
            self.tell(MessageType::INFO, "There is nothing to migrate.".into());
            return Ok(());
        };
        self.last_request += 1;
        let id = RequestId::from(self.last_request);
        self.asked_edits.insert(id.clone(), action.command);
        let params = json!({ "label": action.title, "edit": edit });
        let request = Request::new(id, ApplyWorkspaceEdit::METHOD.into(), params);
        self.outbox.push(request.into());
        Ok(())
    }

    /// Runs an action's command, once the client says that it has made the edit.
    pub(super) fn follow_edit(&mut self, response: Response) -> Result<()> {
        let Some(command) = self.asked_edits.remove(&response.id) else {
            return Ok(());
        };
        let refusal = match &response.response_result {
            Ok(result) if result["applied"] == true => None,
            Ok(result) => Some(
                result["failureReason"]
                    .as_str()
                    .unwrap_or("it gave no reason"),
            ),
            Err(error) => Some(error.message.as_str()),
        };
        if let Some(reason) = refusal {
            bail!("The editor did not apply the migration: {reason}");
        }
        if let Some(Command {
            command, arguments, ..
        }) = command
        {
            self.execute(&command, &arguments.unwrap_or_default())?;
        }
        Ok(())
    }

    fn preview(&mut self, uri: &str) -> Result<Value> {
        let path = path_of(uri)?;
        self.workspace.distrust_disk();
        let view = self.workspace.project_of(&path)?;
        let (entry, outcome) = view.migrate(&path)?;
        let text = graphshift_core::to_text(&outcome.bytes()).into_owned();
        let change = Change::of(view.project, &entry, outcome);
        let new_uri = view.uri(change.as_ref().map_or(&path, |change| &change.to))?;
        Ok(json!({ "newUri": new_uri, "text": text, "changed": change.is_some() }))
    }

    fn finish(&mut self, root: Option<String>, left: &[String]) -> Result<()> {
        if !left.is_empty() {
            let mut listed = left[..left.len().min(MOST_LISTED)].join("; ");
            if left.len() > MOST_LISTED {
                listed += &format!("; and {} more", left.len() - MOST_LISTED);
            }
            self.tell(MessageType::WARNING, format!("Left for you: {listed}."));
        }
        let Some(root) = root else { return Ok(()) };
        let root = given_path(&root)?.canonicalize()?;
        ensure!(
            self.offered_roots.contains(&root),
            "{} is not a workspace that was migrated",
            root.display()
        );
        let folder = Mirror::open(&root.join(RUNTIME_FOLDER), "".as_ref(), false)?;
        let written = folder.write(&Runtime::load()?.into_distribution())?;
        if let Some(failure) = written.failures.into_iter().next() {
            return Err(failure);
        }
        for error in written.reports.iter().flat_map(errors) {
            self.tell(MessageType::WARNING, error);
        }
        Ok(())
    }
}

/// Some of these are no longer marked once their names are replaced.
fn errors(report: &FileReport) -> impl Iterator<Item = String> {
    let name = report.new_path.file_name().unwrap_or_default().display();
    let errors = report
        .findings
        .iter()
        .filter(|found| found.severity == Severity::Error);
    errors.map(move |found| format!("in {name}, {}", found.message))
}

fn finish(root: Option<Uri>, left: Vec<String>) -> Command {
    Command::new(
        "Finish the migration".into(),
        FINISH.into(),
        Some(vec![json!(root), json!(left)]),
    )
}
