//! `minimaxd play`: a game against the engine in the terminal, through the same sessions as the service.

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Outcome, TABLE_BYTES, games};
use crate::engine::{Catalogue, Clock, GameKind, MAX_THREADS, Query, ReplayBudget};
use crate::games::Setup;
use crate::games::state::named;
use crate::input::{ShortNumber, encoding, plain_text};
use crate::search::Searcher;
use crate::sessions::{
    EngineSettings, NewSession, Played, Player, Role, Seat, Seats, Session, SessionError, Thinker,
};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game, such as connect-four, or a script, such as ./my-game.js
    #[arg(env = "MINIMAXD_GAME")]
    game: String,
    /// The engine's strength, from 1 (a child can win) to 10
    #[arg(long, env = "MINIMAXD_LEVEL", default_value_t = 10, value_parser = clap::value_parser!(u8).range(1..=10))]
    level: u8,
    /// The side that you play [default: the one that begins]
    #[arg(long, env = "MINIMAXD_SIDE")]
    side: Option<String>,
    /// The engine's time for a move [default: 1000 at level 10; a lower level counts nodes instead]
    #[arg(long, env = "MINIMAXD_TIME_MS", value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    time_ms: Option<u64>,
    /// The game's options as JSON, such as '{"rows": 4, "columns": 4}'
    #[arg(long, env = "MINIMAXD_RULES", value_parser = |text: &str| serde_json::from_str::<Value>(text))]
    rules: Option<Value>,
    /// The position to begin from, in any of the game's forms
    #[arg(long, env = "MINIMAXD_BOARD", allow_hyphen_values = true)]
    board: Option<String>,
    /// The side to move on that board, if the board does not settle it
    #[arg(long, env = "MINIMAXD_TO_MOVE")]
    to_move: Option<String>,
    /// A game to play on from, in its own notation
    #[arg(long, env = "MINIMAXD_FILE")]
    file: Option<PathBuf>,
    /// Which game of that file, from 1, if it holds several
    #[arg(long, env = "MINIMAXD_GAME_NUMBER", requires = "file")]
    game_number: Option<u32>,
    /// The most threads for a search [default: one for each CPU, or 1 with --seed]
    #[arg(long, env = "MINIMAXD_THREADS", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
    /// Makes the engine's choices, and any luck, repeatable
    #[arg(long, env = "MINIMAXD_SEED")]
    seed: Option<u64>,
}

struct Console<W> {
    session: Session,
    searcher: Searcher,
    out: W,
}

pub(super) fn run(catalogue: &Catalogue, args: &Args) -> Outcome {
    let game = &games::named(catalogue, &args.game)?;
    let threads = args.threads.or(args.seed.map(|_| 1)).unwrap_or_else(super::cpus);
    let query = Query {
        threads: Some(threads),
        level: Some(args.level),
        seed: args.seed,
        time_ms: args.time_ms,
        ..Query::default()
    };
    let seats = args.side.clone().map(|side| Seats([(side, Seat::Named(Player::Human))].into()));
    let start = |setup, dice_seed| {
        let engine = EngineSettings { plays: None, query };
        let request = NewSession {
            game: args.game.clone(),
            setup,
            dice_seed,
            engine,
            seats: seats.clone(),
            ..NewSession::default()
        };
        Session::start(game, request, Clock::local(&query), &mut ReplayBudget::unlimited())
    };
    let setup = Setup {
        board: args.board.as_deref().map(typed_board),
        to_move: args.to_move.as_deref().map(Value::from),
        rules: args.rules.clone(),
        game_number: args.game_number,
        ..in_file(game, args.file.as_deref())?
    };
    let session = start(setup, args.seed)
        .map_err(|error| error.to_string().replace("seats must", "--side must"))?;
    let mut dice_seed = args.seed;
    let mut console =
        Console { session, searcher: Searcher::new(TABLE_BYTES), out: io::stdout().lock() };

    let title = game.profile.title;
    let mut others = console.session.position().sides().to_vec();
    console
        .session
        .people()
        .collect::<Vec<_>>()
        .into_iter()
        .rev()
        .for_each(|side| _ = others.remove(side));
    let engine = if others.is_empty() { "no side".to_owned() } else { others.join(", ") };
    writeln!(console.out, "{title}, level {}. The engine plays {engine}.", args.level)?;
    for warning in console.session.position().snapshot().warnings {
        writeln!(console.out, "Warning: {warning}.")?;
    }
    console.help()?;
    console.engine_replies()?;
    console.show()?;
    let mut lines = io::stdin().lock().split(b'\n');
    loop {
        if let Some(ending) = console.session.position().ending() {
            let Some(rules) = ending.extras.get("next_rules").cloned() else { break };
            writeln!(console.out, " The match goes on.\n")?;
            dice_seed = dice_seed.map(|seed| seed.wrapping_add(1));
            console.session = start(Setup { rules: Some(rules), ..Setup::default() }, dice_seed)?;
            console.change(|_| Ok(()))?;
            continue;
        }
        console.prompt()?;
        let Some(line) = lines.next().transpose()? else { break };
        let line = String::from_utf8_lossy(&line);
        let budget = &mut ReplayBudget::unlimited();
        let obeyed = match line.trim().to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(()),
            "" | "help" | "?" => console.help(),
            "hint" => console.hint(),
            "undo" if game.profile.is_hidden => {
                Ok(writeln!(console.out, "A game with hidden information has no undo.")?)
            }
            "undo" => console.change(|session| session.undo(budget)),
            "resign" => console.change(|session| session.resign(None, Role::Host)),
            _ => console.change(|session| session.play(&typed_move(session, line.trim()), budget)),
        };
        match obeyed.map_err(|error| error.downcast::<SessionError>()) {
            Ok(()) => {}
            Err(Ok(refusal)) => writeln!(console.out, "{refusal}")?,
            Err(Err(failure)) => return Err(failure),
        }
    }
    Ok(writeln!(console.out)?)
}

