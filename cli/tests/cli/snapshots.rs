//! What each command prints, whole, so that any change to it shows in a diff.
//!
//! Each file of `snapshots/` is a transcript, and its `$ caniptx` lines are the cases. After a change
//! that is meant, or a new line, `UPDATE_EXPECT=1 cargo test -p caniptx` writes the files again.

use std::fs;
use std::path::{Path, PathBuf};

use expect_test::expect_file;

use crate::sandbox::Sandbox;

const PROMPT: &str = "$ caniptx ";

fn path(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/snapshots");
    folder.join(name)
}

pub fn compare(command: &str, printed: &str) {
    expect_file![path(&format!("{command}.txt"))].assert_eq(printed);
}

/// JSON comes on one line, in which a diff would show nothing.
fn folded(line: &str) -> String {
    if !line.starts_with('{') {
        return line.to_owned();
    }
    line.replace("},", "},\n ").replace("[{", "[\n {")
}

fn replay(command: &str) {
    let sandbox = Sandbox::new();
    for input in fs::read_dir(path("inputs")).unwrap() {
        let input = input.unwrap();
        fs::copy(input.path(), sandbox.path("").join(input.file_name())).unwrap();
    }
    let recorded = fs::read_to_string(path(&format!("{command}.txt"))).unwrap();
    let mut printed = String::new();
    for arguments in recorded
        .lines()
        .filter_map(|line| line.strip_prefix(PROMPT))
    {
        let run = sandbox.run(arguments);
        printed += &format!("{PROMPT}{arguments}\n");
        for line in run.stdout.split_inclusive('\n') {
            printed += &folded(line);
        }
        for line in run.stderr.lines() {
            printed += &format!("[stderr] {line}\n");
        }
        printed += &format!("[status {}]\n\n", run.status);
    }
    assert!(!printed.is_empty(), "{command} has no case");
    compare(command, &printed);
}

#[test]
fn resolve() {
    replay("resolve");
}

/// The system words the error of a missing file.
#[cfg(unix)]
#[test]
fn check() {
    replay("check");
}

#[test]
fn explain() {
    replay("explain");
}

#[test]
fn plan() {
    replay("plan");
}

#[test]
fn show() {
    replay("show");
}

#[test]
fn tables() {
    replay("tables");
}
