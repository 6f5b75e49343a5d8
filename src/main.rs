//! The `minimaxd` program.

fn main() -> std::process::ExitCode {
    minimaxd::internals::main()
}
