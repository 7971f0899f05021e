use crate::sandbox::{Run, Sandbox, module};

#[test]
fn github_gets_one_escaped_command_for_each_finding() {
    let sandbox = Sandbox::new();
    std::fs::rename(sandbox.path("bad.ptx"), sandbox.path("a,b%.ptx")).unwrap();
    let run = sandbox.run("check good.ptx a,b%.ptx --format github");
    assert!(
        run.stdout
            .starts_with("::error file=a%2Cb%25.ptx,line=8,col="),
        "{}",
        run.stdout
    );
    assert_eq!((run.status, run.stdout.lines().count()), (1, 1));
}

#[test]
fn sarif_is_one_document_for_all_files() {
    let sandbox = Sandbox::new();
    std::fs::copy(sandbox.path("bad.ptx"), sandbox.path("a b.ptx")).unwrap();
    let json = sandbox
        .run("check bad.ptx good.ptx a~b.ptx --format sarif")
        .json();
    let results = json["runs"][0]["results"].as_array().unwrap();
    assert_eq!((&json["version"], results.len()), (&"2.1.0".into(), 2));
    let place = &results[1]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "a%20b.ptx");
    assert_eq!(place["region"]["startLine"], 8);
    let json = sandbox.run("check missing.ptx --format sarif").json();
    assert_eq!(
        json["runs"][0]["invocations"][0]["executionSuccessful"],
        false
    );
}

#[test]
fn the_pre_commit_hook_fails_only_on_a_bad_file() {
    let mut lines = include_str!("../../../.pre-commit-hooks.yaml").lines();
    let entry = lines.find_map(|line| line.trim().strip_prefix("entry: caniptx "));
    let status = |files| {
        Sandbox::new()
            .run(&format!("{} {files}", entry.unwrap()))
            .status
    };
    assert_eq!((status("good.ptx"), status("good.ptx bad.ptx")), (0, 1));
}

#[test]
#[cfg(unix)]
fn control_characters_in_a_file_or_its_name_stay_text() {
    let hostile = "\x1b]0;x\x07\u{9b}2J\x7f\u{202e}";
    let sandbox = Sandbox::new();
    sandbox.write(
        &format!("{hostile}.ptx"),
        module(
            "8.0",
            "sm_80",
            &format!("sqrt.approx.f64 %fd2, %fd1; {hostile}"),
        ),
    );
    for flags in [
        "--format text",
        "--format json",
        "--format github",
        "--format sarif",
        "--needs --matrix",
        "--diff",
    ] {
        let mut command = sandbox.command(&format!("check {hostile}.ptx {hostile} {flags}"));
        // Without colour, escape sequences are dropped on the way out whatever we do.
        let run = Run::of(command.env("CLICOLOR_FORCE", "1"), "");
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("sqrt"), "{shown}");
        assert!(
            !shown.contains("\x1b]") && !shown.contains(['\x07', '\u{9b}', '\x7f', '\u{202e}']),
            "{shown:?}"
        );
    }
}

#[test]
fn sarif_says_when_it_leaves_findings_out() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "flood.ptx",
        crate::sandbox::module("8.0", "sm_86", &"neg.f64 %fd9, %fd1;\n".repeat(10_001)),
    );
    let run = sandbox.run("check flood.ptx --format sarif");
    let note = &run.json()["runs"][0]["invocations"][0]["toolExecutionNotifications"][0];
    assert!(
        note["message"]["text"]
            .as_str()
            .unwrap()
            .contains("10001 errors"),
        "{note}"
    );
    assert!(run.stderr.contains("not all findings"), "{}", run.stderr);
}

#[test]
fn a_repeated_hint_is_not_called_a_cut() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "hints.ptx",
        crate::sandbox::module(
            "8.0",
            "sm_86",
            &"rcp.approx.ftz.f64 %fd2, %fd1;\n".repeat(60),
        ),
    );
    let text = sandbox.run("check hints.ptx").stdout;
    assert_eq!(
        (text.matches("hint[").count(), text.contains("are shown")),
        (1, false),
        "{text}"
    );
}
