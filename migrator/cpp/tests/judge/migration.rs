//! The migration that is judged, and faulty ones that the judge must catch.

use std::path::Path;
use std::sync::LazyLock;

use graphshift_core::{RuleSet, Severity, apply, to_text};
use graphshift_cpp::{Index, migrate_file, summarize};

use crate::syntax::words;

static RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::builtin);

pub type Migrator = fn(&str) -> Migration;

pub struct Migration {
    pub text: String,
    /// The code and help of the gravest warning or error. The help names the cause.
    pub report: Option<String>,
    /// An error says that the text needs a person, so it need not compile.
    pub has_error: bool,
}

impl Migration {
    pub fn is_guarded(&self) -> bool {
        words(&self.text).any(|word| word.starts_with("gs_"))
    }
}

pub fn migrate(source: &str) -> Migration {
    let (path, bytes) = (Path::new("main.cu"), source.as_bytes());
    let index = Index::from_iter([(path.to_owned(), summarize(path, bytes, &RULES))]);
    let migration = migrate_file(path, bytes, &index, &RULES);
    let first = |severity| {
        let mut diagnostics = migration.diagnostics.iter();
        // Threads that meet across branches are discarded, so that warning excuses no wrong result.
        diagnostics.find(|found| found.severity == severity && found.code.id != "GS135")
    };
    let error = first(Severity::Error);
    Migration {
        text: to_text(&apply(bytes, &migration.edits)).into_owned(),
        report: error.or(first(Severity::Warning)).map(|found| {
            let help = found.help.as_deref().unwrap_or(&found.message);
            format!("{}: {help}", found.code.id)
        }),
        has_error: error.is_some(),
    }
}

/// The engine does not see the barriers, and so guards none.
pub fn without_guards(source: &str) -> Migration {
    let mut migration = migrate(&source.replace("__syncthreads", "hidden_barrier"));
    migration.text = migration.text.replace("hidden_barrier", "gs::syncthreads");
    migration
}

/// All threads meet at the barriers, but those that have left still have effects.
pub fn with_open_guards(source: &str) -> Migration {
    let mut migration = migrate(source);
    migration.text = migration.text.replace("if (gs_active)", "if (true)");
    migration
}
