//! How diagnostic codes are written.

/// Defines a `static` for each code.
macro_rules! codes {
    ($($name:ident = $id:literal, $severity:ident, $title:literal, $explanation:literal;)*) => {
        $(pub static $name: graphshift_core::Code = graphshift_core::Code {
            id: $id,
            severity: graphshift_core::Severity::$severity,
            title: $title,
            explanation: $explanation,
        };)*
    };
}
pub(crate) use codes;
