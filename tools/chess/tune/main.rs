//! Fits the weights of the chess evaluation to the engine's own games, starting from plain piece values.

mod fit;
mod priors;
mod self_play;

use std::collections::VecDeque;
use std::fmt::Write;
use std::path::PathBuf;

use clap::Parser;
use indicatif::ProgressBar;
use minimaxd::internals::chess::Weights;
use minimaxd::internals::chess::terms::TERMS;

use self::fit::Model;
use self::self_play::{Player, Sample};

/// Plays games, fits the weights to them, and plays on with the new weights.
/// The same arguments give the same weights.
#[derive(Parser)]
struct Arguments {
    /// The Rust source file to write after each round.
    #[arg(long, default_value = "src/games/chess/evaluation/weights.rs")]
    output: PathBuf,
    /// How many times to play and fit.
    #[arg(long, default_value_t = 13)]
    rounds: u64,
    /// The games of the first round. Round n plays n times as many.
    #[arg(long, default_value_t = 100)]
    games: u64,
    /// The nodes searched for each move.
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// Decides the random openings.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> std::io::Result<()> {
    let Arguments { output, rounds, games, nodes, seed } = Arguments::parse();
    let progress = ProgressBar::new(games * rounds * (rounds + 1) / 2);
    let mut player = Player::new(nodes, seed);
    let mut model = Model::plain();
    let mut recent: VecDeque<Vec<Sample>> = VecDeque::new();
    for round in 1..=rounds {
        let weights = Box::leak(Box::new(Weights::new(&model.rounded())));
        let played = (0..round * games).inspect(|_| progress.inc(1));
        recent.push_back(played.flat_map(|_| player.play_game(weights)).collect());
        // The earlier half of the rounds was played too badly to learn more from.
        if recent.len() as u64 > round.div_ceil(2) {
            recent.pop_front();
        }
        let mut samples: Vec<_> = recent.iter().flatten().collect();
        let error = model.fit(&mut samples, &mut player.random);
        std::fs::write(&output, source(&model.rounded()))?;
        progress
            .suspend(|| println!("round {round}: {} positions, error {error:.5}", samples.len()));
    }
    progress.finish_and_clear();
    Ok(())
}

fn source(weights: &[[i16; 2]]) -> String {
    let mut text =
        "//! Written by `tune-chess`: `[middlegame, endgame]` for each weight of `terms.rs`.\n\n\
                    pub(super) const WEIGHTS: &[[i16; 2]] = &[\n"
            .to_owned();
    for term in TERMS {
        let _ = writeln!(text, "    // {}", term.name);
        let per_line = if (2..=8).contains(&term.row) { term.row } else { 8 };
        for line in weights[term.start..][..term.len].chunks(per_line) {
            let pairs: Vec<_> = line.iter().map(|pair| format!("{pair:?},")).collect();
            let _ = writeln!(text, "    {}", pairs.join(" "));
        }
    }
    text + "];\n"
}
