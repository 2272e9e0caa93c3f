//! The command line.

#[cfg(target_family = "wasm")]
mod address;
mod args;
mod check;
mod export;
mod outputs;
mod play;
mod png_file;
mod render;
mod replay;
mod simulate;
mod values;

use std::fmt::Display;
use std::io::ErrorKind;
use std::process::ExitCode;

use args::Command;
use tilestone::internal::{attach_console, show_failure};
use tilestone::{Config, Result};

use crate::game::output::{complain, print_line};
use crate::lab::Lab;

const TITLE: &str = "tilestone";

pub fn main() -> ExitCode {
    attach_console();
    #[cfg(not(target_family = "wasm"))]
    let cli: args::Cli = clap::Parser::parse();
    #[cfg(target_family = "wasm")]
    let cli = address::parse_arguments();
    let command = cli.command.unwrap_or(Command::Play(cli.play));
    let Err(error) = run(command) else {
        return ExitCode::SUCCESS;
    };
    for line in error.to_string().lines() {
        complain(&format!("error: {line}"));
    }
    show_failure(TITLE, &error.to_string());
    ExitCode::FAILURE
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(args) => play::play(&args),
        Command::Simulate(args) => simulate::simulate(&args),
        Command::Render(args) => render::render(&args),
        Command::Replay { file, check: false } => replay::replay(&file),
        Command::Replay { file, check: true } => replay::check_replay(&file),
        Command::Check { paths } => check::check(&paths),
        Command::ExportContent { dir } => export::export(&dir),
        Command::Lab => tilestone::run(Config::new(format!("{TITLE} lab")), Lab::new),
    }
}

fn warn(warning: impl Display) {
    complain(&format!("warning: {warning}"));
}

/// Prints a line. A reader that has gone, as `head` does, is no error.
fn print(line: impl Display) -> Result<()> {
    match print_line(line) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
