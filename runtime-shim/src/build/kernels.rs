//! Stands where a build script had `cc::Build` with `cuda(true)`.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use super::nvcc::{self, Nvcc};

/// Compiles sources and links them into the package, with the methods of `cc::Build`.
#[derive(Debug, Clone, Default)]
pub struct Kernels {
    command: Nvcc,
}

macro_rules! moot_settings {
    ($($name:ident($value:ty))*) => {$(
        /// Has no effect; `cc::Build` has it.
        pub fn $name(&mut self, _: $value) -> &mut Self {
            self
        }
    )*};
}

impl Kernels {
    /// A build with no sources.
    pub fn new() -> Self {
        Kernels::default()
    }

    /// Adds a source.
    pub fn file(&mut self, path: impl AsRef<Path>) -> &mut Self {
        self.flag(path.as_ref())
    }

    /// Adds sources.
    pub fn files(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> &mut Self {
        paths.into_iter().fold(self, Kernels::file)
    }

    /// Adds an include folder.
    pub fn include(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.flag("-I").flag(folder.as_ref())
    }

    /// Adds include folders.
    pub fn includes(&mut self, folders: impl IntoIterator<Item = impl AsRef<Path>>) -> &mut Self {
        folders.into_iter().fold(self, Kernels::include)
    }

    /// Defines a macro.
    pub fn define<'a>(&mut self, name: &str, value: impl Into<Option<&'a str>>) -> &mut Self {
        // To nvcc, a comma starts another definition.
        let value = value.into().unwrap_or("1").replace(',', r"\,");
        self.flag(format!("-D{name}={value}"))
    }

    /// Chooses the C++ standard, such as `c++20`.
    pub fn std(&mut self, standard: &str) -> &mut Self {
        self.flag(format!("-std={standard}"))
    }

    /// Adds an argument as nvcc spells it. `-Xcompiler` passes the next one on as it is.
    pub fn flag(&mut self, argument: impl AsRef<OsStr>) -> &mut Self {
        self.command.arg(argument);
        self
    }

    /// The same as [`Kernels::flag`].
    pub fn flag_if_supported(&mut self, argument: impl AsRef<OsStr>) -> &mut Self {
        self.flag(argument)
    }

    moot_settings! {
        cuda(bool) cudart(&str) ccbin(bool) cpp(bool) pic(bool) debug(bool) opt_level(u32) warnings(bool)
        extra_warnings(bool) static_flag(bool) shared_flag(bool) compiler(impl AsRef<Path>)
    }

    /// Compiles and links the sources. They go into one archive with the package's other kernels;
    /// the library `name` is written empty, for code that links it by name.
    pub fn try_compile(&self, name: &str) -> io::Result<()> {
        nvcc::compile(&self.command.request()?)?;
        let name = name
            .strip_prefix("lib")
            .and_then(|rest| rest.strip_suffix(".a"))
            .unwrap_or(name);
        let out = super::library::out_dir()?;
        println!("cargo:rustc-link-search=native={}", out.display());
        super::library::archive(&out.join(format!("lib{name}.a")), [])
    }

    /// As [`Kernels::try_compile`].
    ///
    /// # Panics
    /// If there is no SYCL compiler, or it fails.
    pub fn compile(&self, name: &str) {
        super::or_fail(self.try_compile(name));
    }
}
