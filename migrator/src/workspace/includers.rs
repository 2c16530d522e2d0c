//! Which files depend on a header.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::around::real_path;
use super::read::problem;
use super::{FileKind, Project, codes};

/// For each file, those that may include it themselves or are links to it.
pub struct Includers<'a>(FxHashMap<PathBuf, Vec<&'a Path>>);

impl<'a> Includers<'a> {
    pub fn of(project: &'a Project) -> Self {
        let mut includers = FxHashMap::<_, Vec<_>>::default();
        for entry in project.entries().iter().chain(project.reached()) {
            let target = (entry.kind == FileKind::Link).then(|| real_path(&entry.path));
            let headers = project.possible_includes(&entry.path);
            for header in headers.into_iter().chain(target) {
                includers.entry(header).or_default().push(&*entry.path);
            }
        }
        Self(includers)
    }

    /// The files, and all that include them, directly or not.
    pub fn with(&self, files: impl IntoIterator<Item = &'a Path>) -> FxHashSet<&'a Path> {
        let (mut reached, mut pending) = (FxHashSet::default(), Vec::from_iter(files));
        while let Some(file) = pending.pop() {
            if reached.insert(file) {
                pending.extend(self.0.get(file).into_iter().flatten());
            }
        }
        reached
    }
}

impl Project {
    /// A kernel that was migrated without knowing of a header's barriers would be wrong, and no later
    /// run could mend it. So what includes one of `unread`, or may include a file of a folder that
    /// cannot be read, is left as it is.
    pub(super) fn hold_back_includers(&mut self, unread: &[PathBuf]) {
        let mut problems = self.entries.iter().flat_map(|entry| &entry.problem);
        let has_shut_folder = problems.any(|it| it.code == &codes::UNREADABLE);
        if unread.is_empty() && !has_shut_folder {
            return;
        }
        let mut blind = Vec::from_iter(unread.iter().map(PathBuf::as_path));
        if has_shut_folder {
            blind.extend(self.files_with_missing_header());
        }
        let held = Includers::of(self).with(blind);
        let held = FxHashSet::from_iter(held.into_iter().map(Path::to_owned));
        let entries = self.entries.iter_mut().chain(&mut self.reached);
        for entry in entries.filter(|it| it.kind == FileKind::Source && it.problem.is_none()) {
            if held.contains(&entry.path) && !unread.contains(&entry.path) {
                let message =
                    "this may include a file that cannot be read, so it waits for that one";
                entry.problem = Some(*problem(&codes::UNREADABLE, message));
            }
        }
    }
}
