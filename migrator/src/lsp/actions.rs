//! Code actions, and the commands that go with them.

use anyhow::{Context, Result, bail, ensure};
use graphshift_core::Severity;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Command, ExecuteCommandParams, MessageType, Uri,
};
use serde_json::{Value, json};

use super::edits::{Planned, workspace_edit};
use super::offers::{FILE, FINISH, PREVIEW, WORKSPACE};
use super::projects::{given_path, path_of};
use super::server::Server;
use crate::driver::runtime::Runtime;
use crate::present::output::Mirror;
use crate::present::preview::{self, Change};
use crate::present::report::FileReport;
use crate::workspace::FileKind;
use crate::workspace::RUNTIME_FOLDER;

const MOST_LISTED: usize = 10;

impl Server {
    pub(super) fn code_actions(&mut self, params: CodeActionParams) -> Result<Vec<CodeAction>> {
        let only = params.context.only;
        let covers = |asked: &CodeActionKind, kind: &CodeActionKind| {
            let rest = kind.as_str().strip_prefix(asked.as_str());
            asked.as_str().is_empty()
                || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let wants = |kind| {
            only.as_ref()
                .is_none_or(|only| only.iter().any(|asked| covers(asked, kind)))
        };
        let uri = params.text_document.uri;
        let (wants_file, wants_workspace) = (wants(&FILE), wants(&WORKSPACE));
        let (Ok(path), true) = (path_of(&uri), wants_file || wants_workspace) else {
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
            let action = CodeAction {
                title: "Migrate the workspace to SYCL".into(),
                kind: Some(WORKSPACE),
                data: Some(json!(uri)),
                ..CodeAction::default()
            };
            actions.push(if self.client.resolves_edits {
                action
            } else {
                self.resolve(action)?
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
            .project_of(&path_of(&serde_json::from_value(data)?)?)?;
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

    pub(super) fn execute(&mut self, params: ExecuteCommandParams) -> Result<Value> {
        let argument = |at: usize| params.arguments.get(at).cloned().unwrap_or_default();
        match params.command.as_str() {
            PREVIEW => self.preview(
                &serde_json::from_value(argument(0))
                    .context("the argument must be a file's URI")?,
            ),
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

    fn preview(&mut self, uri: &Uri) -> Result<Value> {
        let path = path_of(uri)?;
        self.workspace.distrust_disk();
        let view = self.workspace.project_of(&path)?;
        let (entry, outcome) = view.migrate(&path)?;
        let text = graphshift_core::to_text(&outcome.bytes()).into_owned();
        let change = Change::of(view.project, &entry, outcome);
        let new_uri = view.uri(change.as_ref().map_or(&path, |change| &change.to))?;
        Ok(json!({ "newUri": new_uri, "text": text, "changed": change.is_some() }))
    }

    fn finish(&mut self, root: Option<Uri>, left: &[String]) -> Result<()> {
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
