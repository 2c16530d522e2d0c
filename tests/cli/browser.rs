//! The HTML report, laid out and clicked in Chromium.

use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use crate::support::{self, folder_with};
use crate::{CLEAN, LEFT, graphshift_in};

/// The report allows no script, so a page around it does the looking.
const PROBE: &str = include_str!("probe.html");

fn look_at(folder: &std::path::Path) -> Value {
    let named = std::env::var("CHROMIUM").ok();
    let mut candidates =
        named
            .iter()
            .map(String::as_str)
            .chain(["chromium", "chromium-browser", "google-chrome"]);
    let browser = candidates.find_map(|name| which::which(name).ok());
    let mut command =
        support::program(browser.expect("no Chromium was found: scripts/test installs one"));
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--allow-file-access-from-files",
        "--dump-dom",
    ]);
    // Chromium does not start as root otherwise.
    if std::fs::metadata("/proc/self").unwrap().uid() == 0 {
        command.arg("--no-sandbox");
    }
    support::write(folder.join("probe.html"), PROBE);
    command.arg(format!(
        "--user-data-dir={}",
        folder.join("profile").display()
    ));
    let ran =
        support::run_within(command.arg(folder.join("probe.html")), support::RUN_LIMIT).exits(0);
    let seen = ran
        .stdout
        .split_once("<output>")
        .and_then(|(_, rest)| rest.split_once("</output>"));
    let seen = percent_encoding::percent_decode_str(seen.unwrap_or_else(|| panic!("{ran}")).0);
    serde_json::from_slice(&seen.collect::<Vec<_>>())
        .unwrap_or_else(|error| panic!("{error}\n{ran}"))
}

#[test]
fn the_page_shows_changes_side_by_side_and_keeps_text_as_text() {
    const MARKUP: &str = "</td></table><script>document.title = 1</script><img src=x> &amp; é";
    let clean = CLEAN.replace(
        "(); }",
        &format!("(); }} // {MARKUP} {}", "long".repeat(200)),
    );
    let project = folder_with(&[("src/<b>/<b>a.cpp", &*clean), ("src/left.cpp", LEFT)]);
    graphshift_in(&project, "check src --format html -o report.html").exits(1);

    let seen = look_at(project.path());
    assert_eq!(seen["heading"], "75% of the CUDA migrates");
    assert_eq!(seen["files"], json!(["src/<b>/<b>a.cpp", "src/left.cpp"]));
    let advice = "SYCL shares no memory with graphics APIs: copy through the host.";
    assert_eq!(
        seen["feature"],
        json!([
            "1",
            "Graphics and external memory",
            advice,
            "cudaGraphicsGLRegisterBuffer"
        ])
    );
    assert_eq!(seen["folders"], json!([["<b>"], ["src"]]));
    assert_eq!(seen["linked"], "src/left.cpp");
    assert_eq!(seen["markedInFinding"], "cudaGraphicsGLRegisterBuffer");
    assert_eq!(seen["before"], clean.lines().last().unwrap());
    assert_eq!(
        seen["after"],
        clean.lines().last().unwrap().replace("cuda", "gs")
    );
    for fact in [
        "isSideBySide",
        "differsInColour",
        "fitsTheWindow",
        "foldsOnClick",
        "opensOnTheAnswer",
        "featuresOutlastTheFilter",
        "fitsAPhone",
    ] {
        assert_eq!(seen[fact], true, "{fact}");
    }
    assert_eq!(seen["shownWhenFiltered"], json!(["src/left.cpp"]));
    assert_eq!([&seen["foreignElements"], &seen["requests"]], [0, 0]);
}
