//! What the server knows, and what it has yet to send.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use lsp_server::{Message, Notification, RequestId};
use lsp_types::{Command, MessageType, ShowMessageParams, notification as note};

use super::client::Client;
use super::projects::Workspace;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Starting,
    Serving,
    ShutDown,
}

#[derive(Default)]
pub struct Server {
    pub stage: Stage,
    pub client: Client,
    pub workspace: Workspace,
    /// The only folders that a command may write the runtime to.
    pub offered_roots: BTreeSet<PathBuf>,
    /// The edits that the client was asked to make, each with the command that follows it.
    pub asked_edits: BTreeMap<RequestId, Option<Command>>,
    /// That of the latest such request. 0 registers the watcher.
    pub last_request: i32,
    /// Whether some document shows that its project cannot be read, which any save may mend.
    pub has_shown_failure: bool,
    pub outbox: Vec<Message>,
}

impl Server {
    pub fn tell(&mut self, typ: MessageType, message: String) {
        self.send::<note::ShowMessage>(ShowMessageParams { typ, message });
    }

    pub fn send<N: note::Notification>(&mut self, params: N::Params) {
        self.outbox
            .push(Notification::new(N::METHOD.into(), params).into());
    }
}
