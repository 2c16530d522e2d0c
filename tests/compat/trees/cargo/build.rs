use std::env;
use std::path::PathBuf;

fn main() {
    println!("cargo:rerun-if-changed=kernels/signal.sycl.cpp");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let status = graphshift_shim::build::Nvcc::new()
        .args(["--ptx", "-arch=compute_80", "-DBLOCK=128"])
        .arg("kernels/signal.sycl.cpp")
        .arg("-o")
        .arg(out.join("signal.ptx"))
        .status()
        .expect("nvcc is on the PATH");
    assert!(status.success(), "the kernels did not compile");
}
