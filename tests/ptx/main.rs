//! Runs each line of `forms.txt` over edge and random operands, and compares a digest of its results
//! with `recording.txt`, which is what the same program printed on an NVIDIA H200.
//!
//! The program is left in Cargo's `target/tmp/ptx-forms`. After a change to the forms, record anew
//! there: `nvcc -arch=sm_90 main.cu && ./a.out`. With a file's name it also saves every result.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::path::Path;

const FORMS_IN_KERNEL: usize = 40;

/// Each `<a/b>` gives a line for each choice. `<=>` repeats the choice before it.
fn expand(line: &str) -> Vec<String> {
    let Some((before, rest)) = line.split_once('<') else {
        return vec![line.to_owned()];
    };
    let (choices, after) = rest.split_once('>').unwrap();
    let each = choices.split('/').flat_map(|choice| {
        let next_choice = after
            .match_indices('<')
            .find(|(at, _)| !after[*at..].starts_with("<=>"));
        let (near, far) = after.split_at(next_choice.map_or(after.len(), |found| found.0));
        expand(&format!(
            "{before}{choice}{}{far}",
            near.replace("<=>", choice)
        ))
    });
    each.collect()
}

/// The constraint and the type for a kind of operand.
fn register(kind: &str) -> (char, &'static str) {
    match kind {
        "h" | "H" | "B" => ('h', "unsigned short"),
        "l" | "g" => ('l', "unsigned long long"),
        "f" | "u" | "k" => ('f', "float"),
        "d" => ('d', "double"),
        _ => ('r', "unsigned"),
    }
}

fn block(form: &str) -> String {
    let (text, exact) = form
        .split_once(" ~ ")
        .map_or((form, None), |it| (it.0, Some(it.1)));
    let names: BTreeSet<_> = text.split('$').skip(1).map(|rest| &rest[..2]).collect();
    let (results, sources): (Vec<&str>, Vec<&str>) = names.iter().partition(|name| **name >= "s");
    let (mut code, mut text) = (
        "  {\n    Sample sample(test, shared);\n".to_owned(),
        text.replace('%', "%%"),
    );
    for (number, name) in results.iter().chain(&sources).enumerate() {
        let (role, kind) = name.split_at(1);
        let value = match role {
            "m" if kind == "g" => "sample.global()".to_owned(),
            "m" => "sample.shared()".to_owned(),
            _ if role >= "s" => "0".to_owned(),
            _ => format!("sample.source<{}>('{role}', '{kind}')", register(kind).1),
        };
        code += &format!("    {} {name} = {value};\n", register(kind).1);
        text = text.replace(&format!("${name}"), &format!("%{number}"));
    }
    let list = |names: &[&str], sign: &str| {
        let each = names
            .iter()
            .map(|name| format!("\"{sign}{}\"({name})", register(&name[1..]).0));
        each.collect::<Vec<_>>().join(", ")
    };
    let (outputs, inputs) = (list(&results, "+"), list(&sources, ""));
    code += &match text.strip_prefix("C++ ") {
        Some(_) => format!("    {}\n", form["C++ ".len()..].replace('$', "")),
        None => format!("    asm volatile(\"{text}\" : {outputs} : {inputs} : \"memory\");\n"),
    };
    let kept = exact.map_or(results.join(", "), |exact| {
        format!("is_near({}, {exact})", results[0])
    });
    code + &format!("    sample.keep({kept});\n  }}\n")
}

fn program(forms: &[String]) -> String {
    let (mut text, mut launches) = ("#include \"harness.cuh\"\n".to_owned(), String::new());
    for (number, forms) in forms.chunks(FORMS_IN_KERNEL).enumerate() {
        text += &format!(
            "__global__ void run{number}(Test test) {{\n  __shared__ uint4 shared[BLOCK];\n"
        );
        text.extend(forms.iter().map(|form| block(form)));
        text += "}\n";
        let first = number * FORMS_IN_KERNEL;
        launches += &format!("  run{number}<<<SAMPLES / BLOCK, BLOCK>>>(test.from({first}));\n");
    }
    let count = forms.len();
    format!(
        "{text}int main(int, char **argv) {{\n  Test test({count});\n{launches}  return test.print({count}, argv[1]);\n}}\n"
    )
}

#[test]
fn every_form_gives_what_the_instruction_gave_on_a_gpu() {
    let lines = include_str!("forms.txt").lines();
    let forms: Vec<_> = lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .flat_map(expand)
        .collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("ptx-forms");
    support::write(folder.join("main.cu"), program(&forms));
    support::write(folder.join("harness.cuh"), include_str!("harness.cuh"));
    support::write(folder.join("forms.txt"), forms.join("\n"));
    let recorded: Vec<_> = include_str!("recording.txt").split_whitespace().collect();
    assert_eq!(
        recorded.len(),
        forms.len(),
        "the recording is of other forms"
    );

    let ran = support::run(&mut support::program(support::build(&folder, &[]))).exits(0);
    let printed: Vec<_> = ran.stdout.split_whitespace().collect();
    assert_eq!(printed.len(), forms.len());
    let differing = (0..forms.len()).filter(|&at| printed[at] != recorded[at]);
    let differing: Vec<_> = differing.map(|at| &forms[at]).collect();
    assert!(differing.is_empty(), "{differing:#?}");
}
