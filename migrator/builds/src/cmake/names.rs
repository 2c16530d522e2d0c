//! The names of CMake's CUDA support: variables, libraries and source files.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use graphshift_core::source_kind;

use super::rewriter::Rewriter;
use super::syntax::{Command, Item, Script, is_name_byte};
use super::{bare_names, codes};

pub const RUNTIME_TARGET: &str = "graphshift::runtime";

/// Each new name, with the variables that get it.
const VARIABLES: [(&str, &str); 11] = [
    (
        "graphshift_FOUND",
        "CUDA_FOUND CUDAToolkit_FOUND CUDATOOLKIT_FOUND CMAKE_CUDA_COMPILER_LOADED \
        CMAKE_CUDA_COMPILER_WORKS Thrust_FOUND CUB_FOUND CCCL_FOUND",
    ),
    (
        "graphshift_INCLUDE_DIRS",
        "CUDA_INCLUDE_DIRS CUDA_TOOLKIT_INCLUDE CUDAToolkit_INCLUDE_DIRS \
        CUDAToolkit_INCLUDE_DIR CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES \
        CMAKE_CUDA_IMPLICIT_INCLUDE_DIRECTORIES",
    ),
    (
        "graphshift_ROOT_DIR",
        "CUDA_TOOLKIT_ROOT_DIR CUDA_TOOLKIT_TARGET_DIR CUDAToolkit_TARGET_DIR \
        CUDAToolkit_ROOT_DIR CUDAToolkit_LIBRARY_DIR CUDAToolkit_LIBRARY_ROOT CUDAToolkit_BIN_DIR \
        CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES",
    ),
    (
        "graphshift_CUDA_VERSION",
        "CUDA_VERSION CUDA_VERSION_STRING CUDAToolkit_VERSION \
        CMAKE_CUDA_COMPILER_VERSION",
    ),
    (
        "graphshift_CUDA_VERSION_MAJOR",
        "CUDA_VERSION_MAJOR CUDAToolkit_VERSION_MAJOR",
    ),
    (
        "graphshift_CUDA_VERSION_MINOR",
        "CUDA_VERSION_MINOR CUDAToolkit_VERSION_MINOR",
    ),
    ("graphshift_CUDA_VERSION_PATCH", "CUDAToolkit_VERSION_PATCH"),
    ("graphshift_CUDA_COMPILER_ID", "CMAKE_CUDA_COMPILER_ID"),
    ("GRAPHSHIFT_ARCHITECTURES", "CMAKE_CUDA_ARCHITECTURES"),
    ("GRAPHSHIFT_DEVICE_STANDARD", "CMAKE_CUDA_STANDARD"),
    (
        "CMAKE_CXX_COMPILER",
        "CMAKE_CUDA_HOST_COMPILER CUDA_HOST_COMPILER",
    ),
];

const NVCC_VARIABLES: [&str; 3] = [
    "CMAKE_CUDA_COMPILER",
    "CUDA_NVCC_EXECUTABLE",
    "CUDAToolkit_NVCC_EXECUTABLE",
];

/// Variables that steer how CUDA is found or built, and now have nothing to steer.
const SETTINGS: &str = "CMAKE_CUDA_STANDARD_REQUIRED CMAKE_CUDA_EXTENSIONS CMAKE_CUDA_COMPILER \
    CMAKE_CUDA_SEPARABLE_COMPILATION CMAKE_CUDA_RESOLVE_DEVICE_SYMBOLS CMAKE_CUDA_RUNTIME_LIBRARY \
    CMAKE_CUDA_HOST_COMPILER CMAKE_CUDA_COMPILER_LAUNCHER CMAKE_CUDA_VISIBILITY_PRESET \
    CUDA_SEPARABLE_COMPILATION CUDA_PROPAGATE_HOST_FLAGS CUDA_HOST_COMPILER CUDA_VERBOSE_BUILD \
    CUDA_USE_STATIC_CUDA_RUNTIME CUDA_ATTACH_VS_BUILD_RULE_TO_CUDA_FILE CUDA_TOOLKIT_ROOT_DIR \
    CUDAToolkit_ROOT CUDA_NVCC_EXECUTABLE CUDA_LINK_LIBRARIES_KEYWORD CUDA_64_BIT_DEVICE_CODE";

