//! Lines for whoever started the program.

use std::fmt::Display;
use std::io;

#[cfg(not(target_family = "wasm"))]
pub fn print_line(line: impl Display) -> io::Result<()> {
    use std::io::Write;
    writeln!(io::stdout(), "{line}")
}

/// A browser's console stands for standard output.
#[cfg(target_family = "wasm")]
pub fn print_line(line: impl Display) -> io::Result<()> {
    web_sys::console::log_1(&line.to_string().into());
    Ok(())
}
