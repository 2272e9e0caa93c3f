//! `bindgen PROGRAM.wasm FOLDER` writes `game.js`, `game_bg.wasm` and `snippets/` into the folder.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [program, folder] = &arguments[..] else {
        return Err("usage: bindgen PROGRAM.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(program).out_name("game").web(true)?;
    bindgen.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
