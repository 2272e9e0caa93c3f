//! The `tilestone` program: the sandbox game, the collision lab and the command line.
//!
//! The game and the lab see the library as any user does.

// A double click opens no console. Started from a terminal, the program prints there.
#![windows_subsystem = "windows"]

mod cli;
mod game;
mod lab;

fn main() -> std::process::ExitCode {
    cli::main()
}
