//! Kernels as one CUDA program, to check the fibres and the guards on real devices.

use crate::kernel::{Kernel, in_namespace};
use crate::machine::Run;
use crate::verdict::Judge;

pub struct DeviceProgram {
    pub source: String,
    /// What it prints if the device agrees with the fibres.
    pub prediction: String,
}

impl DeviceProgram {
    /// Leaves out the kernels that are not valid or are reported, so that the program can be migrated too.
    pub fn new(judge: &Judge, kernels: &[Kernel]) -> Self {
        let mut source = include_str!("machine/launch.hpp").replace("#pragma once\n", "");
        let (mut table, mut prediction) = (String::new(), String::new());
        for (kernel, run) in kernels.iter().zip(judge.run_originals(kernels)) {
            if let Run::Cells(cells) = run
                && (judge.migrate)(&kernel.source()).report.is_none()
            {
                let seed = kernel.seed;
                source += &in_namespace(&format!("seed{seed}"), &kernel.source());
                table += &format!("  {{{seed}, seed{seed}::entry}},\n");
                prediction += &format!("{seed} cells {cells}\n");
            }
        }
        source += "struct Case { unsigned long long seed; judge::Kernel kernel; };\n";
        source += &format!("const Case cases[] = {{\n{table}}};\n");
        source += include_str!("machine/device_main.cu");
        DeviceProgram { source, prediction }
    }
}
