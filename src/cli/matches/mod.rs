//! `minimaxd match`: is a game fair, and is one player stronger than another?

mod book;
mod folder;
mod outside;
mod spec;
mod table;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use self::book::Book;
use self::folder::Folder;
use super::{Outcome, cpus, games, interrupt};
use crate::engine::Catalogue;
use crate::engine::level::fresh_seed;
use crate::engine::matches::{Match, MatchReport, Sprt};
use crate::games::Setup;
use crate::input;

const USUAL_GAMES: u32 = 100;
const MOST_SPRT_GAMES: u32 = 20_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game, such as chess, or a script, such as ./my-game.js
    game: String,
    /// random, greedy, or pairs such as level=5 or time_ms=100,uci=stockfish. One player takes every seat
    #[arg(long = "player", value_name = "SPEC", required = true)]
    players: Vec<String>,
    /// How many games to play, for each set of rules [default: 100, or with --sprt at most 20000]
    #[arg(long, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// The game's options. Give several, to compare them
    #[arg(long, value_name = "JSON")]
    rules: Vec<String>,
    /// Picks the openings and the luck [default: a new one]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop once the first player is shown to be HIGH Elo stronger, or only LOW
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, require_equals = true, default_missing_value = "0,20", value_parser = read_bounds)]
    sprt: Option<Sprt>,
    /// A file of games, or of a board, some moves or a JSON request on each line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The random moves that each game begins with [default: up to two a side; none with luck or --openings]
    #[arg(long, value_name = "N")]
    opening_plies: Option<usize>,
    /// Keep each game there as a record. The same command then carries on from them
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// How many games to play at once [default: the number of CPUs]
    #[arg(long, value_parser = value_parser!(u16).range(1..=1024))]
    workers: Option<u16>,
    /// Print a line of JSON for each set of rules, in place of the tables
    #[arg(long)]
    json: bool,
}

fn read_bounds(text: &str) -> Result<Sprt, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
    let bounds = text.split_once(',').and_then(|(low, high)| number(low).zip(number(high)));
    let test = bounds.filter(|(low, high)| low < high).map(|(low, high)| Sprt { low, high });
    test.ok_or("give two leads in Elo, the lower first, such as --sprt=0,10")
}

pub(super) fn run(catalogue: &Catalogue, args: &Args) -> Outcome {
    let game = games::named(catalogue, &args.game)?;
    let lineup = spec::read_all(&args.players, &game)?;
    if args.sprt.is_some() && lineup.entrants.len() < 2 {
        return Err("--sprt needs two players: the change, and then what it is to beat".into());
    }
    let mut variants = args.rules.iter().map(|it| read_rules(it)).collect::<Result<Vec<_>, _>>()?;
    if variants.is_empty() {
        variants.push(json!({}));
    }
    let book = args.openings.as_deref().map(|path| Book::read(path, &game)).transpose()?;
    let settings = json!({
        "game": [game.profile.name, game.fingerprint],
        "--player": [args.players, lineup.fingerprints],
        "--rules": variants,
        "--openings": book.as_ref().map(Book::fingerprint),
        "--opening-plies": args.opening_plies,
    });
    let interrupt = interrupt::watch()?;

    // Every variant is checked before any is played.
    let mut contests = Vec::new();
    for rules in &variants {
        let start = Setup::from_json(json!({"rules": rules}))?;
        let mut contest = Match::new(&game, start, &lineup.entrants)?;
        lineup.check_networks(&game.open(contest.starts[0].clone())?.snapshot().rules)?;
        if let Some(book) = &book {
            contest.starts = book.starts(&game, rules)?;
            contest.opening_plies = 0;
        }
        contest.opening_plies = args.opening_plies.unwrap_or(contest.opening_plies);
        let usual = if args.sprt.is_some() { MOST_SPRT_GAMES } else { USUAL_GAMES };
        contest.games = args.games.unwrap_or(usual) as usize;
        contest.sprt = args.sprt;
        contest.workers = args.workers.unwrap_or((cpus() / lineup.threads).max(1)).into();
        let interrupt = interrupt.clone();
        contest.should_stop = Arc::new(move || interrupt.load(Relaxed));
        contests.push(contest);
    }
    let mut folder =
        args.save.as_deref().map(|path| Folder::open(path, settings, args.seed)).transpose()?;
    let seed = folder.as_ref().map(|it| it.seed).or(args.seed).unwrap_or_else(fresh_seed);

    let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} games, {eta} left")?;
    let total: usize = contests.iter().map(Match::total_games).sum();
    let progress = ProgressBar::new(total as u64).with_style(style);
    let mut reports: Vec<(&Value, &Match, MatchReport)> = Vec::new();
    for (variant, contest) in contests.iter_mut().enumerate() {
        contest.seed = seed;
        crate::search::random::Random::new(seed).shuffle(&mut contest.starts);
        let earlier = folder.as_mut().map_or(Vec::new(), |folder| folder.take_results(variant));
        progress.inc(earlier.len() as u64);
        progress.reset_eta();
        let report = contest.play(earlier, |game| -> Outcome {
            progress.inc(1);
            if let Some((side, why)) = &game.result.forfeit {
                let name = &contest.entrants[contest.entrant_at(game.result.number, *side)].name;
                progress.suspend(|| eprintln!("Game {}: {name} {why}", game.result.number + 1));
            }
            folder.as_mut().map_or(Ok(()), |folder| folder.save(variant, game))
        })?;
        if report.games > 0 {
            reports.push((&variants[variant], contest, report));
        }
    }
    progress.finish_and_clear();

    let mut output = std::io::stdout();
    if args.json {
        for (rules, _, report) in &reports {
            let mut line = json!(report);
            line["rules"] = (*rules).clone();
            line["seed"] = seed.into();
            writeln!(output, "{line}")?;
        }
    } else if !reports.is_empty() {
        write!(output, "{}", table::describe(&reports, book.is_some()))?;
    }
    match (interrupt.load(Relaxed), folder) {
        (false, _) => Ok(()),
        (true, Some(_)) => Err("the match was interrupted; the same command carries it on".into()),
        (true, None) => Err("the match was interrupted; with --save, one can be carried on".into()),
    }
}

pub(super) fn read_rules(text: &str) -> Result<Value, String> {
    let rules = input::json::parse(text.as_bytes()).ok().filter(Value::is_object);
    rules.ok_or_else(|| {
        format!("--rules must be a JSON object such as '{{\"size\": 7}}', not {text}")
    })
}
