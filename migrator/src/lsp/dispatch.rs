//! Reads messages, and hands each to what answers it.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use anyhow::{Result, anyhow};
use graphshift_core::{Diagnostic, Severity};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{
    DiagnosticSeverity, ExecuteCommandParams, Hover, HoverContents, HoverParams, MarkupContent,
    MessageType, NumberOrString, PublishDiagnosticsParams,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::client::Client;
use super::hover;
use super::positions::Positions;
use super::projects::Document;
use super::server::{Server, Stage};
use super::transport::{self, Incoming};
use super::uris::{Spellings, path_of};

/// Serves on standard input and output. Returns whether the client shut the server down in order.
pub fn serve() -> io::Result<bool> {
    let input = transport::listen();
    let mut output = io::BufWriter::new(io::stdout());
    let mut server = Server::default();
    let mut spellings = Spellings::default();
    let mut waiting = VecDeque::new();
    loop {
        waiting.extend(input.try_iter());
        match waiting.pop_front() {
            Some(Ok(Message::Notification(found))) if found.method == note::Exit::METHOD => break,
            Some(Ok(Message::Notification(mut found))) => {
                spellings.escape(&mut found.params);
                server.take_notice(found);
            }
            Some(Ok(Message::Request(mut request))) => {
                spellings.escape(&mut request.params);
                server.answer(request, &waiting);
            }
            Some(Ok(Message::Response(response))) => {
                if let Err(error) = guarded(|| server.follow_edit(response)) {
                    server.tell(MessageType::ERROR, format!("{error:#}"));
                }
            }
            Some(Err(refusal)) => {
                let body = refusal.to_string();
                write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
            }
            None if server.check_next() => {}
            None => match input.recv() {
                Ok(message) => waiting.push_back(message),
                Err(_) => break,
            },
        }
        for mut message in server.outbox.drain(..) {
            match &mut message {
                Message::Request(Request { params: body, .. })
                | Message::Notification(Notification { params: body, .. })
                | Message::Response(Response {
                    response_result: Ok(body),
                    ..
                }) => spellings.restore(body),
                Message::Response(_) => {}
            }
            message.write(&mut output)?;
        }
        output.flush()?;
    }
    Ok(server.stage == Stage::ShutDown)
}

/// Keeps a fault on one message from ending the session.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("graphshift failed on this message")))
}

fn call<P: DeserializeOwned, R: Serialize>(
    params: Value,
    handler: impl FnOnce(P) -> Result<R>,
) -> Result<Value> {
    let params = serde_json::from_value(params)?;
    Ok(serde_json::to_value(guarded(|| handler(params))?)?)
}

