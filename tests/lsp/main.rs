//! The language server, through the protocol and through a real Neovim.

#[path = "../support/lsp_client.rs"]
mod lsp_client;
#[path = "../support/mod.rs"]
mod support;
#[path = "../support/trees.rs"]
mod trees;

use std::path::{Path, PathBuf};
use std::{env, fs};

use lsp_client::{Client, frame, uri};
use serde_json::{Value, json};
use support::{folder_with, program, read, repository, run_within, write};

const SOURCE: &str = "#include <cuda_runtime.h>\n\
    __global__ void add(int *v) { v[threadIdx.x] += 1; }\n\
    void make(int *v) { /* é😀 */ cudaGraph_t graph; cudaGraphCreate(&graph, 0); add<<<1, 8>>>(v); }\n";
const UNSUPPORTED: &str = "/* é😀 */ int exec = cudaGraphKernelNodeSetParam();\n";
const RULE: &str =
    "[[rule]]\nname = \"myCall\"\nreplacement = \"theirCall\"\nkind = \"function\"\n";

fn full_client() -> Value {
    json!({
        "workspace": { "workspaceEdit": { "documentChanges": true, "resourceOperations": ["create", "rename"] } },
        "textDocument": { "codeAction": { "resolveSupport": { "properties": ["edit"] } } },
    })
}

/// It takes code actions, and can do nothing else.
fn plain_client() -> Value {
    let literals = json!({ "codeActionKind": { "valueSet": [] } });
    json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": literals } } })
}

fn actions(client: &mut Client, file: &Path) -> Value {
    let start = json!({ "line": 0, "character": 0 });
    let range = json!({ "start": start, "end": start });
    let params = json!({ "textDocument": { "uri": uri(file) }, "range": range, "context": { "diagnostics": [] } });
    client.ask("textDocument/codeAction", params)
}

fn hover(client: &mut Client, file: &Path, line: usize, character: usize) -> Value {
    let position = json!({ "line": line, "character": character });
    client.ask(
        "textDocument/hover",
        json!({ "textDocument": { "uri": uri(file) }, "position": position }),
    )
}

fn file_of(uri: &Value) -> PathBuf {
    url::Url::parse(uri.as_str().unwrap())
        .unwrap()
        .to_file_path()
        .unwrap()
}

/// Edits a file as an editor that counts in UTF-16 and hides the byte order mark.
fn edit_file(file: &Path, edits: &Value) {
    let text = read(file);
    let body = text.trim_start_matches('\u{FEFF}');
    let mut units: Vec<u16> = body.encode_utf16().collect();
    let offset = |position: &Value| {
        let [line, character] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        body.split_inclusive('\n')
            .take(line)
            .flat_map(str::encode_utf16)
            .count()
            + character
    };
    for edit in edits.as_array().unwrap().iter().rev() {
        let range = offset(&edit["range"]["start"])..offset(&edit["range"]["end"]);
        units.splice(range, edit["newText"].as_str().unwrap().encode_utf16());
    }
    write(
        file,
        format!(
            "{}{}",
            &text[..text.len() - body.len()],
            String::from_utf16(&units).unwrap()
        ),
    );
}

fn make_edit(edit: &Value) {
    for change in edit["documentChanges"].as_array().unwrap() {
        match change["kind"].as_str() {
            Some("create") => write(file_of(&change["uri"]), ""),
            Some(_) => fs::rename(file_of(&change["oldUri"]), file_of(&change["newUri"])).unwrap(),
            None => edit_file(&file_of(&change["textDocument"]["uri"]), &change["edits"]),
        }
    }
}

fn carry_out(client: &mut Client, action: &Value) {
    make_edit(&action["edit"]);
    client.ask("workspace/executeCommand", action["command"].clone());
}

fn message_to_user(client: &mut Client) -> String {
    client.receive(|message| message["method"] == "window/showMessage")["params"]["message"]
        .to_string()
}

