//! The tests and the linters.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{self, WASM_TARGET};
use crate::site;

/// The page's crates, in the build folder that they do not share with the command line.
const APP: [&str; 4] = ["--package", "caniptx-app", "--profile", "web-dev"];
const ENGINE: [&str; 2] = ["--package", "caniptx-engine"];
const ALL_BUT_APP: [&str; 3] = [
    "--workspace",
    "--exclude=caniptx-app",
    "--exclude=caniptx-engine",
];
const FUZZ: [&str; 2] = ["--manifest-path", "fuzz/Cargo.toml"];

pub fn test(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo test {ALL_BUT_APP...}").run()?;
    cmd!(sh, "cargo test {APP...}").run()?;
    browser(sh, &[])
}

/// Runs the browser tests on a fresh release build.
pub fn browser(sh: &Shell, args: &[&str]) -> Result<()> {
    site::build(sh)?;
    if let Some(chromium) = setup::chromium(sh)? {
        sh.set_var("CHROMIUM", chromium);
    }
    Ok(cmd!(sh, "playwright test --config app {args...}").run()?)
}

pub fn lint(sh: &Shell) -> Result<()> {
    setup::for_lint(sh)?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    clippy(sh, &ALL_BUT_APP)?;
    // This lints core and the service for wasm32 as well, since the page depends on them.
    for features in ["--features=", "--features=caniptx-app/split"] {
        let for_wasm = ["--target", WASM_TARGET, features];
        clippy(sh, &[&APP[..], &ENGINE, &for_wasm].concat())?;
    }
    cmd!(sh, "cargo fmt {FUZZ...} --check").run()?;
    let without_libfuzzer = ["--no-default-features", "--target-dir", "target"];
    clippy(sh, &[&FUZZ[..], &without_libfuzzer].concat())?;
    cmd!(sh, "cargo doc --package caniptx-core --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    let _in_app = sh.push_dir("app");
    cmd!(sh, "eslint --max-warnings 0").run()?;
    cmd!(sh, "tsc").run()?;
    Ok(cmd!(sh, "tsc --project browser/service-worker").run()?)
}

fn clippy(sh: &Shell, what: &[&str]) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy {what...} --all-targets -- -D warnings").run()?)
}
