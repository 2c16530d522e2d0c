//! Reads the `.txt` files of this folder. The runtime's crate and the migrator both compile this file,
//! so it uses the standard library alone.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The facts that this file was compiled with.
pub static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    Facts::parse([
        include_str!("compiler.txt"),
        include_str!("flags.txt"),
        include_str!("libraries.txt"),
        include_str!("targets.txt"),
        include_str!("toolkit.txt"),
    ])
});

/// Each key with its words.
#[derive(Debug, PartialEq, Eq)]
pub struct Facts(pub BTreeMap<String, Vec<String>>);

/// What an installed library adds to a build.
#[derive(Debug, Default)]
pub struct LibraryFlags {
    pub compile: Vec<String>,
    pub link: Vec<String>,
}

impl Facts {
    pub fn parse(files: impl IntoIterator<Item = impl AsRef<str>>) -> Facts {
        let mut facts = BTreeMap::<String, Vec<String>>::new();
        for file in files {
            for line in file.as_ref().lines().filter(|line| !line.starts_with('#')) {
                let line = facts.iter().fold(line.to_owned(), |line, (key, words)| {
                    line.replace(&format!("{{{key}}}"), &words.join(" "))
                });
                let mut words = line.split_whitespace().map(str::to_owned);
                if let Some(key) = words.next() {
                    facts.entry(key).or_default().extend(words);
                }
            }
        }
        Facts(facts)
    }

    /// # Panics
    /// If there is no such key.
    pub fn words(&self, key: &str) -> &[String] {
        self.0
            .get(key)
            .unwrap_or_else(|| panic!("the toolchain's facts lack {key}"))
    }

    /// The first word.
    pub fn word(&self, key: &str) -> &str {
        &self.words(key)[0]
    }

    /// The words, with each `{name}` of `values` filled in.
    pub fn filled(&self, key: &str, values: &[(&str, &str)]) -> Vec<String> {
        let fill = |word: &String| {
            values.iter().fold(word.clone(), |word, (name, value)| {
                word.replace(&format!("{{{name}}}"), value)
            })
        };
        self.words(key).iter().map(fill).collect()
    }

    /// What compiling and linking both need for `target`. The last two are for NVIDIA GPUs, and Intel's
    /// also need [`Facts::intel_device_flags`].
    pub fn target_flags(
        &self,
        target: &str,
        architecture: &str,
        toolkit: Option<&str>,
    ) -> Result<Vec<String>, String> {
        let targets = self.words("targets");
        if !targets.iter().any(|known| known == target) {
            let (others, last) = targets.split_at(targets.len() - 1);
            return Err(format!(
                "GRAPHSHIFT_TARGET is `{target}`; expected {} or {}",
                others.join(", "),
                last[0]
            ));
        }
        let mut flags = self.words(&format!("flags.{target}")).to_vec();
        if target == "nvidia" {
            let number = architecture.strip_prefix("sm_").unwrap_or(architecture);
            if number.trim_end_matches('a').parse::<u32>().is_err() {
                return Err(format!(
                    "the CUDA architecture is `{architecture}`; expected one such as sm_90"
                ));
            }
            flags.extend(self.filled("nvidia.architecture-flags", &[("number", number)]));
            if let Some(toolkit) = toolkit {
                if !Path::new(toolkit).join("include").is_dir() {
                    return Err(format!(
                        "the CUDA path {toolkit} has no `include` folder; expected the root of a CUDA \
                         12 toolkit, such as /usr/local/cuda-12.9"
                    ));
                }
                flags.extend(self.filled("nvidia.toolkit-flags", &[("toolkit", toolkit)]));
            }
        }
        Ok(flags)
    }

    /// The flags for a list of Intel GPUs, such as `dg2_g10,pvc`, if `compiler` can build for them.
    pub fn intel_device_flags(&self, list: &str, compiler: &Path) -> Result<Vec<String>, String> {
        let known = self.words("intel-gpu.devices");
        let mut chosen = Vec::new();
        // The driver's tools write hyphens.
        let list = list.replace('-', "_");
        let devices = Vec::from_iter(list.split(',').map(str::trim));
        if let Some(odd) = devices
            .iter()
            .find(|it| !known.iter().any(|name| name == *it))
        {
            let known = known.join(", ");
            return Err(format!(
                "`{odd}` is not a known Intel GPU; expected some of {known}"
            ));
        }
        for device in known.iter().filter(|name| devices.contains(&name.as_str())) {
            chosen.extend(self.filled("intel-gpu.device-target", &[("device", device)]));
        }
        let (tool, path) = (
            self.word("intel-gpu.tool"),
            env::var_os("PATH").unwrap_or_default(),
        );
        let on_path = env::split_paths(&path).any(|folder| folder.join(tool).is_file());
        if !on_path && !compiler.with_file_name(tool).is_file() {
            return Err(format!(
                "the target intel-gpu needs {tool} on the PATH. It comes with Intel's GPU driver, as \
                 the package intel-ocloc. The default target runs on Intel GPUs without it"
            ));
        }
        Ok(self.filled("intel-gpu.device-flags", &[("chosen", &chosen.join(","))]))
    }

    /// What must follow `given` on `target`, for the macros of nvcc's math options among them.
    pub fn math_flags(&self, target: &str, given: &[impl AsRef<OsStr>]) -> Vec<String> {
        let is_given = |name: &&String| given.iter().any(|flag| flag.as_ref() == name.as_str());
        let names = self.words("math").iter().filter(is_given);
        let keys = names.flat_map(|name| ["all", target].map(|on| format!("math.{on}.{name}")));
        let flags = keys.filter_map(|key| self.0.get(&key));
        flags.flatten().cloned().collect()
    }

