//! Compares kernels with their migrations.

use crate::kernel::{Kernel, Uniformity};
use crate::machine::{Language, Machine, Run};
use crate::migration::{Migration, Migrator};

pub enum Verdict {
    Matched {
        is_guarded: bool,
    },
    Reported(String),
    /// The original's live threads wait at different barriers, which CUDA does not define.
    Discarded,
    Failed(Failure),
}

pub struct Failure {
    /// What stays the same while a kernel shrinks.
    pub kind: String,
    pub detail: String,
}

fn failed(kind: &str, detail: &str) -> Verdict {
    Verdict::Failed(Failure {
        kind: kind.to_owned(),
        detail: detail.to_owned(),
    })
}

pub struct Judge {
    machine: Machine,
    pub migrate: Migrator,
    /// Fails each diagnostic and needless guard, so that they are shrunk to their cause.
    pub is_strict: bool,
}

impl Judge {
    pub fn new(migrate: Migrator) -> Self {
        Judge {
            machine: Machine::new(),
            migrate,
            is_strict: false,
        }
    }

    pub fn run_originals(&self, kernels: &[Kernel]) -> Vec<Run> {
        let sources: Vec<_> = kernels.iter().map(Kernel::traced_source).collect();
        let sources: Vec<_> = sources.iter().map(String::as_str).collect();
        self.machine.run(Language::Cuda, &sources)
    }

    pub fn verdicts(&self, kernels: &[Kernel]) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        let mut to_run = Vec::new();
        for (kernel, original) in kernels.iter().zip(self.run_originals(kernels)) {
            verdicts.push(match original {
                Run::Stopped(why) if why == "different-barriers" => Verdict::Discarded,
                Run::Stopped(why) | Run::Rejected(why) => failed("faulty original", &why),
                Run::Cells(cells) => {
                    let migration = (self.migrate)(&kernel.source());
                    let verdict = self.unless_the_run_fails(kernel, &migration);
                    if !migration.has_error {
                        to_run.push((verdicts.len(), cells, migration));
                    }
                    verdict
                }
            });
        }
        let texts: Vec<_> = to_run.iter().map(|(.., one)| one.text.as_str()).collect();
        let runs = self.machine.run(Language::Migrated, &texts);
        for ((index, expected, migration), run) in to_run.iter().zip(runs) {
            verdicts[*index] = match run {
                Run::Rejected(messages) => failed("does not compile", &messages),
                _ if migration.report.is_some() => continue,
                Run::Stopped(why) => failed(&why, ""),
                Run::Cells(cells) if cells == *expected => continue,
                Run::Cells(cells) => failed(
                    "wrong result",
                    &format!("original:  {expected}\nmigration: {cells}"),
                ),
            };
        }
        verdicts
    }

    fn unless_the_run_fails(&self, kernel: &Kernel, migration: &Migration) -> Verdict {
        let is_guarded = migration.is_guarded();
        let must_stay = match kernel.uniformity {
            Uniformity::Plain => true,
            Uniformity::Opaque => self.is_strict,
            Uniformity::Varying => false,
        };
        match &migration.report {
            Some(report) if must_stay => failed("needless diagnostic", report),
            Some(report) if self.is_strict => failed(report, ""),
            Some(report) => Verdict::Reported(report.clone()),
            None if must_stay && is_guarded => failed("needless guard", ""),
            None => Verdict::Matched { is_guarded },
        }
    }
}
