//! `check`, `explain`, and what every command owes a terminal.

use serde_json::json;
use tempfile::TempDir;

use crate::support::{self, folder_with};
use crate::{CLEAN, LEFT, contents_of, graphshift_in, json_of, shell};

const NAME: &str = "cudaGraphicsGLRegisterBuffer";

fn mixed_project() -> TempDir {
    let twice = format!("{LEFT}void again() {{ {NAME}(1, 1, 1); }}\n");
    folder_with(&[
        ("clean.cu", CLEAN),
        ("my dir/é.cpp", &twice),
        ("notes.txt", "cudaMalloc"),
    ])
}

#[test]
fn text_gives_places_with_their_lines_rows_names_and_totals() {
    let project = mixed_project();
    let before = contents_of(&project);
    graphshift_in(&project, "check .")
        .exits(1)
        .prints("--> my dir/é.cpp:2:15")
        .prints("2 | void bind() { cudaGraphicsGLRegisterBuffer(0, 0, 0); }")
        .prints("0         0  clean.cu")
        .prints("2         0  my dir/é.cpp")
        .prints(&format!("     2  {NAME}"))
        .prints("3 files: 1 migrated, 1 left for a person, 1 unchanged.");
    assert_eq!(contents_of(&project), before);
}

#[test]
fn the_exit_status_tells_done_from_left_from_failed() {
    let project = mixed_project();
    graphshift_in(&project, "check clean.cu").exits(0);
    graphshift_in(&project, "migrate . --out out").exits(1);
    graphshift_in(&project, "check missing")
        .exits(2)
        .complains("cannot read missing");
    graphshift_in(&project, "check . -o no/such/file")
        .exits(2)
        .complains("cannot write no/such/file");
    graphshift_in(&project, "migrate .")
        .exits(2)
        .complains("--in-place");
}

#[test]
fn json_has_the_same_facts() {
    let report = json_of(graphshift_in(mixed_project(), "check . --format json").exits(1));
    assert_eq!(report["version"], 1);
    assert_eq!(report["totals"]["errors"], 2);
    assert_eq!(report["unsupported"], json!([{ "name": NAME, "uses": 2 }]));
    let [clean, left] = [&report["files"][0], &report["files"][1]];
    assert_eq!(
        [&clean["new_path"], &clean["status"]],
        ["clean.sycl.cpp", "migrated"]
    );
    assert_eq!(clean["migrated"]["cudaDeviceSynchronize"], 1);
    assert_eq!(left["status"], "needs-person");
    let place = ["line", "column", "end_column"].map(|field| &left["diagnostics"][0][field]);
    assert_eq!(place, [2, 15, 15 + NAME.len()]);
}

