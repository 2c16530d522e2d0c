use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo:rerun-if-changed=kernels/signal.cu");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let status = Command::new("nvcc")
        .args(["--ptx", "-arch=compute_80", "-DBLOCK=128"])
        .arg("kernels/signal.cu")
        .arg("-o")
        .arg(out.join("signal.ptx"))
        .status()
        .expect("nvcc is on the PATH");
    assert!(status.success(), "the kernels did not compile");
}
