//! The Go Text Protocol, version 2, by which Go GUIs and match runners drive an engine.

mod commands;
mod game;
mod thinking;

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;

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
    let engine = Engine::new(catalogue, args)?;
    let interrupts = engine.interrupts.clone();
    let (sender, lines) = mpsc::sync_channel(0);
    // Lines are read on a thread of their own, so that one can end an analysis.
    std::thread::spawn(move || {
        for line in io::stdin().lock().split(b'\n') {
            interrupts.waiting.fetch_add(1, Relaxed);
            if sender.send(line).is_err() {
                break;
            }
        }
        interrupts.waiting.fetch_add(1, Relaxed);
    });
    converse(engine, &lines, io::stdout().lock())
}

fn converse(
    mut engine: Engine,
    lines: &mpsc::Receiver<io::Result<Vec<u8>>>,
    mut output: impl Write,
) -> Outcome {
    let mut is_analysing = false;
    loop {
        let line = lines.recv();
        // The response to an analysis ends only with the next input.
        if std::mem::take(&mut is_analysing) {
            writeln!(output)?;
            output.flush()?;
        }
        let Ok(line) = line else { break };
        engine.interrupts.waiting.fetch_sub(1, Relaxed);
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
        let words: Vec<_> = words.collect();
        let reply = match (name == "lz-analyze").then(|| engine.read_analysis(&words)) {
            Some(Ok(analysis)) => {
                writeln!(output, "={id}")?;
                engine.analyse(analysis, &mut output)?;
                is_analysing = true;
                continue;
            }
            Some(Err(why)) => Err(why),
            None => engine.obey(&name, &words),
        };
        let (sign, text) = match reply {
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