    /// Where the compiler's packages are installed.
    pub fn compiler_folder(&self) -> PathBuf {
        user_folder()
            .unwrap_or_default()
            .join(self.word("compiler.folder"))
    }

    /// The compiler of `graphshift setup`, if that has finished.
    pub fn installed_compiler(&self) -> Option<PathBuf> {
        let folder = self.compiler_folder();
        let unfinished = folder.with_file_name(self.word("compiler.unfinished"));
        let compiler = folder.join("bin").join(self.word("compiler.name"));
        (compiler.exists() && !unfinished.exists()).then_some(compiler)
    }

    /// The compilers to try if the user names none: the one on the PATH, and the installed one.
    pub fn compilers(&self) -> [PathBuf; 2] {
        let on_path = self.word("compiler.name").into();
        [on_path, self.installed_compiler().unwrap_or_default()]
    }

    /// What to tell a user who has none.
    pub fn compiler_advice(&self) -> String {
        format!(
            "no SYCL compiler was found. `graphshift setup` installs one; or put {} on the PATH, or \
             name it in GRAPHSHIFT_CXX",
            self.word("compiler.name")
        )
    }

    /// What to tell a user who lacks one of `libraries`.
    pub fn library_advice(&self, name: &str) -> String {
        let [title, variable] = ["title", "variable"].map(|it| self.word(&format!("{name}.{it}")));
        match folder_in(variable) {
            Some(named) => format!(
                "{title} was not found in {}, which {variable} names. Correct that; or unset it, and \
                 `graphshift setup` installs the library",
                named.display()
            ),
            None => format!(
                "{title} was not found. `graphshift setup` installs it; or name its folder in {variable}"
            ),
        }
    }

    /// Looks for one of `libraries`. `toolchain` is the folder above the compiler's.
    pub fn find_library(&self, name: &str, toolchain: &Path) -> Option<LibraryFlags> {
        self.find_with(name, &[], toolchain)
    }

    /// Looks for what one of `components` stands on.
    pub fn find_for_component(&self, name: &str, toolchain: &Path) -> Option<LibraryFlags> {
        match self.words(&format!("{name}.library")).first() {
            Some(library) => {
                self.find_with(library, self.words(&format!("{name}.files")), toolchain)
            }
            None => Some(LibraryFlags::default()),
        }
    }

    fn find_with(
        &self,
        name: &str,
        more_files: &[String],
        toolchain: &Path,
    ) -> Option<LibraryFlags> {
        let mut prefixes = self.prefixes(name, toolchain);
        prefixes.find_map(|prefix| self.library_at(name, more_files, &prefix, toolchain))
    }

    /// Where [`Facts::find_library`] finds it.
    pub fn library_folder(&self, name: &str, toolchain: &Path) -> Option<PathBuf> {
        let mut prefixes = self.prefixes(name, toolchain);
        prefixes.find(|prefix| self.library_at(name, &[], prefix, toolchain).is_some())
    }

    fn prefixes(&self, name: &str, toolchain: &Path) -> impl Iterator<Item = PathBuf> {
        // A folder that the user names is the only one, so that a mistake in it shows.
        let prefixes = match folder_in(self.word(&format!("{name}.variable"))) {
            Some(named) => vec![named],
            None => {
                let cache = user_folder().unwrap_or_default();
                let [cache, toolchain] = [&cache, toolchain].map(Path::to_string_lossy);
                let values = [("name", name), ("cache", &cache), ("toolchain", &toolchain)];
                let places = self.filled("libraries.places", &values).into_iter();
                let active = self.words("libraries.environments").iter();
                places
                    .map(PathBuf::from)
                    .chain(active.filter_map(|name| folder_in(name)))
                    .collect()
            }
        };
        prefixes
            .into_iter()
            .flat_map(|prefix| prefix.canonicalize())
    }

    fn library_at(
        &self,
        name: &str,
        more_files: &[String],
        prefix: &Path,
        toolchain: &Path,
    ) -> Option<LibraryFlags> {
        let own = |fact| format!("{name}.{fact}");
        if !prefix
            .join("include")
            .join(self.word(&own("headers")))
            .is_dir()
        {
            return None;
        }
        let sign = self.word("libraries.threading-file");
        let is_serial = !prefix.join(sign).exists() && !toolchain.join(sign).exists();
        let threading = &self.words("libraries.threading")[usize::from(is_serial)];
        let shown = prefix.to_string_lossy();
        let values = [("threading", &**threading), ("prefix", &shown)];
        let mut flags = LibraryFlags::default();
        flags
            .compile
            .extend(self.filled("libraries.compile", &values));
        flags.compile.extend_from_slice(self.words(&own("compile")));
        for file in more_files
            .iter()
            .chain(&self.filled(&own("files"), &values))
        {
            let file = shared_library(&prefix.join("lib"), file)?;
            flags.link.push(file.display().to_string());
        }
        if !flags.link.is_empty() {
            flags.link.extend(self.filled("libraries.link", &values));
        }
        Some(flags)
    }
}

/// Python's packages have no link without the version number.
fn shared_library(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = folder.read_dir().ok()?.flatten();
    files
        .filter(|file| file.file_name().to_string_lossy().starts_with(name))
        .map(|file| file.path())
        .min()
}

fn folder_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

/// The folder of everything that graphshift keeps for a user.
pub fn user_folder() -> Option<PathBuf> {
    let base = folder_in("XDG_CACHE_HOME").or_else(|| Some(folder_in("HOME")?.join(".cache")))?;
    Some(base.join("graphshift"))
}
