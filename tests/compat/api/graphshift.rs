// Every public path of `graphshift` 0.1.0 with its type, listed from that release's rustdoc. Never edited.

mod listed {
    const _: () = { use graphshift::build::{Builder, Cache, Language, Library, PINNED_VERSION, Product, Stage, Target,
        Toolchain, ToolchainOptions, cargo, find_compiler}; };
    const _: () = { use graphshift::cli::{Status, main}; };
    const _: () = { use graphshift::cmake::{Survey, codes, generate, makefile, migrate_file}; };
    const _: () = { use graphshift::config::{Config, FILE_NAME}; };
    const _: () = { use graphshift::diff::{Change, json, patch, plan, stat}; };
    const _: () = { use graphshift::digest::{Key, of_bytes, of_file}; };
    const _: () = { use graphshift::embedded::{CORE, RULES, RUNTIME}; };
    const _: () = { use graphshift::engine::{Code, Diagnostic, Edit, Encoding, FileMigration, FileSummary, Include,
        Index, Kind, LineIndex, MAX_FILE_BYTES, MAX_NESTING, Position, Rule, RuleError, RuleSet, Severity, SourceKind,
        Status, apply, codes, migrate_file, output_path, reference, source_kind, summarize, to_text}; };
    const _: () = { use graphshift::lsp::{serve}; };
    const _: () = { use graphshift::output::{Mirror, Written, in_place, mirror, resume, write_with_folders}; };
    const _: () = { use graphshift::paths::{common_ancestor, normalize, relative_to, stays_below}; };
    const _: () = { use graphshift::project::{EXTERNAL_FOLDER, Entry, FileKind, Filter, MANIFEST_NAME, Outcome, Project,
        STAGING_FOLDER, Selection, all_codes, codes, git, include_dirs, real_path, unreadable}; };
    const _: () = { use graphshift::report::{FileReport, FileStatus, Finding, Totals, counted, html, json, sarif, text};
        };
    const _: () = { use graphshift::runtime::{FOLDER, PER_THREAD_FLAG, Runtime, RuntimeFile, core_path}; };
    const _: () = { use graphshift::rust::{Crates, codes, migrate_file, migrate_manifest, rule_for}; };
    const _: () = { use graphshift::terminal::{file_progress, printable, progress, shell_words}; };
    const _: () = { use graphshift::build::cargo::{Package}; };
    const _: () = { use graphshift::cmake::codes::{ALL, DROPPED_FLAG, LIBRARY, NEEDS_NVCC, OUTSIDE, TRIAL_BUILD,
        UNKNOWN_VARIABLE, UNPARSED, WIDER_DEFINITION}; };
    const _: () = { use graphshift::cmake::makefile::{check, include_dirs}; };
    const _: () = { use graphshift::diff::json::{document}; };
    const _: () = { use graphshift::diff::patch::{FilePatch, Format}; };
    const _: () = { use graphshift::diff::stat::{write}; };
    const _: () = { use graphshift::engine::codes::{ALL, ASSEMBLY, BRANCHES, CAVEAT, DEVICE_HEAP, DEVICE_LAUNCH,
        DIVERGENT_BARRIER, EARLY_RETURN, HEADER, INDIRECT_CALL, KERNEL, LAUNCH, LIBRARY_BRANCH, LOCKSTEP, PASTED,
        TOO_LARGE, UNKNOWN, UNMARKED, UNSUPPORTED, VARIABLE}; };
    const _: () = { use graphshift::engine::reference::{markdown}; };
    const _: () = { use graphshift::project::codes::{ALL, HEADER_OUTSIDE, INTERNAL, KEPT_EDIT, LINK_LEAVES_TREE,
        NAME_TAKEN, OTHER_BUILD, SPECIAL_FILE, TOO_LARGE, UNREADABLE}; };
    const _: () = { use graphshift::report::html::{side_by_side, write}; };
    const _: () = { use graphshift::report::json::{document}; };
    const _: () = { use graphshift::report::sarif::{document}; };
    const _: () = { use graphshift::report::text::{diagnostics, summary, write}; };
    const _: () = { use graphshift::rust::codes::{ALL, BUILD_STEP, CAVEAT, COMPILED_KERNEL, MALFORMED, NO_BINDING,
        OWN_BINDINGS, RUNTIME_KERNEL, SAFE_WRAPPER}; };
}

