//! Fits the network of the chess evaluation to the engine's own games, starting from plain piece values.

mod fit;
mod sample;
mod self_play;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::{fs, io, thread};

use clap::Parser;
use indicatif::ProgressBar;
use minimaxd::internals::chess::Network;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use self::fit::{BATCH, Model};
use self::sample::Sample;

/// A round's games are shared out in this many parts, so that the threads do not change them.
const PARTS: u64 = 8;
const GAMES_PER_PART: u64 = 100;
/// How often each position is learnt from, on average.
const REUSE: usize = 12;
/// The positions kept: the later half of all, since earlier games were played worse, and at most this many.
const MAX_SAMPLES: usize = 12_000_000;
/// The step size halves over the first so many rounds, and falls ever more slowly after.
const FIRST_RATE: f32 = 0.002;
const HALVING_ROUNDS: f32 = 80.0;

/// Plays games, fits the network to them, and plays on with the new weights.
#[derive(Parser)]
struct Arguments {
    /// The file to write after each round.
    #[arg(long, default_value = "src/games/chess/evaluation/weights.bin")]
    weights: PathBuf,
    /// Above 1, carry on from the weights in that file. The games behind them are not kept.
    #[arg(long, default_value_t = 1)]
    first_round: u64,
    /// The round to stop after. Each has 800 games.
    #[arg(long)]
    last_round: u64,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=PARTS))]
    threads: u64,
}

/// The nodes searched for a move. A young network needs many games more than good ones.
fn nodes(round: u64) -> u64 {
    (150 + round).min(2000)
}

fn play_round(round: u64, network: &'static Network, threads: u64) -> Vec<Sample> {
    let play_part =
        |part| self_play::play(network, round * PARTS + part, GAMES_PER_PART, nodes(round));
    thread::scope(|scope| {
        let spawn = |thread| {
            let parts = thread * PARTS / threads..(thread + 1) * PARTS / threads;
            scope.spawn(move || parts.flat_map(play_part).collect::<Vec<_>>())
        };
        let players: Vec<_> = (0..threads).map(spawn).collect();
        players.into_iter().flat_map(|player| player.join().expect("a game was played")).collect()
    })
}

fn main() -> io::Result<()> {
    let Arguments { weights, first_round, last_round, threads } = Arguments::parse();
    let mut random = ChaCha8Rng::seed_from_u64(first_round);
    let mut model = if first_round > 1 {
        Model::read(&fs::read(&weights)?).ok_or_else(|| io::Error::other("those are no weights"))?
    } else {
        Model::random(&mut random)
    };
    let progress = ProgressBar::new(last_round).with_position(first_round.saturating_sub(1));
    let (mut samples, mut played) = (VecDeque::new(), 0);
    for round in first_round..=last_round {
        // Positions refer to their network for ever, at a quarter of a megabyte a round.
        let fresh = play_round(round, Box::leak(Box::new(Network::read(&model.file()))), threads);
        played += fresh.len();
        samples.extend(&fresh);
        let kept = if first_round > 1 { played } else { played / 2 + fresh.len() };
        samples.drain(..samples.len().saturating_sub(kept.min(MAX_SAMPLES)));

        // A trained network would only learn the few games of a resumed run's first rounds by heart.
        let readiness = if first_round > 1 { (played as f32 / 2e6).min(1.0).powi(2) } else { 1.0 };
        let rate = readiness * FIRST_RATE / (1.0 + round as f32 / HALVING_ROUNDS);
        let (steps, mut error) = (fresh.len() * REUSE / BATCH, 0.0);
        for _ in 0..steps {
            let batch: Vec<Sample> =
                (0..BATCH).map(|_| samples[random.next_u32() as usize % samples.len()]).collect();
            error += model.step(&batch, rate) / steps as f32;
        }
        fs::write(weights.with_extension("part"), model.file())?;
        fs::rename(weights.with_extension("part"), &weights)?;
        progress.inc(1);
        progress.suspend(|| println!("round {round}: {played} positions, error {error:.5}"));
    }
    progress.finish_and_clear();
    Ok(())
}
