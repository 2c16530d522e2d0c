//! `graphshift doctor`

use std::io::Write;
use std::path::Path;
use std::{env, fs};

use anstyle::AnsiColor;
use anyhow::Result;

use super::Status;
use crate::driver::facts::FACTS;
use crate::driver::probe::{Device, Probe, SELECTOR};
use crate::driver::{Builder, PINNED_VERSION, Toolchain, ToolchainChoice};
use crate::terminal::printable;

/// What a device may lack, as the probe names it, and what follows from that.
const FEATURES: [(&str, &str); 4] = [
    (
        "doubles",
        "lacks doubles: kernels that use them do not launch",
    ),
    (
        "warps",
        "lacks sub-groups of 32: kernels with warp operations do not launch",
    ),
    ("managed", "lacks managed memory"),
    (
        "graphs",
        "lacks SYCL graphs: nodes are submitted one by one",
    ),
];

#[derive(Debug, clap::Args)]
#[command(after_help = "The exit status is 0 if a device works, and 1 if none does.")]
pub struct Args {
    #[command(flatten)]
    toolchain: ToolchainChoice,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Ok,
    Missing,
    Hidden,
    Fails,
}

/// An entry of the report. Further lines of `text` go below the first.
fn say(verdict: Verdict, text: &str) -> Result<()> {
    let colour = match verdict {
        Verdict::Ok => AnsiColor::Green,
        Verdict::Missing | Verdict::Hidden => AnsiColor::Yellow,
        Verdict::Fails => AnsiColor::BrightRed,
    };
    let (style, word) = (colour.on_default(), format!("{verdict:?}").to_lowercase());
    let lines = Vec::from_iter(text.trim_end().lines().map(printable));
    let text = lines.join("\n           ");
    Ok(writeln!(
        anstream::stdout(),
        "  {style}{word:9}{style:#}{text}"
    )?)
}

fn heading(title: &str) -> Result<()> {
    Ok(writeln!(anstream::stdout(), "{title}")?)
}

pub fn run(args: Args) -> Result<Status> {
    heading("Compiler")?;
    let builder = Builder::with(&args.toolchain, false);
    let toolchain = builder.as_ref().map(|builder| &builder.toolchain);
    match toolchain {
        Ok(toolchain) => describe_compiler(toolchain)?,
        Err(error) => say(Verdict::Fails, &format!("{error:#}"))?,
    }

    heading("Libraries")?;
    let prefix = toolchain.map_or(Path::new(""), |toolchain| &toolchain.prefix);
    for name in FACTS.words("libraries") {
        let title = FACTS.word(&format!("{name}.title"));
        match FACTS.library_folder(name, prefix) {
            Some(folder) => say(Verdict::Ok, &format!("{title} in {}", folder.display()))?,
            None => say(Verdict::Missing, &FACTS.library_advice(name))?,
        }
    }

    heading("Devices")?;
    let works = match &builder {
        Ok(builder) => try_devices(builder)?,
        Err(_) => say(Verdict::Missing, "none can be tried without a compiler").map(|()| false)?,
    };
    Ok(if works {
        Status::Done
    } else {
        Status::NeedsPerson
    })
}

fn describe_compiler(toolchain: &Toolchain) -> Result<()> {
    let path = toolchain.compiler.display();
    let answer = toolchain.command().arg("--version").output();
    let answer = answer.map(|ran| ran.stdout).unwrap_or_default();
    match String::from_utf8_lossy(&answer).lines().next() {
        Some(version) if version.contains(PINNED_VERSION) => {
            say(Verdict::Ok, &format!("{version}\n{path}"))
        }
        Some(version) => say(
            Verdict::Ok,
            &format!(
                "{version}\n{path}\nis not the tested DPC++ {PINNED_VERSION}, which `graphshift setup` installs"
            ),
        ),
        None => say(Verdict::Fails, &format!("{path} does not tell its version")),
    }
}

