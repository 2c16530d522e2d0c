//! Builds migrated code with a SYCL compiler, through a cache.

mod build_systems;
mod builder;
mod cache;
pub mod cargo;
mod components;
mod depfile;
#[path = "../../embedded/runtime/toolchain/facts.rs"]
pub mod facts;
mod history;
pub(crate) mod install;
mod libraries;
pub(crate) mod probe;
mod released;
pub mod runtime;
mod rustc;
mod shared_components;
mod stage;
mod stand_in;
mod stubs;
mod toolchain;
mod toolkit;
mod tools;

pub use build_systems::usual_build;
pub use builder::Builder;
pub use cache::{Cache, Product};
pub(crate) use components::Component;
pub use history::lend_history;
pub use libraries::Library;
pub use released::{Target, ToolchainOptions};
pub use stage::Stage;
pub use stand_in::{Origin, run_as_nvcc};
pub(crate) use toolchain::ToolchainChoice;
pub use toolchain::{KernelTarget, Language, PINNED_VERSION, Toolchain, find_compiler};
pub use toolkit::Toolkit;