fn neovim(folder: &Path, scope: &str, file: &str) {
    let home = tempfile::tempdir().unwrap();
    let binaries = Path::new(env!("CARGO_BIN_EXE_graphshift")).with_file_name("");
    let path = [binaries]
        .into_iter()
        .chain(env::split_paths(&env::var_os("PATH").unwrap()))
        .collect::<Vec<_>>();
    let mut editor = program(env::var_os("NVIM_BINARY").unwrap_or_else(|| "nvim".into()));
    editor
        .current_dir(folder)
        .env("PATH", env::join_paths(path).unwrap());
    editor.envs(["STATE", "DATA", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), home.path())));
    editor
        .args(["--clean", "--headless", "-l"])
        .arg(repository("editors/neovim/test/session.lua"));
    run_within(editor.args([scope, file]), support::RUN_LIMIT).exits(0);
}

fn project() -> tempfile::TempDir {
    folder_with(&[
        ("graphshift.toml", RULE),
        (
            "src/main.cu",
            &format!("#include \"graph.h\"\n{SOURCE}int main() {{ myCall(); }}\n"),
        ),
        (
            "src/graph.h",
            "\u{FEFF}cudaGraph_t shared; /* 😀 */ cudaStream_t stream;\r\ncudaEvent_t event;\r\n",
        ),
        ("two words [1]/other.cu", "cudaGraphExec_t exec;\n"),
        ("plain.cpp", "int plain;\n"),
    ])
}

#[test]
fn neovim_previews_and_migrates_a_file_as_migrate_does() {
    let folder = project();
    let (mut expected, mut migrated) = (
        trees::contents(folder.path()),
        trees::migrated(folder.path()),
    );
    expected.remove(Path::new("src/main.cu"));
    expected.extend(migrated.remove_entry(Path::new("src/main.sycl.cpp")));
    neovim(folder.path(), "file", "src/main.cu");
    trees::assert_same(&trees::contents(folder.path()), &expected);
}

#[test]
fn neovim_migrates_a_workspace_as_migrate_does() {
    let folder = project();
    let expected = trees::migrated(folder.path());
    neovim(folder.path(), "workspace", "src/main.cu");
    trees::assert_same(&trees::contents(folder.path()), &expected);
    assert!(
        folder
            .path()
            .join("graphshift-runtime/include/graphshift/runtime.h")
            .exists()
    );
}

#[test]
fn the_workspace_action_equals_migrate_in_utf16_and_for_rust() {
    for (folder, file) in [
        (project(), "src/main.cu"),
        (
            trees::copy(&repository("samples/rust-cudarc")),
            "src/main.rs",
        ),
    ] {
        let (root, expected) = (folder.path(), trees::migrated(folder.path()));
        let mut client = Client::start(root, full_client());
        let offered = actions(&mut client, &root.join(file))[1].take();
        assert!(offered["edit"].is_null());
        let action = client.ask("codeAction/resolve", offered);
        carry_out(&mut client, &action);
        trees::assert_same(&trees::contents(root), &expected);
    }
}

#[test]
fn a_client_that_cannot_resolve_gets_whole_edits() {
    let folder = project();
    let (root, expected) = (folder.path(), trees::migrated(folder.path()));
    let (file, mut client) = (
        root.join("src/main.cu"),
        Client::start(root, plain_client()),
    );
    assert_eq!(actions(&mut client, &root.join("plain.cpp")), json!([]));
    let offered = actions(&mut client, &file);
    assert_eq!(
        offered[0]["edit"]["changes"][uri(&file)],
        offered[1]["edit"]["changes"][uri(&file)]
    );
    for (uri, edits) in offered[1]["edit"]["changes"].as_object().unwrap() {
        edit_file(&file_of(&json!(uri)), edits);
    }
    assert_eq!(
        read(&file).as_bytes(),
        expected[Path::new("src/main.sycl.cpp")]
    );
    assert_eq!(
        read(root.join("src/graph.h")).as_bytes(),
        expected[Path::new("src/graph.h")]
    );
    client.ask("workspace/executeCommand", offered[0]["command"].clone());
    assert!(message_to_user(&mut client).contains("rename src/main.cu to src/main.sycl.cpp"));
}

