//! `minimaxd bench`: node counts that change only when the search does, and matches between levels.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use super::{Outcome, TABLE_BYTES, games};
use crate::engine::PlayerReport;
use crate::engine::level::FULL_STRENGTH;
use crate::engine::matches::{Engine, Entrant, Match};
use crate::engine::review::review;
use crate::engine::{Catalogue, Clock, GameKind, Query, ReplayBudget, Turn};
use crate::games::Setup;
use crate::search::Searcher;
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
        let session = opening(searcher, game, seed, plies)?;
        let started = Instant::now();
        for depth in 1..=crate::search::MAX_DEPTH {
            let found = session.position().best_move(
                searcher,
                &Query { depth: Some(depth), time_ms: Some(AMPLE_MS), ..Query::default() },
            )?;
            nodes += found.nodes;
            if found.exact || found.nodes >= BENCH_NODES / game.profile.node_cost {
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
    for &stronger in &args.levels {
        let entrants = [stronger, stronger - 1].map(|own| {
            let mut query = Query { seed: None, ..level(own, 0) };
            if own == FULL_STRENGTH {
                query.time_ms = None;
                query.max_nodes = args.max_nodes;
            }
            Entrant::new(format!("level {own}"), Engine::new(query))
        });
        // The levels vary their own games.
        let contest = Match {
            games: 2 * args.pairs as usize,
            opening_plies: 0,
            max_plies: MAX_PLIES,
            ..Match::new(game, Setup::default(), &entrants)?
        };
        let mut losses = [Vec::new(), Vec::new()];
        let report = contest.play(Vec::new(), |finished| -> Outcome {
            for played in
                finished.moves.iter().filter(|it| game.profile.has_luck && it.search.is_some())
            {
                let entrant =
                    contest.entrant_at(finished.result.number, played.turn.before.mover());
                losses[entrant].extend(points_lost(searcher, &played.turn)?);
            }
            Ok(())
        })?;
        let result = if game.profile.has_luck {
            let [own, other] = losses.map(|losses| mean_with_error(&losses));
            format!("loses {own} points a move against {other}")
        } else {
            let PlayerReport { score, error, .. } = report.players[0];
            format!("scores {:.0} ± {:.0}%", 100.0 * score, 100.0 * error)
        };
        let name = game.profile.name;
        println!(
            "{name:<13} level {stronger:>2} against {}, {} games: {result}",
            stronger - 1,
            report.games
        );
    }
    Ok(())
}

fn level(level: u8, seed: u64) -> Query {
    Query { level: Some(level), seed: Some(seed), time_ms: Some(AMPLE_MS), ..Query::default() }
}

/// The first `plies` of a game at level 1.
fn opening(
    searcher: &mut Searcher,
    game: &GameKind,
    seed: u64,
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
        session.engine_move(
            level(1, seed),
            &mut Thinker { searcher, clock: Clock::start(AMPLE_MS), watcher: &mut drop },
        )?;
    }
    Ok(session)
}

/// What a move lost. Luck swamps the results of games of chance.
fn points_lost(searcher: &mut Searcher, turn: &Turn) -> Result<Option<f64>, Box<dyn Error>> {
    let judge = Query { depth: Some(JUDGE_DEPTH), ..level(FULL_STRENGTH, 0) };
    let turns = std::slice::from_ref(turn);
    let graded = review(searcher, &turn.before, turns, &judge, Clock::start(AMPLE_MS))?.moves.pop();
    Ok(graded.map(|graded| graded.best_score - graded.score))
}

/// The mean, and the half-width of its 95% interval.
fn mean_with_error(samples: &[f64]) -> String {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let variance =
        samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.4} ± {:.4}", 1.96 * (variance / count).sqrt())
}
