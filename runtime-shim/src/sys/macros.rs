//! How C declarations become Rust ones.

/// The value that a cleared C object has. An enum takes its first constant, as not all have a zero.
pub(super) trait Blank: Copy {
    const BLANK: Self;
}

macro_rules! blank_numbers {
    ($($number:ty)*) => { $(impl Blank for $number { const BLANK: Self = 0 as _; })* };
}
blank_numbers!(i8 u8 u16 i32 u32 i64 u64 usize f32 f64);

impl<T> Blank for *const T {
    const BLANK: Self = std::ptr::null();
}

impl<T> Blank for *mut T {
    const BLANK: Self = std::ptr::null_mut();
}

impl<T: Copy> Blank for Option<T> {
    const BLANK: Self = None;
}

impl<T: Blank, const N: usize> Blank for [T; N] {
    const BLANK: Self = [T::BLANK; N];
}

macro_rules! opaque {
    ($name:ident) => {
        #[repr(C)]
        #[derive(Debug, Clone, Copy)]
        pub struct $name {
            _unused: [u8; 0],
        }
    };
}

/// `$prefix` takes the place of the two letters that start each constant, to give CUDA's name.
macro_rules! enumeration {
    ($name:ident: $repr:ident, $prefix:literal; $($constant:ident = $value:expr,)*) => {
        #[repr($repr)]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($constant = $value,)*
        }

        impl Blank for $name {
            const BLANK: Self = [$(Self::$constant),*][0];
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let name = match self {
                    $(Self::$constant => stringify!($constant),)*
                };
                write!(out, "{}{}", $prefix, &name[2..])
            }
        }
    };
}

macro_rules! synonym {
    ($enumeration:ident, $name:ident, $constant:ident) => {
        impl $enumeration {
            pub const $name: Self = Self::$constant;
        }
    };
}

macro_rules! record {
    (comparable $($rest:tt)*) => {
        record!(#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)] $($rest)*);
    };
    ($(#[$derive:meta])? struct $name:ident; $($field:ident: $type:ty,)*) => {
        #[repr(C)]
        #[derive(Debug, Clone, Copy)]
        $(#[$derive])?
        pub struct $name {
            $(pub $field: $type,)*
        }

        record!(default $name = Self { $($field: Blank::BLANK,)* });
    };
    (union $name:ident; $($field:ident: $type:ty,)*) => {
        #[repr(C)]
        #[derive(Clone, Copy)]
        pub union $name {
            $(pub $field: $type,)*
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }

        // SAFETY: a union may hold any bytes.
        record!(default $name = unsafe { std::mem::zeroed() });
    };
    (default $name:ident = $value:expr) => {
        impl Blank for $name {
            const BLANK: Self = $value;
        }

        impl Default for $name {
            fn default() -> Self {
                Self::BLANK
            }
        }
    };
}

macro_rules! method {
    ($name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?) => {
        impl Lib {
            #[doc(hidden)]
            #[inline]
            pub unsafe fn $name(&self, $($parameter: $type),*) $(-> $result)? {
                // SAFETY: the caller's promise is the same.
                unsafe { $name($($parameter),*) }
            }
        }
    };
}

macro_rules! functions {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        unsafe extern "C" {
            $(pub fn $name($($parameter: $type),*) $(-> $result)?;)*
        }
        $(method!($name($($parameter: $type),*) $(-> $result)?);)*
    };
}

macro_rules! other_form {
    (fn $name:ident($($parameter:ident: $type:ty),*) -> $result:ty { $($body:tt)* }) => {
        #[inline]
        pub unsafe extern "C" fn $name($($parameter: $type),*) -> $result {
            // SAFETY: the caller's pointers are null or valid, as for the call that this one stands for.
            unsafe { $($body)* }
        }
        method!($name($($parameter: $type),*) -> $result);
    };
}
