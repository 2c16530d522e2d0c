import * as vscode from "vscode";
import { PREVIEW_SCHEME, Previews, previewTabs, sourceOf } from "./previews";
import { saveBeforeRenames } from "./renames";
import { PATH_SETTING, Server, type Scope } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const running = (server = new Server());
  const previews = new Previews(running);
  const restart = async (): Promise<void> => {
    await running.stop();
    await running.start();
  };
  context.subscriptions.push(
    previews,
    saveBeforeRenames(),
    vscode.workspace.registerTextDocumentContentProvider(PREVIEW_SCHEME, previews),
    fileCommand("graphshift.showPreview", (source) => previews.show(source)),
    fileCommand("graphshift.applyToFile", (source) => apply(running, source, "file")),
    fileCommand("graphshift.applyToWorkspace", (source) => apply(running, source, "workspace")),
    vscode.commands.registerCommand("graphshift.restart", restart),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme === "file") {
        previews.refresh();
      }
    }),
    vscode.workspace.onDidSaveTextDocument(() => {
      previews.refresh();
    }),
    vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(PATH_SETTING)) {
        await restart();
      }
    }),
  );
  await running.start();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

/** Registers a command that acts on the file that a menu passes, or else on the active one. */
function fileCommand(id: string, run: (source: vscode.Uri) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(id, async (target?: vscode.Uri) => {
    const uri = target ?? vscode.window.activeTextEditor?.document.uri;
    const source = uri && sourceOf(uri);
    if (source?.scheme !== "file") {
      void vscode.window.showInformationMessage("graphshift: open a file of the project first.");
      return;
    }
    try {
      await run(source);
    } catch (error) {
      void vscode.window.showErrorMessage(`graphshift: ${(error as Error).message}`);
    }
  });
}

async function apply(running: Server, source: vscode.Uri, scope: Scope): Promise<void> {
  // The file's own tab follows the rename and holds the undo step; a preview would do neither.
  await vscode.window.showTextDocument(source, { preview: false });
  const stale = previewTabs().filter(
    ({ uri }) => scope === "workspace" || sourceOf(uri).fsPath === source.fsPath,
  );
  await vscode.window.tabGroups.close(stale.map(({ tab }) => tab));
  await running.apply(source, scope);
}
