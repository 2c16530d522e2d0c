//! Judges a range of seeds, and sums the verdicts up.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use crate::generator::generate;
use crate::kernel::Uniformity;
use crate::verdict::{Failure, Judge, Verdict};

/// Kernels in one translation unit.
const BATCH: usize = 100;

#[derive(Default)]
pub struct Tally {
    pub kernels: usize,
    pub matched: usize,
    /// Of the matched kernels.
    pub guarded: usize,
    /// Uniform kernels that matched with no guard.
    pub untouched: usize,
    /// Uniform kernels that were guarded or reported all the same.
    pub unproven: usize,
    pub discarded: usize,
    /// The seeds for each message.
    pub reported: BTreeMap<String, Vec<u64>>,
    /// The seeds and failures of each kind.
    pub failed: BTreeMap<String, Vec<(u64, Failure)>>,
}

impl Tally {
    pub fn of(judge: &Judge, seeds: Range<u64>) -> Self {
        let mut tally = Tally::default();
        for batch in Vec::from_iter(seeds).chunks(BATCH) {
            let kernels: Vec<_> = batch.iter().map(|&seed| generate(seed)).collect();
            for (kernel, verdict) in kernels.iter().zip(judge.verdicts(&kernels)) {
                tally.kernels += 1;
                let is_uniform = kernel.uniformity != Uniformity::Varying;
                match verdict {
                    Verdict::Matched { is_guarded } => {
                        tally.matched += 1;
                        tally.guarded += usize::from(is_guarded);
                        tally.untouched += usize::from(is_uniform && !is_guarded);
                        tally.unproven += usize::from(is_uniform && is_guarded);
                    }
                    Verdict::Discarded => tally.discarded += 1,
                    Verdict::Reported(message) => {
                        tally.unproven += usize::from(is_uniform);
                        tally.reported.entry(message).or_default().push(kernel.seed);
                    }
                    Verdict::Failed(failure) => {
                        let of_kind = tally.failed.entry(failure.kind.clone()).or_default();
                        of_kind.push((kernel.seed, failure));
                    }
                }
            }
        }
        tally
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "{} kernels: {} matched ({} guarded), {} reported, {} discarded, {} failed",
            self.kernels,
            self.matched,
            self.guarded,
            self.reported.values().map(Vec::len).sum::<usize>(),
            self.discarded,
            self.failed.values().map(Vec::len).sum::<usize>(),
        )?;
        writeln!(
            f,
            "wholly uniform: {} untouched, {} guarded or reported",
            self.untouched, self.unproven
        )?;
        for (message, seeds) in &self.reported {
            writeln!(
                f,
                "{:6} reported, as seed {}: {message}",
                seeds.len(),
                seeds[0]
            )?;
        }
        for (kind, failures) in &self.failed {
            let seeds: Vec<_> = failures.iter().map(|(seed, _)| seed).take(20).collect();
            writeln!(f, "{:6} failed, as seeds {seeds:?}: {kind}", failures.len())?;
        }
        Ok(())
    }
}
