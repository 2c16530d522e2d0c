import { posix } from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

export const PREVIEW_SCHEME = "graphshift-preview";
const REFRESH_DELAY_MS = 100;

/** The file behind a URI, which is either that file or a preview of it. */
export function sourceOf(uri: vscode.Uri): vscode.Uri {
  return uri.scheme === PREVIEW_SCHEME ? vscode.Uri.file(uri.query) : uri;
}

/** Read-only documents that hold the migrated text of a file. */
export class Previews implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private timer: NodeJS.Timeout | undefined;
  readonly onDidChange = this.changed.event;

  constructor(private readonly server: Server) {}

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string | undefined> {
    return (await this.server.preview(sourceOf(uri)))?.text;
  }

  async show(source: vscode.Uri): Promise<void> {
    const preview = await this.server.preview(source);
    if (!preview) {
      return;
    }
    if (!preview.changed) {
      void vscode.window.showInformationMessage("graphshift: nothing to migrate in this file.");
      return;
    }
    const { path } = vscode.Uri.parse(preview.newUri);
    const migrated = vscode.Uri.from({ scheme: PREVIEW_SCHEME, path, query: source.fsPath });
    const title = `${posix.basename(source.path)} → ${posix.basename(path)} (preview)`;
    this.changed.fire(migrated);
    await vscode.commands.executeCommand("vscode.diff", source, migrated, title);
  }

  /** Refreshes every open preview: an edit to a header can change another file's migration. */
  refresh(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      for (const { uri } of previewTabs()) {
        this.changed.fire(uri);
      }
    }, REFRESH_DELAY_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.changed.dispose();
  }
}

export function previewTabs(): { tab: vscode.Tab; uri: vscode.Uri }[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap((tab) =>
      tab.input instanceof vscode.TabInputTextDiff && tab.input.modified.scheme === PREVIEW_SCHEME
        ? [{ tab, uri: tab.input.modified }]
        : [],
    );
}
