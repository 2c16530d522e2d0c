import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import {
  CodeActionRequest,
  CodeActionResolveRequest,
  ExecuteCommandRequest,
  LanguageClient,
  type CodeAction,
} from "vscode-languageclient/node";

export const PATH_SETTING = "graphshift.path";

/** The answer to the server's `graphshift.preview` command. */
export interface Preview {
  newUri: string;
  text: string;
  changed: boolean;
}

export type Scope = "file" | "workspace";

/** The language server, started on first use. */
export class Server {
  private client: Promise<LanguageClient | undefined> | undefined;
  private readonly log = vscode.window.createOutputChannel("graphshift", { log: true });

  /** Resolves to undefined, after telling the user why, when the binary cannot be run. */
  async start(): Promise<LanguageClient | undefined> {
    this.client ??= this.launch();
    const client = await this.client;
    if (!client) {
      this.client = undefined;
    }
    return client;
  }

  async stop(): Promise<void> {
    const running = this.client;
    this.client = undefined;
    await (await running)?.dispose();
  }

  async preview(source: vscode.Uri): Promise<Preview | undefined> {
    const client = await this.start();
    const preview: unknown = await client?.sendRequest(ExecuteCommandRequest.type, {
      command: "graphshift.preview",
      arguments: [source.toString()],
    });
    return preview as Preview | undefined;
  }

  /** Applies the server's code action as one workspace edit, which is one undo step. */
  async apply(source: vscode.Uri, scope: Scope): Promise<void> {
    const client = await this.start();
    if (!client) {
      return;
    }
    const start = { line: 0, character: 0 };
    const actions = await client.sendRequest(CodeActionRequest.type, {
      textDocument: { uri: source.toString() },
      range: { start, end: start },
      context: { diagnostics: [], only: [`refactor.rewrite.graphshift.${scope}`] },
    });
    const offered = actions?.[0] as CodeAction | undefined;
    const action = offered && (await client.sendRequest(CodeActionResolveRequest.type, offered));
    const edit = await client.protocol2CodeConverter.asWorkspaceEdit(action?.edit);
    if (!edit) {
      void vscode.window.showInformationMessage(`graphshift: nothing to migrate in this ${scope}.`);
      return;
    }
    // The editor saves a refactoring's files, so that none is left renamed with its old text.
    if (!(await vscode.workspace.applyEdit(edit, { isRefactoring: scope === "workspace" }))) {
      throw new Error("the editor refused the edit");
    }
    if (action?.command) {
      await client.sendRequest(ExecuteCommandRequest.type, action.command);
    }
  }

  private async launch(): Promise<LanguageClient | undefined> {
    const command = vscode.workspace.getConfiguration().get(PATH_SETTING, "graphshift");
    try {
      await promisify(execFile)(command, ["--version"]);
    } catch (error) {
      void explainMissingBinary(command, error as NodeJS.ErrnoException);
      return undefined;
    }
    const languages = ["cuda-cpp", "cpp", "c", "rust", "cmake"];
    const client = new LanguageClient(
      "graphshift",
      { command, args: ["lsp"] },
      {
        outputChannel: this.log,
        documentSelector: [
          ...languages.map((language) => ({ scheme: "file", language })),
          { scheme: "file", pattern: "**/{CMakeLists.txt,Cargo.toml}" },
        ],
      },
    );
    await client.start();
    return client;
  }
}

async function explainMissingBinary(command: string, error: NodeJS.ErrnoException): Promise<void> {
  const cause = error.code === "ENOENT" ? "was not found" : `could not be run (${error.message})`;
  const choice = await vscode.window.showErrorMessage(
    `"${command}" ${cause}. Install graphshift with "cargo install --path migrator" in its ` +
      `checkout, or set ${PATH_SETTING} to the binary.`,
    "Open settings",
  );
  if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}
