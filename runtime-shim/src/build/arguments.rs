//! Reads an nvcc command line.

use std::path::{Path, PathBuf};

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
    /// Options that were left out although they may matter.
    pub unknown: Vec<String>,
}

/// Options about NVIDIA's code generation or libraries, which have no bearing here.
const MOOT_WITH_VALUE: &str = "arch gpu-architecture code gpu-code gencode generate-code ccbin compiler-bindir \
    Xptxas ptxas-options Xfatbin Xcudafe Xnvlink Xlinker maxrregcount cudart cudadevrt rdc relocatable-device-code \
    x t threads O optimize m machine diag-suppress fmad ftz prec-div prec-sqrt L l";
const MOOT: &str = "use_fast_math lineinfo generate-line-info G device-debug expt-relaxed-constexpr \
    expt-extended-lambda extended-lambda allow-unsupported-compiler Wno-deprecated-gpu-targets \
    forward-unknown-to-host-compiler extra-device-vectorization restrict v verbose";

impl Request {
    /// Relative paths start from `folder`.
    pub fn parse(arguments: &[String], folder: &Path) -> Request {
        let mut request = Request {
            output_folder: folder.to_owned(),
            ..Request::default()
        };
        let mut arguments = arguments.iter().map(String::as_str);
        while let Some(argument) = arguments.next() {
            if !argument.starts_with('-') {
                request.input(folder.join(argument));
                continue;
            }
            let (name, attached) = split(argument.trim_start_matches('-'));
            let mut value = || attached.or_else(|| arguments.next()).unwrap_or_default();
            let lists = |names: &str| names.split_whitespace().any(|known| known == name);
            let flags = &mut request.flags;
            match name {
                "ptx" => request.product = Product::Module("ptx"),
                "cubin" => request.product = Product::Module("cubin"),
                "fatbin" => request.product = Product::Module("fatbin"),
                "c" | "compile" | "dc" | "device-c" | "dlink" | "device-link" => {
                    request.product = Product::Object
                }
                "lib" => request.product = Product::Archive,
                "shared" => request.product = Product::SharedLibrary,
                "o" | "output-file" => request.output = Some(folder.join(value())),
                "odir" | "output-directory" => request.output_folder = folder.join(value()),
                "I" | "include-path" | "isystem" => {
                    flags.extend(
                        value()
                            .split(',')
                            .map(|path| format!("-I{}", folder.join(path).display())),
                    );
                }
                "D" | "define-macro" => flags.push(format!("-D{}", value())),
                "U" | "undefine-macro" => flags.push(format!("-U{}", value())),
                "include" | "pre-include" => flags.extend(["-include".into(), value().into()]),
                // SYCL needs C++17 at least, which is the default.
                "std" => flags.extend(
                    Some(value())
                        .filter(|std| std.contains("++2"))
                        .map(|std| format!("-std={std}")),
                ),
                "Xcompiler" | "compiler-options" => {
                    let options = value()
                        .split([',', ' ', '\'', '"'])
                        .filter(|option| !option.is_empty());
                    flags.extend(options.map(str::to_owned));
                }
                "default-stream" => {
                    flags.extend(
                        (value() == "per-thread")
                            .then(|| "-DGS_API_PER_THREAD_DEFAULT_STREAM".into()),
                    );
                }
                "g" | "w" => flags.push(format!("-{name}")),
                _ if lists(MOOT_WITH_VALUE) => drop(value()),
                _ if lists(MOOT) => {}
                _ => request.unknown.push(argument.into()),
            }
        }
        request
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

/// An option's name, and its value if that is in the same argument.
fn split(option: &str) -> (&str, Option<&str>) {
    let is_short = option.starts_with(['I', 'D', 'U', 'L', 'O'])
        || option == "m64"
        || (option.starts_with('l') && !["lib", "lineinfo"].contains(&option));
    if is_short && option.len() > 1 {
        return (&option[..1], Some(option[1..].trim_start_matches('=')));
    }
    option
        .split_once('=')
        .map_or((option, None), |(name, value)| (name, Some(value)))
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
    fn what_concerns_the_source_is_kept_and_what_concerns_the_gpu_is_not() {
        let request = parse(
            "--ptx -gencode arch=compute_80,code=sm_80 -arch=sm_80 -O3 -m64 -lineinfo -lcudart -DA=1 -D B -Iinc,/abs \
             --std=c++14 -std c++20 -Xcompiler -fPIC,-Wall --default-stream per-thread k/a.cu b.cpp -o out.ptx",
        );
        let flags =
            "-DA=1 -DB -I/p/inc -I/abs -std=c++20 -fPIC -Wall -DGS_API_PER_THREAD_DEFAULT_STREAM";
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
