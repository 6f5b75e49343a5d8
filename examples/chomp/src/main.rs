//! The `minimaxd` program, with Chomp among its games.

use std::process::ExitCode;

fn main() -> Result<ExitCode, minimaxd::InputError> {
    chomp::catalogue().map(minimaxd::server::run)
}
