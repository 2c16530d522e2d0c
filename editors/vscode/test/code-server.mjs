// Drives the packaged extension in a real editor: code-server, shown in headless Chromium.
// `scripts/check-editors --in-editor` provides GRAPHSHIFT, CHROMIUM and code-server. With SCREENSHOT
// set, the preview is saved to that file.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, errors } from "playwright-core";

const PATIENCE_MS = 300_000;
/** After this, a step that the editor may have dropped is taken again. */
const RETRY_MS = 5_000;
const SOURCE = `#include <cuda_runtime.h>

__global__ void scale(float *values, float factor) {
  values[blockIdx.x * blockDim.x + threadIdx.x] *= factor;
}

cudaGraphExec_t record(cudaStream_t stream, float *values) {
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  scale<<<8, 128, 0, stream>>>(values, 2.0f);
  cudaStreamEndCapture(stream, &graph);

  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph,
                       cudaLaunchAttributeProgrammaticEvent);
  return exec;
}
`;
const TYPED = "cudaEvent_t done;";

const { GRAPHSHIFT, CHROMIUM, SCREENSHOT } = process.env;
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphshift-editor-"));
const project = path.join(scratch, "project");
const [original, renamed] = ["scale.cu", "scale.sycl.cpp"].map((name) => path.join(project, name));
const binary = path.join(scratch, "bin", "graphshift");

/** @param {string} file @param {string} text */
function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** @param {string} file @returns {string | undefined} */
function read(file) {
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
}

/** @param {string} what @param {() => boolean | Promise<boolean>} condition */
async function until(what, condition) {
  for (const start = Date.now(); !(await condition()); await sleep(100)) {
    assert(Date.now() - start < PATIENCE_MS, `waited in vain for ${what}`);
  }
}

/** @param {string} text @returns {string} what `graphshift migrate` makes of it */
function migrated(text) {
  const folder = fs.mkdtempSync(path.join(scratch, "reference-"));
  write(path.join(folder, "in", "scale.cu"), text);
  try {
    execFileSync(GRAPHSHIFT, ["migrate", "in", "--out", "out"], { cwd: folder, stdio: "ignore" });
  } catch (error) {
    assert.equal(error.status, 1);
  }
  return read(path.join(folder, "out", "scale.sycl.cpp"));
}

/** @returns {Promise<{ server: import("node:child_process").ChildProcess, address: string }>} */
async function startEditor() {
  const settings = {
    "graphshift.path": binary,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "editor.quickSuggestions": { other: "off" },
    "editor.suggestOnTriggerCharacters": false,
    "files.autoSave": "off",
    "extensions.autoCheckUpdates": false,
    "telemetry.telemetryLevel": "off",
  };
  for (const scope of ["User", "Machine"]) {
    write(path.join(scratch, "data", scope, "settings.json"), JSON.stringify(settings));
  }
  const folders = ["--user-data-dir", "data", "--extensions-dir", "extensions", "--config", "config.yaml"].map(
    (word, at) => (at % 2 ? path.join(scratch, word) : word),
  );
  // With no gallery, the editor contacts nothing.
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: scratch };
  execFileSync("code-server", [...folders, "--install-extension", "graphshift.vsix"], { env });
  const quiet = ["--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"];
  const local = ["--bind-addr", "127.0.0.1:0", "--auth", "none"];
  const server = spawn("code-server", [...folders, ...quiet, ...local], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) {
      server.stdout.resume();
      return { server, address };
    }
  }
  throw new Error("code-server did not start");
}

