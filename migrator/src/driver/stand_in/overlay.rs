//! Migrates what a compilation reads and `build` has not seen: generated files, and those outside the tree.
//! The compiler is shown the results in place of the files, which stay as the build wrote them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use graphshift_builds::arguments::migrate_definition;
use serde_json::json;

use crate::present::report::FileReport;
use crate::workspace::{Filter, Project, Selection};

pub(super) struct Overlay {
    /// For the compiler.
    pub flags: Vec<String>,
    /// Of the files that were migrated now.
    pub reports: Vec<FileReport>,
}

impl Overlay {
    /// `flags` are those of the compilation, whose macros may have CUDA's names.
    pub fn new(
        source: &Path,
        include_dirs: Vec<PathBuf>,
        flags: &[String],
        scratch: &Path,
    ) -> Result<Overlay> {
        let selection = Selection {
            paths: vec![source.to_owned()],
            filter: Filter {
                include_dirs,
                ..Filter::default()
            },
            ..Selection::default()
        };
        let project = Project::open_for_nvcc(&selection)?;
        let files = project.entries().iter().chain(project.reached());
        let changed = project.plan(files, |entry, outcome| {
            let report = || FileReport::new(&project, entry, &outcome);
            (!outcome.edits.is_empty())
                .then(|| (&entry.path, outcome.bytes().into_owned(), report()))
        });
        let (mut roots, mut reports) = (Vec::new(), Vec::new());
        for (number, (path, bytes, report)) in changed.into_iter().flatten().enumerate() {
            let copy = scratch.join(format!("migrated-{number}"));
            fs::write(&copy, bytes)?;
            roots.push(json!({"type": "file", "name": path, "external-contents": copy}));
            reports.push(report);
        }
        let rename = |flag: &String| match flag.strip_prefix("-D") {
            Some(definition) => format!("-D{}", migrate_definition(definition, project.rules())),
            None => flag.clone(),
        };
        let mut flags: Vec<_> = flags.iter().map(rename).collect();
        if !roots.is_empty() {
            let listing = scratch.join("overlay.json");
            let overlay = json!({"version": 0, "use-external-names": false, "roots": roots});
            fs::write(&listing, overlay.to_string())?;
            flags.push(format!("-ivfsoverlay{}", listing.display()));
        }
        Ok(Overlay { flags, reports })
    }
}
