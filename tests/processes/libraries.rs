//! Several migrated libraries in one process, whose kernels and variables have the same names.

use std::path::Path;

use crate::support::{self, Ran};
use crate::{build_with_cmake, input, start};

/// Runs a script in `folder`, with the compiler in `$CXX` and the inputs' folder in `$INPUTS`.
fn shell(folder: &Path, script: &str) -> Ran {
    let mut command = support::program("sh");
    command
        .current_dir(folder)
        .args(["-ec", script])
        .env("GRAPHSHIFT", env!("CARGO_BIN_EXE_graphshift"))
        .env("CXX", support::compiler())
        .env("INPUTS", input(""));
    support::run(&mut command).exits(0)
}

fn plugin_line(value: u32) -> String {
    let wanted = format!("{} and {value}", value * 101);
    format!("plugin {value}: got {wanted}, want {wanted}; errors 0 0\n")
}

fn check_plugins(folder: &Path) {
    for (mode, plugins) in [
        ("two", &[1, 2, 1][..]),
        ("swap", &[1, 2, 1]),
        ("reload", &[1, 1, 1]),
        ("reload-often", &[1; 32]),
        ("share", &[2]),
    ] {
        let lines: String = plugins.iter().map(|&value| plugin_line(value)).collect();
        let ran = start(&folder.join("loader"), mode, &[]).exits(0);
        assert_eq!((ran.stdout, &*ran.stderr), (lines + "done\n", ""), "{mode}");
    }
}

#[test]
fn plugins_built_by_cmake_are_apart_and_share_streams() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["-DGRAPHSHIFT_TARGET=cpu"];
    check_plugins(&build_with_cmake(
        &input("plugins"),
        folder.path(),
        &options,
    ));
}

#[test]
fn plugins_built_with_the_flags_are_apart_and_share_streams() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    shell(
        folder,
        r#"cp "$INPUTS"/plugins/plugin.cu "$INPUTS"/plugin-user.cu .
           "$GRAPHSHIFT" migrate . --out out
           "$CXX" -shared -fPIC -DVALUE=1 out/plugin.sycl.cpp $("$GRAPHSHIFT" flags) -o liba.so
           "$CXX" -shared -fPIC -DVALUE=2 out/plugin.sycl.cpp $("$GRAPHSHIFT" flags) -o libb.so
           "$CXX" -fno-pie -no-pie out/plugin-user.sycl.cpp ./liba.so $("$GRAPHSHIFT" flags) -o user
           cc "$INPUTS"/plugins/loader.c -ldl -o loader"#,
    );
    check_plugins(folder);
    assert_eq!(
        start(&folder.join("user"), "", &[]).exits(0).stdout,
        plugin_line(1) + "program: 101 101, own 7, error 0\n"
    );

    // One object file has one set of kernels, whichever libraries hold it.
    shell(folder, "cp liba.so libb.so");
    start(&folder.join("loader"), "two", &[])
        .exits(0)
        .complains("./liba.so and ./libb.so link the same object file");
}

/// What a twin prints when its variables have been through `steps` launches, and its managed one
/// through `calls`.
fn twin_line(twin: u32, steps: u32, calls: u32) -> String {
    let (read, own) = (1001 * twin, (twin + steps - 1) * twin);
    let (steps, calls) = (10 * twin + steps, 100 * twin + calls);
    format!("{twin}: {read} {steps} {own}, steps {steps}, calls {calls}, error 0\n")
}

