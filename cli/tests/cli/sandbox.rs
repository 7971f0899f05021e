//! A scratch folder to run the binary in, with an empty environment.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// A module whose eighth line is `statement`, after a tab.
pub fn module(version: &str, target: &str, statement: &str) -> String {
    format!(
        ".version {version}\n.target {target}\n.address_size 64\n\n.entry k()\n{{\n\t.reg .f64 %fd<3>;\n\t{statement}\n\tret;\n}}\n"
    )
}

impl Sandbox {
    /// With `good.ptx`, and `bad.ptx`, which has one error.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write(
            "good.ptx",
            module("8.0", "sm_86", "sqrt.rn.f64 %fd2, %fd1;"),
        );
        sandbox.write(
            "bad.ptx",
            module("8.0", "sm_86", "sqrt.approx.f64 %fd2, %fd1;"),
        );
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    /// Spaces part the arguments, and `~` is a space inside one.
    pub fn command(&self, arguments: &str) -> Command {
        // Another build, such as the last release, can be put to the same tests.
        let binary = std::env::var_os("CANIPTX_BINARY");
        let mut command = Command::new(binary.unwrap_or(env!("CARGO_BIN_EXE_caniptx").into()));
        command.args(
            arguments
                .split(' ')
                .map(|argument| argument.replace('~', " ")),
        );
        command.current_dir(self.0.path()).env_clear();
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments), "")
    }
}

impl Run {
    pub fn of(command: &mut Command, stdin: &str) -> Self {
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(stdin.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }

    /// One field of each line.
    pub fn column(&self, field: &str) -> Vec<Value> {
        let lines = self
            .stdout
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.map(|line| line[field].clone()).collect()
    }
}
