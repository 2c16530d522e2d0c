//! Any bytes must give edits and diagnostics that fit them, with no panic.
//!
//!     cargo fuzz run --dev --sanitizer none migrate fuzz/corpus fuzz/seeds migrator/cpp/tests/engine/inputs
#![no_main]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use graphshift_core::{LineIndex, RuleSet, apply};
use graphshift_cpp::{Index, migrate_file, summarize};

static RULES: LazyLock<RuleSet> = LazyLock::new(RuleSet::builtin);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let path = Path::new("main.cu");
    let summary = summarize(path, bytes, &RULES);
    let index = Index::from_iter([(PathBuf::from(path), summary)]);
    let migration = migrate_file(path, bytes, &index, &RULES);
    apply(bytes, &migration.edits);
    let lines = LineIndex::new(bytes);
    for diagnostic in &migration.diagnostics {
        assert!(bytes.get(diagnostic.range.clone()).is_some());
        lines.position(diagnostic.range.start);
    }
});