/// The libraries whose work the runtime does, without `_static`.
const REPLACED_LIBRARIES: &str = "cudart cuda cuda_driver cudadevrt culibos cublas cublaslt cublas_device \
    curand cusparse cufft cusolver nvtoolsext nvtx3 toolkit";

/// The starts of other libraries' names, each with what a SYCL program uses instead.
const OTHER_LIBRARIES: [(&str, &str); 9] = [
    ("cudnn", "its SYCL counterpart is oneDNN"),
    ("nccl", "its SYCL counterpart is oneCCL"),
    (
        "nvrtc",
        "SYCL's kernel_compiler extension compiles kernels at run time",
    ),
    ("npp", ""),
    ("nvjpeg", ""),
    ("nvjitlink", ""),
    ("cupti", ""),
    ("nvvm", ""),
    ("cudla", ""),
];

pub fn is_setting(variable: &str) -> bool {
    SETTINGS.split_whitespace().any(|name| name == variable)
}

/// Whether a variable's name says that it holds flags of nvcc.
pub fn holds_nvcc_flags(variable: &str) -> bool {
    let upper = variable.to_ascii_uppercase();
    let has_any = |parts: &[&str]| parts.iter().any(|part| upper.contains(part));
    has_any(&["CUDA", "NVCC"])
        && has_any(&["FLAG", "OPT"])
        && !has_any(&["GRAPHSHIFT", "LINK", "HOST"])
}

/// Whether a variable's name says that it steers another compiler than nvcc and the host's.
pub fn is_of_other_toolchain(variable: &str) -> bool {
    let upper = variable.to_ascii_uppercase();
    let has_any = |parts: &[&str]| upper.split('_').any(|part| parts.contains(&part));
    has_any(&[
        "HIP", "HIPCC", "ROCM", "MUSA", "FORTRAN", "ISPC", "SWIFT", "METAL",
    ]) && !has_any(&["CUDA"])
}

/// The library of a variable such as `CUDA_cublas_LIBRARY`.
fn library_of(variable: &str) -> Option<CudaLibrary> {
    let name = variable.strip_prefix("CUDA_")?;
    let stem = name
        .strip_suffix("_LIBRARY")
        .or(name.strip_suffix("_LIBRARIES"));
    stem.and_then(library)
        .or((name == "LIBRARIES").then_some(CudaLibrary::Replaced))
}

