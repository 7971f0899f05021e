//! `check` with `--fix`, `--diff`, `--fragment`, `--needs` and `--matrix`.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::sandbox::{Run, Sandbox, module};

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap()
}

#[test]
fn fix_rewrites_the_file_once_and_reports_on_the_result() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("check bad.ptx good.ptx --fix --format json");
    assert_eq!(
        (run.status, run.column("fixed")),
        (0, vec![json!(1), json!(0)])
    );
    assert_eq!(read(&sandbox, "bad.ptx"), read(&sandbox, "good.ptx"));
    assert_eq!(
        sandbox.run("check bad.ptx --fix --format json").json()["fixed"],
        0
    );
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn fix_fails_on_what_it_cannot_cure_and_keeps_bytes_that_are_not_utf8() {
    let sandbox = Sandbox::new();
    let text = |rounding: &str| {
        let body = format!("sqrt.{rounding}.f64 %fd2, %fd1; sin.approx.f64 %fd2, %fd1;");
        [b"// caf\xe9\r\n", module("8.0", "sm_86", &body).as_bytes()].concat()
    };
    let path = sandbox.write("mixed.ptx", text("approx"));
    let run = sandbox.run("check mixed.ptx --fix --cuda 12.4");
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("applied 1 fix\nmixed.ptx: 1 error"),
        "{}",
        run.stdout
    );
    assert_eq!(fs::read(path).unwrap(), text("rn"));
}

#[cfg(unix)]
#[test]
fn fix_keeps_permissions_and_symlinks_and_leaves_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new();
    let (file, link, before) = (
        sandbox.path("bad.ptx"),
        sandbox.path("link.ptx"),
        read(&sandbox, "bad.ptx"),
    );
    symlink("bad.ptx", &link).unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o444)).unwrap();
    let refused = sandbox.run("check link.ptx --fix");
    assert_eq!((refused.status, read(&sandbox, "bad.ptx")), (2, before));
    assert!(refused.stderr.contains("read-only"), "{}", refused.stderr);

    fs::set_permissions(&file, PermissionsExt::from_mode(0o750)).unwrap();
    assert_eq!(sandbox.run("check link.ptx bad.ptx --fix").status, 0);
    assert!(link.is_symlink());
    assert_eq!(read(&sandbox, "bad.ptx"), read(&sandbox, "good.ptx"));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn diff_previews_with_the_files_own_line_ends_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let before = read(&sandbox, "bad.ptx").replace('\n', "\r\n");
    sandbox.write("bad.ptx", &before);
    let run = sandbox.run("check bad.ptx good.ptx --diff");
    let expected = "--- ./bad.ptx\n+++ ./bad.ptx\n@@ -5,6 +5,6 @@\n .entry k()\r\n {\r\n \t.reg .f64 %fd<3>;\r\n\
                    -\tsqrt.approx.f64 %fd2, %fd1;\r\n+\tsqrt.rn.f64 %fd2, %fd1;\r\n \tret;\r\n }\r\n";
    assert_eq!((run.status, &*run.stdout), (1, expected));
    assert_eq!(read(&sandbox, "bad.ptx"), before);
}

