//! What the tool says about a place that it could not migrate, or whose meaning may change.

use std::ops::Range;

/// How much a diagnostic asks of the user.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The place was migrated, with a difference worth knowing.
    Warning,
    /// The place needs a person. Only this gives exit status 1.
    Error,
}

impl Severity {
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

/// A kind of diagnostic. Any module may define its own as a `static`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// Such as `GS101`. An id is never given another meaning.
    pub id: &'static str,
    pub severity: Severity,
    /// One line.
    pub title: &'static str,
    /// What `graphshift explain` prints: the cause, and what to do.
    pub explanation: &'static str,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub severity: Severity,
    /// Bytes of the file as it was given.
    pub range: Range<usize>,
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The CUDA name concerned, for counting.
    pub name: Option<String>,
}

impl Diagnostic {
    pub fn new(code: &'static Code, range: Range<usize>, message: impl Into<String>) -> Self {
        Diagnostic {
            code,
            severity: code.severity,
            range,
            message: message.into(),
            help: None,
            name: None,
        }
    }

    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into()).filter(|help| !help.is_empty());
        self
    }

    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = Some(name.into());
        self
    }
}