/** @param {import("playwright-core").Page} page */
async function session(page) {
  /** @param {string} what @param {() => Promise<boolean>} attempt */
  const retry = (what, attempt) =>
    until(what, () => attempt().catch((error) => (error instanceof errors.TimeoutError ? false : Promise.reject(error))));
  const soon = { timeout: RETRY_MS };
  /** The palette closes whenever the editor moves the focus. @param {string} title */
  const command = (title) =>
    retry(title, async () => {
      await page.keyboard.press("F1");
      await page.locator(".quick-input-box input").fill(`>${title}`, soon);
      const entry = page.locator(".quick-input-list .label-name").getByText(title, { exact: true }).first();
      await entry.waitFor(soon);
      // In one step of the page, since a click that timed out may have run the command all the same.
      return entry.evaluateAll(([found], title) => {
        const isShown = found?.checkVisibility() && found.textContent === title;
        if (isShown) {
          found.click();
        }
        return Boolean(isShown);
      }, title);
    });
  /** @returns {Promise<string[]>} each tab's title, with a star if it is unsaved */
  const tabs = () =>
    page
      .locator(".tabs-container .tab")
      .evaluateAll((all) => all.map((tab) => tab.querySelector(".label-name")?.textContent + (tab.matches(".dirty") ? "*" : "")));
  /** The whole title counts, since a preview's holds both names. @param {string} title */
  const onlyTab = (title) => until(`${title} as the only tab`, async () => (await tabs()).join() === title);
  const preview = page.locator(".monaco-diff-editor .editor.modified");

  await page.locator(".explorer-item", { hasText: "scale.cu" }).dblclick();
  await page.locator(".notification-toast", { hasText: /was not found.*graphshift\.path/ }).waitFor();
  console.log("ok: a missing binary is explained");

  fs.mkdirSync(path.dirname(binary));
  fs.symlinkSync(GRAPHSHIFT, binary);
  await command("Notifications: Clear All Notifications");
  await command("graphshift: Preview migration");
  await preview.getByText("gsStreamBeginCapture").waitFor();
  await page.locator(".editor.original .squiggly-error").first().waitFor();
  console.log("ok: the preview opens, and an unsupported name is marked");
  if (SCREENSHOT) {
    await command("View: Toggle Primary Side Bar Visibility");
    await command("View: Toggle Problems");
    await page.locator(".markers-panel", { hasText: "ProgrammaticEvent" }).waitFor();
    await sleep(2000);
    await page.screenshot({ path: SCREENSHOT });
  }

  await page.locator(".editor.original .view-line", { hasText: "return" }).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(TYPED);
  await preview.getByText("gsEvent_t").waitFor();
  console.log("ok: the preview follows an edit");

  // This message comes once the edit is whole, and so can be undone.
  const finished = page.locator(".notification-toast", { hasText: "Left for you" });
  await Promise.all([finished.waitFor(), command("graphshift: Apply migration")]);
  const expected = migrated(SOURCE + TYPED);
  assert.deepEqual([read(original), read(renamed)], [undefined, expected]);
  await onlyTab("scale.sycl.cpp");
  console.log("ok: applying saves what `migrate` gives, and leaves no other tab");

  await command("Notifications: Clear All Notifications");
  await page.locator(".view-line", { hasText: "return" }).click();
  await page.keyboard.press("Control+z");
  await onlyTab("scale.cu*");
  await page.locator(".view-line", { hasText: "cudaStreamBeginCapture" }).waitFor();
  await command("File: Save All Files");
  await until("the original", () => read(original) === SOURCE + TYPED && !read(renamed));
  console.log("ok: one undo brings back the name and the text");

  await command("graphshift: Apply migration to the workspace");
  await until("the runtime", () => fs.existsSync(path.join(project, "graphshift-runtime", "Cargo.toml")));
  await until("the workspace", () => read(renamed) === expected && read(path.join(project, "graph.h")) === "gsGraph_t shared;\n");
  await until("every tab to be saved", async () => (await tabs()).every((title) => !/\*|scale\.cu/.test(title)));
  console.log("ok: the workspace is migrated, with its runtime");
}

write(original, SOURCE);
write(path.join(project, "graph.h"), "cudaGraph_t shared;\n");
const { server, address } = await startEditor();
try {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"], timeout: PATIENCE_MS });
  const page = await browser.newPage({ viewport: { width: 1400, height: 700 } });
  page.setDefaultTimeout(PATIENCE_MS);
  try {
    await page.goto(`${address}?folder=${encodeURIComponent(project)}`);
    await session(page);
  } catch (error) {
    await page.screenshot({ path: "dist/failure.png" });
    throw error;
  } finally {
    await browser.close();
  }
} finally {
  process.kill(-server.pid);
  await once(server, "exit");
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
