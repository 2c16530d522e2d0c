use crate::lex::Word;
use crate::rewrite::{Rewriter, structural_rule};

structural_rule! {
    /// `#pragma unroll` before something that is no loop becomes a comment, since only nvcc ignores it there.
    name: "unrolling",
    codes: [],
    fixture: r#"
__device__ int triangle() {
#pragma unroll
  int sum = 0;
#pragma unroll 4
  for (int i = 1; i <= 8; ++i) sum += i;
  return sum;
}
"#,
}

fn apply(rewriter: &mut Rewriter<'_>) {
    let (view, source) = (rewriter.view, rewriter.source);
    for line in &source.directives {
        if source.bytes(line.start) != b"pragma"
            || !matches!(source.bytes(line.start + 1), b"unroll" | b"nounroll")
        {
            continue;
        }
        let offset = source.offset(line.start);
        let code = &source.code[0];
        let earlier = view
            .sites
            .partition_point(|site| site.at < code.end && source.offset(site.at) < offset);
        let start = view.sites[..earlier]
            .last()
            .map_or(code.start, |site| site.at);
        let Some(next) = (start..code.end).find(|&at| source.offset(at) > offset) else {
            continue;
        };
        let may_be_loop = matches!(source.word(next), Word::For | Word::While | Word::Do)
            || view.is_macro(next)
            || source.looks_like_macro(next);
        if !may_be_loop
            && let Some(hash) = source.pragma_before(next)
            && (hash.start as usize) < offset
        {
            rewriter.changes.patch(hash).before = "// ".into();
        }
    }
}
