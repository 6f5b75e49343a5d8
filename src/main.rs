//! The `minimaxd` program.

fn main() -> std::process::ExitCode {
    minimaxd::server::run(minimaxd::Catalogue::builtin())
}
