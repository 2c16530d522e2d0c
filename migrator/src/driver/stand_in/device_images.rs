//! The SYCL compiler leaves device code in an object for its own linker. These steps turn it into
//! images, in objects that any linker takes.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use object::read::archive::ArchiveFile;

use super::invocation::Input;
use super::steps::Steps;
use crate::driver::facts::FACTS;

/// The start of the sections that hold device code before it is linked.
const BUNDLE: &str = "__CLANG_OFFLOAD_BUNDLE__";
/// A symbol of the object that `-dlink` makes.
const DEVICE_LINK_MARK: &str = "gs_device_link";
/// The compiler only warns of it, and the kernel then fails to launch.
const UNDEFINED_FUNCTION: &str = "Undefined function ";

fn holds(bytes: &[u8], name: &str) -> bool {
    memmem::find(bytes, name.as_bytes()).is_some()
}

/// Images lie in such a section too, but have none for the host beside them.
fn is_relocatable(bytes: &[u8]) -> bool {
    holds(bytes, &format!("{BUNDLE}host-"))
}

impl Steps<'_> {
    /// Relocatable device code waits for `-dlink`. Any other object gets its images at once.
    pub fn finish_device_object(&self, bundle: &Path, object: &Path) -> Result<()> {
        if self.asked.is_relocatable {
            return self.name_wrappers(bundle, None, object);
        }
        let image = self.link_images(&[bundle.to_owned()])?;
        let mut strip = Command::new("objcopy");
        strip.arg(format!("--remove-section={BUNDLE}*"));
        self.run(strip.arg("--remove-section=.tgtsym").arg(bundle))?;
        let (mut join, joined) = (Command::new("ld"), self.scratch_file("o"));
        self.run(join.arg("-r").args([bundle, &image]).arg("-o").arg(&joined))?;
        self.name_wrappers(&joined, None, object)
    }

    fn link_images(&self, bundles: &[PathBuf]) -> Result<PathBuf> {
        let (mut command, image) = (self.sycl_compiler(), self.scratch_file("o"));
        let flags = self.toolchain.link_flags.iter();
        command.args(flags.filter(|flag| !flag.starts_with("-Wl,") && !flag.starts_with("-l")));
        command.args(FACTS.words("flags.device-link")).args(bundles);
        command.arg("-o").arg(&image);
        if !self.announce(&command) {
            return Ok(image);
        }
        let ran = command.output().context("cannot start the SYCL compiler")?;
        io::stderr().write_all(&ran.stderr)?;
        ensure!(
            ran.status.success(),
            "the device link ended with {}",
            ran.status
        );
        ensure!(
            !holds(&ran.stderr, UNDEFINED_FUNCTION),
            "device code calls a function that the device link lacks; one of another file needs -rdc=true"
        );
        Ok(image)
    }

    /// The project's link has no `--wrap`, so each object names the wrappers itself.
    fn name_wrappers(&self, from: &Path, mark: Option<&str>, to: &Path) -> Result<()> {
        let flags = FACTS
            .words("flags.wrap")
            .iter()
            .flat_map(|flag| flag.split(','));
        let wrapped = flags.filter_map(|part| part.strip_prefix("--wrap="));
        let mut command = Command::new("objcopy");
        command.args(wrapped.map(|name| format!("--redefine-sym={name}=__wrap_{name}")));
        command.args(mark.map(|name| format!("--add-symbol={name}=0,local")));
        self.run(command.args([from, to])).map(drop)
    }

    /// The inputs' objects whose device code is not linked, with those in archives. None if one of the
    /// inputs is the result of linking them.
    fn relocatable_objects(&self, inputs: &[Input]) -> Result<Option<Vec<PathBuf>>> {
        let file_of = |input: &Input| match input {
            Input::File(path) => path.canonicalize().ok().or(Some(path.clone())),
            Input::Library(name) => {
                let mut folders = self.asked.library_dirs.iter();
                folders.find_map(|folder| folder.join(format!("lib{name}.a")).canonicalize().ok())
            }
            Input::Source(..) | Input::LinkerFlag(_) => None,
        };
        let mut files: Vec<_> = inputs.iter().filter_map(file_of).collect();
        files.retain(|_| !self.asked.is_dry_run);
        files.sort();
        files.dedup();
        let mut objects = Vec::new();
        for file in files {
            let bytes =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            match (ArchiveFile::parse(&*bytes), holds(&bytes, DEVICE_LINK_MARK)) {
                (Ok(_), true) => {}
                (Ok(archive), false) => {
                    for member in archive.members() {
                        let member = member?.data(&*bytes)?;
                        if is_relocatable(member) {
                            let copy = self.scratch_file("o");
                            fs::write(&copy, member)?;
                            objects.push(copy);
                        }
                    }
                }
                (Err(_), true) if file.extension() == Some("o".as_ref()) => return Ok(None),
                (Err(_), _) => objects.extend(is_relocatable(&bytes).then_some(file)),
            }
        }
        Ok(Some(objects))
    }

    /// Writes an object with the images of all relocatable device code among the inputs.
    pub fn link_device_code(&self, inputs: &[Input], object: &Path) -> Result<()> {
        if let Some(image) = self.images_of(inputs)? {
            return self.name_wrappers(&image, Some(DEVICE_LINK_MARK), object);
        }
        let mut empty = self.host_compiler("gcc");
        self.run(empty.args(["-x", "c", "-c", "/dev/null", "-o"]).arg(object))
            .map(drop)
    }

    /// The object that the inputs still need, if their device code is relocatable and not yet linked.
    pub fn missing_images(&self, inputs: &[Input]) -> Result<Option<PathBuf>> {
        let Some(image) = self.images_of(inputs)? else {
            return Ok(None);
        };
        let object = self.scratch_file("o");
        self.name_wrappers(&image, None, &object)?;
        Ok(Some(object))
    }

    fn images_of(&self, inputs: &[Input]) -> Result<Option<PathBuf>> {
        let objects = self.relocatable_objects(inputs)?.unwrap_or_default();
        (!objects.is_empty())
            .then(|| self.link_images(&objects))
            .transpose()
    }
}