#[test]
fn a_client_without_action_literals_gets_commands_that_send_it_the_edit() {
    let folder = project();
    let (root, expected) = (folder.path(), trees::migrated(folder.path()));
    let (file, runtime) = (root.join("src/main.cu"), root.join("graphshift-runtime"));
    let mut capabilities = json!({ "workspace": full_client()["workspace"] });
    capabilities["workspace"]["applyEdit"] = true.into();
    let mut client = Client::start(root, capabilities);
    let offered = actions(&mut client, &file);
    let edit_of = |client: &mut Client, command: &Value| {
        assert!(command["command"].is_string() && command["edit"].is_null());
        client.ask("workspace/executeCommand", command.clone());
        client.receive(|message| message["method"] == "workspace/applyEdit")
    };
    let answer = |client: &mut Client, request: &Value, result: Value| {
        client.send_bytes(frame(&json!({ "id": request["id"], "result": result })));
        // Messages are handled in order, so this waits for what follows the answer.
        hover(client, &file, 0, 0);
    };

    let request = edit_of(&mut client, &offered[0]);
    let changes = request["params"]["edit"]["documentChanges"]
        .as_array()
        .unwrap();
    assert_eq!(changes.len(), 2);
    assert_eq!(
        file_of(&changes[1]["newUri"]),
        root.join("src/main.sycl.cpp")
    );

    let request = edit_of(&mut client, &offered[1]);
    answer(
        &mut client,
        &request,
        json!({ "applied": false, "failureReason": "read-only" }),
    );
    assert!(message_to_user(&mut client).contains("did not apply the migration: read-only"));
    assert!(!runtime.exists());

    let request = edit_of(&mut client, &offered[1]);
    make_edit(&request["params"]["edit"]);
    answer(&mut client, &request, json!({ "applied": true }));
    trees::assert_same(&trees::contents(root), &expected);
    assert!(runtime.exists());
}

#[test]
fn a_client_that_takes_no_edit_at_all_is_told_of_migrate() {
    let folder = folder_with(&[("a.cu", SOURCE)]);
    let mut client = Client::start(folder.path(), json!({}));
    let command = actions(&mut client, &folder.path().join("a.cu"))[0].take();
    let response = client.request("workspace/executeCommand", command);
    assert!(
        response["error"]["message"]
            .to_string()
            .contains("`graphshift migrate`")
    );
}

#[test]
fn unknown_values_in_initialize_are_ignored_and_the_known_ones_beside_them_count() {
    let folder = folder_with(&[("a.cu", SOURCE)]);
    let (file, mut client) = (folder.path().join("a.cu"), Client::spawn());
    let formats = json!(["asciidoc", "markdown"]);
    let edits = json!({ "resourceOperations": ["copy", "rename"], "failureHandling": "retry" });
    let mut capabilities = plain_client();
    capabilities["general"] = json!({ "positionEncodings": ["utf-7", "utf-8"] });
    capabilities["workspace"] =
        json!({ "workspaceEdit": edits, "symbol": { "symbolKind": { "valueSet": [99, "x"] } } });
    capabilities["textDocument"]["hover"] = json!({ "contentFormat": formats });
    capabilities["textDocument"]["completion"] =
        json!({ "completionItem": { "documentationFormat": formats } });
    capabilities["textDocument"]["foldingRange"] =
        json!({ "foldingRangeKind": { "valueSet": ["tests"] } });
    let params =
        json!({ "rootUri": uri(folder.path()), "trace": "compact", "capabilities": capabilities });
    let greeting = client.ask("initialize", params);
    assert_eq!(greeting["capabilities"]["positionEncoding"], "utf-8");
    client.open(&file, SOURCE);
    assert_eq!(
        hover(&mut client, &file, 0, 14)["contents"]["kind"],
        "markdown"
    );
    let offered = actions(&mut client, &file);
    assert_eq!(offered[0]["edit"]["documentChanges"][1]["kind"], "rename");
}

