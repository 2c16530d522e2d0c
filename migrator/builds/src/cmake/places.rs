//! The paths that a CMake file names, as far as they can be told without running it.

use std::ffi::OsStr;
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use graphshift_core::paths::normalize;
use rustc_hash::FxHashMap;

use super::syntax::{Command, Item, ItemKind, Script};

/// No path is longer, and variables that double themselves stop here.
const MAX_VALUE_BYTES: usize = 4096;

/// The variables that lead to places in or near the tree, at one point of a file.
#[derive(Debug, Clone, Default)]
pub struct Places {
    variables: FxHashMap<String, Vec<u8>>,
    /// The commands that opened the blocks around this point.
    pub blocks: Vec<String>,
}

const SOURCE_DIR: &str = "CMAKE_CURRENT_SOURCE_DIR";
const LIST_DIR: &str = "CMAKE_CURRENT_LIST_DIR";

impl Places {
    /// The state at the top of `file`, given that at the end of the CMakeLists.txt above it.
    pub fn entering(mut self, file: &Path) -> Places {
        let folder = file.parent().unwrap_or(file).as_os_str().as_bytes();
        self.blocks.clear();
        self.variables.insert(LIST_DIR.into(), folder.into());
        if is_list(file) {
            self.variables.insert(SOURCE_DIR.into(), folder.into());
        } else {
            self.variables.remove(SOURCE_DIR);
        }
        self
    }

    /// Whether this point is in a function or a macro, which runs in its caller's folder.
    pub fn is_in(&self, block: &str) -> bool {
        self.blocks.iter().any(|open| open == block)
    }

    /// Moves past `command`.
    pub fn follow(&mut self, script: &Script, bytes: &[u8], command: &Command) {
        let first = script.argument(command, 0);
        match &*command.name {
            "if" | "foreach" | "while" | "function" | "macro" => {
                self.blocks.push(command.name.clone())
            }
            "endif" | "endforeach" | "endwhile" | "endfunction" | "endmacro" => {
                drop(self.blocks.pop())
            }
            "project" => {
                if let Some(folder) = self.variables.get(SOURCE_DIR).cloned() {
                    let top = self.variables.entry("CMAKE_SOURCE_DIR".into());
                    top.or_insert_with(|| folder.clone());
                    self.variables
                        .insert(format!("{first}_SOURCE_DIR"), folder.clone());
                    self.variables.insert("PROJECT_SOURCE_DIR".into(), folder);
                }
            }
            "set" | "get_filename_component" if command.items.len() > 1 => {
                let written = &bytes[command.items[1].inner.clone()];
                let as_bytes = |path: PathBuf| path.into_os_string().into_encoded_bytes();
                let value = match (&*command.name, script.argument(command, 2)) {
                    ("set", "" | "CACHE")
                        if written.contains(&b'$') || written.starts_with(b"..") =>
                    {
                        self.expand(written)
                    }
                    ("get_filename_component", "ABSOLUTE" | "REALPATH") => {
                        self.path(written).map(as_bytes)
                    }
                    ("get_filename_component", "DIRECTORY" | "PATH") => {
                        self.path(&[written, b"/.."].concat()).map(as_bytes)
                    }
                    _ => None,
                };
                match value {
                    Some(value) => self.variables.insert(first.into(), value),
                    None => self.variables.remove(first),
                };
            }
            _ => {}
        }
    }

    fn expand(&self, mut written: &[u8]) -> Option<Vec<u8>> {
        let mut value = Vec::new();
        while let Some(dollar) = memchr::memchr2(b'$', b'\\', written) {
            let (plain, rest) = written.split_at(dollar);
            let openings = ["${", "$<", "$ENV{", "$CACHE{"];
            if !openings.iter().any(|it| rest.starts_with(it.as_bytes())) {
                let at = usize::from(rest[0] == b'\\');
                value.extend(plain.iter().chain([rest.get(at)?]));
                written = &rest[at + 1..];
                continue;
            }
            let rest = rest.strip_prefix(b"${")?;
            let close = memchr::memchr(b'}', rest)?;
            let name = str::from_utf8(&rest[..close]).ok()?;
            if [SOURCE_DIR, LIST_DIR].contains(&name)
                && (self.is_in("function") || self.is_in("macro"))
            {
                return None;
            }
            value.extend_from_slice(&written[..dollar]);
            value.extend_from_slice(self.variables.get(name)?);
            written = &rest[close + 1..];
            if value.len() > MAX_VALUE_BYTES {
                return None;
            }
        }
        value.extend_from_slice(written);
        Some(value)
    }

    /// The absolute path that an argument stands for. One written in full is the system's, and gives none.
    pub fn path(&self, written: &[u8]) -> Option<PathBuf> {
        if written.is_empty() || written.starts_with(b"/") {
            return None;
        }
        let mut value = self.expand(written)?;
        if !value.starts_with(b"/") {
            value = [self.expand(b"${CMAKE_CURRENT_SOURCE_DIR}/")?, value].concat();
        }
        Some(normalize(Path::new(OsStr::from_bytes(&value))))
    }
}

pub fn is_list(file: &Path) -> bool {
    file.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("CMakeLists.txt"))
}

/// The ranges of `items` that may each be one path.
pub fn path_ranges(items: &[Item]) -> Vec<Range<usize>> {
    let of_item = |item: &Item| match (item.kind, &item.children[..]) {
        (ItemKind::Word, _) => vec![item.range.clone()],
        (_, [first, .., last])
            if item.kind == ItemKind::Quoted
                && first.kind == ItemKind::Word
                && last.kind == ItemKind::Word =>
        {
            vec![item.inner.clone()]
        }
        (_, children) => path_ranges(children),
    };
    items.iter().flat_map(of_item).collect()
}

/// The arguments that name include folders, if the command has any.
pub fn include_ranges(command: &Command) -> Vec<Range<usize>> {
    match &*command.name {
        "include_directories" | "cuda_include_directories" => path_ranges(&command.items),
        "target_include_directories" => path_ranges(command.items.get(1..).unwrap_or_default()),
        _ => Vec::new(),
    }
}
