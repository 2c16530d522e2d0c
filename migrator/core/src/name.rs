//! The bytes of a C or C++ name.

static NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] =
            matches!(byte as u8, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' | 0x80..);
        byte += 1;
    }
    table
};

pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}
