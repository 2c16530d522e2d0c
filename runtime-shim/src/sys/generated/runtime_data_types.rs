// Generated from the C headers by `UPDATE_BINDINGS=1 cargo test --test rust bindings`.

#[allow(unused_imports)]
use super::{super::prelude::*, *};

enumeration! {
    gsDataType: u32, "CUDA";
    GS_R_16F = 2,
    GS_C_16F = 6,
    GS_R_16BF = 14,
    GS_C_16BF = 15,
    GS_R_32F = 0,
    GS_C_32F = 4,
    GS_R_64F = 1,
    GS_C_64F = 5,
    GS_R_4I = 16,
    GS_C_4I = 17,
    GS_R_4U = 18,
    GS_C_4U = 19,
    GS_R_8I = 3,
    GS_C_8I = 7,
    GS_R_8U = 8,
    GS_C_8U = 9,
    GS_R_16I = 20,
    GS_C_16I = 21,
    GS_R_16U = 22,
    GS_C_16U = 23,
    GS_R_32I = 10,
    GS_C_32I = 11,
    GS_R_32U = 12,
    GS_C_32U = 13,
    GS_R_64I = 24,
    GS_C_64I = 25,
    GS_R_64U = 26,
    GS_C_64U = 27,
    GS_R_8F_E4M3 = 28,
    GS_R_8F_E5M2 = 29,
    GS_R_8F_UE8M0 = 30,
    GS_R_6F_E2M3 = 31,
    GS_R_6F_E3M2 = 32,
    GS_R_4F_E2M1 = 33,
}
synonym!(gsDataType, GS_R_8F_UE4M3, GS_R_8F_E4M3);
pub use super::gsDataType as gsDataType_t;