/// Returns whether one works.
fn try_devices(builder: &Builder) -> Result<bool> {
    let (devices, probe) =
        match Probe::build(builder).and_then(|probe| Ok((probe.devices()?, probe))) {
            Ok(found) => found,
            Err(error) => return say(Verdict::Fails, &format!("{error:#}")).map(|()| false),
        };
    let mut works = false;
    for device in &devices {
        let is_built_for = (device.backend() == "cuda") == (builder.toolchain.target == "nvidia");
        let (verdict, outcome) = if device.is_hidden {
            let selector = env::var(SELECTOR).unwrap_or_default();
            (
                Verdict::Hidden,
                format!("is left out by {SELECTOR}={selector}"),
            )
        } else if !is_built_for {
            (
                Verdict::Hidden,
                "needs another --target: `nvidia` is for NVIDIA GPUs alone, and they take no other"
                    .into(),
            )
        } else {
            match probe.try_on(device) {
                Ok(()) => (Verdict::Ok, "replays a graph with the right result".into()),
                Err(error) => (Verdict::Fails, format!("{error:#}")),
            }
        };
        works |= verdict == Verdict::Ok;
        let Device {
            selector,
            name,
            driver,
            ..
        } = device;
        let title = format!(
            "{selector}  {name}, {} MiB, driver {driver}",
            device.memory_bytes >> 20
        );
        let lines = [vec![title, outcome.trim_end().into()], shortcomings(device)].concat();
        say(verdict, &lines.join("\n"))?;
    }
    if devices.is_empty() {
        say(
            Verdict::Missing,
            "SYCL has no device. The compiler of `graphshift setup` comes with one for the CPU",
        )?;
    }
    if !devices.iter().any(|device| device.is_gpu) {
        for advice in advice_for_gpus_in("/sys/class/drm".as_ref()) {
            say(Verdict::Missing, advice)?;
        }
    }
    Ok(works)
}

fn shortcomings(device: &Device) -> Vec<String> {
    let lacked = FEATURES.iter().filter(|(feature, _)| !device.has(feature));
    let mut lines = Vec::from_iter(lacked.map(|(_, text)| text.to_string()));
    if device.backend() == "level_zero" && !device.has("doubles") {
        lines.push(
            "emulates doubles with OverrideDefaultFP64Settings=1 IGC_EnableDPEmulation=1".into(),
        );
    }
    if device.backend() == "level_zero" && device.allocation_bytes < device.memory_bytes {
        lines.push(format!(
            "allocates more than {} MiB at once only with UR_L0_ENABLE_RELAXED_ALLOCATION_LIMITS=1",
            device.allocation_bytes >> 20
        ));
    }
    lines
}

/// For the cards that Linux lists in `folder`, when SYCL sees none.
fn advice_for_gpus_in(folder: &Path) -> Vec<&'static str> {
    let cards = folder.read_dir().into_iter().flatten().flatten();
    let vendors = Vec::from_iter(
        cards.flat_map(|card| fs::read_to_string(card.path().join("device/vendor"))),
    );
    let known = [
        (
            "0x8086",
            "an Intel GPU that SYCL does not see. It needs Intel's driver (libze-intel-gpu1 and libze1 on\nDebian and Ubuntu), and access to /dev/dri, which the group `render` gives",
        ),
        (
            "0x10de",
            "an NVIDIA GPU that SYCL does not see. It needs SYCL's CUDA adapter, named in UR_ADAPTERS_FORCE_LOAD",
        ),
    ];
    let present = known
        .into_iter()
        .filter(|(id, _)| vendors.iter().any(|vendor| vendor.trim() == *id));
    present.map(|(_, advice)| advice).collect()
}

#[cfg(test)]
mod tests {
    use crate::present::output::write_with_folders;

    #[test]
    fn a_card_without_a_driver_gets_its_vendors_advice_once() {
        let folder = tempfile::tempdir().unwrap();
        for (card, vendor) in [
            ("card0", "0x8086\n"),
            ("renderD128", "0x8086\n"),
            ("card1", "0x1234\n"),
        ] {
            write_with_folders(
                &folder.path().join(card).join("device/vendor"),
                vendor.as_bytes(),
            )
            .unwrap();
        }
        let advice = super::advice_for_gpus_in(folder.path());
        assert!(
            matches!(advice[..], [only] if only.contains("libze-intel-gpu1")),
            "{advice:?}"
        );
    }
}