#[test]
fn sarif_describes_its_rules_and_escapes_its_addresses() {
    let report = json_of(graphshift_in(mixed_project(), "check . --format sarif").exits(1));
    assert_eq!(report["version"], "2.1.0");
    let (run, result) = (&report["runs"][0], &report["runs"][0]["results"][0]);
    assert_eq!(run["results"].as_array().unwrap().len(), 2);
    assert_eq!(run["tool"]["driver"]["rules"][0]["id"], result["ruleId"]);
    assert_eq!(result["level"], "error");
    let place = &result["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "my%20dir/%C3%A9.cpp");
    assert_eq!(
        [
            &place["region"]["startLine"],
            &place["region"]["startColumn"]
        ],
        [2, 15]
    );
}

#[test]
fn sarif_addresses_lead_to_their_files_and_braces_are_doubled() {
    let rule = "[[rule]]\nname = \"mine\"\nkind = \"function\"\nstatus = \"unsupported\"\nnote = \"Write T{0}.\"\n";
    let project = folder_with(&[
        ("a [1]/graphshift.toml", rule),
        ("a [1]/src/b.cu", "int b = mine();\n"),
    ]);
    let root = project.path().canonicalize().unwrap().join("a [1]");
    let file = root.join("src/b.cu");
    let run_in = |folder: &std::path::Path, path: &std::path::Path| {
        let mut command = support::graphshift();
        command
            .current_dir(folder)
            .args(["check", "--format", "sarif"])
            .arg(path);
        json_of(support::run(&mut command).exits(1))["runs"][0].take()
    };
    let address = |run: &serde_json::Value| {
        run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"].clone()
    };

    let run = run_in(&root, "src".as_ref());
    assert_eq!(
        address(&run),
        json!({ "uri": "src/b.cu", "uriBaseId": "%SRCROOT%" })
    );
    let base = run["originalUriBaseIds"]["%SRCROOT%"]["uri"]
        .as_str()
        .unwrap();
    assert!(base.ends_with("/a%20%5B1%5D/"), "{base}");
    let whole = format!("{base}src/b.cu");
    assert_eq!(
        url::Url::parse(&whole).unwrap().to_file_path().unwrap(),
        file
    );
    let text = run["results"][0]["message"]["text"].as_str().unwrap();
    assert!(text.ends_with("Write T{{0}}."), "{text}");

    let elsewhere = tempfile::tempdir().unwrap();
    assert_eq!(
        address(&run_in(elsewhere.path(), &root)),
        json!({ "uri": whole })
    );
}

#[test]
fn explain_takes_every_code_and_any_spelling_of_a_name() {
    let listed = graphshift_in(".", "explain").exits(0).stdout;
    let codes: Vec<_> = listed.lines().map(|line| &line[..5]).collect();
    assert!(
        codes.len() > 20 && codes.is_sorted_by(|a, b| a < b),
        "{listed}"
    );
    graphshift_in(".", "explain gs207")
        .exits(0)
        .prints("graphshift flags");
    for spelling in ["cudaGraphLaunch", "cudaGraphLaunch()", "gsGraphLaunch"] {
        graphshift_in(".", &format!("explain {spelling}"))
            .exits(0)
            .prints("Becomes: gsGraphLaunch");
    }
    graphshift_in(".", &format!("explain {NAME}"))
        .exits(0)
        .prints("unsupported");
    graphshift_in(".", "explain GS2O7")
        .exits(2)
        .complains("the nearest is `GS207`");
    graphshift_in(".", "explain cudaGraphLuanch")
        .exits(0)
        .prints("the nearest is `cudaGraphLaunch`");
}

#[test]
fn progress_and_colour_go_to_a_terminal_only() {
    let project = folder_with(&[("left.cu", LEFT)]);
    for number in 0..300 {
        support::write(project.path().join(format!("{number}.cu")), CLEAN);
    }
    let at_terminal = |variables: &str| {
        let script = format!(
            "env -u CI TERM=xterm {variables} script -qec '\"$GRAPHSHIFT\" check .' /dev/null"
        );
        shell(&project, &script)
            .exits(1)
            .prints("Migrating [")
            .stdout
    };
    const BOLD: &str = "\x1b[1m";
    assert!(at_terminal("").contains(BOLD));
    assert!(!at_terminal("NO_COLOR=1").contains(BOLD));
    let piped = shell(&project, "env -u CI \"$GRAPHSHIFT\" check .").exits(1);
    assert!(
        piped.stderr.is_empty() && !piped.stdout.contains('\x1b'),
        "{piped}"
    );
    graphshift_in(&project, "check left.cu --color always").prints(BOLD);
}

#[test]
fn control_characters_in_names_and_sources_do_not_reach_the_terminal() {
    let source = LEFT.replace("0); }", "0); } // \x1b[2J\x07");
    let ran = graphshift_in(
        folder_with(&[("a\x1b[2J.cu", source)]),
        "check . --color always",
    )
    .exits(1);
    assert!(
        !ran.stdout.contains("\x1b[2J") && !ran.stdout.contains('\x07'),
        "{ran:?}"
    );
}

#[test]
fn help_has_examples_and_completions_load() {
    graphshift_in(".", "--help").exits(0).prints("Exit status");
    for command in [
        "check",
        "migrate",
        "diff",
        "run",
        "explain",
        "flags",
        "runtime",
        "completions",
    ] {
        graphshift_in(".", &format!("{command} --help"))
            .exits(0)
            .prints("Example");
    }
    let script = "eval \"$(\"$GRAPHSHIFT\" completions bash)\"; COMP_WORDS=(graphshift mig); COMP_CWORD=1; \
                  _graphshift graphshift mig graphshift; echo \"${COMPREPLY[@]}\"";
    assert_eq!(shell(".", script).exits(0).stdout, "migrate\n");
    for name in ["zsh", "fish"] {
        graphshift_in(".", &format!("completions {name}"))
            .exits(0)
            .prints("in-place");
    }
}

#[test]
fn a_reader_that_stops_early_causes_no_complaint() {
    let project = folder_with(&[("many.cu", LEFT.repeat(2000))]);
    let ran = shell(&project, "\"$GRAPHSHIFT\" check . | head -1").exits(0);
    assert_eq!(ran.stderr, "");
}

#[test]
fn a_makefile_gets_one_diagnostic_if_it_uses_cuda() {
    let project = folder_with(&[
        (
            "Makefile",
            "# nvcc builds this\nCC = nvcc\na: a.cu\n\t$(CC) $<\n",
        ),
        ("docs/Makefile", "all: page.curl\n"),
    ]);
    let ran = graphshift_in(&project, "check .")
        .exits(1)
        .prints("error[GS207]");
    ran.prints("--> Makefile:2:6")
        .prints("graphshift flags")
        .prints("1 error");
}

#[test]
fn the_limits_lie_above_real_code_and_refuse_clearly() {
    let table =
        "static const int table[] = {\n".to_owned() + &"0x1234, 0x5678,\n".repeat(160_000) + "};\n";
    let nested = |depth: usize| {
        format!(
            "{CLEAN}__device__ int f() {{ return {}1{}; }}\n",
            "(".repeat(depth),
            ")".repeat(depth)
        )
    };
    let project = folder_with(&[
        ("ok/big.h", table + CLEAN),
        ("ok/deep.cu", nested(500)),
        ("past/deep.cu", nested(100_000)),
    ]);
    graphshift_in(&project, "check ok")
        .exits(0)
        .prints("2 migrated");
    graphshift_in(&project, "check past")
        .exits(1)
        .prints("1000");

    let huge = std::fs::File::create(project.path().join("ok/huge.cu")).unwrap();
    huge.set_len((64 << 20) + 1).unwrap();
    graphshift_in(&project, "check ok")
        .exits(1)
        .prints("GS202")
        .prints("the limit is 64 MiB");
}

#[test]
fn only_check_lists_every_repeat_of_a_diagnostic() {
    let project = folder_with(&[("many.cu", LEFT.repeat(25))]);
    assert_eq!(
        graphshift_in(&project, "check .")
            .stdout
            .matches("error[")
            .count(),
        25
    );
    let ran =
        graphshift_in(&project, "migrate . --out out").complains("many.cu has 15 more like these");
    assert_eq!(ran.stderr.matches("error[").count(), 10);
}

#[test]
fn scripts_and_meson_files_that_call_nvcc_point_to_build() {
    for (name, text, status) in [
        ("compile.sh", "[ $# = 0 ] && nvcc a.cu", 1),
        ("build", "\"$CUDA_HOME/bin/nvcc\" a.cu", 1),
        ("meson.build", "project('a', 'cuda')", 1),
        ("Makefile", "a: a.cu", 1),
        ("format.sh", "clang-format -i *.cu # not nvcc", 0),
        ("about.sh", "nvcc --version; echo nvcc is there", 0),
    ] {
        let ran = graphshift_in(folder_with(&[(name, text)]), "check .").exits(status);
        let points = ran.stdout.contains("GS207") && ran.stdout.contains("`graphshift build`");
        assert_eq!(points, status == 1, "{ran}");
    }
}
