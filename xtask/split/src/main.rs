//! `caniptx-split WASM FOLDER` writes `main.wasm`, a file for each split point, and their loader.

use std::error::Error;
use std::path::PathBuf;

use wasm_split_cli_support::{Options, transform};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [wasm, folder] = &args[..] else {
        return Err("usage: caniptx-split WASM FOLDER".into());
    };
    let (wasm, main) = (std::fs::read(wasm)?, folder.join("main.wasm"));
    let mut options = Options::new(&wasm);
    (options.output_dir, options.main_out_path) = (folder, &main);
    transform(options)?;
    Ok(())
}
