//! The `tilestone` program.

fn main() -> std::process::ExitCode {
    tilestone::cli::main()
}
