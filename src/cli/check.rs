//! `minimaxd check`: tries a script out, and says what is wrong with it or how well the engine plays it.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use super::{Outcome, TABLE_BYTES};
use crate::engine::matches::{Engine, Entrant, Match};
use crate::engine::{Catalogue, GameKind, PlayerReport, Position, Query};
use crate::games::Setup;
use crate::games::script::check::{Tally, play_at_random};
use crate::games::script::{EstimateUse, Script};
use crate::games::state::Phase;
use crate::search::Searcher;
use crate::search::plan::Algorithm;
use crate::search::random::Random;

/// The limits of each match that tries `evaluate` out.
const TRIAL_GAMES: u32 = 40;
const TRIAL_NODES: u64 = 300;
const TRIAL_TIME: Duration = Duration::from_secs(5);
/// A search that gets less done in its second plays poorly.
const FEW_PLIES: u32 = 4;
const FEW_PLAYOUTS: u64 = 300;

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
    let game = catalogue.named(script.profile.name)?;
    let Tally { games, plies, wins, draws, repeated, notes } =
        play_at_random(&script, args.rounds, args.seed)?;
    println!(
        "Played {games} random games, of {:.0} moves on average.",
        plies as f64 / f64::from(games)
    );
    let wins =
        script.profile.sides.iter().zip(wins).map(|(side, count)| format!("{side} won {count}, "));
    println!(
        "{}and {draws} were drawn, {repeated} of them by repetition.",
        wins.collect::<String>()
    );
    notes.iter().for_each(|note| println!("Note: {note}"));

    // An estimate would take the place of the playouts.
    if let Some(position) = first_choice(&version(&script, EstimateUse::Ignored)?)? {
        report_speed(&position)?;
    }
    if let Some(position) = first_choice(game)? {
        report_reach(&position, script.has_estimate || game.trained_rules().is_some())?;
    }
    if script.has_estimate {
        try_estimate(game.untrained(), &script, args)?;
    }
    println!("No faults found in {}.", args.file.display());
    Ok(())
}

/// The script's game, with its `evaluate` put to another use.
fn version(script: &Script, usage: EstimateUse) -> Result<GameKind, Box<dyn Error>> {
    let mut games = Catalogue::default();
    games.insert_script(script.with_estimate(usage))?;
    Ok(games.named(script.profile.name)?.clone())
}

/// The first position in which a side has several moves.
fn first_choice(game: &GameKind) -> Result<Option<Position>, Box<dyn Error>> {
    let mut position = game.open(Setup::default())?;
    for seed in 0..Setup::MAX_MOVES as u64 {
        let mut random = Random::new(seed);
        let next = match position.phase() {
            Phase::Decision if position.move_count() > 1 => return Ok(Some(position)),
            Phase::Decision => position.legal_moves().and_then(|mut only| only.pop()),
            _ => position.draw(move || random.bits() as u32)?,
        };
        let Some(next) = next else { break };
        position.play(&next)?;
    }
    Ok(None)
}

fn report_speed(position: &Position) -> Outcome {
    let query = Query { algorithm: Some(Algorithm::Mcts), time_ms: Some(500), ..Query::default() };
    let found = position.best_move(&mut Searcher::new(TABLE_BYTES), &query)?;
    let rate = |count: u64| count as f64 / found.elapsed_ms * 1000.0;
    println!(
        "Speed: {:.0} positions and {:.0} playouts a second, of the rules alone.",
        rate(found.nodes),
        rate(found.playouts.unwrap_or(0))
    );
    Ok(())
}

fn report_reach(position: &Position, has_estimate: bool) -> Outcome {
    let found = position.best_move(&mut Searcher::new(TABLE_BYTES), &Query::default())?;
    let (reach, is_shallow) = match found.playouts {
        _ if found.stopped_by == crate::search::StoppedBy::Solved => {
            ("sees to the end of the game".to_owned(), false)
        }
        Some(playouts) => (format!("makes {playouts} playouts"), playouts < FEW_PLAYOUTS),
        None => (format!("looks {} plies ahead", found.depth), found.depth < FEW_PLIES),
    };
    println!("At the first choice, the default second {reach}.");
    if is_shallow {
        let other = if has_estimate {
            "listing fewer, likelier moves"
        } else {
            "an evaluate or a playout function"
        };
        println!(
            "That is shallow. Try a faster moves and play, with a smaller state to copy; {other}; or more time_ms."
        );
    }
    Ok(())
}

/// Plays the engine with `evaluate` against itself without it, and unless that wins, against its opposite.
fn try_estimate(game: &GameKind, script: &Script, args: &Args) -> Outcome {
    let trial = |usage| -> Result<(PlayerReport, f64, usize), Box<dyn Error>> {
        let query = Query { max_nodes: Some(TRIAL_NODES), ..Query::default() };
        let rival = Engine::new(query).with_version(Some(version(script, usage)?));
        let entrants = [Entrant::new("own", Engine::new(query)), Entrant::new("rival", rival)];
        let games = args.rounds.min(TRIAL_GAMES) as usize;
        let contest =
            Match { games, seed: args.seed, ..Match::new(game, Setup::default(), &entrants)? };
        let mut report = contest.play_for(TRIAL_TIME, 0)?;
        let rival_score = report.players[1].score;
        Ok((
            report.players.swap_remove(0),
            if game.profile.sides.len() == 1 { rival_score } else { report.par() },
            report.games,
        ))
    };
    let (own, par, games) = trial(EstimateUse::Ignored)?;
    if games == 0 {
        println!("No game of the engine's ended in time to try evaluate out.");
        return Ok(());
    }
    let score =
        |own: &PlayerReport| format!("{:.0} ± {:.0}%", 100.0 * own.score, 100.0 * own.error);
    println!(
        "With evaluate, the engine scored {} against itself without it, in {games} quick games.",
        score(&own)
    );
    if own.score - own.error > par {
        return Ok(());
    }
    let (against_opposite, par, _) = trial(EstimateUse::Reversed)?;
    if against_opposite.score + against_opposite.error < par {
        let (file, score) = (args.file.display(), score(&against_opposite));
        let whose = if game.profile.has_payoffs {
            "more must be better for each side"
        } else {
            "it must be for the first side, whoever is to move"
        };
        return Err(format!(
            "{file}: evaluate is reversed: it scored {score} against its own negative; {whose}"
        )
        .into());
    }
    if own.score + own.error < par {
        println!(
            "Note: evaluate seems weaker than playouts. See with minimaxd match whether the engine is better without it."
        );
    }
    Ok(())
}
