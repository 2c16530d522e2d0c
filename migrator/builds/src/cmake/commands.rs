//! What becomes of each command.

use graphshift_core::Kind;

use super::codes;
use super::names::{self, CudaLibrary, RUNTIME_TARGET};
use super::nvcc_flags::Place;
use super::packages::Found;
use super::places::is_list;
use super::rewriter::{Rewriter, words};
use super::syntax::{Command, Item};

const SCOPES: [&str; 5] = ["PRIVATE", "PUBLIC", "INTERFACE", "BEFORE", "SYSTEM"];

/// What becomes of a property.
enum Property {
    Stays,
    Goes,
    Becomes(&'static str, Option<&'static str>),
    NeedsNvcc,
}

fn property(name: &str, value: &str) -> Property {
    match (name, value) {
        ("CUDA_STANDARD", "03" | "11" | "14" | "17") => Property::Goes,
        ("CUDA_STANDARD", _) => Property::Becomes("GRAPHSHIFT_DEVICE_STANDARD", None),
        ("LANGUAGE", "CUDA") | ("CUDA_SOURCE_PROPERTY_FORMAT", "OBJ") => {
            Property::Becomes("GRAPHSHIFT_DEVICE_CODE", Some("ON"))
        }
        ("CUDA_ARCHITECTURES", _) => Property::Becomes("GRAPHSHIFT_ARCHITECTURES", None),
        ("LINKER_LANGUAGE", "CUDA") => Property::Becomes("LINKER_LANGUAGE", Some("CXX")),
        (
            "CUDA_PTX_COMPILATION"
            | "CUDA_CUBIN_COMPILATION"
            | "CUDA_FATBIN_COMPILATION"
            | "CUDA_OPTIX_COMPILATION",
            _,
        ) => Property::NeedsNvcc,
        (
            "CUDA_SEPARABLE_COMPILATION"
            | "CUDA_RESOLVE_DEVICE_SYMBOLS"
            | "CUDA_RUNTIME_LIBRARY"
            | "CUDA_STANDARD_REQUIRED"
            | "CUDA_EXTENSIONS"
            | "CUDA_VISIBILITY_PRESET",
            _,
        ) => Property::Goes,
        _ => Property::Stays,
    }
}

