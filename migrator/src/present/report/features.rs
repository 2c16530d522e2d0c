//! The errors, by the feature of CUDA that they belong to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use graphshift_core::{RuleSet, Status};

use super::{FileReport, Finding, tally};

/// Each feature, with the rule tables or the rows that it stands for. A row brings all that share its note.
const FEATURES: &[(&str, &[&str])] = &[
    ("Graphics and external memory", &["cudaGraphics*"]),
    ("Memory shared between processes", &["cudaIpc*"]),
    ("Compilation at run time", &["nvrtc?*"]),
    ("Modules of PTX or cubin", &["cuModule*"]),
    ("NVIDIA's driver and tools", &["nvml?*", "nvtx"]),
    ("NPP", &["npp?*"]),
    ("nvJPEG", &["nvjpeg?*"]),
    ("cuDNN", &["cudnn?*"]),
    ("cuTENSOR", &["cutensor?*"]),
    ("NCCL", &["nccl?*"]),
    ("Other libraries for NVIDIA GPUs", &["NvInfer*"]),
    ("CUTLASS", &["cutlass"]),
    ("Parts of cuBLAS", &["cublas", "cublaslt"]),
    ("Parts of cuFFT", &["cufft"]),
    ("Parts of cuRAND", &["curand"]),
    ("Parts of cuSOLVER", &["cusolver"]),
    ("Parts of cuSPARSE", &["cusparse"]),
    ("Parts of CUB", &["cub"]),
    ("Parts of Thrust", &["thrust"]),
    (
        "Parts of libcu++",
        &["libcudacxx", "cuda/*", "async_copies"],
    ),
    ("Parts of textures and surfaces", &["textures"]),
    (
        "Parts of graphs and launches",
        &["graph", "runtime", "driver"],
    ),
    (
        "Parts of the device language",
        &["device", "device_math", "keywords", "__nv_*"],
    ),
    ("Headers of CUDA's samples", &["samples"]),
    ("Names that no rule covers", &["unknown"]),
];

/// A diagnostic's help is its row's note, while its name may be one of a family or lie in a namespace.
static BY_NOTE: LazyLock<BTreeMap<String, &str>> = LazyLock::new(|| {
    let rules = RuleSet::builtin();
    let unsupported = rules.iter().filter(|it| it.status == Status::Unsupported);
    let titled = unsupported.filter_map(|rule| {
        let (title, _) = FEATURES
            .iter()
            .find(|(_, rows)| rows.contains(&rule.group) || rows.contains(&&*rule.name))?;
        Some((rule.note.to_string(), *title))
    });
    titled.collect()
});

#[derive(Debug)]
pub struct Feature<'a> {
    pub title: String,
    pub places: usize,
    /// With their places, most first. So are the other lists.
    pub files: Vec<(&'a Path, usize)>,
    pub names: Vec<(&'a str, usize)>,
    /// What to do.
    pub advice: Vec<&'a str>,
}

impl<'a> Feature<'a> {
    /// Those with the most places come first.
    pub fn all(reports: &'a [FileReport]) -> Vec<Feature<'a>> {
        let mut by_title = BTreeMap::<_, Vec<_>>::new();
        for report in reports {
            for error in report.errors() {
                by_title
                    .entry(title_of(error))
                    .or_default()
                    .push((&*report.path, error));
            }
        }
        let feature = |(title, places): (String, Vec<(&'a Path, &'a Finding)>)| {
            let errors = || places.iter().map(|&(_, error)| error);
            let advice = errors().map(|it| it.help.as_deref().unwrap_or(it.code.explanation));
            Feature {
                title,
                places: places.len(),
                files: tally(places.iter().map(|&(path, _)| path)),
                names: tally(errors().filter_map(|it| it.name.as_deref())),
                advice: tally(advice)
                    .into_iter()
                    .map(|(advice, _)| advice)
                    .collect(),
            }
        };
        let mut features: Vec<_> = by_title.into_iter().map(feature).collect();
        features.sort_by_key(|feature| Reverse(feature.places));
        features
    }
}

/// The features of a file's errors.
pub fn titles_in(report: &FileReport) -> BTreeSet<String> {
    report.errors().map(title_of).collect()
}

/// An error that no built-in row gave is known by its code.
fn title_of(error: &Finding) -> String {
    match error.help.as_ref().and_then(|help| BY_NOTE.get(help)) {
        Some(&title) => title.to_owned(),
        None => {
            let (first, rest) = error.code.title.split_at_checked(1).unwrap_or_default();
            format!("{}{rest} ({})", first.to_uppercase(), error.code.id)
        }
    }
}

#[cfg(test)]
mod tests {
    use graphshift_core::Kind;

    use super::*;

    #[test]
    fn every_row_that_gives_an_error_has_a_feature() {
        let rules = RuleSet::builtin();
        let errors = rules
            .iter()
            .filter(|rule| rule.status == Status::Unsupported && rule.kind != Kind::Guard);
        let lacking = errors.filter(|rule| !BY_NOTE.contains_key(&*rule.note));
        assert_eq!(Vec::from_iter(lacking.map(|rule| &*rule.name)), [""; 0]);
    }
}
