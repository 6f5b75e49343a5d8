//! `minimaxd check`: tries a script out, and says what is wrong with it or how fast it is.

use std::path::PathBuf;

use super::{Outcome, TABLE_BYTES};
use crate::engine::{Catalogue, Query};
use crate::games::Setup;
use crate::games::script::check::{Tally, play_at_random};
use crate::games::state::Phase;
use crate::search::Searcher;
use crate::search::plan::Algorithm;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The script, such as my-game.js
    #[arg(env = "MINIMAXD_FILE")]
    file: PathBuf,
    /// The most random games to play
    #[arg(long, env = "MINIMAXD_ROUNDS", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Chooses those games
    #[arg(long, env = "MINIMAXD_SEED", default_value_t = 0)]
    seed: u64,
}

pub(super) fn run(mut catalogue: Catalogue, args: &Args) -> Outcome {
    let script = catalogue.add_file(&args.file)?;
    let Tally { games, plies, wins, repeated, notes } =
        play_at_random(&script, args.rounds, args.seed)?;
    let ([first, second], length) = (script.profile.sides, plies as f64 / f64::from(games));
    let draws = games - wins[0] - wins[1];
    println!("Played {games} random games, of {length:.0} moves on average.");
    println!(
        "{first} won {}, {second} won {}, and {draws} were drawn, {repeated} of them by repetition.",
        wins[0], wins[1]
    );
    notes.iter().for_each(|note| println!("Note: {note}"));

    let mut position = catalogue.open(script.profile.name, Setup::default())?;
    for _ in 0..Setup::MAX_MOVES {
        let outcomes = position.legal_moves().filter(|_| position.phase() == Phase::Chance);
        let Some(outcome) = outcomes.and_then(|all| all.into_iter().next_back()) else { break };
        position.play(&outcome)?;
    }
    if position.phase() == Phase::Decision {
        let query =
            Query { algorithm: Some(Algorithm::Mcts), time_ms: Some(500), ..Query::default() };
        let found = position.best_move(&mut Searcher::new(TABLE_BYTES), &query)?;
        let rate = |count: u64| count as f64 / found.elapsed_ms * 1000.0;
        let positions = rate(found.nodes);
        let playouts = rate(found.playouts.unwrap_or(0));
        println!("Speed: {positions:.0} positions and {playouts:.0} playouts a second.");
    }
    println!("No faults found in {}.", args.file.display());
    Ok(())
}
