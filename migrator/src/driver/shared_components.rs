//! Components for links that others make. Each that the program may call is ready as a shared
//! library, behind a stub.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use super::builder::{Builder, words};
use super::cache::state_of;
use super::components::Component;
use super::facts::FACTS;
use super::libraries::Library;
use super::stubs;
use super::toolchain::Language;

fn with_search_path(library: &Path) -> [String; 5] {
    let [file, folder] = [library, library.parent().unwrap_or(library)].map(Path::to_string_lossy);
    [&file, "-Xlinker", "-rpath", "-Xlinker", &folder].map(String::from)
}

impl Builder {
    /// What follows `link_flags`. One of `wanted` that stands on one of `asked_for` goes into the
    /// program. Any other of them is linked if the program calls it.
    pub(crate) fn component_flags(
        &self,
        wanted: &[Component],
        asked_for: &[Library],
    ) -> Result<Vec<String>> {
        let mut flags = Vec::new();
        for component in Component::all() {
            if wanted.contains(&component)
                && component
                    .library()
                    .is_some_and(|it| asked_for.contains(&it))
            {
                flags.push(self.component(component)?.path.display().to_string());
                flags.extend(component.flags(&self.toolchain.prefix)?.link);
            } else {
                let stub = self.linkable(component, wanted)?;
                let [before, after] = ["-Wl,--push-state,--as-needed", "-Wl,--pop-state"];
                flags.extend([before.into(), stub.display().to_string(), after.into()]);
            }
        }
        Ok(flags)
    }

    /// The stub. If there can be none, an object that tells the programs which call it why.
    pub(super) fn linkable(&self, component: Component, wanted: &[Component]) -> Result<PathBuf> {
        let warn = |text: String| stubs::warning(self, component.facts("first-calls"), &text);
        if !wanted.contains(&component) {
            return warn(format!(
                "no source was seen to include <{}>, so its library was not made: give graphshift \
                 `--component {}`",
                component.fact("header"),
                component.name()
            ));
        }
        match self.shared_component(component) {
            Ok(library) => stubs::stub(self, &library),
            Err(error) => warn(format!("{error:#}")),
        }
    }

    fn shared_component(&self, component: Component) -> Result<PathBuf> {
        let found = component.flags(&self.toolchain.prefix)?;
        let (object, runtime) = rayon::join(|| self.component(component), || self.kept_runtime());
        let needed = [vec![runtime?], self.indirect_needs(&found.link)?].concat();
        let mut options = words(["-Wl,--no-as-needed"]);
        options.extend(words(needed.iter().flat_map(|it| with_search_path(it))));
        options.extend(words(found.link));
        let name = format!("libgraphshift_{}.so", component.name());
        let library = self.shared_library(&name, &[object?], options)?;
        Ok(self.cache.keep(&library, &name)?.join(name))
    }

    /// What precedes all other link flags, where those hold oneMKL's `link_flags`.
    pub(crate) fn flags_before(&self, link_flags: &[String]) -> Result<Vec<String>> {
        let needed = self.indirect_needs(link_flags)?;
        let mut flags = vec!["-Wl,--push-state,--no-as-needed".to_owned()];
        flags.extend(needed.iter().flat_map(|it| with_search_path(it)));
        flags.push("-Wl,--pop-state".into());
        Ok(flags)
    }

    /// A project's linker follows what a library needs, but not its search path any further.
    fn indirect_needs(&self, link_flags: &[String]) -> Result<Vec<PathBuf>> {
        let files = FACTS.words("libraries.indirect-files").iter();
        let files = files.map(|file| self.toolchain.prefix.join(file));
        let tbb = self.portable_tbb(link_flags)?.into_iter();
        Ok(tbb.chain(files.filter(|file| file.exists())).collect())
    }

    /// A copy of the compiler's oneTBB that a program with the system's C++ library can load, if
    /// `link_flags` name what needs it.
    fn portable_tbb(&self, link_flags: &[String]) -> Result<Option<PathBuf>> {
        let original = FACTS.word("libraries.threading-file");
        let original = self.toolchain.prefix.join(original);
        let threading = FACTS.word("libraries.threading");
        if !original.exists() || !link_flags.iter().any(|flag| flag.contains(threading)) {
            return Ok(None);
        }
        let mut arguments = words(self.toolchain.compile_flags(Language::Cxx));
        arguments.extend(words(["-w", "libraries/portable_tbb.cpp", "-ldl"]));
        let key = self.toolchain.key(&arguments);
        let key = key.with(state_of(Path::new(""), &original)?);
        let make = |copy: &Path| {
            let program = copy.with_extension("program");
            let inputs = self.compile(&self.runtime_folder, &arguments, &program)?;
            let mut command = Command::new(&program);
            command.stdin(fs::File::open(&original)?);
            let status = command.stdout(fs::File::create(copy)?).status()?;
            ensure!(status.success(), "cannot copy {}", original.display());
            fs::remove_file(program)?;
            Ok(inputs)
        };
        let copy = self.cache.product(key, &self.runtime_folder, "so", make)?;
        let name = original.file_name().unwrap_or_default().to_string_lossy();
        Ok(Some(self.cache.keep(&copy, &name)?.join(&*name)))
    }
}
