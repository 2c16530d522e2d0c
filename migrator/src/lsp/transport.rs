//! Framing of incoming messages. lsp-server's own reader ends at the first bad one; this finds the next.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH: &str = "content-length:";
/// Room for the largest source that the engine takes, escaped. A longer message is a bad header.
const MAX_MESSAGE_BYTES: u64 = 8 * graphshift_cpp::MAX_FILE_BYTES as u64;

/// A message, or the error response to one that cannot be understood.
pub type Incoming = Result<Message, Value>;

/// Reads standard input on a thread of its own, so that a cancellation can overtake its request.
pub fn listen() -> Receiver<Incoming> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(body) = next_body(&mut input)
            && sender.send(parse(&body)).is_ok()
        {}
    });
    receiver
}

fn next_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input
            .read_until(b'\n', &mut line)
            .ok()
            .filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        // What a wrong length left unread stands before the header, on the same line.
        if let Some((_, value)) = line.rsplit_once(LENGTH) {
            length = value
                .trim()
                .parse()
                .ok()
                .filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            input.take(length).read_to_end(&mut body).ok()?;
            return Some(body);
        }
    }
}

fn parse(body: &[u8]) -> Incoming {
    let refusal = |id: Value, code: ErrorCode, message: String| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code as i32, "message": message } });
    let value: Value = serde_json::from_str(&mend_surrogates(&String::from_utf8_lossy(body)))
        .map_err(|error| refusal(Value::Null, ErrorCode::ParseError, error.to_string()))?;
    let id = value.get("id").cloned();
    match (serde_json::from_value(value), id) {
        (Ok(Message::Notification(_)), Some(id)) | (Err(_), Some(id)) => Err(refusal(
            id,
            ErrorCode::InvalidRequest,
            "this is no request".into(),
        )),
        (Ok(message), _) => Ok(message),
        (Err(_), None) => Err(refusal(
            Value::Null,
            ErrorCode::InvalidRequest,
            "this is no message".into(),
        )),
    }
}

/// A JavaScript editor's buffer can hold half a surrogate pair, which no Rust string can. Dropping
/// the message would leave the two copies of the text out of step, so U+FFFD takes its place.
fn mend_surrogates(json: &str) -> String {
    let unit = |escape: &str| u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut mended, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        mended += before;
        let (kept, length) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => (&escape[..12], 12),
            (Some(0xD800..=0xDFFF), _) => ("\u{FFFD}", 6),
            _ if escape.starts_with("\\\\") => ("\\\\", 2),
            _ => ("\\", 1),
        };
        mended += kept;
        rest = &escape[length..];
    }
    mended + rest
}
