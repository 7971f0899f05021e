//! Validates the tables of `data/` and compiles them to Rust, so that start-up parses nothing.

mod atlas;
mod build_tools;
mod catalog;
#[allow(dead_code, reason = "the oracle uses the writing half")]
mod data;
mod directives;
mod forms;
mod gates;
mod hardware;
mod logs;
mod vocabulary;

use std::path::PathBuf;

use data::Data;
use data::isa::Tables;
use gates::Gates;

fn main() {
    println!("cargo::rerun-if-changed=data");
    let data = Data(PathBuf::from("data"));
    emit("toolkits", &catalog::toolkits(&data));
    emit("targets", &catalog::targets(&data));
    emit("versions", &catalog::versions(&data));
    emit("drivers", &hardware::drivers(&data));
    emit("gpus", &hardware::gpus(&data));

    let (tables, gates) = (Tables::read(&data), Gates::read(&data));
    emit("types", &vocabulary::types(&tables));
    emit("words", &vocabulary::words(&tables, &gates));
    emit(
        "special_registers",
        &vocabulary::special_registers(&data, &gates),
    );
    emit("features", &vocabulary::features(&data, &gates));
    emit("directives", &directives::directives(&data));
    emit("isa_limits", &directives::limits(&data));
    emit("gates", &gates.table(&data));
    emit("forms", &forms::forms(&tables, &gates));
    emit("atlas_instructions", &atlas::instructions(&data, &tables));
    emit("atlas_internals", &atlas::internals(&data));
    emit("atlas_hardware", &atlas::hardware(&data));
    emit("atlas_lowering", &atlas::lowering(&data));
    emit("wheels", &build_tools::wheels(&data));
    emit("llvm", &build_tools::llvm(&data));
    emit("torch_arch_names", &build_tools::torch_arch_names(&data));
    emit("log_signals", &logs::signals(&data));
    emit("log_formats", &logs::formats(&data));
}

/// Writes `$OUT_DIR/<name>.rs`, which a module of core includes.
fn emit(name: &str, code: &str) {
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(folder.join(name).with_extension("rs"), code).expect("OUT_DIR is writable");
}
