//! Lints the tables of `data/`, and compiles them into `$OUT_DIR`.

use std::path::PathBuf;
use std::{env, fs};

use caniptx_tables::data::Data;
use caniptx_tables::data::isa::Tables;
use caniptx_tables::{compile, lint};

/// Set for the oracle, which must build before it can measure what is new.
const MEASURING: &str = "CANIPTX_MEASURING";

fn main() {
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-env-changed={MEASURING}");
    let data = Data(PathBuf::from("data"));
    let tables = Tables::read(&data);
    let mut errors = lint::mistakes(&tables);
    if errors.is_empty() && env::var_os(MEASURING).is_none() {
        errors = lint::unmeasured(&data, &tables);
    }
    for error in &errors {
        println!("cargo::error={error}");
    }
    if errors.is_empty() {
        let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
        for (name, code) in compile(&data, &tables) {
            fs::write(folder.join(name).with_extension("rs"), code).expect("OUT_DIR is writable");
        }
    }
}