use graphshift::{build, cli, cmake, config, diff, digest, embedded, engine, lsp, output, paths, project, report, runtime, rust, terminal};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::error::Error;
use std::ffi::OsString;
use std::fmt::Debug;
use std::fmt::Display;
use std::hash::Hash;
use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::path::PathBuf;
use std::process::Command;
use std::process::ExitCode;
use std::str::FromStr;

fn types() {
    fields!(build::Builder; toolchain: build::Toolchain, runtime_folder: PathBuf);
    let _: fn(&build::ToolchainOptions, bool) -> anyhow::Result<build::Builder> = build::Builder::new;
    let _: fn(&build::Builder, &project::Project) -> anyhow::Result<build::Stage> = build::Builder::stage;
    let _: fn(&build::Builder) -> anyhow::Result<[build::Product; 2]> = build::Builder::runtime_objects;
    let _: fn(&build::Builder, &build::Stage, &[OsString]) -> anyhow::Result<build::Product> = build::Builder::program;
    let _: fn(build::Builder) -> anyhow::Result<()> = build::Builder::finish;
    let _: fn() -> anyhow::Result<build::Cache> = build::Cache::open;
    let _: fn(build::Cache) -> anyhow::Result<()> = build::Cache::trim;
    let _: fn(build::Cache) -> anyhow::Result<(PathBuf, u64)> = build::Cache::clean;
    all_variants!(build::Language; C Cxx Sycl);
    all_variants!(build::Library; Mkl Dpl);
    let _: fn(&str) -> Option<build::Library> = build::Library::of_header;
    let _: fn(build::Library) -> String = build::Library::advice;
    record!(build::Product; path: PathBuf, digest: String, inputs: Vec<PathBuf>, was_cached: bool);
    fields!(build::Stage; units: Vec<PathBuf>, include_dirs: Vec<PathBuf>, last_dirs: Vec<PathBuf>, reports:
        Vec<report::FileReport>);
    let _: fn(&project::Project, &runtime::Runtime, &Path, &build::Cache) -> anyhow::Result<build::Stage> =
        build::Stage::new;
    let _: fn(&build::Stage) -> &Path = build::Stage::folder;
    let _: fn(&build::Stage) -> BTreeSet<&[u8]> = build::Stage::header_names;
    all_variants!(build::Target; Spirv Cpu Nvidia);
    fields!(build::Toolchain; compiler: PathBuf, prefix: PathBuf, link_flags: Vec<String>);
    let _: fn(&build::ToolchainOptions, &runtime::Runtime) -> anyhow::Result<build::Toolchain> = build::Toolchain::new;
    let _: fn(&build::Toolchain, build::Language) -> Vec<String> = build::Toolchain::compile_flags;
    let _: fn(&build::Toolchain, &[OsString]) -> digest::Key = build::Toolchain::key;
    let _: fn(&build::Toolchain) -> Command = build::Toolchain::command;
    record!(build::ToolchainOptions; compiler: Option<OsString>, target: build::Target, cuda_arch: String, cuda_path:
        Option<PathBuf>);
    fields!(build::cargo::Package; reports: Vec<report::FileReport>);
    let _: fn(&project::Project) -> bool = build::cargo::Package::is_at_root;
    let _: fn(&project::Project, &build::Cache) -> anyhow::Result<build::cargo::Package> = build::cargo::Package::stage;
    let _: fn(&build::cargo::Package, &build::ToolchainOptions, bool) -> anyhow::Result<PathBuf> =
        build::cargo::Package::build;
    let _: fn(Option<&OsString>) -> anyhow::Result<PathBuf> = build::find_compiler;
    all_variants!(cli::Status; Done NeedsPerson);
    let _: fn(&[report::FileReport]) -> cli::Status = cli::Status::of;
    let _: fn() -> ExitCode = cli::main;
    fields!(cmake::Survey; include_dirs: Vec<(PathBuf, PathBuf)>);
    let _: fn(&[project::Entry]) -> cmake::Survey = cmake::Survey::of;
    let _: fn(&project::Project) -> Option<Vec<u8>> = cmake::generate;
    let _: fn(&[u8]) -> engine::FileMigration = cmake::makefile::check;
    let _: fn(&Path, &[u8]) -> Vec<PathBuf> = cmake::makefile::include_dirs;
    let _: fn(&project::Project, &Path, &[u8]) -> engine::FileMigration = cmake::migrate_file;
    record!(config::Config; include: ignore::gitignore::Gitignore, exclude: ignore::gitignore::Gitignore, include_dirs:
        Vec<PathBuf>, rules: engine::RuleSet);
    let _: fn(&Path) -> Option<PathBuf> = config::Config::find;
    let _: fn(&Path) -> anyhow::Result<config::Config> = config::Config::load;
    record!(diff::Change; from: Option<PathBuf>, to: PathBuf, original: Vec<u8>, edits: Vec<engine::Edit>, is_link:
        bool);
    let _: fn(&project::Project, &project::Entry, project::Outcome) -> Option<diff::Change> = diff::Change::of;
    let _: fn(&diff::Change) -> Cow<[u8]> = diff::Change::migrated;
    let _: fn(&[diff::Change], &Path) -> serde_json::Value = diff::json::document;
    fields!(diff::patch::FilePatch; old_path: Option<Vec<u8>>, new_path: Vec<u8>);
    let _ = diff::patch::FilePatch::new;
    let _ = diff::patch::FilePatch::counts;
    let _ = diff::patch::FilePatch::write;
    record!(diff::patch::Format; context: usize, color: bool);
    let _: fn(&mut dyn Write, &[diff::patch::FilePatch], diff::patch::Format) -> std::io::Result<()> =
        diff::stat::write;
    let _: fn(digest::Key) -> String = digest::Key::finish;
    let _: fn(&[u8]) -> String = digest::of_bytes;
    let _: fn(&Path) -> std::io::Result<String> = digest::of_file;
    record!(engine::Code; id: &'static str, severity: engine::Severity, title: &'static str, explanation: &'static str);
    record!(engine::Diagnostic; code: &'static engine::Code, severity: engine::Severity, range: Range<usize>, message:
        String, help: Option<String>, name: Option<String>);
    record!(engine::Edit; range: Range<usize>, replacement: Vec<u8>);
    all_variants!(engine::Encoding; Utf8 Utf16Le Utf16Be ShiftJis Gbk SingleByte);
    let _: fn(&[u8]) -> engine::Encoding = engine::Encoding::detect;
    let _: fn(engine::Encoding) -> bool = engine::Encoding::is_utf16;
    let _: fn(engine::Encoding, &[u8]) -> Cow<str> = engine::Encoding::decode;
    record!(engine::FileMigration; edits: Vec<engine::Edit>, diagnostics: Vec<engine::Diagnostic>, output_path: PathBuf,
        migrated: BTreeMap<String, usize>);
    let _: fn(&engine::FileMigration) -> bool = engine::FileMigration::needs_person;
    fields!(engine::FileSummary; includes: Vec<engine::Include>);
    record!(engine::Include; name: String, angled: bool);
    let _: fn(&mut engine::Index, PathBuf, engine::FileSummary) = engine::Index::insert;
    let _: fn(&mut engine::Index, &Path) = engine::Index::remove;
    let _: for<'a> fn(&'a engine::Index, &Path) -> Option<&'a engine::FileSummary> = engine::Index::get;
    all_variants!(engine::Kind; Function Warp Collective Type Constant Macro Builtin Namespace Header Guard Keyword);
    let _: fn(engine::Kind) -> &'static str = engine::Kind::as_str;
    let _ = engine::LineIndex::new;
    let _ = engine::LineIndex::line_count;
    let _ = engine::LineIndex::line_range;
    let _ = engine::LineIndex::line_text;
    let _ = engine::LineIndex::position;
    let _ = engine::LineIndex::utf16_position;
    let _ = engine::LineIndex::utf16_offset;
    record!(engine::Position; line: usize, column: usize);
    record!(engine::Rule; name: Cow<'static, str>, replacement: Cow<'static, str>, kind: engine::Kind, header:
        Cow<'static, str>, status: engine::Status, note: Cow<'static, str>, group: &'static str);
    let _: fn(&engine::Rule) -> Result<(), String> = engine::Rule::validate;
    record!(engine::RuleError; line: usize, message: String);
    let _: fn() -> engine::RuleSet = engine::RuleSet::builtin;
    let _: fn(&mut engine::RuleSet, engine::Rule) = engine::RuleSet::insert;
    let _: for<'a> fn(&'a engine::RuleSet, &str) -> Option<&'a engine::Rule> = engine::RuleSet::get;
    let _: for<'a> fn(&'a engine::RuleSet, &str) -> Option<&'a engine::Rule> = engine::RuleSet::lookup;
    all_variants!(engine::Severity; Warning Error);
    let _: fn(engine::Severity) -> &'static str = engine::Severity::as_str;
    all_variants!(engine::SourceKind; Cuda Cpp C Header);
    all_variants!(engine::Status; Supported Caveat Unsupported);
    let _: fn(engine::Status) -> &'static str = engine::Status::as_str;
    let _: fn(&[u8], &[engine::Edit]) -> Vec<u8> = engine::apply;
    let _: fn(&Path, &[u8], &engine::Index, &engine::RuleSet) -> engine::FileMigration = engine::migrate_file;
    let _: fn(&Path) -> PathBuf = engine::output_path;
    let _: fn(&engine::RuleSet) -> String = engine::reference::markdown;
    let _: fn(&Path) -> Option<engine::SourceKind> = engine::source_kind;
    let _: fn(&Path, &[u8], &engine::RuleSet) -> engine::FileSummary = engine::summarize;
    let _: fn(&[u8]) -> Cow<str> = engine::to_text;
    let _: fn() -> std::io::Result<bool> = lsp::serve;
    let _: fn(&Path, &Path, bool) -> anyhow::Result<output::Mirror> = output::Mirror::open;
    let _: fn(output::Mirror, &[runtime::RuntimeFile]) -> anyhow::Result<output::Written> = output::Mirror::write;
    record!(output::Written; reports: Vec<report::FileReport>, changes: usize, failures: Vec<anyhow::Error>);
    let _: fn(&project::Project, &[runtime::RuntimeFile], bool) -> anyhow::Result<output::Written> = output::in_place;
    let _: fn(&project::Project, &[runtime::RuntimeFile], &Path, bool) -> anyhow::Result<output::Written> =
        output::mirror;
    let _: fn(&Path) -> anyhow::Result<Option<usize>> = output::resume;
    let _: fn(&Path, &[u8]) -> anyhow::Result<()> = output::write_with_folders;
    let _: fn(&Path, &Path) -> PathBuf = paths::common_ancestor;
    let _: fn(&Path) -> PathBuf = paths::normalize;
    let _: fn(&Path, &Path) -> PathBuf = paths::relative_to;
    let _: fn(&Path) -> bool = paths::stays_below;
    record!(project::Entry; path: PathBuf, output: PathBuf, kind: project::FileKind, problem:
        Option<engine::Diagnostic>);
    all_variants!(project::FileKind; Source CMake OtherBuild Rust CargoManifest Other Link Folder Special);
    let _: fn(&Path) -> project::FileKind = project::FileKind::of_name;
    record!(project::Filter; include_dirs: Vec<PathBuf>, include: Vec<String>, exclude: Vec<String>, no_ignore: bool,
        config: Option<PathBuf>);
    record!(project::Outcome; original: Vec<u8>, edits: Vec<engine::Edit>, diagnostics: Vec<engine::Diagnostic>,
        migrated: BTreeMap<String, usize>, link: Option<(PathBuf, PathBuf)>);
    let _: fn(&project::Outcome) -> Cow<[u8]> = project::Outcome::bytes;
    let _: fn(&project::Outcome) -> bool = project::Outcome::needs_person;
    let _: fn(engine::Diagnostic) -> project::Outcome = project::Outcome::of_problem;
    let _: fn(&project::Project, &Path) -> project::Entry = project::Project::buffer_entry;
    let _: fn(&project::Project, &project::Entry, Vec<u8>) -> project::Outcome = project::Project::migrate_buffer;
    let _: fn(&mut project::Project, &project::Entry, &[u8]) -> bool = project::Project::overlay;
    let _: fn(&project::Project) -> bool = project::Project::is_tree;
    let _: fn(&project::Project) -> Vec<(PathBuf, Vec<u8>)> = project::Project::generated;
    let _: fn(&mut project::Project, &Path, &[u8]) -> bool = project::Project::reindex;
    let _: fn(&project::Project, &Path) -> Vec<PathBuf> = project::Project::includes_of;
    let _: fn(&project::Project) -> Vec<&project::Entry> = project::Project::translation_units;
    let _: fn(&project::Project) -> BTreeSet<PathBuf> = project::Project::implied_dirs;
    let _: fn(&project::Project) -> BTreeSet<PathBuf> = project::Project::left_behind;
    let _: fn(&project::Project, &project::Entry) -> project::Outcome = project::Project::migrate;
    let _: fn(&project::Project, &project::Entry, Vec<u8>) -> project::Outcome = project::Project::migrate_bytes;
    let _: fn(&project::Selection) -> anyhow::Result<project::Project> = project::Project::open;
    let _: fn(&project::Project) -> &Path = project::Project::root;
    let _: fn(&project::Project) -> &[project::Entry] = project::Project::entries;
    let _: fn(&project::Project) -> &[project::Entry] = project::Project::reached;
    let _: fn(&project::Project) -> Vec<&project::Entry> = project::Project::tree;
    let _: fn(&project::Project, &Path) -> bool = project::Project::carries;
    let _: fn(&project::Project) -> bool = project::Project::is_whole;
    let _: for<'a> fn(&'a project::Project, &Path) -> Option<&'a project::Entry> = project::Project::entry;
    let _: fn(&project::Project) -> &engine::RuleSet = project::Project::rules;
    let _: fn(&project::Project) -> &cmake::Survey = project::Project::survey;
    let _: fn(&project::Project) -> &engine::Index = project::Project::index;
    let _: fn(&project::Project) -> &[PathBuf] = project::Project::include_dirs;
    let _: fn(&project::Project) -> &[PathBuf] = project::Project::search_path;
    let _: fn(&project::Project, &Path) -> bool = project::Project::selects;
    let _: fn(&project::Project, &str) -> String = project::Project::migrate_definition;
    let _: fn(&project::Project, &Path) -> PathBuf = project::Project::shown;
    let _: fn(&project::Project, &Path) -> PathBuf = project::Project::place;
    let _: fn(&project::Project, PathBuf, project::FileKind) -> project::Entry = project::Project::new_entry;
    record!(project::Selection; paths: Vec<PathBuf>, root: Option<PathBuf>, excluded_paths: Vec<PathBuf>,
        compile_database: Option<PathBuf>, filter: project::Filter, skipped: Vec<PathBuf>);
    let _: fn(&mut project::Selection, &Path) = project::Selection::enclose;
    let _: fn(&project::Selection) -> anyhow::Result<PathBuf> = project::Selection::root;
    let _: fn(&Path) -> Command = project::git;
    let _: fn(&[String]) -> Vec<&str> = project::include_dirs;
    let _: fn(&Path) -> PathBuf = project::real_path;
    let _: fn(&dyn Display) -> engine::Diagnostic = project::unreadable;
    record!(report::FileReport; path: PathBuf, new_path: PathBuf, changed: bool, migrated: BTreeMap<String, usize>,
        findings: Vec<report::Finding>);
    let _: fn(&project::Project, &project::Entry, &project::Outcome) -> report::FileReport = report::FileReport::new;
    let _: fn(PathBuf, &engine::Diagnostic) -> report::FileReport = report::FileReport::of_problem;
    let _: fn(&report::FileReport, engine::Severity) -> usize = report::FileReport::count;
    let _: fn(&report::FileReport) -> usize = report::FileReport::migrated_uses;
    let _: fn(&report::FileReport) -> report::FileStatus = report::FileReport::status;
    let _: fn(&report::FileReport) -> bool = report::FileReport::is_notable;
    all_variants!(report::FileStatus; Unchanged Migrated NeedsPerson);
    let _: fn(report::FileStatus) -> &'static str = report::FileStatus::as_str;
    record!(report::Finding; code: &'static engine::Code, severity: engine::Severity, start: engine::Position, end:
        engine::Position, message: String, help: Option<String>, name: Option<String>, excerpt: String, marked:
        Range<usize>);
    record!(report::Totals; files: usize, migrated_files: usize, files_needing_person: usize, migrated_uses: usize,
        errors: usize, warnings: usize, unsupported: Vec<(String, usize)>);
    let _: fn(&[report::FileReport]) -> report::Totals = report::Totals::of;
    let _: fn(&report::Totals) -> usize = report::Totals::unchanged_files;
    let _: fn(&report::Totals) -> String = report::Totals::sentences;
    let _: fn(usize, &str) -> String = report::counted;
    let _: fn(&project::Outcome) -> String = report::html::side_by_side;
    let _: fn(&mut dyn Write, &[report::FileReport], &[String], &report::Totals) -> std::io::Result<()> =
        report::html::write;
    let _: fn(&[report::FileReport], &report::Totals) -> serde_json::Value = report::json::document;
    let _: fn(&[report::FileReport]) -> serde_json::Value = report::sarif::document;
    let _: fn(&mut dyn Write, &[report::FileReport]) -> std::io::Result<()> = report::text::diagnostics;
    let _: fn(&mut dyn Write, &report::Totals) -> std::io::Result<()> = report::text::summary;
    let _: fn(&mut dyn Write, &[report::FileReport], &report::Totals) -> std::io::Result<()> = report::text::write;
    let _: fn() -> anyhow::Result<runtime::Runtime> = runtime::Runtime::load;
    let _: fn(&runtime::Runtime) -> &[runtime::RuntimeFile] = runtime::Runtime::files;
    let _: fn(runtime::Runtime) -> Vec<runtime::RuntimeFile> = runtime::Runtime::into_distribution;
    let _: fn(&runtime::Runtime, &str) -> anyhow::Result<Vec<String>> = runtime::Runtime::flags;
    let _: fn(&runtime::Runtime, &build::Cache) -> anyhow::Result<PathBuf> = runtime::Runtime::unpack;
    let _: fn(&runtime::Runtime, &build::Cache, &Path) -> anyhow::Result<build::Product> = runtime::Runtime::core;
    same::<runtime::RuntimeFile>(None::<(PathBuf, Cow<'static, [u8]>)>);
    let _: fn() -> PathBuf = runtime::core_path;
    let _: fn(PathBuf) -> rust::Crates = rust::Crates::new;
    let _: fn(&mut rust::Crates, PathBuf, Vec<u8>) = rust::Crates::insert;
    let _: fn(&mut rust::Crates, PathBuf) = rust::Crates::exclude;
    let _: fn(&mut rust::Crates, &Path) = rust::Crates::note_source;
    let _: fn(&Path, &[u8], &rust::Crates, &engine::RuleSet) -> engine::FileMigration = rust::migrate_file;
    let _: fn(&Path, &[u8], &rust::Crates, &engine::RuleSet) -> engine::FileMigration = rust::migrate_manifest;
    let _ = rust::rule_for;
    let _: fn(usize) -> indicatif::ProgressBar = terminal::file_progress;
    let _: fn(&str) -> String = terminal::printable;
    let _: fn(&'static str, usize) -> indicatif::ProgressBar = terminal::progress;
    constants!(&str; build::PINNED_VERSION, config::FILE_NAME, project::EXTERNAL_FOLDER, project::MANIFEST_NAME,
        project::STAGING_FOLDER, runtime::FOLDER, runtime::PER_THREAD_FLAG);
    constants!(&[&engine::Code]; cmake::codes::ALL, engine::codes::ALL, project::codes::ALL, rust::codes::ALL);
    constants!(engine::Code; cmake::codes::DROPPED_FLAG, cmake::codes::LIBRARY, cmake::codes::NEEDS_NVCC,
        cmake::codes::OUTSIDE, cmake::codes::TRIAL_BUILD, cmake::codes::UNKNOWN_VARIABLE, cmake::codes::UNPARSED,
        cmake::codes::WIDER_DEFINITION, engine::codes::ASSEMBLY, engine::codes::BRANCHES, engine::codes::CAVEAT,
        engine::codes::DEVICE_HEAP, engine::codes::DEVICE_LAUNCH, engine::codes::DIVERGENT_BARRIER,
        engine::codes::EARLY_RETURN, engine::codes::HEADER, engine::codes::INDIRECT_CALL, engine::codes::KERNEL,
        engine::codes::LAUNCH, engine::codes::LIBRARY_BRANCH, engine::codes::LOCKSTEP, engine::codes::PASTED,
        engine::codes::TOO_LARGE, engine::codes::UNKNOWN, engine::codes::UNMARKED, engine::codes::UNSUPPORTED,
        engine::codes::VARIABLE, project::codes::HEADER_OUTSIDE, project::codes::INTERNAL, project::codes::KEPT_EDIT,
        project::codes::LINK_LEAVES_TREE, project::codes::NAME_TAKEN, project::codes::OTHER_BUILD,
        project::codes::SPECIAL_FILE, project::codes::TOO_LARGE, project::codes::UNREADABLE, rust::codes::BUILD_STEP,
        rust::codes::CAVEAT, rust::codes::COMPILED_KERNEL, rust::codes::MALFORMED, rust::codes::NO_BINDING,
        rust::codes::OWN_BINDINGS, rust::codes::RUNTIME_KERNEL, rust::codes::SAFE_WRAPPER);
    constants!(&[u8]; embedded::CORE);
    constants!(&[(&str, &str)]; embedded::RULES);
    constants!(&[(&str, &[u8])]; embedded::RUNTIME);
    constants!(usize; engine::MAX_FILE_BYTES, engine::MAX_NESTING);
    implement!([Send + Sync] build::Builder, build::Cache, build::Stage, build::Toolchain, build::cargo::Package,
        diff::patch::FilePatch, engine::LineIndex, output::Mirror, project::Project, runtime::Runtime);
    implement!([Clone + Copy + Debug + Eq + PartialEq + Send + Sync] build::Language, cli::Status, engine::Encoding,
        project::FileKind, report::FileStatus);
    implement!([Clone + Copy + Debug + Eq + Ord + PartialEq + PartialOrd + Send + Sync] build::Library,
        engine::Position);
    implement!([Clone + Debug + Send + Sync] build::Product, diff::Change, project::Entry, report::FileReport,
        report::Finding);
    implement!([Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync] build::Target);
    implement!([Clone + Debug + Default + Send + Sync] build::ToolchainOptions, engine::RuleSet, project::Filter,
        project::Outcome, project::Selection);
    implement!([Debug + Default + Send + Sync] cmake::Survey, config::Config, engine::Index, output::Written,
        report::Totals, rust::Crates);
    implement!([Clone + Copy + Send + Sync] diff::patch::Format);
    implement!([Clone + Default + Send + Sync] digest::Key);
    implement!([Debug + Eq + Hash + PartialEq + Send + Sync] engine::Code);
    implement!([Clone + Debug + Eq + PartialEq + Send + Sync] engine::Diagnostic, engine::Edit, engine::Rule);
    implement!([Clone + Debug + Default + Eq + PartialEq + Send + Sync] engine::FileMigration, engine::FileSummary);
    implement!([Clone + Debug + Eq + Hash + PartialEq + Send + Sync] engine::Include);
    implement!([Clone + Copy + Debug + Eq + FromStr + Hash + Ord + PartialEq + PartialOrd + Send + Sync] engine::Kind,
        engine::Status);
    implement!([Clone + Debug + Display + Eq + Error + PartialEq + Send + Sync] engine::RuleError);
    implement!([Clone + Copy + Debug + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync] engine::Severity);
    implement!([Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync] engine::SourceKind);
}
