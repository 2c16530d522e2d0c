// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

pub const GS_VERSION: u32 = 13000;
