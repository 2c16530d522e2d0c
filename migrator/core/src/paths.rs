//! Arithmetic on paths. Nothing here follows a link.

use std::path::{Component, Path, PathBuf};

/// `path` without `.` and, where it has a parent to cancel, `..`.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match (component, normal.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => {
                normal.pop();
            }
            _ => normal.push(component),
        }
    }
    normal
}

/// The longest path that both begin with.
pub fn common_ancestor(first: &Path, second: &Path) -> PathBuf {
    let pairs = first.components().zip(second.components());
    pairs.take_while(|(a, b)| a == b).map(|(a, _)| a).collect()
}

/// The way from the folder `base` to `path`. Both are normal, and absolute or relative to one folder.
pub fn relative_to(path: &Path, base: &Path) -> PathBuf {
    let shared = common_ancestor(path, base).components().count();
    let up = base.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(path.components().skip(shared)).collect()
}

/// Whether a relative path stays below the folder that it starts from.
pub fn stays_below(path: &Path) -> bool {
    let mut components = path.components();
    components.all(|component| matches!(component, Component::Normal(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalizing_keeps_leading_parents() {
        assert_eq!(
            normalize(Path::new("../a/./b/../../../c")),
            Path::new("../../c")
        );
        assert_eq!(normalize(Path::new("/../a/..")), Path::new("/"));
    }

    #[test]
    fn relative_paths_climb_to_the_common_ancestor() {
        let way = |path, base| relative_to(Path::new(path), Path::new(base));
        assert_eq!(way("/a/b/c", "/a/bb/d"), Path::new("../../b/c"));
        assert_eq!(way("a/b", ""), Path::new("a/b"));
        assert_eq!(way("/a", "/a"), Path::new(""));
    }
}
