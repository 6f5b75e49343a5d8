//! The Go Text Protocol, version 2, by which Go GUIs and match runners drive an engine.

mod commands;
mod game;

use std::io::{self, BufRead, Write};

use self::commands::Engine;
use super::Strength;
use crate::cli::Outcome;
use crate::engine::Catalogue;
use crate::search::MAX_DEPTH;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    strength: Strength,
    /// The most time for a move [default: by the game's clock up to 30000, or with no clock 1000]
    #[arg(long, env = "MINIMAXD_TIME_MS", value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    time_ms: Option<u64>,
    /// The most playouts for a move, where d stands for 8d²
    #[arg(long, env = "MINIMAXD_DEPTH", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
}

/// Speaks GTP on standard input and output until `quit` or the end of input.
pub(in crate::cli) fn run(catalogue: &Catalogue, args: Args) -> Outcome {
    converse(Engine::new(catalogue, args)?, io::stdin().lock(), io::stdout().lock())
}

fn converse(mut engine: Engine, input: impl BufRead, mut output: impl Write) -> Outcome {
    for line in input.split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let line = line.split('#').next().unwrap_or_default();
        let is_gap = |it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}';
        let mut words = line.split(is_gap).filter(|word| !word.is_empty()).peekable();
        if words.peek().is_none() {
            continue;
        }
        let id =
            words.next_if(|word| word.bytes().all(|it| it.is_ascii_digit())).unwrap_or_default();
        let name = words.next().unwrap_or_default().to_ascii_lowercase();
        let (sign, text) = match engine.obey(&name, &words.collect::<Vec<_>>()) {
            Ok(text) => ('=', text),
            Err(why) => ('?', why.to_string()),
        };
        write!(output, "{sign}{id} {}\n\n", text.trim_end())?;
        output.flush()?;
        if name == "quit" {
            break;
        }
    }
    Ok(())
}
