//! A language client that speaks JSON, for the tests and the benchmark.

// Each test binary uses a part of it.
#![allow(dead_code)]

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

/// Only a hang reaches it.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn uri(path: impl AsRef<Path>) -> String {
    url::Url::from_file_path(path).unwrap().into()
}

pub fn frame(message: &Value) -> String {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

pub struct Client {
    pub server: Child,
    incoming: Receiver<Value>,
    unclaimed: VecDeque<Value>,
    last_id: i64,
}

impl Client {
    pub fn spawn() -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_graphshift"));
        let mut server = command
            .arg("lsp")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, incoming) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() + output.read_line(&mut header).unwrap()
                > 0
            {
                let length = header
                    .trim()
                    .strip_prefix("Content-Length: ")
                    .unwrap()
                    .parse()
                    .unwrap();
                let _ = sender.send(serde_json::from_reader(output.by_ref().take(length)).unwrap());
                header.clear();
            }
        });
        Client {
            server,
            incoming,
            unclaimed: VecDeque::new(),
            last_id: 0,
        }
    }

    pub fn start(root: &Path, capabilities: Value) -> Client {
        let mut client = Client::spawn();
        client.ask(
            "initialize",
            json!({ "rootUri": uri(root), "capabilities": capabilities }),
        );
        client.notify("initialized", json!({}));
        client
    }

    pub fn send_bytes(&mut self, bytes: impl AsRef<[u8]>) {
        self.server
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes.as_ref())
            .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_bytes(frame(
            &json!({ "jsonrpc": "2.0", "method": method, "params": params }),
        ));
    }

    /// The whole response, which may be an error.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let id = self.last_id;
        self.send_bytes(frame(
            &json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params }),
        ));
        self.receive(|message| message["id"] == id && message["method"].is_null())
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut response = self.request(method, params);
        assert!(response["error"].is_null(), "{method}: {response}");
        response["result"].take()
    }

    /// The oldest message that is wanted, waiting for it if need be.
    pub fn receive(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unclaimed.iter().position(&is_wanted) {
                return self.unclaimed.remove(at).unwrap();
            }
            let message = self.incoming.recv_timeout(PATIENCE);
            let message =
                message.unwrap_or_else(|error| panic!("{error}, after {:?}", self.unclaimed));
            self.unclaimed.push_back(message);
        }
    }

    pub fn open(&mut self, path: &Path, text: &str) {
        let document =
            json!({ "uri": uri(path), "languageId": "cuda", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn insert(&mut self, path: &Path, version: i32, (line, character): (u32, u32), text: &str) {
        let at = json!({ "line": line, "character": character });
        let changes = json!([{ "range": { "start": at, "end": at }, "text": text }]);
        let document = json!({ "uri": uri(path), "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn diagnostics(&mut self, path: &Path, version: i32) -> Value {
        let uri = uri(path);
        let is_wanted = |message: &Value| {
            message["params"]["uri"] == uri && message["params"]["version"] == version
        };
        self.receive(is_wanted)["params"]["diagnostics"].take()
    }

    pub fn preview(&mut self, path: &Path) -> Value {
        self.ask(
            "workspace/executeCommand",
            json!({ "command": "graphshift.preview", "arguments": [uri(path)] }),
        )
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