/// What a variable is called after migration.
pub fn new_name(variable: &str) -> Cow<'_, str> {
    let mut flags = ["CMAKE_CUDA_FLAGS", "CUDA_NVCC_FLAGS"].into_iter();
    let listed = VARIABLES
        .iter()
        .find(|(_, old)| old.split_whitespace().any(|old| old == variable));
    if let Some(suffix) = flags.find_map(|start| variable.strip_prefix(start)) {
        format!(
            "GRAPHSHIFT_DEVICE_FLAGS{}",
            suffix.trim_end_matches("_INIT")
        )
        .into()
    } else if library_of(variable).is_some() {
        "graphshift_LIBRARIES".into()
    } else {
        listed.map_or(variable, |(new, _)| new).into()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CudaLibrary {
    Replaced,
    /// With advice.
    Other(&'static str),
}

pub fn library(name: &str) -> Option<CudaLibrary> {
    let name = name.to_ascii_lowercase();
    let name = name.trim_end_matches("_static");
    if REPLACED_LIBRARIES
        .split_whitespace()
        .any(|known| known == name)
    {
        return Some(CudaLibrary::Replaced);
    }
    let other = OTHER_LIBRARIES.iter().find(|(start, _)| {
        name.strip_prefix(start)
            .is_some_and(|rest| rest.len() <= 4 && !rest.contains(['_', '.', '-', ':']))
    });
    other.map(|&(_, advice)| CudaLibrary::Other(advice))
}

/// Where a name stands, which decides how `CMAKE_CUDA_COMPILER` and bare words are read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Condition,
    /// The command takes variables by their bare names.
    Variables,
    /// The command starts programs.
    Programs,
    Message,
    Values,
}

impl Rewriter<'_> {
    /// Renames the variables and the `.cu` files in a command's arguments.
    pub fn migrate_names(&mut self, command: &Command) {
        let usage = match &*command.name {
            "if" | "elseif" | "else" | "endif" | "while" | "endwhile" => Usage::Condition,
            "set"
            | "unset"
            | "list"
            | "string"
            | "foreach"
            | "separate_arguments"
            | "mark_as_advanced"
            | "cmake_dependent_option"
            | "set_property" => Usage::Variables,
            "add_custom_command" | "add_custom_target" | "execute_process" | "find_program" => {
                Usage::Programs
            }
            "message" | "option" => Usage::Message,
            _ => Usage::Values,
        };
        let bare = bare_names::in_command(self.script, command);
        for word in self.kept_words(&command.items) {
            let text = self.text(&word.range);
            if usage == Usage::Programs && (text == "nvcc" || text.ends_with("/nvcc")) {
                self.report_nvcc(&word.range);
            }
            for name in self.script.names(word.range.clone()) {
                let is_bare = bare.contains(&name);
                let before = &self.script.text[..name.start];
                let after = &self.script.text.as_bytes()[name.end..];
                if (is_bare && text != "cu")
                    || (before.ends_with("${") && !self.is_escaped_file(before, word))
                    || (before.ends_with('@') && after.starts_with(b"@"))
                {
                    self.variable(name, usage, is_bare);
                } else if before.ends_with("$<TARGET_PROPERTY:") && self.text(&name) == "CUDA" {
                    let end = name.end
                        + after
                            .iter()
                            .take_while(|&&byte| byte == b':' || is_name_byte(byte))
                            .count();
                    self.rename(name.start..end, RUNTIME_TARGET);
                } else if usage != Usage::Message
                    && before.ends_with('.')
                    && self.text(&name).eq_ignore_ascii_case("cu")
                    && !matches!(after, [b'.', next, ..] if is_name_byte(*next))
                    && !after.starts_with(b"*")
                    && !self.keeps_its_name(command, word)
                {
                    self.replace(name, "sycl.cpp");
                    self.count(".cu");
                } else if self.is_loose_suffix(command, word, &name, usage) {
                    let message = format!(
                        "`{}` may no longer give the suffix of CUDA's files, which is now .sycl.cpp",
                        self.text(&name)
                    );
                    self.report(&codes::LOOSE_SUFFIX, &name, message, "");
                }
            }
        }
    }

    /// Whether `name` stands after `\${` in the name of a source, where it is text.
    fn is_escaped_file(&self, before: &str, word: &Item) -> bool {
        before.ends_with("\\${") && source_kind(Path::new(self.text(&word.range))).is_some()
    }

    /// Whether `name` is `cu` without its dot, or asks for a suffix by the last dot.
    fn is_loose_suffix(
        &self,
        command: &Command,
        word: &Item,
        name: &Range<usize>,
        usage: Usage,
    ) -> bool {
        let (before, after) = (
            self.text(&(word.range.start..name.start)),
            self.text(&(name.end..word.range.end)),
        );
        match self.text(name) {
            "cu" => {
                matches!(usage, Usage::Variables | Usage::Condition)
                    && (before.is_empty() || before.ends_with(['(', '|', '^']))
                    && (after.is_empty() || after.starts_with([')', '|', '$']))
            }
            "LAST_EXT" | "NAME_WLE" | "LAST_ONLY" => {
                matches!(&*command.name, "get_filename_component" | "cmake_path")
                    && self.script.text.contains(".cu")
            }
            _ => false,
        }
    }

    /// A template keeps its `${NAME}` and `@NAME@`, though the variable may have a new name.
    pub fn report_template_variables(&mut self, command: &Command) {
        let Some(template) = command.items.first() else {
            return;
        };
        let path = self.places.path(&self.bytes[template.inner.clone()]);
        let bytes = path
            .and_then(|path| self.project.contents(&path))
            .unwrap_or_default();
        let script = Script::parse(&bytes);
        let names = script.names(0..script.text.len()).filter(|name| {
            let before = &script.text[..name.start];
            ["${", "@", "#cmakedefine ", "#cmakedefine01 "]
                .iter()
                .any(|start| before.ends_with(start))
        });
        for name in BTreeSet::from_iter(names.map(|name| &script.text[name])) {
            let new = new_name(name);
            if new != name {
                let message = format!("this template reads `{name}`, which is no longer set");
                let help = format!("its value is now in `{new}`");
                self.report(&codes::UNKNOWN_VARIABLE, &template.range, message, &help);
            }
        }
    }

    fn variable(&mut self, range: Range<usize>, usage: Usage, is_bare: bool) {
        let name = self.text(&range);
        if !name.contains("CUDA") && !name.ends_with("_FOUND") {
            return;
        }
        let new = new_name(name);
        if new != name {
            self.report_library(library_of(name), &range);
            self.rename(range, &new);
        } else if NVCC_VARIABLES.contains(&name) {
            match usage {
                Usage::Programs => self.report_nvcc(&range),
                Usage::Condition => self.rename(range, "graphshift_FOUND"),
                Usage::Variables if is_bare => {}
                // It is kept for a command that is put together later.
                Usage::Variables => self.report_nvcc(&range),
                _ => self.rename(range, "CMAKE_CXX_COMPILER"),
            }
        } else if (name.starts_with("CMAKE_CUDA_") || name.starts_with("CUDAToolkit_"))
            && usage != Usage::Message
            && !is_setting(name)
        {
            self.report(
                &codes::UNKNOWN_VARIABLE,
                &range,
                format!("`{name}` has no counterpart"),
                "",
            );
        }
    }

    fn report_nvcc(&mut self, range: &Range<usize>) {
        let help = "list sources in add_executable or add_library, and ask CMAKE_CXX_COMPILER_ID and \
                    _VERSION about the compiler; or use `graphshift build`, which stands in for nvcc";
        self.report(
            &codes::NEEDS_NVCC,
            range,
            "this step needs nvcc".into(),
            help,
        );
    }

    pub fn report_library(&mut self, library: Option<CudaLibrary>, range: &Range<usize>) {
        if let Some(CudaLibrary::Other(advice)) = library {
            let message = format!(
                "`{}` is not migrated, and no longer linked",
                self.text(range)
            );
            self.report(&codes::LIBRARY, range, message, advice);
        }
    }

    /// Points CUDA's libraries at the runtime. Bare names count only where `names_libraries` holds.
    pub fn migrate_libraries(&mut self, command: &Command, items: &[Item], names_libraries: bool) {
        let is_link_list = command.name.ends_with("link_libraries");
        let mut is_linked = false;
        for word in self.kept_words(items) {
            let text = self.text(&word.range);
            if ["PRIVATE", "PUBLIC", "INTERFACE"].contains(&text) {
                is_linked = false;
            }
            if text == "OpenMP::OpenMP_CUDA" {
                self.rename(word.range.clone(), "OpenMP::OpenMP_CXX");
            }
            let file = text
                .rsplit('/')
                .next()
                .and_then(|file| file.strip_prefix("lib"));
            let file = file.and_then(|file| file.split_once(".so").or(file.rsplit_once(".a")));
            let found = if let Some(name) = text.strip_prefix("CUDA::") {
                library(name).or(Some(CudaLibrary::Other("")))
            } else if [
                "CUB::CUB",
                "CCCL::CCCL",
                "CCCL::CUB",
                "CCCL::Thrust",
                "Thrust::Thrust",
            ]
            .contains(&text)
            {
                Some(CudaLibrary::Replaced)
            } else if let Some(name) = text
                .strip_prefix("-l")
                .filter(|_| !command.name.ends_with("if"))
            {
                library(name)
            } else if let Some((name, _)) = file.filter(|_| names_libraries) {
                library(name)
            } else {
                let is_own = self.index.has_target(text) || text == "toolkit";
                let is_lower = text.starts_with(|first: char| first.is_ascii_lowercase());
                library(text).filter(|_| {
                    names_libraries && is_lower && !is_own && (is_link_list || text != "cuda")
                })
            };
            // A project that asks whether it has such a library must learn that it has not.
            let is_query = command.name.ends_with("if") && found != Some(CudaLibrary::Replaced);
            if found.is_none() || is_query {
                continue;
            }
            self.report_library(found, &word.range);
            self.count(text);
            let is_plain = items.iter().any(|item| item.range == word.range);
            if text.starts_with("-l") && !(is_link_list && is_plain) || (is_linked && is_link_list)
            {
                self.drop_item(word);
            } else {
                self.replace(word.range.clone(), RUNTIME_TARGET);
                is_linked |= is_plain;
            }
        }
    }
}
