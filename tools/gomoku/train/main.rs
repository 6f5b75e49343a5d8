//! Fits gomoku's evaluation and policy to the engine's own games, starting from random weights.

mod fit;
mod record;
mod self_play;

use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use minimaxd::internals::gomoku::{Network, Position};
use minimaxd::search::Searcher;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use self::fit::Model;
use self::record::{Ply, SIDE};

/// For the same work, many games of short searches are many more positions to learn from.
const NODES: u64 = 800;
const TABLE_BYTES: usize = 4 << 20;
/// How often a fit goes over the positions.
const PASSES: usize = 10;
/// One position in so many is kept out of the fit, to measure it by.
const HELD_OUT: usize = 25;

/// Plays games, fits new weights to them, and plays on with those.
#[derive(Parser)]
struct Arguments {
    /// The file to write after each round.
    #[arg(long, default_value = "src/games/mnk/five/weights.bin")]
    weights: PathBuf,
    /// The folder to keep each round's games in. A round that is there already is not played again.
    #[arg(long, default_value = "target/gomoku-games")]
    games: PathBuf,
    /// Round n has 400n games, at 800 nodes a move.
    #[arg(long, default_value_t = 20)]
    rounds: u64,
}

fn play_round(round: u64, network: &'static Network) -> Vec<Ply> {
    let (empty, mut random) =
        (Position::judged_by(network, SIDE, SIDE, true), ChaCha8Rng::seed_from_u64(round));
    let game = |_| {
        let searcher = &mut Searcher::new(TABLE_BYTES).keeping_table();
        let opening = self_play::opening(searcher, &empty, &mut random);
        let think = |position: &_| self_play::search(searcher, position, NODES);
        self_play::game(&empty, &opening, &mut random, think)
    };
    (0..400 * round).flat_map(game).collect()
}

fn main() -> io::Result<()> {
    let Arguments { weights, games, rounds } = Arguments::parse();
    fs::create_dir_all(&games)?;
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut file = Model::new(&mut random).file();
    let file_of = |round: u64| games.join(format!("{round}.games"));
    for round in 1..=rounds {
        if !file_of(round).exists() {
            // Positions refer to their network for ever, at 170 kB a round.
            let plies = play_round(round, Box::leak(Network::read(&file)));
            fs::write(games.join("unfinished"), bytemuck::cast_slice::<Ply, u8>(&plies))?;
            fs::rename(games.join("unfinished"), file_of(round))?;
        }
        // The earliest games were played worst.
        let mut samples = Vec::new();
        for kept in round / 3 + 1..=round {
            samples
                .extend(record::samples(&bytemuck::pod_collect_to_vec(&fs::read(file_of(kept))?)));
        }
        let (fitted, held_out) = samples.split_at(samples.len() - samples.len() / HELD_OUT);
        let mut model = Model::new(&mut random);
        model.fit(fitted, PASSES, &mut random);
        let [value, policy] = model.losses(held_out);
        println!("round {round}: {} positions, losses {value:.4} and {policy:.4}", fitted.len());
        file = model.file();
        fs::write(&weights, &file)?;
    }
    Ok(())
}
