//! `--arch`, of `check`, `run` and `flags`.

use std::collections::BTreeSet;

use graphshift_builds::nvcc::ARCHITECTURE_FLAG;

use crate::driver::facts::FACTS;

#[derive(Debug, clap::Args)]
pub struct Architectures {
    /// The program's CUDA architectures. The lowest is its __CUDA_ARCH__ and compute capability
    #[arg(long = "arch", value_name = "sm_NN", value_delimiter = ',', value_parser = parse)]
    pub given: Vec<u32>,
}

impl Architectures {
    /// The flags for those that the user gave, or else for those of the project.
    pub fn flags(&self, of_project: &BTreeSet<u32>) -> Vec<String> {
        let numbers = match self.given.is_empty() {
            true => of_project.clone(),
            false => self.given.iter().copied().collect(),
        };
        let flag = |number| format!("{ARCHITECTURE_FLAG}sm_{number}");
        numbers.into_iter().map(flag).collect()
    }
}

fn parse(name: &str) -> Result<u32, String> {
    let known = FACTS.words("architectures");
    let number = name
        .trim_start_matches("sm_")
        .trim_start_matches("compute_")
        .trim_end_matches(['a', 'f']);
    let found = known.iter().find(|known| *known == number);
    found
        .and_then(|number| number.parse().ok())
        .ok_or_else(|| format!("expected one of sm_{}", known.join(", sm_")))
}