#[test]
fn flags_that_cannot_be_honoured_are_bad_usage() {
    let sandbox = Sandbox::new();
    for flags in [
        "- --fix",
        "bad.ptx --fix --diff",
        "bad.ptx --matrix --format sarif",
    ] {
        assert_eq!(sandbox.run(&format!("check {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn only_the_flag_makes_a_broken_module_a_fragment() {
    let sandbox = Sandbox::new();
    let check = |flags: &str| {
        Run::of(
            &mut sandbox.command(&format!("check - --arch sm_80{flags}")),
            "add.s32 %r1, %r2, 1;\n",
        )
        .status
    };
    assert_eq!((check(""), check(" --fragment")), (1, 0));
}

#[test]
fn the_asm_statements_of_a_cu_file_are_fixed_in_place() {
    let sandbox = Sandbox::new();
    let source = "#include <cmath>\n__device__ void f(double &x) { asm(\"sqrt.approx.f64 %0, %0;\" : \"+d\"(x)); }\n";
    sandbox.write("k.cu", source);
    assert_eq!(sandbox.run("check k.cu --arch sm_80 --fix").status, 0);
    assert_eq!(read(&sandbox, "k.cu"), source.replace("approx", "rn"));
}

#[test]
fn needs_and_matrix_are_printed_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("check good.ptx --needs --matrix").stdout;
    for expected in [
        "Lowest PTX          7.1",
        "line 2: `sm_86`",
        "Set .version to 7.1",
        "Y as written",
    ] {
        assert!(text.contains(expected), "{expected} in {text}");
    }
    let line = sandbox
        .run("check good.ptx --needs --matrix --format json")
        .json();
    let limit = &line["demands"][0]["limits"][0];
    assert_eq!(
        (&limit["kind"], &limit["value"], &limit["set_by"][0]["line"]),
        (&json!("ptx"), &json!("7.1"), &json!(2))
    );
    let column = line["matrix"]["gpus"]
        .as_array()
        .unwrap()
        .iter()
        .position(|gpu| gpu == "sm_86")
        .unwrap();
    let fit = |cuda: &str| {
        &line["matrix"]["rows"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["cuda"] == cuda)
            .unwrap()["fits"][column]
    };
    assert_eq!(
        [fit("11.0"), fit("11.8"), fit("12.0")],
        ["no-such-gpu", "other-header", "as-written"]
    );
}

#[test]
fn the_matrix_shows_the_toolkits_and_gpus_that_were_asked_for() {
    let sandbox = Sandbox::new();
    let table = |flags: &str| {
        let text = sandbox
            .run(&format!("check good.ptx --matrix {flags}"))
            .stdout;
        let lines = text
            .lines()
            .skip_while(|line| !line.starts_with("CUDA \\ SM"));
        let rows = lines.take_while(|line| !line.starts_with("Y as written"));
        rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        table("--cuda 11.8 --cuda 13.0 --gpu sm_61 --gpu sm_90a --gpu Thor"),
        ["CUDA \\ SM 61 90 101 110", "11.8 h h . .", "13.0 . Y . Y"]
    );
    assert!(table("--cuda 12.8")[0].starts_with("CUDA \\ SM 70 72 75"));
    assert!(table("--gpu H100 --all-targets")[0].starts_with("CUDA \\ SM 30 32"));
    let json = sandbox
        .run("check good.ptx --matrix --cuda 12.8 --format json")
        .json();
    assert_eq!(json["matrix"]["gpus"][0], "sm_30");
    assert_eq!(json["matrix"]["rows"].as_array().unwrap().len(), 1);
}

#[test]
fn git_applies_the_diff_whatever_the_bytes_and_the_names() {
    let sandbox = Sandbox::new();
    let text = |rounding: &str| {
        let module = module(
            "8.0",
            "sm_86",
            &format!("sqrt.{rounding}.f64 %fd2, %fd1; // @"),
        );
        let (before, after) = module.trim_end().split_once('@').unwrap();
        [
            before.as_bytes(),
            b"caf\xe9 \x1b[1m \x0c \r x \x07\r",
            after.as_bytes(),
        ]
        .concat()
    };
    let names = ["a.ptx", "deep/er/b.ptx", "two words/naïve.ptx"];
    let paths = names.map(|name| sandbox.write(name, text("approx")));
    let wide = fs::read(sandbox.path("good.ptx")).unwrap();
    let wide = sandbox.write(
        "wide.ptx",
        wide.iter().flat_map(|byte| [*byte, 0]).collect::<Vec<_>>(),
    );
    let mut diff = sandbox.command("check . a.ptx --diff --cuda 12.4");
    sandbox.write("fix.patch", diff.arg(&paths[1]).output().unwrap().stdout);
    let git = Command::new("git")
        .args(["apply", "fix.patch"])
        .current_dir(sandbox.path(""))
        .output();
    assert!(git.as_ref().unwrap().status.success(), "{git:?}");
    for path in paths {
        assert_eq!(fs::read(path).unwrap(), text("rn"));
    }
    assert_eq!(
        fs::read_to_string(wide).unwrap(),
        read(&sandbox, "good.ptx")
    );
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_temporary_file_and_no_half_written_one() {
    use std::os::unix::process::ExitStatusExt;

    let sandbox = Sandbox::new();
    let padding = format!("// {}\n", "x".repeat(1 << 20));
    let [bad, good] = ["bad.ptx", "good.ptx"].map(|name| read(&sandbox, name) + &padding);
    let paths: Vec<_> = (0..40)
        .map(|n| sandbox.write(&format!("many/{n}.ptx"), &bad))
        .collect();
    let entries = || fs::read_dir(sandbox.path("many")).unwrap().count();
    // A shell that is already running sends the signal soon enough after the file appears.
    let mut child = sandbox.command("check many --fix").spawn().unwrap();
    let mut killer = Command::new("sh");
    killer.args(["-c", &format!("read go && kill -TERM {}", child.id())]);
    let mut killer = killer.stdin(std::process::Stdio::piped()).spawn().unwrap();
    while entries() == paths.len() {
        assert!(
            child.try_wait().unwrap().is_none(),
            "no temporary file was seen"
        );
    }
    std::io::Write::write_all(killer.stdin.as_mut().unwrap(), b"go\n").unwrap();
    killer.wait().unwrap();
    assert_eq!(
        (child.wait().unwrap().signal(), entries()),
        (Some(15), paths.len())
    );
    for path in paths {
        assert!([&bad, &good].contains(&&fs::read_to_string(path).unwrap()));
    }
}

#[test]
fn a_product_takes_the_suffix_of_the_module_and_a_bare_target_does_not() {
    let sandbox = Sandbox::new();
    let source = module("8.7", "sm_90a", "");
    sandbox.write("hopper.ptx", &source);
    let run = sandbox.run("check hopper.ptx --fix --gpu H100 --arch sm_90 --format json");
    assert_eq!(run.column("arch"), ["sm_90a", "sm_90"]);
    assert_eq!(run.column("ok"), [true, false]);
    assert_eq!(read(&sandbox, "hopper.ptx"), source);
}

#[test]
fn a_snippet_checked_as_a_module_is_pointed_to_the_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("snippet.ptx", "add.s32 %r1, %r2, 1;\n");
    let names_it = |file| {
        sandbox
            .run(&format!("check {file}"))
            .stdout
            .contains("--fragment")
    };
    assert_eq!(
        (names_it("snippet.ptx"), names_it("bad.ptx")),
        (true, false)
    );
}

/// From 16 MiB on, a file is read in halves into memory of its own, and checked on all cores.
#[test]
fn a_large_module_is_judged_and_fixed_as_a_small_one_is() {
    let sandbox = Sandbox::new();
    let function = |n| format!(".func f{n}() {{ ret; }} // {}\n", "x".repeat(4000));
    let functions: String = (0..4300).map(function).collect();
    let [bad, good] = ["bad.ptx", "good.ptx"].map(|name| {
        let small = read(&sandbox, name);
        small.replacen(".entry", &(functions.clone() + ".entry"), 1)
    });
    assert!(bad.len() > 16 << 20);
    sandbox.write("large.ptx", bad);
    let line = |name: &str| {
        let report = sandbox.run(&format!("check {name} --format json")).json();
        report["diagnostics"][0]["line"].as_u64().unwrap()
    };
    assert_eq!(line("large.ptx"), line("bad.ptx") + 4300);
    assert_eq!(sandbox.run("check large.ptx --fix").status, 0);
    assert!(read(&sandbox, "large.ptx") == good);
}
