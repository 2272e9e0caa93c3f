//! The command line.

mod args;
mod check;
mod export;
mod outputs;
mod play;
mod render;
mod replay;

use std::io::Write;
use std::process::ExitCode;

use crate::lab::Lab;
use args::{Cli, Command};
use clap::Parser;
use tilestone::{Config, Result};

const TITLE: &str = "tilestone";

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::play(&args),
        Command::Simulate(args) => play::simulate(&args),
        Command::Render(args) => render::render(&args),
        Command::Replay { file, check: false } => replay::replay(&file),
        Command::Replay { file, check: true } => replay::check_replay(&file),
        Command::Check { paths } => check::check(&paths),
        Command::ExportContent { dir } => export::export(&dir),
        Command::Lab => tilestone::run(Config::new(format!("{TITLE} lab")), Lab::new),
    };
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    error
        .to_string()
        .lines()
        .for_each(|line| eprintln!("error: {line}"));
    ExitCode::FAILURE
}

fn warn(warning: impl std::fmt::Display) {
    eprintln!("warning: {warning}");
}

/// Prints a line. A reader that has gone, as `head` does, is no error.
fn print(line: impl std::fmt::Display) -> Result<()> {
    writeln!(std::io::stdout(), "{line}").or_else(|error| {
        if error.kind() == std::io::ErrorKind::BrokenPipe {
            Ok(())
        } else {
            Err(error.into())
        }
    })
}