#[test]
fn a_uri_may_lack_its_escapes_and_comes_back_as_it_was_spelled() {
    for name in [
        "[1]", "a b", "é😀", "a|b^{c}`", "<\"\\>", "100%", "c#", "why?",
    ] {
        let folder = folder_with(&[(&format!("{name}/graphshift.toml"), RULE)]);
        let root = format!("{}/{name}", uri(folder.path()));
        let file = format!("{root}/{name}.cu");
        let mut client = Client::spawn();
        let folders = json!([{ "uri": root, "name": name }]);
        client.ask(
            "initialize",
            json!({ "rootUri": root, "workspaceFolders": folders, "capabilities": plain_client() }),
        );
        let text = format!("{UNSUPPORTED}int a = myCall();\n");
        let document = json!({ "uri": file, "languageId": "cuda", "version": 1, "text": text });
        client.notify("textDocument/didOpen", json!({ "textDocument": document }));
        let published =
            client.receive(|message| message["method"] == "textDocument/publishDiagnostics");
        assert_eq!(published["params"]["uri"], file);

        let preview = client.ask(
            "workspace/executeCommand",
            json!({ "command": "graphshift.preview", "arguments": [file] }),
        );
        assert!(preview["text"].to_string().contains("theirCall"), "{name}");
        assert_eq!(
            file_of(&preview["newUri"]),
            folder.path().join(format!("{name}/{name}.sycl.cpp"))
        );
        let range = &published["params"]["diagnostics"][0]["range"];
        let params =
            json!({ "textDocument": document, "range": range, "context": { "diagnostics": [] } });
        let offered = client.ask("textDocument/codeAction", params);
        assert!(offered[0]["edit"]["changes"][&file].is_array(), "{offered}");
    }
}

#[test]
fn a_closed_file_that_the_editor_could_garble_is_left_and_named() {
    let latin1: &[u8] = b"cudaGraph_t graph; // caf\xE9\n";
    let folder = folder_with(&[("a.cu", SOURCE.as_bytes()), ("old.h", latin1)]);
    let mut client = Client::start(folder.path(), full_client());
    let offered = actions(&mut client, &folder.path().join("a.cu"))[1].take();
    let action = client.ask("codeAction/resolve", offered);
    carry_out(&mut client, &action);
    assert!(message_to_user(&mut client).contains("old.h is not UTF-8"));
    assert_eq!(fs::read(folder.path().join("old.h")).unwrap(), latin1);
}

#[test]
fn applying_says_what_still_needs_a_person() {
    let folder = folder_with(&[("a.cu", format!("{SOURCE}{UNSUPPORTED}"))]);
    let mut client = Client::start(folder.path(), full_client());
    let action = actions(&mut client, &folder.path().join("a.cu"))[0].take();
    carry_out(&mut client, &action);
    assert!(message_to_user(&mut client).contains("in a.sycl.cpp, `cudaGraphKernelNodeSetParam`"));
}

#[test]
fn positions_count_in_the_unit_that_the_client_chose() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("unsaved.cu");
    for (encoding, column) in [("utf-16", 21), ("utf-8", 24)] {
        let mut client = Client::start(
            folder.path(),
            json!({ "general": { "positionEncodings": [encoding] } }),
        );
        client.open(&file, UNSUPPORTED);
        let range = json!({ "start": { "line": 0, "character": column }, "end": { "line": 0, "character": column + 27 } });
        assert_eq!(client.diagnostics(&file, 1)[0]["range"], range);
        assert_eq!(
            hover(&mut client, &file, 0, column as usize + 1)["range"],
            range
        );
        client.insert(&file, 2, (0, column), "0; // ");
        assert_eq!(client.diagnostics(&file, 2), json!([]));
        assert!(
            client.preview(&file)["text"]
                .as_str()
                .unwrap()
                .contains("exec = 0; // cudaGraph")
        );
    }
}

