//! Reads the `.txt` files of this folder. The runtime's crate and the migrator both compile this file,
//! so it uses the standard library alone.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;

/// The facts that this file was compiled with.
pub static FACTS: LazyLock<Facts> = LazyLock::new(|| {
    Facts::parse([
        include_str!("compiler.txt"),
        include_str!("flags.txt"),
        include_str!("libraries.txt"),
        include_str!("targets.txt"),
    ])
});

/// Each key with its words.
#[derive(Debug, PartialEq, Eq)]
pub struct Facts(pub BTreeMap<String, Vec<String>>);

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

    /// What compiling and linking both need for `target`. The last two are for NVIDIA GPUs.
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
                flags.extend(self.filled("nvidia.toolkit-flags", &[("toolkit", toolkit)]));
            }
        }
        Ok(flags)
    }

    /// Where the compiler's packages are installed.
    pub fn compiler_folder(&self) -> PathBuf {
        user_folder()
            .unwrap_or_default()
            .join(self.word("compiler.folder"))
    }

    /// The compilers to try if the user names none: the one on the PATH, and the installed one.
    pub fn compilers(&self) -> [PathBuf; 2] {
        let name = self.word("compiler.name");
        [name.into(), self.compiler_folder().join("bin").join(name)]
    }
}

/// The folder of everything that graphshift keeps for a user.
pub fn user_folder() -> Option<PathBuf> {
    let from = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let base = from("XDG_CACHE_HOME").or_else(|| Some(from("HOME")?.join(".cache")))?;
    Some(base.join("graphshift"))
}
