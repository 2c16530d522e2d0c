//! nvcc's math options, of `run` and `flags`.

use graphshift_builds::nvcc::Spelling;

#[derive(Debug, clap::Args)]
pub struct MathOptions {
    /// Trade precision for speed on NVIDIA GPUs, as with nvcc
    #[arg(long, alias = "use_fast_math")]
    use_fast_math: bool,
    /// Flush subnormal floats to zero on NVIDIA GPUs, as with nvcc
    #[arg(long, value_name = "BOOL")]
    ftz: Option<bool>,
    /// With `true`, division stays exact under --use-fast-math
    #[arg(long, value_name = "BOOL")]
    prec_div: Option<bool>,
    /// Round square roots correctly on NVIDIA GPUs, as with nvcc
    #[arg(long, value_name = "BOOL")]
    prec_sqrt: Option<bool>,
    /// Fuse products with sums in device code, as with nvcc
    #[arg(long, value_name = "BOOL")]
    fmad: Option<bool>,
}

impl MathOptions {
    /// The macros for those that the user gave.
    pub fn flags(&self) -> Vec<String> {
        let text = |value: Option<bool>| value.map(|value| value.to_string());
        let given = [
            ("--use_fast_math", self.use_fast_math.then(String::new)),
            ("--ftz", text(self.ftz)),
            ("--prec-div", text(self.prec_div)),
            ("--prec-sqrt", text(self.prec_sqrt)),
            ("--fmad", text(self.fmad)),
        ];
        let flags = given
            .into_iter()
            .filter_map(|(name, value)| Some(Spelling::of(name)?.option.sycl_flags(&value?)));
        flags.flatten().collect()
    }
}
