//! What the environment asks of the runtime, and the messages that it writes back.

use std::fmt::Display;
use std::io::Write;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Replay {
    /// Native graphs where the device has them and they pay.
    #[default]
    Auto,
    /// Native graphs wherever the device allows.
    Native,
    Eager,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub replay: Replay,
    pub max_argument_bytes: Option<usize>,
    pub single_queue: bool,
    /// Splits the first device into this many; 0 leaves devices whole.
    pub sub_devices: u32,
    pub log: bool,
}

impl Settings {
    /// Reads the `GRAPHSHIFT_*` variables through `variable`. An empty one counts as unset.
    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        fn parse<T>(
            variable: &impl Fn(&str) -> Option<String>,
            name: &str,
            expected: &str,
            meaning: impl Fn(&str) -> Option<T>,
        ) -> Result<Option<T>, String> {
            let text = variable(name).filter(|text| !text.is_empty());
            text.map(|text| {
                meaning(&text).ok_or_else(|| format!("{name} is {text:?}, but must be {expected}"))
            })
            .transpose()
        }
        let switch = |name: &str, off: &str, on: &str| {
            parse(&variable, name, &format!("{off} or {on}"), |text| {
                (text == on || text == off).then_some(text == on)
            })
            .map(Option::unwrap_or_default)
        };
        let number = |name: &str| {
            parse(&variable, name, "a whole number", |text| {
                text.parse::<u32>().ok()
            })
        };
        let replay = parse(
            &variable,
            "GRAPHSHIFT_REPLAY",
            "auto, native or eager",
            |text| match text {
                "auto" => Some(Replay::Auto),
                "native" => Some(Replay::Native),
                "eager" => Some(Replay::Eager),
                _ => None,
            },
        )?;
        Ok(Self {
            replay: replay.unwrap_or_default(),
            max_argument_bytes: number("GRAPHSHIFT_MAX_ARG_BYTES")?.map(|bytes| bytes as usize),
            single_queue: switch("GRAPHSHIFT_SINGLE_QUEUE", "0", "1")?,
            sub_devices: number("GRAPHSHIFT_SUBDEVICES")?.unwrap_or(0),
            log: switch("GRAPHSHIFT_LOG", "off", "info")?,
        })
    }

    pub fn info(&self, message: impl Display) {
        if self.log {
            report(message);
        }
    }
}

/// The optimisations that can be turned off. None changes a result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passes {
    pub gates: bool,
    pub merging: bool,
    pub lanes: bool,
    pub late_build: bool,
    pub short_runs: bool,
    pub slots: bool,
    pub direct: bool,
}

impl Passes {
    pub const ALL: Self = Self {
        gates: true,
        merging: true,
        lanes: true,
        late_build: true,
        short_runs: true,
        slots: true,
        direct: true,
    };

    pub fn read(variable: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        const NAME: &str = "GRAPHSHIFT_OPTIMIZE";
        let Some(text) = variable(NAME).filter(|text| !text.is_empty()) else {
            return Ok(Self::ALL);
        };
        let mut passes = Self::default();
        for word in text.split(',') {
            match word {
                "all" => passes = Self::ALL,
                "none" => {}
                "gates" => passes.gates = true,
                "merging" => passes.merging = true,
                "lanes" => passes.lanes = true,
                "late-build" => passes.late_build = true,
                "short-runs" => passes.short_runs = true,
                "slots" => passes.slots = true,
                "direct" => passes.direct = true,
                _ => {
                    return Err(format!(
                        "{NAME} is {text:?}, but must be all, none, or some of gates,merging,lanes,late-build,short-runs,slots,direct"
                    ));
                }
            }
        }
        Ok(passes)
    }
}

/// Explains on standard error what a status code alone cannot.
pub fn report(message: impl Display) {
    let line = format!("graphshift: {message}\n");
    let _ = std::io::stderr().write_all(line.as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passes_are_chosen_by_name() {
        let read = |text: &str| Passes::read(|_| Some(text.into()));
        let chosen = |text: &str| {
            read(text).map(|it| {
                [
                    it.gates,
                    it.merging,
                    it.lanes,
                    it.late_build,
                    it.short_runs,
                    it.slots,
                    it.direct,
                ]
            })
        };
        assert_eq!(chosen(""), Ok([true; 7]));
        assert_eq!(chosen("none"), Ok([false; 7]));
        assert_eq!(
            chosen("late-build,merging,slots"),
            Ok([false, true, false, true, false, true, false])
        );
        assert!(read("fast").is_err_and(|it| it.starts_with("GRAPHSHIFT_OPTIMIZE is \"fast\"")));
    }
}