impl Rewriter<'_> {
    pub fn migrate_command(&mut self, command: &Command, found: &mut Found) {
        found.leave(command, self.places.blocks.len());
        if self.migrate_package(command, found) || self.replace_whole(command) {
            return;
        }
        self.pass_on_architectures(command, found);
        self.report_probe(command);
        let (script, items) = (self.script, &command.items[..]);
        let after = |count: usize| items.get(count..).unwrap_or_default();
        let name = &*command.name;
        let mut place = Place {
            is_nvcc: false,
            is_options: name.ends_with("_options"),
            is_definitions: name.ends_with("compile_definitions"),
        };
        // The arguments that are a list of values, of which any may go.
        let mut list = None;
        if name == "add_definitions" && self.index.finds_cuda {
            self.raise_standard(items);
        }
        match (name, script.argument(command, 0)) {
            ("set", _) | ("list" | "string", "APPEND" | "PREPEND") => {
                list = Some(self.migrate_assignment(command, place, found));
            }
            (
                "add_compile_options"
                | "add_link_options"
                | "add_definitions"
                | "add_compile_definitions",
                _,
            ) => {
                self.migrate_flags(items, place);
                list = Some(items);
            }
            (
                "target_compile_options" | "target_link_options" | "target_compile_definitions",
                _,
            ) => {
                let values = items
                    .iter()
                    .skip(1)
                    .take_while(|item| SCOPES.contains(&script.value(item)));
                self.migrate_flags(after(1 + values.count()), place);
                list = Some(after(1));
            }
            ("target_compile_features", _) => {
                self.migrate_features(after(1));
                list = Some(after(1));
            }
            ("target_precompile_headers", _) => self.migrate_headers(after(1)),
            ("target_link_libraries" | "link_libraries", _) => {
                let libraries = after(usize::from(name.starts_with("target")));
                self.migrate_flags(libraries, place);
                self.migrate_libraries(command, libraries, true);
                list = Some(libraries);
            }
            ("set_target_properties" | "set_source_files_properties" | "set_property", _) => {
                list = self.migrate_properties(command, place);
            }
            ("cuda_add_executable" | "cuda_add_library" | "cuda_compile", _) => {
                place.is_nvcc = true;
                return self.migrate_legacy_target(command, place);
            }
            ("cuda_include_directories", _) => {
                self.rename(command.name_range(), "include_directories")
            }
            (
                "check_compiler_flag"
                | "check_linker_flag"
                | "check_source_compiles"
                | "check_source_runs",
                "CUDA",
            ) => {
                self.rename(items[0].inner.clone(), "CXX");
            }
            ("try_compile" | "try_run", _)
                if self
                    .text(&command.range)
                    .to_ascii_lowercase()
                    .contains("cuda") =>
            {
                let message = "a trial build has no runtime, so this one fails".into();
                self.report(&codes::TRIAL_BUILD, &command.name_range(), message, "");
            }
            ("configure_file", _) => self.report_template_variables(command),
            ("file", _) => self.migrate_glob(command),
            ("add_library" | "add_executable" | "project" | "enable_language", _) => {}
            ("if" | "elseif", _) if script.has_argument(command, "TARGET") => {
                self.migrate_libraries(command, items, false);
            }
            (
                "if" | "elseif" | "else" | "endif" | "while" | "message" | "option" | "string"
                | "list" | "add_custom_command" | "add_custom_target" | "execute_process"
                | "add_test" | "install",
                _,
            ) => {}
            // The project's own functions pass flags and libraries on.
            _ => {
                self.migrate_flags(items, place);
                self.migrate_libraries(command, items, false);
            }
        }
        if list.is_some_and(|list| self.is_left_idle(command, list)) {
            return self.drop_command(command);
        }
        self.prune(
            items,
            list.is_some() || name == "project" || name == "enable_language",
        );
        self.migrate_outside_paths(command);
        self.migrate_names(command);
    }

    /// Handles the commands of which nothing stays, and returns whether this is one.
    fn replace_whole(&mut self, command: &Command) -> bool {
        let script = self.script;
        let first = script.argument(command, 0);
        let sought = match script.argument(command, 1) {
            "NAMES" => script.argument(command, 2),
            name => name,
        };
        let is_replaced_header = || {
            let rule = self.project.rules().get(sought);
            rule.is_some_and(|rule| rule.kind == Kind::Header && !rule.replacement.is_empty())
        };
        let new = match &*command.name {
            "set" | "unset" if names::is_setting(first) => None,
            "set" if first == "CMAKE_CXX_COMPILER" && self.pins_host_compiler(command) => {
                let message = "this choice of a C++ compiler is removed".into();
                let help = "configure with -DCMAKE_CXX_COMPILER=icpx";
                self.report(
                    &codes::PINNED_COMPILER,
                    &command.items[1].range,
                    message,
                    help,
                );
                None
            }
            "include" if first.contains("select_compute_arch") => None,
            "cuda_add_cublas_to_target"
            | "cuda_add_cufft_to_target"
            | "cuda_build_clean_target" => None,
            "cuda_select_nvcc_arch_flags" | "cuda_detect_installed_gpus" => {
                Some(format!("set({first} \"\")"))
            }
            "thrust_create_target" => Some(format!("add_library({first} INTERFACE IMPORTED)")),
            "find_library" if names::library(sought) == Some(CudaLibrary::Replaced) => {
                Some(format!("set({} {RUNTIME_TARGET})", names::new_name(first)))
            }
            // It stays, so that a project that can do without the library learns that it must.
            "find_library" => {
                let name = command
                    .items
                    .iter()
                    .skip(1)
                    .find(|item| script.value(item) == sought);
                name.inspect(|name| self.report_library(names::library(sought), &name.range));
                return false;
            }
            "find_path" if is_replaced_header() => Some(format!(
                "set({} \"${{graphshift_INCLUDE_DIRS}}\")",
                names::new_name(first)
            )),
            "cuda_compile_ptx"
            | "cuda_compile_cubin"
            | "cuda_compile_fatbin"
            | "cuda_wrap_srcs" => {
                let message = format!("`{}` needs nvcc", command.name);
                let help = "list the sources in add_executable or add_library instead";
                self.report(&codes::NEEDS_NVCC, &command.name_range(), message, help);
                return true;
            }
            _ => return false,
        };
        self.count(if command.name.ends_with("set") {
            first
        } else {
            &command.name
        });
        match new {
            Some(new) => self.replace(command.range.clone(), new),
            None => self.drop_command(command),
        }
        true
    }

    /// Whether every build gets a compiler that was chosen for nvcc's sake. Toolchain files, branches
    /// and cross compilers serve other builds.
    fn pins_host_compiler(&self, command: &Command) -> bool {
        let program = self.script.argument(command, 1).rsplit('/').next();
        let name = program.and_then(|name| name.split('-').next());
        self.index.finds_cuda
            && is_list(self.file)
            && self.places.blocks.is_empty()
            && !self.is_migrated()
            && matches!(name, Some("g++" | "gcc" | "c++" | "clang++" | "nvcc"))
    }

    /// CMake has no way to keep `CMAKE_CXX_FLAGS` from some C++ files.
    fn report_cxx_definitions(&mut self, values: &[Item]) {
        for word in words(values) {
            let text = self.text(&word.range);
            if text.starts_with("-D") && text != "-DNDEBUG" && !self.gives_nvcc(text) {
                let message = format!("`{text}` now reaches the migrated files too");
                let help = "give it with add_compile_definitions, under $<COMPILE_LANGUAGE:CXX>";
                self.report(&codes::WIDER_DEFINITION, &word.range, message, help);
            }
        }
    }

    /// Whether the file, outside any branch, puts `flag` among the flags of every CUDA file.
    fn gives_nvcc(&self, flag: &str) -> bool {
        let script = self.script;
        let mut depth = 0_usize;
        script.commands.iter().any(|command| {
            let at = match &*command.name {
                "set" => 0,
                "string" if script.argument(command, 0) == "APPEND" => 1,
                "if" | "foreach" | "while" | "function" | "macro" | "block" => {
                    depth += 1;
                    return false;
                }
                name => {
                    depth = depth.saturating_sub(name.starts_with("end").into());
                    return false;
                }
            };
            let is_flag = |word: &&Item| {
                let text = self.text(&word.range);
                text.strip_prefix("-Xcompiler=").unwrap_or(text) == flag
            };
            depth == 0
                && names::new_name(script.argument(command, at)) == "GRAPHSHIFT_DEVICE_FLAGS"
                && words(&command.items).iter().any(is_flag)
        })
    }

    /// `set`, and the appending forms of `list` and `string`. Returns the values.
    fn migrate_assignment<'c>(
        &mut self,
        command: &'c Command,
        mut place: Place,
        found: &mut Found,
    ) -> &'c [Item] {
        let script = self.script;
        let at = usize::from(command.name != "set");
        let variable = script.argument(command, at);
        let values = command.items.get(at + 1..).unwrap_or_default();
        let ends = |item: &Item| ["CACHE", "PARENT_SCOPE"].contains(&script.value(item));
        let values = values.split(ends).next().unwrap_or_default();
        place.is_nvcc = names::holds_nvcc_flags(variable);
        let upper = variable.to_ascii_uppercase();
        if upper.contains("LANGUAGES") || upper.ends_with("LANGS") {
            for word in words(values)
                .into_iter()
                .filter(|word| script.value(word) == "CUDA")
            {
                self.rename(word.range.clone(), "CXX");
                found.note_language(!self.places.blocks.is_empty());
            }
        }
        if variable.starts_with("CMAKE_CXX_FLAGS") && self.index.enables_cuda {
            self.report_cxx_definitions(values);
        }
        if names::is_of_other_toolchain(variable) {
            return values;
        }
        self.migrate_flags(values, place);
        self.migrate_libraries(command, values, upper.contains("LIB"));
        values
    }

    /// Whether the command has no effect once the marked items of `list` are gone.
    fn is_left_idle(&self, command: &Command, list: &[Item]) -> bool {
        let kept = self.kept_words(list);
        let has_changed = kept.len() < words(list).len();
        let mut left = kept.iter().map(|word| self.text(&word.range));
        let is_idle = match &*command.name {
            "set" => {
                let own_value = format!("${{{}}}", self.script.argument(command, 0));
                list.len() + 1 == command.items.len() && left.eq([&*own_value])
            }
            _ => left.all(|word| SCOPES.contains(&word)),
        };
        has_changed && is_idle
    }

    /// The runtime's package raises an old standard for device code alone, but cannot see this command.
    fn raise_standard(&mut self, items: &[Item]) {
        for word in words(items) {
            let (flag, standard) = self.text(&word.range).split_once("++").unwrap_or_default();
            if flag.contains("-std=") && ["98", "03", "0x", "11", "1y", "14"].contains(&standard) {
                self.replace(word.range.end - standard.len()..word.range.end, "17");
            }
        }
    }

    /// Renames each `<header>` of CUDA's as an `#include` of it is renamed.
    fn migrate_headers(&mut self, items: &[Item]) {
        for word in words(items) {
            let name = self
                .text(&word.inner)
                .strip_prefix('<')
                .and_then(|rest| rest.strip_suffix('>'));
            let rule = name.and_then(|name| self.project.rules().get(name));
            if let Some(rule) =
                rule.filter(|rule| rule.kind == Kind::Header && !rule.replacement.is_empty())
            {
                self.rename(word.inner.clone(), &format!("<{}>", rule.replacement));
            }
        }
    }

    fn migrate_features(&mut self, items: &[Item]) {
        let all = words(items);
        for word in &all {
            let Some(standard) = self.text(&word.range).strip_prefix("cuda_std_") else {
                continue;
            };
            let new = format!("cxx_std_{standard}");
            if all.iter().any(|other| self.text(&other.range) == new) {
                self.count("cuda_std");
                self.drop_item(word);
            } else {
                self.rename(
                    word.range.start..word.range.start + "cuda_std".len(),
                    "cxx_std",
                );
            }
        }
    }

    /// Returns the properties with their values.
    fn migrate_properties<'c>(&mut self, command: &'c Command, place: Place) -> Option<&'c [Item]> {
        let script = self.script;
        let is_keyword = |item: &Item| ["PROPERTY", "PROPERTIES"].contains(&script.value(item));
        let all = &command.items[command.items.iter().position(is_keyword)? + 1..];
        let length = if command.name == "set_property" {
            all.len().max(1)
        } else {
            2
        };
        for pair in all.chunks(length) {
            let (name, values) = pair.split_first()?;
            let text = script.value(name);
            match property(text, values.first().map_or("", |value| script.value(value))) {
                Property::Stays => {
                    let is_options = text.ends_with("_OPTIONS");
                    self.migrate_flags(
                        values,
                        Place {
                            is_options,
                            ..place
                        },
                    );
                    self.migrate_libraries(command, values, text.ends_with("LINK_LIBRARIES"));
                    if values.iter().all(|value| self.is_dropped(value)) && !values.is_empty() {
                        self.drop_item(name);
                    }
                }
                Property::Goes => {
                    self.count(text);
                    pair.iter().for_each(|item| self.drop_item(item));
                }
                Property::Becomes(new_name, new_value) => {
                    self.rename(name.inner.clone(), new_name);
                    if let Some(new_value) = new_value {
                        self.replace(values[0].inner.clone(), new_value);
                    }
                }
                Property::NeedsNvcc => {
                    let help = "SYCL kernels are compiled into the program";
                    self.report(
                        &codes::NEEDS_NVCC,
                        &name.range,
                        format!("`{text}` needs nvcc"),
                        help,
                    );
                }
            }
        }
        Some(all)
    }

    /// The macros of FindCUDA that compile sources, whose last arguments may be `OPTIONS` and flags.
    fn migrate_legacy_target(&mut self, command: &Command, place: Place) {
        let script = self.script;
        let is_target = command.name != "cuda_compile";
        let new_name = if is_target {
            command.name.trim_start_matches("cuda_")
        } else {
            "set"
        };
        self.rename(command.name_range(), new_name);
        let items = &command.items[..];
        let at = items
            .iter()
            .skip(1)
            .position(|item| script.value(item) == "OPTIONS");
        let (sources, options) = items.split_at(at.map_or(items.len(), |at| at + 1));
        for item in sources.iter().filter(|_| !is_target) {
            if ["STATIC", "SHARED", "MODULE"].contains(&script.value(item)) {
                self.drop_item(item);
            }
        }
        if let [keyword, flags @ ..] = options {
            // The flags of one build type would otherwise reach all.
            let is_type = |item: &Item| {
                ["DEBUG", "RELEASE", "MINSIZEREL", "RELWITHDEBINFO"].contains(&script.value(item))
            };
            let (general, by_type) =
                flags.split_at(flags.iter().position(is_type).unwrap_or(flags.len()));
            if let Some(first) = by_type.first() {
                let help = "set GRAPHSHIFT_DEVICE_FLAGS_<TYPE> instead";
                self.report(
                    &codes::DROPPED_FLAG,
                    &first.range,
                    "the flags by build type are removed".into(),
                    help,
                );
            }
            by_type.iter().for_each(|item| self.drop_item(item));
            self.migrate_flags(
                general,
                Place {
                    is_options: is_target,
                    ..place
                },
            );
            if general.iter().all(|flag| self.is_dropped(flag)) {
                self.drop_item(keyword);
            } else {
                let opening = match is_target {
                    true => format!(
                        "target_compile_options({} PRIVATE",
                        script.argument(command, 0)
                    ),
                    false => "list(APPEND GRAPHSHIFT_DEVICE_FLAGS".into(),
                };
                let last_source = sources[sources.len() - 1].range.end;
                self.replace(
                    last_source..keyword.range.end,
                    format!("){}{opening}", self.line_break(command)),
                );
            }
        }
        self.prune(items, true);
        self.migrate_outside_paths(command);
        self.migrate_names(command);
    }
}
