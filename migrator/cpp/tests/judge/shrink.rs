//! Makes a failing kernel smaller, for as long as it fails in the same way.

use crate::kernel::Kernel;
use crate::syntax::{Kind, Node};
use crate::verdict::{Failure, Judge, Verdict};

/// Candidates that are compiled together.
const BATCH: usize = 16;

struct Cut {
    /// A definition, and then a child at each level.
    path: Vec<usize>,
    replacement: Node,
}

pub fn shrink(judge: &Judge, mut kernel: Kernel, mut failure: Failure) -> (Kernel, Failure) {
    // Each pass goes from large cuts to small ones, and does not go back after a success.
    let mut tried = 0;
    let mut has_shrunk = false;
    loop {
        let candidates = candidates(&kernel);
        let batch: Vec<_> = candidates.into_iter().skip(tried).take(BATCH).collect();
        if batch.is_empty() {
            if !has_shrunk {
                return (kernel, failure);
            }
            (tried, has_shrunk) = (0, false);
            continue;
        }
        let verdicts = judge.verdicts(&batch);
        tried += batch.len();
        for (index, (candidate, verdict)) in batch.iter().zip(verdicts).enumerate() {
            if let Verdict::Failed(same) = verdict
                && same.kind == failure.kind
            {
                (kernel, failure, has_shrunk) = (candidate.clone(), same, true);
                tried -= batch.len() - index;
                break;
            }
        }
    }
}

/// The kernels that one cut gives, the smallest first.
fn candidates(kernel: &Kernel) -> Vec<Kernel> {
    let mut cuts = Vec::new();
    for (index, (_, definition)) in kernel.definitions.iter().enumerate() {
        collect_cuts(definition, &[index], &mut cuts);
    }
    let size = kernel.source().len();
    let mut smaller: Vec<_> = cuts.into_iter().map(|cut| apply(kernel, cut)).collect();
    smaller.retain(|candidate| candidate.source().len() < size && candidate.is_complete());
    smaller.sort_by_cached_key(|candidate| candidate.source().len());
    smaller
}

fn collect_cuts(node: &Node, path: &[usize], cuts: &mut Vec<Cut>) {
    let children = |kind| node.children.iter().filter(move |child| child.kind == kind);
    let replacements: Vec<_> = match node.kind {
        Kind::Statement => (children(Kind::Block).cloned())
            .chain([Node::text("")])
            .collect(),
        Kind::Value => (children(Kind::Value).cloned())
            .chain([Node::value("n", [])])
            .collect(),
        Kind::Fixed | Kind::Block => Vec::new(),
    };
    cuts.extend(replacements.into_iter().map(|replacement| Cut {
        path: path.to_vec(),
        replacement,
    }));
    for (index, child) in node.children.iter().enumerate() {
        collect_cuts(child, &[path, &[index]].concat(), cuts);
    }
}

fn apply(kernel: &Kernel, cut: Cut) -> Kernel {
    let mut kernel = kernel.clone();
    let mut node = &mut kernel.definitions[cut.path[0]].1;
    for &index in &cut.path[1..] {
        node = &mut node.children[index];
    }
    *node = cut.replacement;
    kernel
}
