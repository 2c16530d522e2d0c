//! How large textures and surfaces may be: the sizes of a Hopper GPU.

// Width, height, and depth or layers.
pub const MAX_FLAT: [usize; 3] = [131_072, 65_536, 0];
pub const MAX_VOLUME: [usize; 3] = [16_384; 3];
pub const MAX_NARROW_VOLUME: [usize; 3] = [8192, 8192, 32_768];
pub const MAX_LAYERED: [usize; 3] = [32_768, 32_768, 2048];
pub const MAX_GATHERED: [usize; 3] = [32_768, 32_768, 0];
pub const MAX_CUBES: [usize; 3] = [32_768, 32_768, 2046];

pub const MAX_SURFACE_ROW: usize = 32_768;
pub const MAX_PITCHED: [usize; 2] = [131_072, 65_000];
pub const MAX_PITCH: usize = 2_097_120;
pub const PITCH_UNIT: usize = 32;
pub const MAX_LINEAR_TEXELS: usize = 1 << 30;
/// CUDA reports less than it takes.
const REPORTED_LINEAR_TEXELS: usize = 1 << 28;
const REPORTED_MIPMAP_SIDE: usize = 32_768;

/// The answer to an attribute that asks for one of these.
pub fn by_number(attribute: u32) -> Option<usize> {
    let number = attribute as usize;
    Some(match number {
        21 => MAX_FLAT[0],
        22..=23 => MAX_FLAT[number - 22],
        56..=57 => MAX_FLAT[number - 56],
        24..=26 => MAX_VOLUME[number - 24],
        58..=60 => MAX_VOLUME[number - 58],
        47..=49 => MAX_NARROW_VOLUME[number - 47],
        27 | 42 | 61 | 63 => MAX_LAYERED[0],
        28 | 64 => MAX_LAYERED[1],
        29 | 43 | 62 | 65 => MAX_LAYERED[2],
        45..=46 => MAX_GATHERED[number - 45],
        52 | 53 | 66 | 67 => MAX_CUBES[0],
        54 | 68 => MAX_CUBES[2],
        55 => MAX_SURFACE_ROW,
        70..=71 => MAX_PITCHED[number - 70],
        72 => MAX_PITCH,
        51 => PITCH_UNIT,
        69 => REPORTED_LINEAR_TEXELS,
        73 | 74 | 77 => REPORTED_MIPMAP_SIDE,
        _ => return None,
    })
}
