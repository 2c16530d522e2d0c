//! URIs as editors write them. Many leave `[`, `|`, spaces or other letters unescaped, which lsp-types
//! refuses, and know a document only by their own spelling.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use percent_encoding::percent_encode_byte;
use serde_json::Value;
use url::Url;

use crate::workspace::real_path;

/// The path that a URI spells, which may lead through links.
pub fn given_path(uri: &str) -> Result<PathBuf> {
    let url = Url::parse(&escaped(uri))
        .ok()
        .filter(|url| url.scheme() == "file");
    let path = url.and_then(|url| url.to_file_path().ok());
    path.with_context(|| format!("{uri} is not a file"))
}

pub fn path_of(uri: &str) -> Result<PathBuf> {
    Ok(real_path(&given_path(uri)?))
}

/// A file has no query or fragment, so `?` and `#` count as part of its name.
fn escaped(uri: &str) -> String {
    let mut escaped = String::new();
    for (at, byte) in uri.bytes().enumerate() {
        let digits = uri.as_bytes().get(at + 1..at + 3);
        let is_escape =
            byte == b'%' && digits.is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
        if is_escape || byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:@/".contains(&byte) {
            escaped.push(byte.into());
        } else {
            escaped += percent_encode_byte(byte);
        }
    }
    escaped
}

/// The client's spelling of each URI that had to be escaped.
#[derive(Default)]
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    /// For what the client sends.
    pub fn escape(&mut self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.escape(item)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    match (key.as_str(), field) {
                        ("uri" | "href", Value::String(uri)) => self.escape_one(uri),
                        (_, field) => self.escape(field),
                    }
                }
            }
            _ => {}
        }
    }

    fn escape_one(&mut self, uri: &mut String) {
        let given = std::mem::replace(uri, escaped(uri));
        if given == *uri {
            self.0.remove(uri);
        } else {
            self.0.insert(uri.clone(), given);
        }
    }

    /// For what the server sends. The URIs of a plain workspace edit are keys.
    pub fn restore(&self, value: &mut Value) {
        match value {
            _ if self.0.is_empty() => {}
            Value::String(text) => self.restore_one(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.restore(item)),
            Value::Object(fields) => {
                for (mut key, mut field) in std::mem::take(fields) {
                    self.restore_one(&mut key);
                    self.restore(&mut field);
                    fields.insert(key, field);
                }
            }
            _ => {}
        }
    }

    fn restore_one(&self, text: &mut String) {
        if let Some(given) = self.0.get(text) {
            text.clone_from(given);
        }
    }
}
