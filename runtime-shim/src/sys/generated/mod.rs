// Generated from the C headers by `cargo xtask`.

mod constants;
pub use constants::*;
mod enums;
pub use enums::*;
mod functions;
pub use functions::*;
mod types;
pub use types::*;
