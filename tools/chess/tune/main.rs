//! Fits the network of the chess evaluation to the engine's own games, starting from plain piece values.

mod fit;
mod record;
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
use self::record::Ply;
use self::sample::Sample;

/// A round's games are shared out in this many parts, so that the threads do not change them.
const PARTS: u64 = 8;
const GAMES_PER_PART: u64 = 100;
/// How often each position is learnt from, on average, before the last fit.
const REUSE: usize = 8;
/// The step size halves over the first so many rounds, and falls ever more slowly after.
const FIRST_RATE: f32 = 0.002;
const HALVING_ROUNDS: f32 = 160.0;
/// The step size at the start of the last fit. It falls to nothing.
const LAST_FIT_RATE: f32 = 0.0012;

/// Plays games, fits the network to them, and plays on with the new weights.
#[derive(Parser)]
struct Arguments {
    /// The file to write after each round.
    #[arg(long, default_value = "src/games/chess/evaluation/weights.bin")]
    weights: PathBuf,
    /// The folder to keep each round's games in.
    #[arg(long, default_value = "target/chess-games")]
    games: PathBuf,
    /// Above 1, carry on from the weights in that file, and the earlier games in that folder.
    #[arg(long, default_value_t = 1)]
    first_round: u64,
    /// The round to stop after. Each has 800 games.
    #[arg(long)]
    last_round: u64,
    /// How often the last fit goes over the positions.
    #[arg(long, default_value_t = 0)]
    passes: usize,
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..=PARTS))]
    threads: u64,
}

/// The positions of the later half of the rounds, since earlier games were played worse.
#[derive(Default)]
struct Window {
    samples: VecDeque<Sample>,
    /// Each round, and how many samples it gave.
    rounds: VecDeque<(u64, usize)>,
}

impl Window {
    /// Takes in the games of `round`, and tells how many samples they gave.
    fn add(&mut self, round: u64, plies: &[Ply]) -> io::Result<usize> {
        let illegal = || io::Error::other(format!("round {round} has an illegal move"));
        let fresh = sample::samples(plies).ok_or_else(illegal)?;
        self.samples.extend(&fresh);
        self.rounds.push_back((round, fresh.len()));
        while let Some((_, count)) = self.rounds.pop_front_if(|(old, _)| *old < round / 2) {
            self.samples.drain(..count);
        }
        Ok(fresh.len())
    }

    fn batch(&self, random: &mut impl RngCore) -> Vec<Sample> {
        (0..BATCH).map(|_| self.samples[random.next_u64() as usize % self.samples.len()]).collect()
    }
}

/// The nodes searched for a move. The network is short of games more than of good ones.
fn nodes(round: u64) -> u64 {
    (150 + round / 2).min(450)
}

fn play_round(round: u64, network: &'static Network, threads: u64) -> Vec<Ply> {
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

/// Goes over all the samples `passes` times, each time in a new order.
fn last_fit(model: &mut Model, samples: &mut [Sample], passes: usize, random: &mut impl RngCore) {
    let steps = samples.len() / BATCH * passes;
    let mut rates = (0..steps).map(|step| LAST_FIT_RATE * (1.0 - step as f32 / steps as f32));
    for _ in 0..passes {
        for last in 1..samples.len() {
            samples.swap(last, random.next_u64() as usize % (last + 1));
        }
        for (batch, rate) in samples.chunks_exact(BATCH).zip(&mut rates) {
            model.step(batch, rate);
        }
    }
}

fn main() -> io::Result<()> {
    let Arguments { weights, games, first_round, last_round, passes, threads } = Arguments::parse();
    let mut random = ChaCha8Rng::seed_from_u64(first_round);
    let mut model = if first_round > 1 {
        Model::read(&fs::read(&weights)?).ok_or_else(|| io::Error::other("those are no weights"))?
    } else {
        Model::random(&mut random)
    };
    fs::create_dir_all(&games)?;
    let file_of = |round: u64| games.join(format!("{round}.games"));
    let mut window = Window::default();
    for round in (first_round / 2..first_round).filter(|&round| file_of(round).exists()) {
        window.add(round, &record::read(&file_of(round))?)?;
    }

    let progress = ProgressBar::new(last_round).with_position(first_round.saturating_sub(1));
    for round in first_round..=last_round {
        // Positions refer to their network for ever, at a quarter of a megabyte a round.
        let plies = play_round(round, Box::leak(Box::new(Network::read(&model.file()))), threads);
        record::write(&file_of(round), &plies)?;
        let steps = window.add(round, &plies)? * REUSE / BATCH;

        // A network that has lost its earlier games would only learn the first few new ones by heart.
        let readiness =
            if first_round == 1 { 1.0 } else { (window.samples.len() as f32 / 1e7).min(1.0) };
        let rate = readiness * FIRST_RATE / (1.0 + round as f32 / HALVING_ROUNDS);
        let errors = (0..steps).map(|_| model.step(&window.batch(&mut random), rate));
        let error = errors.sum::<f32>() / steps as f32;
        record::replace(&weights, &model.file())?;
        progress.inc(1);
        let kept = window.samples.len();
        progress.suspend(|| println!("round {round}: {kept} positions, error {error:.5}"));
    }
    progress.finish_and_clear();

    last_fit(&mut model, window.samples.make_contiguous(), passes, &mut random);
    record::replace(&weights, &model.file())
}
