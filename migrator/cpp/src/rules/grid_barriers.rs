use graphshift_core::Effects;

use crate::analysis::{Group, Routine, group_barriers};
use crate::lex::one;
use crate::rewrite::{Rewriter, UNSUPPORTED, structural_rule};

structural_rule! {
    /// A barrier of the whole grid is reported, as SYCL does not run all blocks at once.
    name: "grid-barriers",
    codes: [],
    fixture: r#"
namespace cg = cooperative_groups;
__device__ void wait_for_all() {
  cg::grid_group grid = cg::this_grid();
  grid.sync();
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let names_grid = |routine: &Routine<'_>| {
        routine
            .sites()
            .iter()
            .any(|site| site.effects.contains(Effects::GRID_GROUP))
    };
    let barriers = rewriter
        .view
        .routines()
        .filter(names_grid)
        .flat_map(group_barriers);
    for (at, _) in barriers.filter(|&(_, group)| group == Group::Grid) {
        let help = "SYCL does not run all blocks at once: end the kernel here, and launch the rest as another";
        rewriter.report(
            &UNSUPPORTED,
            one(at),
            "a barrier of the whole grid has no SYCL migration",
            help,
        );
    }
}