#[test]
fn hover_gives_the_replacement_and_the_caveat() {
    let folder = tempfile::tempdir().unwrap();
    let mut client = Client::start(folder.path(), json!({}));
    let (cuda, rust) = (folder.path().join("a.cu"), folder.path().join("a.rs"));
    client.open(
        &cuda,
        "cudaDeviceGetGraphMemAttribute(mine);\n#include <cuda_runtime.h>\nk<<<1, 1>>>();\n",
    );
    client.open(&rust, "sys::cuGraphAddKernelNode_v2();\n");
    let mut text = |file, line, column| {
        hover(&mut client, file, line, column)["contents"]["value"].to_string()
    };
    let call = text(&cuda, 0, 3);
    assert!(
        call.contains("`gsDeviceGetGraphMemAttribute`") && call.contains("Caveat: "),
        "{call}"
    );
    assert_eq!(text(&cuda, 0, 33), "null");
    assert!(text(&rust, 0, 9).contains("`gsDrvGraphAddKernelNode`"));
    assert!(text(&cuda, 1, 14).contains("`graphshift/runtime.h`"));
    assert!(text(&cuda, 2, 2).contains("gs::launch"));
}

#[test]
fn the_configuration_is_followed_as_it_changes() {
    let folder = folder_with(&[("graphshift.toml", "[[rule]\n")]);
    let (file, config) = (
        folder.path().join("a.h"),
        folder.path().join("graphshift.toml"),
    );
    let mut client = Client::start(folder.path(), json!({}));
    client.open(&file, "int a = myCall();\n");
    assert!(
        client.diagnostics(&file, 1)[0]["message"]
            .to_string()
            .contains("graphshift.toml:1:")
    );
    assert_eq!(actions(&mut client, &file), json!([]));
    write(&config, RULE);
    client.notify(
        "textDocument/didSave",
        json!({ "textDocument": { "uri": uri(&config) } }),
    );
    assert_eq!(client.diagnostics(&file, 1), json!([]));
    assert!(
        client.preview(&file)["text"]
            .to_string()
            .contains("theirCall")
    );
    write(&config, "exclude = [\"a.h\"]\n");
    assert_eq!(client.preview(&file)["changed"], false);
}

#[test]
fn an_unsaved_edit_of_one_file_reaches_the_diagnostics_of_another() {
    let manifest = "[package]\nname = \"a\"\n[dependencies]\ncudarc = \"0.19\"\n";
    let main = "mod gpu;\nfn main() { gpu::Stream::new(); }\n";
    let folder = folder_with(&[
        ("Cargo.toml", manifest),
        ("src/main.rs", main),
        ("src/gpu.rs", ""),
    ]);
    let (user, module) = (
        folder.path().join("src/main.rs"),
        folder.path().join("src/gpu.rs"),
    );
    let mut client = Client::start(folder.path(), json!({}));
    client.open(&user, main);
    assert_eq!(client.diagnostics(&user, 1), json!([]));
    client.open(&module, "pub use cudarc::driver::CudaStream as Stream;\n");
    assert_eq!(client.diagnostics(&user, 1)[0]["code"], "GS401");
    client.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": uri(&module) } }),
    );
    assert_eq!(client.diagnostics(&user, 1), json!([]));
}

