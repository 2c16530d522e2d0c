//! Kernels as one CUDA program and its migration, to check the fibres and the guards on real devices.

use crate::kernel::{Kernel, in_namespace};
use crate::machine::Run;
use crate::verdict::Judge;

pub struct DeviceProgram {
    pub source: String,
    /// Each kernel is migrated alone, since the analysis joins functions of one name.
    pub migrated: String,
    /// What both print if the device agrees with the fibres.
    pub prediction: String,
}

impl DeviceProgram {
    /// Leaves out the kernels that are not valid or are reported.
    pub fn new(judge: &Judge, kernels: &[Kernel]) -> Self {
        let mut source = include_str!("machine/launch.hpp").replace("#pragma once\n", "");
        let mut migrated = (judge.migrate)(&source).text;
        let (mut table, mut prediction) = (String::new(), String::new());
        for (kernel, run) in kernels.iter().zip(judge.run_originals(kernels)) {
            let migration = (judge.migrate)(&kernel.source());
            if let (Run::Cells(cells), None) = (run, migration.report) {
                let name = format!("seed{}", kernel.seed);
                source += &in_namespace(&name, &kernel.source());
                migrated += &in_namespace(&name, &migration.text);
                table += &format!("  {{{}, {name}::entry}},\n", kernel.seed);
                prediction += &format!("{} cells {cells}\n", kernel.seed);
            }
        }
        let main = format!(
            "struct Case {{ unsigned long long seed; judge::Kernel kernel; }};\n\
             const Case cases[] = {{\n{table}}};\n{}",
            include_str!("machine/device_main.cu")
        );
        DeviceProgram {
            source: source + &main,
            migrated: migrated + &(judge.migrate)(&main).text,
            prediction,
        }
    }
}
