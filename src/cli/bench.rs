//! `minimaxd bench`: node counts that change only when the search does, and matches between levels.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use super::{Outcome, TABLE_BYTES, games};
use crate::engine::level::FULL_STRENGTH;
use crate::engine::review::review;
use crate::engine::{Catalogue, Clock, GameKind, Query, ReplayBudget, Turn};
use crate::search::{Searcher, Side};
use crate::sessions::{NewSession, Session, Thinker};

/// The fixed bench searches the positions after this many plies of seeded games at the least skill.
const BENCH_PLIES: [usize; 6] = [1, 2, 4, 6, 8, 12];
/// Each is deepened until a depth takes this many nodes, so the count follows from the search and not from a budget.
const BENCH_NODES: u64 = 40_000;
/// A longer game is scored as a draw.
const MAX_PLIES: usize = 400;
/// Any shallower, and the judge would be weaker than the top levels.
const JUDGE_DEPTH: u32 = 3;
/// No clock should stop these searches.
const AMPLE_MS: u64 = 3_600_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game or script [default: all the games]
    #[arg(env = "MINIMAXD_GAME")]
    game: Option<String>,
    /// Play each level against the one below it
    #[arg(long, env = "MINIMAXD_LADDER")]
    ladder: bool,
    /// The levels that play the one below
    #[arg(long, env = "MINIMAXD_LEVELS", value_delimiter = ',', default_value = "2,3,4,5,6,7,8,9,10", value_parser = clap::value_parser!(u8).range(2..=10))]
    levels: Vec<u8>,
    /// Skills from 0 to 10 to try for levels 1, 2 and so on, in place of the game's own
    #[arg(long, env = "MINIMAXD_SKILLS", value_delimiter = ',')]
    skills: Vec<f64>,
    /// Pairs of games in each match, with the sides swapped
    #[arg(long, env = "MINIMAXD_PAIRS", default_value_t = 20, value_parser = clap::value_parser!(u64).range(2..))]
    pairs: u64,
    /// Level 10's nodes a move in those matches, in place of its second and its book
    #[arg(long, env = "MINIMAXD_MAX_NODES", value_parser = clap::value_parser!(u64).range(1..))]
    max_nodes: Option<u64>,
}

pub(super) fn run(catalogue: &Catalogue, args: &Args) -> Outcome {
    let chosen = args.game.as_deref().map(|name| games::named(catalogue, name)).transpose()?;
    if args.skills.len() > 9 || args.skills.iter().any(|skill| !(0.0..=10.0).contains(skill)) {
        return Err("--skills takes up to nine numbers from 0 to 10".into());
    }
    let mut searcher = Searcher::new(TABLE_BYTES);
    for game in chosen.as_ref().map_or(catalogue.games(), std::slice::from_ref) {
        if args.ladder {
            ladder(&mut searcher, &with_skills(game, &args.skills), args)
        } else {
            count_nodes(&mut searcher, &with_skills(game, &[0.0]))
        }?;
    }
    Ok(())
}

/// `game`, with other skills for its first levels.
fn with_skills(game: &GameKind, skills: &[f64]) -> GameKind {
    let mut game = game.clone();
    Arc::make_mut(&mut game.profile).ladder[..skills.len()].copy_from_slice(skills);
    game
}

fn count_nodes(searcher: &mut Searcher, game: &GameKind) -> Outcome {
    let mut nodes = 0;
    let mut seconds = 0.0;
    for (seed, plies) in (0..).zip(BENCH_PLIES) {
        let session = play(searcher, game, seed, [level(1, seed); 2], plies)?;
        let started = Instant::now();
        for depth in 1..=crate::search::MAX_DEPTH {
            let found = session.position().best_move(
                searcher,
                &Query { depth: Some(depth), time_ms: Some(AMPLE_MS), ..Query::default() },
            )?;
            nodes += found.nodes;
            if found.exact || found.nodes >= BENCH_NODES {
                break;
            }
        }
        seconds += started.elapsed().as_secs_f64();
    }
    println!(
        "{:<13} {nodes:>9} nodes {:>7.2} million a second",
        game.profile.name,
        nodes as f64 / seconds / 1e6
    );
    Ok(())
}

