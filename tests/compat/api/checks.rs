// What the lists of paths say of a type. Each compiles only while that holds.

/// Exactly these fields, so that programs can still build and destructure it.
macro_rules! record {
    ($type:path; $($field:ident: $field_type:ty),*) => {
        let _ = |$type { $($field: _),* }| ();
        fields!($type; $($field: $field_type),*);
    };
}

macro_rules! fields {
    ($type:ty; $($field:tt: $field_type:ty),*) => {
        $(let _ = |value: &$type| { let _: *const $field_type = &raw const value.$field; };)*
    };
}

/// The members of a union.
macro_rules! members {
    ($type:ty; $($member:ident),*) => { $(std::mem::offset_of!($type, $member);)* };
}

/// Exactly these variants, so that a program's `match` stays exhaustive.
macro_rules! all_variants {
    ($type:ty; $($variant:ident)*) => {{
        type Enum = $type;
        let _ = |value: Enum| match value { $(Enum::$variant { .. } => ()),* };
    }};
}

/// At least these: CUDA's enums grow with CUDA.
macro_rules! variants {
    ($type:ty; $($variant:ident)*) => {{
        type Enum = $type;
        $(let _ = |value: Enum| matches!(value, Enum::$variant { .. });)*
    }};
}

macro_rules! constants {
    ($type:ty; $($name:path),*) => { $(let _: &$type = &$name;)* };
}

macro_rules! implement {
    ([$($bounds:tt)*] $($type:ty),*) => {{
        fn check<T: $($bounds)*>() {}
        $(check::<$type>();)*
    }};
}

fn same<T>(_: Option<T>) {}
