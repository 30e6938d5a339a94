//! Writes the JavaScript and the TypeScript types for a WebAssembly file. This is all that the page
//! needs of `wasm-bindgen-cli`, which takes minutes longer to build.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = arguments.as_slice() else { bail!("usage: mokepon-bindgen WASM FOLDER") };
    Bindgen::new()
        .input_path(wasm)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
