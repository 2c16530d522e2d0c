//! Inline PTX becomes C++ whose effects the analyses know, or is reported with its cause.

use crate::support::{migrate, migrate_project};

/// The migrated file, which has no diagnostic and which a second run leaves alone.
#[track_caller]
fn translated(source: &str) -> String {
    let first = migrate(source);
    assert_eq!(
        first.diagnostics(),
        Vec::<String>::new(),
        "{}",
        first.text()
    );
    assert_eq!(migrate(&first.bytes).text(), first.text());
    first.text()
}

fn kernel(body: &str) -> String {
    format!("__global__ void k(int *p, int x, int y, float f) {{ {body} }}")
}

#[test]
fn statements_become_calls() {
    for (statement, expected) in [
        (
            r#"asm("add" ".s32 %0, %0, -1;" : "+r"(x));"#,
            r#"x = gs::ptx("add.s32"_ptx, x, -1);"#,
        ),
        (
            r#"asm("mov.u32 %0, %tid.y;" : "=r"(x));"#,
            "x = gs::ptx_register(gs::threadIdx().y);",
        ),
        (
            r#"asm("mul.f32 %0, %0, 0f3FC00000;" : "+f"(f));"#,
            "_ptx, f, 1.5f);",
        ),
        (
            r#"asm("st.u32 [%0+-4], %1;" :: "l"(p), "r"(x) : "memory");"#,
            "gs::ptx_offset(p, -4), x);",
        ),
        (
            r#"asm("not.b32 %0, %0;" : "+r"(p[x++]));"#,
            "auto &gs_0_result = p[x++];",
        ),
        (
            r#"if (x) asm("not.b32 %0, %1; not.b32 %0, %1;" : "=r"(x) : "r"(x)); else y++;"#,
            "} while (0); else",
        ),
        (
            "asm(\"neg.s32 %0, %0;\" // why\n : \"+r\"(x));",
            "/* why */ x = ",
        ),
        (
            "\n#define HINT \".cs\"\nasm(\"ld\" HINT \".u32 %0, [%1];\" : \"=r\"(x) : \"l\"(p));",
            "\"ld.cs.u32\"_ptx",
        ),
        (
            "\n#ifdef WIDE\n#define AT(x) \"l\"(x)\n#else\n#define AT(x) \"r\"(x)\n#endif\n#define OUT \"=r\"\nasm(\"ld.u32 %0, [%1];\" : OUT(x) : AT(p));",
            r#"x = gs::ptx("ld.u32"_ptx, p);"#,
        ),
        (
            r#"asm(".pragma \"nounroll\"; neg.s32 %0, %0;" : "+r"(x));"#,
            r#"x = gs::ptx("neg.s32"_ptx, x);"#,
        ),
        (r#"asm("bar.sync 0;");"#, "gs::syncthreads();"),
    ] {
        let text = translated(&kernel(statement));
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn only_files_with_instructions_get_their_header() {
    let has_header = |body| translated(&kernel(body)).contains("graphshift/ptx.hpp");
    assert!(has_header(r#"asm("neg.s32 %0, %0;" : "+r"(x));"#));
    assert!(!has_header(
        r#"asm volatile("" ::: "memory"); asm("bar.sync 0;");"#
    ));
}

#[test]
fn what_is_in_the_way_is_named() {
    for (text, named) in [
        (
            r#""wgmma.fence.sync.aligned;""#,
            "`wgmma.fence.sync.aligned`",
        ),
        (r#""neg.s32 %0, %0; add.hi.s32 %0, %0, 1;""#, "`add.hi.s32`"),
        (r#""cvt.rna.f32.tf32 %0, %0;""#, "`cvt.rna.f32.tf32`"),
        (r#""mov.u32 %0, %%smid;""#, "`%smid`"),
        (r#""{ .reg .b32 t; } mov.b32 %0, t;""#, "`t`"),
        (
            r#""bar.sync 1, 64;""#,
            "`bar.sync` is not translated with these operands",
        ),
        (r#""add.s32 %0, %0, %1;""#, "with these operands"),
        (r#""add.s32 %0, %0, 1 + 2;""#, "not understood at `+`"),
        (r#""AGAIN: bra AGAIN;""#, "label `AGAIN`"),
        (r#""{ .reg .pred p;""#, "spans several"),
        (r#""neg" TYPE " %0, %0;""#, "`TYPE`"),
    ] {
        let default = "#ifndef TYPE\n#define TYPE \".s32\"\n#endif\n";
        let result = migrate(default.to_owned() + &kernel(&format!("asm({text} : \"+r\"(x));")));
        let [found] = &result.migration.diagnostics[..] else {
            panic!("{text}: {:?}", result.diagnostics());
        };
        assert!(
            found.code.id == "GS140" && found.message.contains(named),
            "{}",
            found.message
        );
        assert_eq!(migrate(&result.bytes).text(), result.text());
    }
}

#[test]
fn a_value_from_ptx_may_differ_between_threads() {
    for statement in [
        r#"asm("mov.u32 %0, %%tid.x;" : "=r"(x));"#,
        r#"asm("mov.u32 %0, %%laneid;" : "=r"(x));"#,
        r#"asm("atom.add.u32 %0, [%1], 1;" : "=r"(x) : "l"(p));"#,
        r#"asm("mov.b64 {%0, %1}, %2;" : "=r"(y), "=r"(x) : "l"(p + threadIdx.x));"#,
        r#"asm("{ .reg .b32 t; mov.u32 t, %%tid.x; add.s32 %0, %0, t; }" : "+r"(x));"#,
        r#"asm("{ .reg .b32 t; mov.u32 t, %%tid.x; add.s32 %0, %0, t; }" : "+r"((x)));"#,
    ] {
        let text = translated(&kernel(&format!(
            r#"{statement} if (x) return; asm("bar.sync 0;"); *p = 1;"#
        )));
        assert!(text.contains("gs_active"), "{text}");
    }
}

#[test]
fn callers_in_other_files_inherit_effects() {
    let header = r#"#define WAIT() asm volatile("bar.sync 0;")
        __device__ inline int next(int x) {
          asm("shfl.sync.down.b32 %0, %0, 1, 31, -1;" : "+r"(x));
          return x;
        }"#;
    let main = "#include \"a.cuh\"\n".to_owned()
        + &kernel("if (threadIdx.x > 31) return; WAIT(); *p = next(x);");
    let first = migrate_project(&[("a.cuh", header), ("main.cu", &main)]);
    let text = first[1].text();
    assert!(
        text.contains("gs::warps") && text.contains("gs_active"),
        "{text}"
    );
    let later = migrate_project(&[("a.cuh", &first[0].text()), ("main.cu", &main)]);
    assert_eq!([later[0].text(), later[1].text()], [first[0].text(), text]);
}
