//! The command line.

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
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;
use tilestone::{Config, Result};

use crate::lab::Lab;

const TITLE: &str = "tilestone";

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let command = cli.command.unwrap_or(Command::Play(cli.play));
    let Err(error) = run(command) else {
        return ExitCode::SUCCESS;
    };
    for line in error.to_string().lines() {
        eprintln!("error: {line}");
    }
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
    eprintln!("warning: {warning}");
}

/// Prints a line. A reader that has gone, as `head` does, is no error.
fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
