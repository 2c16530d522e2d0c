//! `setup`, on a machine whose PATH has only the tools that a test gives it. The conda client and pip
//! are stand-ins unless a test says otherwise; `scripts/check-install` runs it with the real client.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use graphshift::driver::facts::FACTS;
use tempfile::TempDir;

use crate::support::{Ran, graphshift, program, repository, run, write};

/// Both stand-ins note their calls, and make the prefix before they may fail.
const PROLOGUE: &str = r#"#!/bin/sh
PATH=/usr/bin:/bin
for word; do
  case $last in --prefix) prefix=$word ;; -r) wanted=$(cat "$word") ;; esac
  last=$word
done
"#;
const CLIENT: &str = r#"
echo "client $last" >>"$HOME/calls"
mkdir -p "$prefix/bin"
cp "$HOME/python" "$prefix/bin/python3"
cp /bin/true "$prefix/bin/icpx"
[ "$FAILING" != client ]
"#;
const PYTHON: &str = r#"
[ "$wanted" ] || exit 0
echo "pip ${wanted%%=*}" >>"$HOME/calls"
mkdir -p "$prefix/include/oneapi/dpl"
[ "$FAILING" != "${wanted%%=*}" ]
"#;

struct Machine(TempDir);

impl Machine {
    fn new() -> Machine {
        let machine = Machine(tempfile::tempdir().unwrap());
        fs::create_dir(machine.path("bin")).unwrap();
        // A child writes them: a file that this process had open may be busy when it is started.
        for (name, body) in [("client", CLIENT), ("python", PYTHON)] {
            let text = machine.path(name).with_extension("txt");
            write(&text, format!("{PROLOGUE}{body}"));
            run(program("cp").arg(text).arg(machine.path(name))).exits(0);
            fs::set_permissions(machine.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        }
        machine
    }

    fn with_stand_ins() -> Machine {
        let machine = Machine::new();
        machine.offer("micromamba", machine.path("client"));
        machine.offer("python3", machine.path("python"));
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn offer(&self, name: &str, tool: PathBuf) {
        symlink(tool, self.path("bin").join(name)).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = graphshift();
        command
            .env_clear()
            .env("HOME", self.0.path())
            .env("PATH", self.path("bin"));
        command
            .args(arguments.split(' '))
            .current_dir(repository(""));
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        run(&mut self.command(arguments))
    }

    /// The stand-ins' calls since the last time.
    fn calls(&self) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap_or_default();
        write(self.path("calls"), "");
        calls.lines().map(str::to_owned).collect()
    }
}

fn pip_calls() -> Vec<String> {
    let libraries = FACTS.words("libraries").iter();
    let packages = libraries.flat_map(|name| FACTS.words(&format!("{name}.packages")));
    Vec::from_iter(packages.map(|it| format!("pip {}", it.split('=').next().unwrap())))
}

#[test]
fn whatever_lacks_the_compiler_names_the_command() {
    let machine = Machine::new();
    for line in [
        "run samples/saxpy",
        "run samples/rust-cudarc",
        "build samples/smoothing",
        "flags",
    ] {
        machine.run(line).exits(2).complains("`graphshift setup`");
    }
    let report = machine.run("doctor").exits(1);
    assert_eq!(
        report.stdout.matches("`graphshift setup`").count(),
        3,
        "{report}"
    );
}

#[test]
fn what_is_installed_is_found_and_not_installed_again() {
    let machine = Machine::with_stand_ins();
    let first = machine
        .run("setup")
        .exits(0)
        .complains("[8/8] onedpl-devel==");
    assert_eq!(machine.calls()[1..], pip_calls());
    machine
        .run("flags --compile --with dpl")
        .exits(0)
        .prints(FACTS.word("libraries.folder"));
    assert_eq!(machine.run("setup").exits(0).stdout, first.stdout);
    assert_eq!(machine.calls(), [""; 0]);
}

#[test]
fn an_interrupted_setup_is_not_used_and_goes_on() {
    let machine = Machine::with_stand_ins();
    let failing = |step| run(machine.command("setup").env("FAILING", step)).exits(2);
    failing("client").complains("goes on from here");
    machine
        .run("flags --compile")
        .exits(2)
        .complains("no SYCL compiler");
    assert_eq!(machine.calls().len(), 1);

    failing("onemkl-sycl-sparse").complains("cannot install onemkl-sycl-sparse");
    assert_eq!(machine.calls()[1..], pip_calls()[..3]);
    machine.run("flags --compile").exits(0);
    let lacking = machine.run("flags --compile --with dpl").exits(2);
    lacking.complains("`graphshift setup` installs it");

    machine.run("setup").exits(0);
    assert_eq!(machine.calls(), pip_calls()[2..]);
    machine.run("flags --compile --with dpl").exits(0);
}

#[test]
fn setups_at_the_same_time_install_once() {
    let machine = Machine::with_stand_ins();
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| machine.run("setup").exits(0));
        }
    });
    assert_eq!(machine.calls()[1..], pip_calls());
}

#[test]
fn a_conda_client_is_needed_and_fetches_a_pip_that_is_missing() {
    let machine = Machine::new();
    machine
        .run("setup")
        .exits(2)
        .complains("micromamba, mamba, conda");
    machine.offer("conda", machine.path("client"));
    machine.run("setup").exits(0);
    assert_eq!(
        machine.calls()[1..],
        [vec!["client pip".into()], pip_calls()].concat()
    );
    machine.run("flags --compile --with dpl").exits(0);
    assert!(!machine.path(".cache/graphshift/setup-tools").exists());
}

#[test]
fn the_real_pip_refuses_a_wheel_that_is_not_the_pinned_one() {
    let machine = Machine::new();
    let python = run(program("python3").args(["-c", "import sys; print(sys.executable, end='')"]));
    machine.offer("python3", python.exits(0).stdout.into());
    let wheel = format!(
        "wheels/onemkl_sycl_blas-{}-py3-none-any.whl",
        FACTS.word("mkl.version")
    );
    write(machine.path(&wheel), "something else");
    let mut setup = machine.command("setup libraries");
    run(setup
        .env("PIP_NO_INDEX", "1")
        .env("PIP_FIND_LINKS", machine.path("wheels")))
    .exits(2)
    .complains(FACTS.word("sha256.onemkl-sycl-blas"));
}
