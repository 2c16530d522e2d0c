//! From a file's text to the tokens and the outline of each of its variants.

use std::ops::Range;

use graphshift_core::Decoded;

use super::conditionals::{Conditionals, TooDeep};
use super::lexer::scan;
use super::limits::{MAX_FILE_BYTES, MAX_NESTING};
use super::outline::Outline;
use super::source::Source;

/// Why a file is not read, and at which bytes.
pub struct Refusal(pub Range<usize>, pub String);

/// Calls `read` for each way in which the file's `#if` branches must be read.
pub fn read_variants(
    decoded: &Decoded<'_>,
    mut read: impl FnMut(&Source<'_>, &Outline),
) -> Result<(), Refusal> {
    let too_deep = |TooDeep(range)| {
        Refusal(
            range,
            format!("this is nested more than {MAX_NESTING} deep"),
        )
    };
    let text = &*decoded.text;
    if text.len() > MAX_FILE_BYTES {
        return Err(Refusal(
            0..0,
            format!("the file has more than {MAX_FILE_BYTES} bytes"),
        ));
    }
    let tokens = scan(&decoded.scannable());
    let conditionals = Conditionals::new(text, &tokens).map_err(too_deep)?;
    for variant in &conditionals.variants {
        let source = Source::new(text, &tokens, &conditionals, variant).map_err(too_deep)?;
        read(&source, &Outline::new(&source));
    }
    Ok(())
}
