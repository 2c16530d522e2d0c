//! How a project asks for CUDA. Each way becomes `find_package(graphshift)`.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use graphshift_core::paths::relative_to;
use graphshift_core::{RUNTIME_FOLDER, filled_in};

use super::codes;
use super::index::{finds_cuda, is_cuda_package};
use super::rewriter::Rewriter;
use super::syntax::{Command, escaped};

const CUDA_ONLY_PACKAGES: [&str; 6] = ["cudnn", "nccl", "tensorrt", "cutensor", "optix", "nvshmem"];

/// Where the file has found the package so far.
#[derive(Default)]
pub struct Found {
    /// The depth of the block in which it was found, and whether it was required.
    at: Option<(usize, bool)>,
    /// Whether the file asked for CUDA before `project()`, and whether it insisted.
    early: Option<bool>,
}

impl Found {
    /// A find holds only until its own branch ends.
    pub fn leave(&mut self, command: &Command, depth: usize) {
        let ends_branch = command.name.starts_with("end") || command.name.starts_with("else");
        self.at = self.at.filter(|&(found, _)| !ends_branch || found < depth);
    }

    /// The project's languages are gathered in a variable, which now lists CUDA.
    pub fn note_language(&mut self, is_conditional: bool) {
        self.early = Some(!is_conditional);
    }
}

impl Rewriter<'_> {
    /// Returns whether nothing of the command is left.
    pub fn migrate_package(&mut self, command: &Command, found: &mut Found) -> bool {
        let script = self.script;
        let first = script.argument(command, 0);
        let is_find = finds_cuda(script, command);
        // It speaks for the projects that use this one, so it is no find of this project's.
        if command.name == "find_dependency" && is_cuda_package(first) {
            self.count(&format!("find_dependency({first})"));
            let is_required = script.has_argument(command, "REQUIRED");
            let find = self.find_command("find_dependency", is_required);
            self.replace(command.range.clone(), find);
            return true;
        }
        if matches!(&*command.name, "find_package" | "find_dependency")
            && CUDA_ONLY_PACKAGES.contains(&&*first.to_ascii_lowercase())
        {
            let code = match script.has_argument(command, "REQUIRED") {
                true => &codes::NEEDS_NVCC,
                false => &codes::LIBRARY,
            };
            self.report(
                code,
                &command.items[0].range,
                format!("`{first}` exists only for CUDA"),
                "",
            );
        }
        if !is_find {
            if command.name == "project" {
                let is_unasked = !self.index.finds_cuda && self.mentions_libraries();
                if let Some(is_required) = found.early.take().or(is_unasked.then_some(true)) {
                    self.add_find(command, is_required, found);
                }
            }
            return false;
        }
        self.count(&format!(
            "{}({})",
            command.name,
            if command.name == "project" {
                "CUDA"
            } else {
                first
            }
        ));
        let is_required = match &*command.name {
            "check_language" | "include" => false,
            "find_package" => script.has_argument(command, "REQUIRED"),
            _ => !script.has_argument(command, "OPTIONAL"),
        };
        let has_other_languages = ["C", "CXX", "Fortran", "ASM"]
            .iter()
            .any(|name| script.has_argument(command, name));
        if command.name == "project" || (command.name == "enable_language" && has_other_languages) {
            let skipped = usize::from(command.name == "project");
            for item in command
                .items
                .iter()
                .skip(skipped)
                .filter(|item| script.value(item) == "CUDA")
            {
                match script.has_argument(command, "CXX") {
                    true => self.drop_item(item),
                    false => self.replace(item.inner.clone(), "CXX"),
                }
            }
            self.add_find(command, is_required, found);
            return false;
        }
        let is_early = script
            .commands
            .iter()
            .any(|later| later.name == "project" && later.range.start > command.range.start);
        if found
            .at
            .is_some_and(|(_, was_required)| was_required || !is_required)
        {
            self.drop_command(command);
        } else {
            let find = self.find_command("find_package", is_required);
            self.replace(command.range.clone(), find);
            if is_early {
                found.early = Some(is_required && self.places.blocks.is_empty());
            } else {
                found.at = Some((self.places.blocks.len(), is_required));
            }
        }
        true
    }

    /// Projects set their default architectures before they ask for CUDA, unless the user has.
    pub fn pass_on_architectures(&mut self, command: &Command, found: &Found) {
        let asks = command.name == "if"
            && (self.text(&command.range)).contains("CMAKE_CUDA_ARCHITECTURES");
        if asks && found.at.is_none() && filled_in(self.file) == self.file {
            let file = self.path_to(&Path::new(RUNTIME_FOLDER).join("cmake/architectures.cmake"));
            // The asking file may be installed, away from the runtime.
            self.add_before(
                command,
                &[b"include(\"", &file[..], b"\" OPTIONAL)"].concat(),
            );
        }
    }

    /// Whether the file links CUDA's runtime by its plain name, as projects that never find it do.
    fn mentions_libraries(&self) -> bool {
        self.script.commands.iter().any(|command| {
            command.name.ends_with("link_libraries") && self.text(&command.range).contains("cudart")
        })
    }

    fn add_find(&mut self, after: &Command, is_required: bool, found: &mut Found) {
        let find = self.find_command("find_package", is_required);
        self.add_after(after, &find);
        found.at = Some((self.places.blocks.len(), is_required));
    }

    fn find_command(&self, name: &str, is_required: bool) -> Vec<u8> {
        let runtime = self.path_to(Path::new(RUNTIME_FOLDER));
        let need = if is_required { "REQUIRED " } else { "" };
        let parts = match &self.index.components()[..] {
            [] => String::new(),
            names => format!("COMPONENTS {} ", names.join(" ")),
        };
        // What is made of a template lies elsewhere, as an installed package's file does.
        let found = match filled_in(self.file) == self.file {
            true => "",
            false => "\"@graphshift_DIR@\" ",
        };
        [
            format!("{name}(graphshift {need}{parts}HINTS {found}\"").as_bytes(),
            &runtime,
            b"\")",
        ]
        .concat()
    }

    /// A place in the output, as it is written between quotes at this point of the file.
    pub fn path_to(&self, place: &Path) -> Vec<u8> {
        let mut folder = self.project.place(self.file).with_file_name("");
        let variable = if self.places.is_in("macro") {
            // A macro has no way to learn the folder of its own file.
            folder.clear();
            "CMAKE_SOURCE_DIR"
        } else if self.places.is_in("function") {
            "CMAKE_CURRENT_FUNCTION_LIST_DIR"
        } else {
            "CMAKE_CURRENT_LIST_DIR"
        };
        let way = relative_to(place, &folder);
        [
            format!("${{{variable}}}/").into_bytes(),
            escaped(way.as_os_str().as_bytes()),
        ]
        .concat()
    }
}
