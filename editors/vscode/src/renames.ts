import * as vscode from "vscode";

/**
 * Saves a file before a migration, or its undoing, renames it.
 *
 * The editor renames without waiting for a save that is under way, such as an automatic one. That save
 * then fails or writes the old file again, and leaves its tab behind. Saving here joins such a save,
 * and leaves nothing for another to write.
 */
export function saveBeforeRenames(): vscode.Disposable {
  return vscode.workspace.onWillRenameFiles((event) => {
    const renamed = event.files.filter(
      ({ oldUri, newUri }) => isMigration(oldUri, newUri) || isMigration(newUri, oldUri),
    );
    const names = new Set(renamed.map(({ oldUri }) => oldUri.toString()));
    const open = vscode.workspace.textDocuments.filter(({ uri }) => names.has(uri.toString()));
    event.waitUntil(Promise.all(open.map((document) => document.save())));
  });
}

function isMigration(from: vscode.Uri, to: vscode.Uri): boolean {
  return to.path !== from.path && to.path === from.path.replace(/\.cu$/, ".sycl.cpp");
}
