//! What the test of an `#if` comes to in a build that is not for HIP, or not for NVIDIA's devices.

/// Tests that nest deeper are not decided.
const DEEPEST: usize = 16;

pub fn is_hip_macro(name: &[u8]) -> bool {
    matches!(
        name,
        b"__HIPCC__"
            | b"__HIP__"
            | b"__HIP_DEVICE_COMPILE__"
            | b"__HIP_PLATFORM_AMD__"
            | b"__HIP_PLATFORM_HCC__"
            | b"__AMDGCN__"
            | b"__AMDGPU__"
    ) || name.starts_with(b"__gfx")
        || name.ends_with(b"USE_HIP")
        || name.ends_with(b"USE_ROCM")
}

/// The SYCL compiler defines it in the device's pass for NVIDIA GPUs.
pub fn is_ptx_macro(name: &[u8]) -> bool {
    name == b"__NVPTX__"
}

pub type IsUndefined = fn(&[u8]) -> bool;

/// None if it depends on other macros. `test` has no blanks.
pub fn value_without(test: &str, is_undefined: IsUndefined) -> Option<bool> {
    value(test, is_undefined, DEEPEST)
}

fn value(test: &str, is_undefined: IsUndefined, depth: usize) -> Option<bool> {
    let depth = depth.checked_sub(1).filter(|_| !test.contains('?'))?;
    for (operator, decisive) in [("||", true), ("&&", false)] {
        let operands = split(test, operator);
        if operands.len() > 1 {
            let values: Vec<_> = operands
                .iter()
                .map(|part| value(part, is_undefined, depth))
                .collect();
            return match values.contains(&Some(decisive)) {
                true => Some(decisive),
                false => (!values.contains(&None)).then_some(!decisive),
            };
        }
    }
    if ["=", "<", ">"]
        .iter()
        .any(|sign| split(test, sign).len() > 1)
    {
        return None;
    }
    if let Some(operand) = test.strip_prefix('!') {
        return value(operand, is_undefined, depth).map(|found| !found);
    }
    let test = test.strip_prefix("defined").unwrap_or(test);
    match test
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'))
    {
        Some(inner) => value(inner, is_undefined, depth),
        None => (test.bytes().all(graphshift_core::is_name_byte) && is_undefined(test.as_bytes()))
            .then_some(false),
    }
}

/// At each operator outside parentheses.
fn split<'t>(test: &'t str, operator: &str) -> Vec<&'t str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, found) in test.char_indices() {
        depth += i32::from(found == '(') - i32::from(found == ')');
        if depth == 0 && at >= start && test[at..].starts_with(operator) {
            parts.push(&test[start..at]);
            start = at + operator.len();
        }
    }
    parts.push(&test[start..]);
    parts
}
