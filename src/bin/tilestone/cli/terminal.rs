//! Arguments from a terminal, and complaints to it.

use clap::Parser;

use super::args::Cli;

pub fn parse_arguments() -> Cli {
    Cli::parse()
}

pub fn complain(line: &str) {
    eprintln!("{line}");
}
