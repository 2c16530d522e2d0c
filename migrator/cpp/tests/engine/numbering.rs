//! A compiler reads the original's line numbers in a migrated file.

use std::process::Command;

use graphshift_cpp::{original_lines, with_line_numbers};

use crate::support::migrate;

const SOURCE: &str = r#"// Each `at(N)` stands on line N.
#define at(line) seen line __LINE__ __FILE__
#if 0
__global__ void skipped() {
}
#else
at(7)
#endif
__global__
void kernel(int *out, int n) {
  at(11);
  if (threadIdx.x >= n) return;
  out[0] = at(13);
  /* a comment
     that ends here */ out[1] = 1;
  out[2] = at(16);
  __syncthreads();
  out[3] = at(18);
}
#line 100
__global__ void numbered() {
}
"#;

#[test]
fn lines_keep_their_numbers() {
    for line_end in ["\n", "\r\n"] {
        let done = migrate(format!("\u{feff}{}", SOURCE.replace('\n', line_end)));
        let lines = original_lines(&done.original, &done.migration.edits, &done.bytes);
        let numbered = with_line_numbers(&done.bytes, &lines, Some("a \"b\".cu"));
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("graphshift")).unwrap();
        std::fs::write(folder.path().join("graphshift/device.hpp"), "").unwrap();
        std::fs::write(folder.path().join("a.cpp"), &numbered).unwrap();
        let output = Command::new("c++")
            .args(["-E", "-P", "-I.", "a.cpp"])
            .current_dir(folder.path())
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(text.matches("seen").count(), 5, "{text}");
        for line in [7, 11, 13, 16, 18] {
            let seen = format!(r#"seen {line} {line} "a \"b\".cu""#);
            assert!(text.contains(&seen), "{seen} in {text}");
        }
        let numbered = String::from_utf8(numbered).unwrap();
        assert!(
            !numbered
                .split_once("#line 100")
                .unwrap()
                .1
                .contains("#line")
        );
    }
}
