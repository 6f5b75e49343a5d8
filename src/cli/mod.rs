//! The command line.

mod batch;
mod bench;
#[cfg(feature = "scripts")]
mod check;
mod entries;
mod games;
mod health;
mod interrupt;
mod matches;
#[cfg(feature = "scripts")]
mod new;
mod play;
mod protocols;
mod serve;
mod train;

use std::error::Error;
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::engine::Catalogue;
use crate::http::{Config, Listen};

type Outcome = Result<(), Box<dyn Error>>;

/// The table for searches that have no server to size it.
const TABLE_BYTES: usize = 256 << 20;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Options of serve")]
    serve: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Run the HTTP service (the default)
    Serve(Config),
    /// Play against the engine in the terminal
    Play(play::Args),
    /// Answer a file of requests, or review a file of games, on all cores
    Batch(batch::Args),
    /// Play a match, to see whether a game is fair or one player is stronger
    Match(matches::Args),
    /// Write a small script, to start a game of your own from
    #[cfg(feature = "scripts")]
    New(new::Args),
    /// Play random games of a script, and report its faults and its speed
    #[cfg(feature = "scripts")]
    Check(check::Args),
    /// Make the engine stronger at a game of your own, by self-play
    Train(train::Args),
    /// Play chess over the Universal Chess Interface, for GUIs and match runners
    // lichess-bot can pass an engine only flags.
    #[command(long_flag = "uci")]
    Uci,
    /// Play gomoku over the Gomocup protocol, for Piskvork and match runners
    Gomocup(protocols::Strength),
    /// Play Go over the Go Text Protocol, for GUIs and match runners
    Gtp(protocols::gtp::Args),
    /// Print a fixed node count for each game, or the level ladder
    Bench(bench::Args),
    /// Exit with 0 if the service answers, for a container's health check
    Health(Listen),
}

/// Templates leave a variable empty to mean unset. Empty keys stay an error, lest a slip open the service.
fn skip_empty_variable(flag: Arg) -> Arg {
    let is_empty = flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty && flag.get_id() != "api_keys" { flag.env(None) } else { flag }
}

/// Piskvork passes no arguments, and knows an engine of its protocol by a name that starts with `pbrain-`.
fn is_named_as_a_brain(path: &std::path::Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"))
}

/// Runs the `minimaxd` program on the games of `catalogue`, with this process's arguments: the
/// service by default, or a command such as `play`.
pub fn run(catalogue: Catalogue) -> ExitCode {
    let command = Cli::command()
        .mut_args(skip_empty_variable)
        .mut_subcommands(|command| command.mut_args(skip_empty_variable));
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if matches!(&arguments[..], [program] if is_named_as_a_brain(program.as_ref())) {
        arguments.push("gomocup".into());
    }
    let cli = Cli::from_arg_matches(&command.get_matches_from(arguments))
        .unwrap_or_else(|error| error.exit());
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(config) => serve::run(catalogue, config),
        Command::Play(args) => play::run(&catalogue, &args),
        Command::Batch(args) => batch::run(&catalogue, &args),
        Command::Match(args) => matches::run(&catalogue, &args),
        #[cfg(feature = "scripts")]
        Command::Check(args) => check::run(catalogue, &args),
        #[cfg(feature = "scripts")]
        Command::New(args) => new::run(catalogue, &args),
        Command::Train(args) => train::run(&catalogue, &args),
        Command::Uci => protocols::uci::run().map_err(Into::into),
        Command::Gomocup(strength) => protocols::gomocup::run(strength).map_err(Into::into),
        Command::Gtp(args) => protocols::gtp::run(&catalogue, args),
        Command::Bench(args) => bench::run(&catalogue, &args),
        Command::Health(address) => health::run(address.listen),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("minimaxd: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The CPUs that the process may use.
fn cpus() -> u16 {
    let cpus = std::thread::available_parallelism().map_or(1, usize::from);
    cpus.min(crate::engine::MAX_THREADS.into()) as u16
}
