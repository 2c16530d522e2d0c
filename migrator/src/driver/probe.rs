//! Lists SYCL's devices and tries them, with a CUDA program that is migrated and built like any other.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::builder::Builder;
use crate::digest::Key;
use crate::present::output::write_if_changed;
use crate::workspace::{Project, Selection};

pub const SELECTOR: &str = "ONEAPI_DEVICE_SELECTOR";
/// Three launches add up the indices of 64 threads once, twice and three times.
const TOTAL: &str = "12096";

pub struct Probe {
    program: PathBuf,
}

#[derive(Debug)]
pub struct Device {
    /// The value of [`SELECTOR`] that chooses it.
    pub selector: String,
    pub name: String,
    pub is_gpu: bool,
    pub driver: String,
    pub memory_bytes: u64,
    pub allocation_bytes: u64,
    features: String,
    /// Whether the user's [`SELECTOR`] keeps programs from it.
    pub is_hidden: bool,
}

impl Device {
    fn parse(line: &str) -> Option<Device> {
        let mut fields = line.trim_start_matches("ext_oneapi_").split('\t');
        Some(Device {
            selector: fields.next()?.into(),
            name: fields.next()?.trim().into(),
            is_gpu: fields.next()? == "gpu",
            driver: fields.next()?.into(),
            memory_bytes: fields.next()?.parse().ok()?,
            allocation_bytes: fields.next()?.parse().ok()?,
            features: fields.next()?.into(),
            is_hidden: false,
        })
    }

    pub fn backend(&self) -> &str {
        self.selector.split(':').next().unwrap_or_default()
    }

    /// As the program names it.
    pub fn has(&self, feature: &str) -> bool {
        self.features.split(' ').any(|own| own == feature)
    }
}

impl Probe {
    pub fn build(builder: &Builder) -> Result<Probe> {
        let slot = builder.cache.slot(Key::default().with("probe"))?;
        let source = slot.path.join("probe.cu");
        write_if_changed(&source, include_bytes!("probe.cu"))?;
        let mut selection = Selection {
            paths: vec![source],
            ..Selection::default()
        };
        selection.filter.no_ignore = true;
        let stage = builder.stage(&Project::open(&selection)?)?;
        let program = builder.program(&stage, &[])?.path;
        Ok(Probe { program })
    }

    pub fn devices(&self) -> Result<Vec<Device>> {
        let list = |command: &mut Command| -> Result<Vec<Device>> {
            let lines = answer_of(command.arg("list"))?;
            Ok(lines.lines().filter_map(Device::parse).collect())
        };
        // A selector renumbers the devices that it leaves.
        let mut all = list(Command::new(&self.program).env_remove(SELECTOR))?;
        let seen = list(&mut Command::new(&self.program))?;
        for device in &mut all {
            let is_same =
                |it: &Device| (it.backend(), &it.name) == (device.backend(), &device.name);
            device.is_hidden = !seen.iter().any(is_same);
        }
        Ok(all)
    }

    /// Replays the graph there, and checks its result.
    pub fn try_on(&self, device: &Device) -> Result<()> {
        let answer = answer_of(Command::new(&self.program).env(SELECTOR, &device.selector))?;
        let total = answer.lines().last().unwrap_or_default();
        ensure!(
            total == TOTAL,
            "the graph computed {total} instead of {TOTAL}"
        );
        Ok(())
    }
}

fn answer_of(command: &mut Command) -> Result<String> {
    let ran = command.output().context("cannot start the test program")?;
    let [answer, messages] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(
        ran.status.success(),
        "the test program ended with {}\n{messages}",
        ran.status
    );
    Ok(answer.into_owned())
}
