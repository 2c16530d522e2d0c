//! The build script of a migrated package that had none.

fn main() {
    graphshift_shim::build::watch_environment();
    graphshift_shim::build::dependent();
}
