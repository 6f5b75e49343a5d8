//! Makes the files that the backgammon evaluator embeds: the bear-off table, and networks that
//! learn from nothing but their own games.

mod bear_off;
mod learning;
mod random;
mod self_play;
mod training;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use minimaxd::internals::backgammon::BearOff;

use training::{Plan, Training};

const GAMES_PER_CHECKPOINT: u64 = 50_000;

/// Writes bear-off.bin, then trains by self-play and writes weights.bin.
#[derive(Parser)]
struct Arguments {
    /// The folder to write the two files to
    #[arg(long)]
    out: PathBuf,
    /// The file that progress is saved to, and resumed from if it exists
    #[arg(long)]
    checkpoint: PathBuf,
    /// How many games to play in all
    #[arg(long)]
    games: u64,
    /// Decides the first weights and the dice
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> ExitCode {
    match train(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn train(arguments: &Arguments) -> Result<(), String> {
    let table = bear_off::build();
    save(&arguments.out.join("bear-off.bin"), &table)?;
    let mut training =
        begin(arguments, BearOff::read(&table).ok_or("the new table cannot be read")?)?;

    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left");
    let bar =
        ProgressBar::new(arguments.games).with_style(style.map_err(|error| error.to_string())?);
    while training.played < arguments.games {
        training.play_round();
        bar.set_position(training.played);
        if training.played.is_multiple_of(GAMES_PER_CHECKPOINT)
            || training.played == arguments.games
        {
            save(&arguments.checkpoint, &training.checkpoint())?;
            bar.suspend(|| eprintln!("{} games: {}", training.played, training.summary()));
        }
    }
    bar.finish();
    save(&arguments.out.join("weights.bin"), &training.weights())
}

/// Resumes the run in the checkpoint, or starts one if there is no such file.
fn begin<'a>(arguments: &Arguments, table: BearOff<'a>) -> Result<Training<'a>, String> {
    let (plan, path) =
        (Plan { games: arguments.games, seed: arguments.seed }, arguments.checkpoint.display());
    let bytes = match fs::read(&arguments.checkpoint) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Training::new(plan, table));
        }
        read => read.map_err(|error| format!("cannot read {path}: {error}"))?,
    };
    match Training::resume(&bytes, table) {
        Some(training) if training.plan == plan => Ok(training),
        Some(Training { plan: Plan { games, seed }, .. }) => Err(format!(
            "{path} belongs to a run with --games {games} --seed {seed}; give those, or another --checkpoint"
        )),
        None => {
            Err(format!("{path} is not a checkpoint of this trainer; give another --checkpoint"))
        }
    }
}

/// Replaces a file whole or not at all.
fn save(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .map_err(|error| format!("cannot write {}: {error}", path.display()))
}