fn in_file(game: &GameKind, path: Option<&Path>) -> Result<Setup, Box<dyn Error>> {
    let Some(path) = path else { return Ok(Setup::default()) };
    let form = game.profile.text_form.filter(|form| form.collection.is_some());
    let field = form.ok_or("--file is for a game that has a file format")?.field;
    let text = encoding::read_file(path)
        .map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    Ok(Setup::from_json(json!({field: text}))?)
}

fn typed_board(text: &str) -> Value {
    text.parse().ok().filter(|json: &Value| !json.is_number()).unwrap_or_else(|| text.into())
}

/// Digits are a number, unless they are the name of a move.
fn typed_move(session: &Session, text: &str) -> Value {
    let is_name =
        session.position().legal_move_details().iter().flatten().any(|it| it["name"] == text);
    text.parse::<u16>().ok().filter(|_| !is_name).map_or_else(|| text.into(), Value::from)
}

/// An outcome of luck as players say it, such as 3-1.
fn spoken(outcome: &Value) -> String {
    outcome.as_array().into_iter().flatten().map(plain_text).collect::<Vec<_>>().join("-")
}

fn shown(score: f64) -> String {
    json!(ShortNumber((score * 1000.0).round() / 1000.0)).to_string()
}

impl<W: Write> Console<W> {
    fn help(&mut self) -> Outcome {
        let profile = &self.session.position().game.profile;
        let undo = if profile.is_hidden { "" } else { " undo," };
        Ok(writeln!(self.out, "Type {}; or hint,{undo} resign or quit.", profile.move_help)?)
    }

    fn prompt(&mut self) -> io::Result<()> {
        let position = self.session.position();
        let task = match position.luck() {
            Some(outcome) => format!("move with {}", spoken(&outcome)),
            // A choice that comes before the roll has only a few moves.
            None if position.game.profile.luck_field().is_some() => position.choices(),
            None => "move".to_owned(),
        };
        write!(self.out, "{} to {task}> ", position.mover_name())?;
        self.out.flush()
    }

    fn hint(&mut self) -> Outcome {
        let Query { time_ms, threads, .. } = self.session.record().engine.query;
        let query = Query { time_ms, threads, ..Query::default() };
        let found = self.session.position().best_move(&mut self.searcher, &query)?;
        if let Some((best, score)) = found.best_move.zip(found.score) {
            writeln!(
                self.out,
                "Hint: {} (score {}, {} nodes)",
                named(&best, &found.move_detail.unwrap_or_default()),
                shown(score),
                found.nodes
            )?;
        }
        Ok(())
    }

    fn change(&mut self, change: impl FnOnce(&mut Session) -> Result<(), SessionError>) -> Outcome {
        change(&mut self.session)?;
        self.engine_replies()?;
        self.show()
    }

    fn engine_replies(&mut self) -> Result<(), SessionError> {
        self.session.reply(&mut Thinker {
            searcher: &mut self.searcher,
            // There is no cap here for the engine's moves to share.
            clock: Clock::start(u32::MAX.into()),
            watcher: &mut drop,
        })
    }

    /// The moves since the board was last shown, the board, and any result.
    fn show(&mut self) -> Outcome {
        let viewer = self.session.viewer(Role::Host);
        for Played { entry, depth, move_detail, .. } in self.session.take_played(viewer)? {
            let luck =
                entry.outcome().map_or(String::new(), |it| format!(" rolls {} and", spoken(it)));
            let name = if entry.r#move.is_null() {
                "unseen".to_owned()
            } else {
                named(&entry.r#move, &move_detail)
            };
            write!(self.out, "{}{luck} plays {name}", entry.side)?;
            if let Some((row, column)) = move_detail.get("row").zip(move_detail.get("column")) {
                write!(self.out, " at row {row}, column {column}")?;
            }
            if let (Some(ShortNumber(score)), Some(nodes), Some(depth)) =
                (entry.score, entry.nodes, depth)
            {
                write!(self.out, " (score {}, depth {depth}, {nodes} nodes)", shown(score))?;
            }
            writeln!(self.out)?;
        }
        let position = self.session.position().seen_by(viewer)?;
        writeln!(self.out, "\n{}", position.drawing())?;
        if let Some(ending) = position.ending() {
            let winners: Vec<_> =
                ending.winners.iter().map(|&side| position.sides()[side]).collect();
            let result = match winners[..] {
                [] if position.sides().len() == 1 => "The game is not won".to_owned(),
                [] => "The game is a draw".to_owned(),
                [winner] => format!("{winner} wins"),
                _ => format!("{} win", winners.join(" and ")),
            };
            for (side, payoff) in position.sides().iter().zip(ending.payoffs.iter().flatten()) {
                writeln!(self.out, "{side}: {}", shown(*payoff))?;
            }
            let points = ending.extras.get("points").map_or(String::new(), |points| {
                format!(" {points} point{}", if points == 1 { "" } else { "s" })
            });
            write!(
                self.out,
                "{result}{points} ({}).",
                plain_text(&json!(ending.reason)).replace('_', " ")
            )?;
        }
        Ok(())
    }
}
