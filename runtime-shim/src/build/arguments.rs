//! What a build script asks of nvcc.

use std::path::{Path, PathBuf};

use super::options::{self, Argument, NvccOption, Role};

/// What nvcc was to write.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Product {
    /// PTX or a binary for the driver to load, with its extension.
    Module(&'static str),
    Object,
    Archive,
    SharedLibrary,
    #[default]
    Program,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub sources: Vec<PathBuf>,
    /// For the SYCL compiler.
    pub flags: Vec<String>,
    pub product: Product,
    pub output: Option<PathBuf>,
    pub output_folder: PathBuf,
    pub wants_version: bool,
    /// Options that were left out although they may matter.
    pub unknown: Vec<String>,
}

impl Request {
    /// Relative paths start from `folder`.
    pub fn parse(arguments: &[String], folder: &Path) -> Request {
        let mut request = Request {
            output_folder: folder.to_owned(),
            ..Request::default()
        };
        for argument in options::parse(arguments.iter().map(String::as_str)) {
            match argument {
                Argument::Input(path) => request.input(folder.join(path)),
                Argument::Option { option, value, .. } if request.take(option, value, folder) => {}
                Argument::Option { written, .. } | Argument::Unknown(written) => {
                    request.unknown.push(written.into());
                }
            }
        }
        request
    }

    /// Returns whether the option is honoured, or makes no difference.
    fn take(&mut self, option: &NvccOption, value: &str, folder: &Path) -> bool {
        match option.role {
            Role::Step(module @ ("ptx" | "cubin" | "fatbin")) => {
                self.product = Product::Module(module)
            }
            Role::Step("object" | "device-object" | "device-link") => {
                self.product = Product::Object
            }
            Role::Step("archive") => self.product = Product::Archive,
            Role::Step("shared-library") => self.product = Product::SharedLibrary,
            Role::Output => self.output = Some(folder.join(value)),
            Role::OutputFolder => self.output_folder = folder.join(value),
            Role::Version => self.wants_version = true,
            Role::Folder(flag) => {
                let folders = option
                    .items(value)
                    .into_iter()
                    .map(|path| folder.join(path));
                self.flags
                    .extend(folders.map(|path| format!("{flag}{}", path.display())));
            }
            Role::Flag(_)
            | Role::Switch(..)
            | Role::Math(_)
            | Role::Architecture
            | Role::Host
            | Role::Standard(_) => self.flags.extend(option.sycl_flags(value)),
            Role::Ignored | Role::Warnings(_) | Role::Build(_) => {}
            Role::Step(_) | Role::Dependencies(_) | Role::Unsupported => return false,
        }
        true
    }

    fn input(&mut self, path: PathBuf) {
        match path.extension().and_then(|extension| extension.to_str()) {
            // A name that the script puts together still ends as it did before the migration.
            Some("cu") if !path.exists() => self.sources.push(path.with_extension("sycl.cpp")),
            Some("cu" | "c" | "cc" | "cpp" | "cxx") => self.sources.push(path),
            // What an earlier step made of these is linked already.
            Some("o" | "a" | "ptx" | "cubin") => {}
            _ => self.unknown.push(path.display().to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Request {
        Request::parse(
            &line.split(' ').map(str::to_owned).collect::<Vec<_>>(),
            Path::new("/p"),
        )
    }

    #[test]
    fn what_concerns_the_source_is_kept_and_what_concerns_nvidias_tools_is_not() {
        let request = parse(
            "--ptx -gencode arch=compute_80,code=sm_80 -arch=sm_80 -O3 -m64 -lineinfo -lcudart -DA=1 -D B -Iinc,/abs \
             --std=c++14 -std c++20 -Xcompiler -fPIC,-Wall --default-stream per-thread k/a.cu b.cpp -o out.ptx",
        );
        let flags = "-DGS_ARCH_compute_80 -DGS_ARCH_sm_80 -DA=1 -DB -I/p/inc -I/abs -std=c++20 -fPIC -Wall -DGS_API_PER_THREAD_DEFAULT_STREAM";
        assert_eq!(request.flags.join(" "), flags);
        assert_eq!(
            request.sources,
            ["/p/k/a.sycl.cpp", "/p/b.cpp"].map(PathBuf::from)
        );
        assert_eq!(
            (request.product, request.output),
            (Product::Module("ptx"), Some("/p/out.ptx".into()))
        );
        assert!(request.unknown.is_empty());
    }

    #[test]
    fn an_unknown_option_is_named() {
        assert_eq!(parse("-lib a.o --frobnicate=3").unknown, ["--frobnicate=3"]);
    }
}