fn ladder(searcher: &mut Searcher, game: &GameKind, args: &Args) -> Outcome {
    for weaker in args.levels.iter().map(|stronger| stronger - 1) {
        let mut results = [Vec::new(), Vec::new()];
        for (seed, stronger_side) in
            (0..args.pairs).flat_map(|seed| Side::BOTH.map(|side| (seed, side)))
        {
            let mut stronger = level(weaker + 1, seed);
            if stronger.level == Some(FULL_STRENGTH) {
                (stronger.time_ms, stronger.max_nodes) = (None, args.max_nodes);
            }
            let players = Side::BOTH.map(|side| {
                if side == stronger_side { stronger } else { level(weaker, seed + args.pairs) }
            });
            let session = play(searcher, game, seed, players, MAX_PLIES)?;
            if game.profile.has_luck {
                for turn in session.turns(&mut ReplayBudget::unlimited())? {
                    results[usize::from(turn.before.to_move() != stronger_side)]
                        .extend(points_lost(searcher, turn)?);
                }
            } else {
                let winner = session.position().ending().and_then(|ending| ending.winner);
                results[0].push(
                    winner.map_or(50.0, |winner| if winner == stronger_side { 100.0 } else { 0.0 }),
                );
            }
        }
        let name = game.profile.name;
        let stronger = weaker + 1;
        let games = 2 * args.pairs;
        let result = if game.profile.has_luck {
            format!(
                "loses {} points a move against {}",
                mean_with_error(&results[0], 4),
                mean_with_error(&results[1], 4)
            )
        } else {
            format!("scores {}%", mean_with_error(&results[0], 0))
        };
        println!("{name:<13} level {stronger:>2} against {weaker}, {games} games: {result}");
    }
    Ok(())
}

fn level(level: u8, seed: u64) -> Query {
    Query { level: Some(level), seed: Some(seed), time_ms: Some(AMPLE_MS), ..Query::default() }
}

/// A game of at most `plies` between two settings of the engine.
fn play(
    searcher: &mut Searcher,
    game: &GameKind,
    seed: u64,
    players: [Query; 2],
    plies: usize,
) -> Result<Session, Box<dyn Error>> {
    let request = NewSession {
        game: game.profile.name.into(),
        dice_seed: Some(seed),
        ..NewSession::default()
    };
    let mut session =
        Session::start(game, request, Clock::start(AMPLE_MS), &mut ReplayBudget::unlimited())?;
    while !session.position().is_over() && session.record().history.len() < plies {
        let query = players[session.position().to_move().index()];
        session.engine_move(
            query,
            &mut Thinker { searcher, clock: Clock::start(AMPLE_MS), watcher: &mut drop },
        )?;
    }
    Ok(session)
}

/// What a move lost, unless it was the only one. Luck swamps the results of games of chance.
fn points_lost(searcher: &mut Searcher, turn: Turn) -> Result<Option<f64>, Box<dyn Error>> {
    if turn.before.legal_moves().is_none_or(|legal| legal.len() == 1) {
        return Ok(None);
    }
    let judge = Query { depth: Some(JUDGE_DEPTH), ..level(FULL_STRENGTH, 0) };
    let position = turn.before.clone();
    let graded = review(searcher, &position, &[turn], &judge, Clock::start(AMPLE_MS))?.moves.pop();
    Ok(graded.map(|graded| graded.best_score - graded.score))
}

/// The mean, and the half-width of its 95% interval.
fn mean_with_error(samples: &[f64], decimals: usize) -> String {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance =
        samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.decimals$} ± {:.decimals$}", 1.96 * (variance / count).sqrt())
}
