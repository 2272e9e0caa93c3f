//! The `tilestone` program: the sandbox game, the collision lab and the command line.
//!
//! The game and the lab see the library as any user does.

mod cli;
mod game;
mod lab;

fn main() -> std::process::ExitCode {
    cli::main()
}
