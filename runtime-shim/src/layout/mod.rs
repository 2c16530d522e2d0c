//! Proofs that the crate's `repr(C)` types lie in memory as the C headers' records do. They are
//! compiled with the tests, against what Clang measured when `cargo xtask` last ran.

/// `layout! { Type = c_record { field: c_field, ... } }` proves the size and the offsets.
///
/// `Type: part of c_record` is for a type that stands for a run of the record's fields, starting with
/// the first that is listed. The type that holds it proves its size.
macro_rules! layout {
    ($type:ty = $record:ident { $($field:tt: $member:ident),* $(,)? }) => {
        #[cfg(test)]
        const _: () = {
            use $crate::layout::measured::$record;
            assert!(size_of::<$type>() == $record::SIZE);
            $(assert!(std::mem::offset_of!($type, $field) == $record::$member);)*
        };
    };
    ($type:ty: part of $record:ident { $($field:tt: $member:ident),* $(,)? }) => {
        #[cfg(test)]
        const _: () = {
            use $crate::layout::measured::$record;
            let start = [$($record::$member),*][0];
            $(assert!(start + std::mem::offset_of!($type, $field) == $record::$member);)*
        };
    };
}

#[cfg(test)]
macro_rules! measured {
    ($record:ident: $size:literal; $($member:ident $offset:literal)*) => {
        #[allow(dead_code, non_snake_case, non_upper_case_globals)]
        pub mod $record {
            pub const SIZE: usize = $size;
            $(pub const $member: usize = $offset;)*
        }
    };
}

/// A record that `sys` has too.
#[cfg(test)]
macro_rules! public {
    ($record:ident: $size:literal; $($member:ident $offset:literal)*) => {
        measured!($record: $size; $($member $offset)*);
        #[cfg(feature = "rust-api")]
        const _: () = {
            assert!(size_of::<crate::sys::$record>() == $size);
            $(assert!(std::mem::offset_of!(crate::sys::$record, $member) == $offset);)*
        };
    };
}

#[cfg(test)]
#[rustfmt::skip]
pub mod measured;
