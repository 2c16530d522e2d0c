//! A program written against `graphshift` 0.1.0.

#[allow(unused, clippy::all)]
mod released {
    include!("api/checks.rs");
    include!("api/graphshift.rs");
}

use std::path::Path;

use graphshift::engine::{self, Diagnostic, Edit, Index, RuleSet};
use graphshift::project::{self, Project, Selection};
use graphshift::report::{FileReport, Totals};
use graphshift::{build, cmake, diff, digest, output, runtime, rust, terminal};

use crate::support::{folder_with, read};

const SOURCE: &str = "#include <cuda_runtime.h>\nint main() { return cudaDeviceSynchronize(); }\n";

#[test]
fn the_front_ends_migrate_text() {
    let (path, rules) = (Path::new("a.cpp"), RuleSet::builtin());
    let mut index = Index::default();
    index.insert(
        path.into(),
        engine::summarize(path, SOURCE.as_bytes(), &rules),
    );
    let migration = engine::migrate_file(path, SOURCE.as_bytes(), &index, &rules);
    let migrated = engine::apply(SOURCE.as_bytes(), &migration.edits);
    assert!(engine::to_text(&migrated).contains("return gsDeviceSynchronize();"));

    let (path, source) = (Path::new("/a.rs"), b"use cudarc::driver::sys::cuInit;");
    let mut crates = rust::Crates::new(runtime::FOLDER.into());
    crates.insert(path.into(), source.into());
    let edits = rust::migrate_file(path, source, &crates, &rules).edits;
    assert_eq!(
        engine::apply(source, &edits),
        b"use graphshift_shim::driver::sys::gsDrvInit;"
    );
    assert!(cmake::makefile::check(b"CC = nvcc").needs_person());
}

#[test]
fn a_project_is_reported_shown_and_written() {
    let folder = folder_with(&[("in/a.cu", SOURCE), ("in/Makefile", "FLAGS = -I.")]);
    let selection = Selection {
        paths: vec![folder.path().join("in")],
        ..Selection::default()
    };
    let project = Project::open(&selection).unwrap();
    let reports = project.plan(project.entries(), |entry, outcome| {
        FileReport::new(&project, entry, &outcome)
    });
    assert_eq!(Totals::of(&reports).migrated_files, 1);
    assert_eq!(
        diff::plan(&project, |entry| project.migrate(entry)).0.len(),
        2
    );

    assert_eq!(
        cmake::Survey::of(project.entries()).include_dirs[0].1,
        project.root()
    );
    assert!(engine::to_text(&cmake::generate(&project).unwrap()).contains("a.sycl.cpp"));
    let list = project.root().join("CMakeLists.txt");
    assert_eq!(
        cmake::migrate_file(&project, &list, b"add_library(a a.cu)")
            .edits
            .len(),
        1
    );

    let out = folder.path().join("out");
    assert!(
        output::mirror(&project, &[], &out, false)
            .unwrap()
            .failures
            .is_empty()
    );
    assert!(read(out.join("a.sycl.cpp")).contains("gsDeviceSynchronize"));
}

#[test]
fn the_runtime_gives_its_lists_of_flags() {
    let runtime = runtime::Runtime::load().unwrap();
    for name in ["HOST", "CXX", "SYCL", "LINK", "CPU", "NVIDIA"] {
        assert!(runtime.flags(name).unwrap()[0].starts_with('-'), "{name}");
    }
}

/// The functions whose types no list can give: generic ones, and those with a type that has no path.
#[allow(dead_code)]
fn compiles(cache: &build::Cache, stage: &build::Stage, rules: &RuleSet) -> anyhow::Result<()> {
    let key = digest::Key::default().with("a").with_all([b"b"]);
    let folder = cache.slot(key.clone())?.path;
    cache.product(key, &folder, "o", |_| Ok(Vec::new()))?;
    let _: Option<[Vec<String>; 2]> = build::Library::Mkl
        .find(&folder)
        .map(|found| [found.compile, found.link]);
    let closure = stage.closure(&folder);
    let _ = (
        closure.language(&folder),
        closure.libraries(),
        closure.files,
        closure.system_headers,
    );
    for (code, rule) in project::all_codes().zip(rules.iter()) {
        let _ = Diagnostic::new(code, 0..0, "")
            .with_help("")
            .with_name(rule.name.clone());
    }
    let _ = Edit::new(0..0, terminal::shell_words(&["a"]));
    Ok(())
}
