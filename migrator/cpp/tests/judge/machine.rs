//! Compiles many files as one translation unit, and runs their kernels on fibres.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::kernel::in_namespace;
use crate::syntax::words;

#[derive(Clone, Copy)]
pub enum Language {
    /// Threads drop out of barriers when they end.
    Cuda,
    /// All threads must meet at each barrier.
    Migrated,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Run {
    /// The output of all launches.
    Cells(String),
    /// `different-barriers`, `missed-barrier`, `endless` or `crash`.
    Stopped(String),
    /// The compiler's messages.
    Rejected(String),
}

pub struct Machine {
    scratch: TempDir,
}

fn folder(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Machine {
    pub fn new() -> Self {
        let scratch = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("a scratch folder");
        let machine = Machine { scratch };
        let mut compiler = machine.compiler();
        compiler.args(["-O1", "-Wall", "-Wextra", "-Werror", "-c"]);
        let status = compiler
            .arg(folder("tests/judge/machine/fibres.cpp"))
            .status();
        assert!(status.expect("c++ on the PATH").success());
        machine
    }

    fn compiler(&self) -> Command {
        let mut command = Command::new("c++");
        command.current_dir(&self.scratch).arg("-std=c++20");
        command.arg("-I").arg(folder("tests/judge/machine"));
        command.arg("-I").arg(folder("../../runtime-shim/include"));
        command
    }

    pub fn run(&self, language: Language, sources: &[&str]) -> Vec<Run> {
        if sources.is_empty() {
            return Vec::new();
        }
        let Err(messages) = self.compile(language, sources) else {
            return self.execute(sources.len());
        };
        if sources.len() == 1 {
            return vec![Run::Rejected(messages)];
        }
        // An error can spill into the next file, so each that is named gets a compile of its own.
        let named: Vec<usize> = words(&messages)
            .filter_map(|word| word.strip_prefix("file")?.parse().ok())
            .collect();
        assert!(!named.is_empty(), "the mock does not compile:\n{messages}");
        let others = (0..sources.len()).filter(|index| !named.contains(index));
        let others: Vec<_> = others.map(|index| sources[index]).collect();
        let mut others = self.run(language, &others).into_iter();
        (0..sources.len())
            .flat_map(|index| {
                if named.contains(&index) {
                    self.run(language, &sources[index..=index]).pop()
                } else {
                    others.next()
                }
            })
            .collect()
    }

    fn compile(&self, language: Language, sources: &[&str]) -> Result<(), String> {
        let mut unit = String::from(match language {
            Language::Cuda => "#include <cuda.hpp>\n",
            Language::Migrated => "#include <graphshift/device.hpp>\n",
        });
        let mut table = String::new();
        for (index, source) in sources.iter().enumerate() {
            unit += &in_namespace(&format!("file{index}"), source);
            table += &format!("file{index}::entry, ");
        }
        unit += &format!("const judge::Kernel judge::kernels[] = {{{table}nullptr}};\n");
        fs::write(self.scratch.path().join("unit.cpp"), unit).expect("a writable scratch folder");
        let mut compiler = self.compiler();
        // Without optimisation, each call in the source keeps a return address of its own.
        compiler.args(["-O0", "-w", "-pipe", "unit.cpp", "fibres.o", "-o", "unit"]);
        compiler.args([
            "-fsanitize=integer-divide-by-zero,bounds,return",
            "-fsanitize-undefined-trap-on-error",
        ]);
        let output = compiler.output().expect("c++ on the PATH");
        if output.status.success() {
            Ok(())
        } else {
            Err(String::from_utf8_lossy(&output.stderr).into_owned())
        }
    }

    fn execute(&self, count: usize) -> Vec<Run> {
        let output = Command::new(self.scratch.path().join("unit")).output();
        let output = output.expect("a program that starts");
        let runs: Vec<_> = String::from_utf8_lossy(&output.stdout)
            .lines()
            .map(|line| match line.strip_prefix("cells ") {
                Some(cells) => Run::Cells(cells.to_owned()),
                None => Run::Stopped(line.to_owned()),
            })
            .collect();
        assert_eq!(runs.len(), count, "{output:?}");
        runs
    }
}