impl Server {
    fn answer(&mut self, Request { id, method, params }: Request, waiting: &VecDeque<Incoming>) {
        let is_cancelled = waiting.iter().any(|later| {
            matches!(later, Ok(Message::Notification(found))
                if found.method == note::Cancel::METHOD && found.params["id"] == json!(id))
        });
        let refuse = |code: ErrorCode, message: &str| Err((code, message.to_owned()));
        let outcome = |result: Result<Value>| {
            result.map_err(|error| {
                let code = if error.is::<serde_json::Error>() {
                    ErrorCode::InvalidParams
                } else {
                    ErrorCode::RequestFailed
                };
                (code, format!("{error:#}"))
            })
        };
        let result = match (self.stage, method.as_str()) {
            (Stage::Starting, ask::Initialize::METHOD) => {
                outcome(call(params, |params| Ok(self.initialize(&params))))
            }
            (Stage::Starting, _) => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` comes first")
            }
            (Stage::ShutDown, _) => refuse(ErrorCode::InvalidRequest, "the server is shut down"),
            (_, ask::Initialize::METHOD) => refuse(
                ErrorCode::InvalidRequest,
                "the server is initialized already",
            ),
            (_, ask::Shutdown::METHOD) => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ if is_cancelled => refuse(ErrorCode::RequestCanceled, "the request was cancelled"),
            (_, ask::HoverRequest::METHOD) => {
                outcome(call(params, |params| Ok(self.hover(&params))))
            }
            (_, ask::CodeActionRequest::METHOD) => {
                outcome(call(params, |params| self.code_actions(params)))
            }
            (_, ask::CodeActionResolveRequest::METHOD) => {
                outcome(call(params, |action| self.resolve(action)))
            }
            (_, ask::ExecuteCommand::METHOD) => outcome(call(params, |params| {
                let ExecuteCommandParams {
                    command, arguments, ..
                } = params;
                self.execute(&command, &arguments)
            })),
            _ => refuse(
                ErrorCode::MethodNotFound,
                &format!("there is no method `{method}`"),
            ),
        };
        self.outbox.push(Message::Response(match result {
            Ok(value) => Response::new_ok(id, value),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    fn initialize(&mut self, params: &Value) -> lsp_types::InitializeResult {
        self.client = Client::new(&params["capabilities"]);
        let folders = match params["workspaceFolders"].as_array() {
            Some(folders) if !folders.is_empty() => folders.iter().map(|it| &it["uri"]).collect(),
            _ => vec![&params["rootUri"]],
        };
        for folder in folders.into_iter().filter_map(Value::as_str) {
            self.workspace.add_folder(folder);
        }
        self.stage = Stage::Serving;
        self.client.greeting()
    }

    fn take_notice(&mut self, Notification { method, params }: Notification) {
        if self.stage == Stage::Serving
            && let Err(error) = guarded(|| self.follow(&method, params))
        {
            let message = format!("{method} was passed over: {error:#}");
            self.send::<note::LogMessage>(lsp_types::LogMessageParams {
                typ: MessageType::WARNING,
                message,
            });
        }
    }

    fn follow(&mut self, method: &str, params: Value) -> Result<()> {
        fn read<N: note::Notification>(params: Value) -> Result<N::Params> {
            Ok(serde_json::from_value(params)?)
        }
        match method {
            note::Initialized::METHOD => self.outbox.extend(self.client.watch_request()),
            note::DidOpenTextDocument::METHOD => {
                let item = read::<note::DidOpenTextDocument>(params)?.text_document;
                let path = path_of(item.uri.as_str())?;
                self.workspace.open(
                    path,
                    Document {
                        uri: item.uri,
                        version: item.version,
                        text: item.text,
                    },
                );
            }
            note::DidChangeTextDocument::METHOD => {
                let params = read::<note::DidChangeTextDocument>(params)?;
                let document = self
                    .workspace
                    .edit(&path_of(params.text_document.uri.as_str())?);
                let document = document.ok_or_else(|| anyhow!("the file is not open"))?;
                document.version = params.text_document.version;
                for change in params.content_changes {
                    document.change(change, self.client.unit);
                }
            }
            note::DidCloseTextDocument::METHOD => {
                let uri = read::<note::DidCloseTextDocument>(params)?
                    .text_document
                    .uri;
                self.workspace.close(&path_of(uri.as_str())?);
                self.send::<note::PublishDiagnostics>(PublishDiagnosticsParams::new(
                    uri,
                    Vec::new(),
                    None,
                ));
            }
            note::DidSaveTextDocument::METHOD | note::DidChangeWatchedFiles::METHOD => {
                self.workspace.distrust_disk();
                if std::mem::take(&mut self.has_shown_failure) {
                    self.workspace.recheck_all();
                }
            }
            note::DidChangeWorkspaceFolders::METHOD => {
                let event = read::<note::DidChangeWorkspaceFolders>(params)?.event;
                event
                    .removed
                    .iter()
                    .for_each(|folder| self.workspace.remove_folder(folder.uri.as_str()));
                event
                    .added
                    .iter()
                    .for_each(|folder| self.workspace.add_folder(folder.uri.as_str()));
            }
            _ => {}
        }
        Ok(())
    }

    /// Publishes the diagnostics of one document. Returns false if none were due.
    fn check_next(&mut self) -> bool {
        let due = guarded(|| Ok(self.workspace.next_unchecked()))
            .ok()
            .flatten();
        let Some(path) = due.filter(|_| self.stage == Stage::Serving) else {
            return false;
        };
        let diagnostics = guarded(|| self.diagnostics(&path)).unwrap_or_else(|error| {
            self.has_shown_failure = true;
            vec![diagnostic(
                lsp_types::Range::default(),
                Severity::Error,
                format!("{error:#}"),
            )]
        });
        if let Some(Document { uri, version, .. }) = self.workspace.document(&path) {
            self.send::<note::PublishDiagnostics>(PublishDiagnosticsParams::new(
                uri.clone(),
                diagnostics,
                Some(*version),
            ));
        }
        true
    }

    fn diagnostics(&mut self, path: &Path) -> Result<Vec<lsp_types::Diagnostic>> {
        let (_, outcome) = self.workspace.project_of(path)?.migrate(path)?;
        let text = String::from_utf8_lossy(&outcome.original);
        let positions = Positions::of_buffer(&text, self.client.unit);
        let convert = |found: &Diagnostic| {
            let help = found
                .help
                .as_ref()
                .map(|help| format!("\n{help}"))
                .unwrap_or_default();
            lsp_types::Diagnostic {
                code: Some(NumberOrString::String(found.code.id.into())),
                ..diagnostic(
                    positions.range(&found.range),
                    found.severity,
                    format!("{}{help}", found.message),
                )
            }
        };
        Ok(outcome.diagnostics.iter().map(convert).collect())
    }

    fn hover(&mut self, params: &HoverParams) -> Option<Hover> {
        let place = &params.text_document_position_params;
        let path = path_of(place.text_document.uri.as_str()).ok()?;
        let view = self.workspace.project_of(&path).ok()?;
        let text = &view.workspace.document(&path)?.text;
        let positions = Positions::of_buffer(text, self.client.unit);
        let kind = view.project.buffer_entry(&path).kind;
        let (range, value) = hover::describe(
            text,
            positions.offset(place.position),
            kind,
            view.project.rules(),
        )?;
        Some(Hover {
            contents: HoverContents::Markup(MarkupContent {
                kind: self.client.markup(),
                value,
            }),
            range: Some(positions.range(&range)),
        })
    }
}

fn diagnostic(
    range: lsp_types::Range,
    severity: Severity,
    message: String,
) -> lsp_types::Diagnostic {
    lsp_types::Diagnostic {
        severity: Some(match severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        source: Some("graphshift".into()),
        ..lsp_types::Diagnostic::new_simple(range, message)
    }
}