#[test]
fn every_prefix_of_a_file_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let mut client = Client::start(folder.path(), json!({}));
    let rust =
        "use cudarc::driver::{sys::{self, *}, CudaStream};\nfn f() { m!(sys::cuInit(\"é\")); }\n";
    for (name, text) in [("a.cu", SOURCE), ("a.rs", rust)] {
        let file = folder.path().join(name);
        client.open(&file, "");
        for (version, typed) in (2..).zip(text.chars()) {
            client.insert(&file, version, (u32::MAX, 0), &typed.to_string());
            let diagnostics = client.diagnostics(&file, version).to_string();
            assert!(
                !diagnostics.contains("graphshift failed"),
                "{version}: {diagnostics}"
            );
        }
        assert_eq!(client.preview(&file)["changed"], true);
    }
}

#[test]
fn bad_messages_are_refused_and_the_session_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.h");
    let mut client = Client::spawn();
    let code = |response: Value| response["error"]["code"].as_i64();
    assert_eq!(
        code(client.request("textDocument/hover", json!({}))),
        Some(-32002)
    );
    client.ask("initialize", json!({ "capabilities": {} }));
    let framed = |body: &[u8]| {
        [
            format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(),
            body,
        ]
        .concat()
    };
    for (body, expected) in [
        (&b"{ \xFF"[..], -32700),
        (b"[]", -32600),
        (br#"{"id":{},"method":"a"}"#, -32600),
    ] {
        client.send_bytes(framed(body));
        assert_eq!(
            code(client.receive(|message| message["error"].is_object())),
            Some(expected)
        );
    }
    client.send_bytes(
        "noise\n\nContent-Length: many\r\n\r\n{}Content-Length: 99999999999999\r\n\r\n{}",
    );
    client.notify("textDocument/didOpen", json!(7));
    client.insert(&file, 2, (0, 0), "never opened");
    client.notify("$/cancelRequest", json!({ "id": 999 }));
    assert_eq!(code(client.request("no/such", json!({}))), Some(-32601));
    assert_eq!(
        code(client.request("textDocument/hover", json!({ "position": 1 }))),
        Some(-32602)
    );
    let elsewhere =
        json!({ "command": "graphshift.finish", "arguments": [uri(folder.path()), []] });
    assert_eq!(
        code(client.request("workspace/executeCommand", elsewhere)),
        Some(-32803)
    );

    let document = json!({ "uri": uri(&file), "languageId": "c", "version": 1, "text": "cudaGraph_t a; // HALF \\ud83d" });
    let open = json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } });
    client.send_bytes(framed(
        open.to_string()
            .replace("HALF", "\\ud83d \\ud83d\\ude00")
            .as_bytes(),
    ));
    assert!(
        client.preview(&file)["text"]
            .as_str()
            .unwrap()
            .ends_with("gsGraph_t a; // \u{FFFD} 😀 \\ud83d")
    );

    client.ask("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    assert_eq!(client.server.wait().unwrap().code(), Some(0));
}

#[test]
fn a_cancelled_request_gets_one_answer() {
    let folder = folder_with(&[("a.cu", SOURCE.repeat(300))]);
    let mut client = Client::start(folder.path(), json!({}));
    let params =
        json!({ "command": "graphshift.preview", "arguments": [uri(folder.path().join("a.cu"))] });
    let request =
        |id| frame(&json!({ "id": id, "method": "workspace/executeCommand", "params": params }));
    let cancel = frame(&json!({ "method": "$/cancelRequest", "params": { "id": "second" } }));
    client.send_bytes(
        [
            request("first"),
            request("second"),
            cancel,
            request("third"),
        ]
        .concat(),
    );
    let answers = [(); 3].map(|()| client.receive(|message| message["id"].is_string()));
    assert_eq!(
        answers
            .each_ref()
            .map(|answer| answer["id"].as_str().unwrap()),
        ["first", "second", "third"]
    );
    // The protocol lets a request finish that the cancellation came too late for.
    assert!(answers[1]["error"]["code"] == -32800 || answers[1]["result"] == answers[0]["result"]);
    assert_eq!(answers[2]["result"]["changed"], true);
}