fn check_twins(folder: &Path) {
    shell(
        folder,
        r#"c++ -c "$INPUTS"/twins-host.cpp
           c++ twins-host.o -ldl -o host
           c++ twins-host.o -ldl -Wl,--no-as-needed ./libtwin1.so ./libtwin2.so -Wl,-rpath,. -o linked-host"#,
    );
    let check = |host: &str, steps: &str, replay: &str, lines: &[&str]| {
        let ran = start(&folder.join(host), steps, &[("GRAPHSHIFT_REPLAY", replay)]).exits(0);
        assert_eq!((&ran.stdout, &*ran.stderr), (&lines.concat(), ""), "{ran}");
    };
    let [one, two] = [1, 2].map(|twin| twin_line(twin, 1, 1));
    let [one_again, two_again] = [1, 2].map(|twin| twin_line(twin, 2, 2));
    for (host, scope) in [
        ("host", "local"),
        ("host", "global"),
        ("linked-host", "local"),
    ] {
        let steps = format!("{scope} o1 o2 a1 w1 w2 w1 w2");
        check(host, &steps, "auto", &[&one, &two, &one_again, &two_again]);
    }
    // A library that is loaded again starts afresh, and may use what an earlier one made.
    let steps = "global o1 a1 w1 c1 o1 w1 c1 o2 w2 c2 o1 w1";
    check("host", steps, "native", &[&one, &one, &two, &one]);
    // Unloading waits for queued work, and leaves a graph that cannot launch: invalid device function.
    let unloaded = "the queued work ended\nlaunch 98, destroy 0\n";
    let steps = "local o1 o2 a1 w2 s1 c1 f2 w2 r2 a2 w2";
    let after_reset = twin_line(2, 1, 3);
    check(
        "host",
        steps,
        "native",
        &[&two, unloaded, &two_again, &after_reset],
    );
}

#[test]
fn a_host_that_gxx_built_loads_and_unloads_twins_built_by_cmake() {
    let folder = tempfile::tempdir().unwrap();
    let options = ["-DCMAKE_BUILD_TYPE=Release"];
    let build = build_with_cmake(&input("twins"), folder.path(), &options);
    check_twins(&build);
    assert_eq!(
        start(&build.join("c-host"), "", &[]).exits(0).stdout,
        twin_line(1, 1, 1) + &twin_line(2, 1, 1)
    );

    let list = "cmake_minimum_required(VERSION 3.20)\nproject(user CXX)\nfind_package(twins REQUIRED)\n\
                add_executable(user main.cpp)\ntarget_link_libraries(user twin1)\n";
    let source = "extern \"C\" void *stream1(), *buffer1(), work1(void *, void *);\n\
                  int main() { work1(stream1(), buffer1()); }\n";
    support::write(folder.path().join("user/CMakeLists.txt"), list);
    support::write(folder.path().join("user/main.cpp"), source);
    shell(
        folder.path(),
        r#"cmake --install out/build --prefix installed
           rm -r out
           cmake -S user -B user -DCMAKE_CXX_COMPILER=c++ -DCMAKE_PREFIX_PATH="$PWD/installed"
           cmake --build user"#,
    );
    let ran = start(&folder.path().join("user/user"), "", &[]).exits(0);
    assert_eq!(ran.stdout, twin_line(1, 1, 1));
}

#[test]
fn a_host_that_gxx_built_loads_and_unloads_twins_built_with_the_flags() {
    let folder = tempfile::tempdir().unwrap();
    shell(
        folder.path(),
        r#""$GRAPHSHIFT" migrate "$INPUTS"/twins --out out
           for value in 1 2; do
             "$CXX" -shared -fPIC -DVALUE=$value out/*.sycl.cpp $("$GRAPHSHIFT" flags) -o libtwin$value.so
           done"#,
    );
    check_twins(folder.path());
}

/// The loader then finalizes the libraries before the exit handlers that SYCL's start registered.
#[test]
fn a_linked_library_that_starts_the_device_before_main_survives_odd_endings() {
    let folder = tempfile::tempdir().unwrap();
    shell(
        folder.path(),
        r#""$GRAPHSHIFT" migrate "$INPUTS"/endings --out out
           "$CXX" -shared -fPIC -Dmain=end out/main.sycl.cpp $("$GRAPHSHIFT" flags) -o libendings.so
           echo 'int end(int, char **); int main(int n, char **v) { return end(n, v); }' >main.cpp
           c++ main.cpp ./libendings.so -o program"#,
    );
    let end = |how| start(&folder.path().join("program"), how, &[("START_EARLY", "1")]);
    end("callback")
        .exits(7)
        .prints("early handler\ndestructor\n");
    end("fork-after-host-function")
        .exits(0)
        .prints("destructor\nparent: 5\nafterwards: 0\n");
}
