//! Lines for whoever started the program. A browser's console stands for the terminal.

use std::fmt::Display;
use std::io;
#[cfg(not(target_family = "wasm"))]
use std::io::Write;

#[cfg(not(target_family = "wasm"))]
pub fn print_line(line: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{line}")
}

#[cfg(not(target_family = "wasm"))]
pub fn complain(line: &str) {
    // The terminal may have been closed, and the game has yet to save.
    let _ = writeln!(io::stderr(), "{line}");
}

#[cfg(target_family = "wasm")]
pub fn print_line(line: impl Display) -> io::Result<()> {
    web_sys::console::log_1(&line.to_string().into());
    Ok(())
}

#[cfg(target_family = "wasm")]
pub fn complain(line: &str) {
    web_sys::console::error_1(&line.into());
}
