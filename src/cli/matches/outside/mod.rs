//! Other programs as players.

mod gomocup;
mod gtp;
mod lines;
mod process;
mod uci;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::process::{Exchange, Process};
use crate::engine::matches::{Choice, Entrant, Failure, Player, Table};
use crate::engine::{DEFAULT_TIME_MS, GameKind, Query};
use crate::games::{chess, extras, go, mnk};
use crate::input::InputError;
use crate::search::Searcher;

pub(super) const PROTOCOLS: [&str; 4] = ["uci", "gtp", "gomocup", "lines"];
/// A program has twice its time for a move and this much more, and this again when it has just started.
const GRACE: Duration = Duration::from_secs(5);
/// The time that a move is taken to have, if only its work is limited.
const UNTIMED_MS: u64 = 30_000;

#[derive(Clone)]
pub(super) struct Settings {
    pub query: Query,
    /// The program's own options, by name.
    pub options: Vec<(String, String)>,
}

impl Settings {
    /// The time for a move, unless only its work is limited.
    fn time_ms(&self) -> Option<u64> {
        self.query.time_ms.or((!self.query.is_repeatable()).then_some(DEFAULT_TIME_MS))
    }
}

/// What a program has been told so far.
#[derive(Clone, Copy, PartialEq)]
enum Knows {
    Nothing,
    EarlierGames,
    /// So many moves of this game.
    Moves(usize),
}

/// Asks a program for its move.
type Protocol = fn(&mut Exchange, &Settings, &Table, Knows) -> Result<Value, Failure>;

pub(super) fn entrant(
    name: String,
    protocol: &str,
    command: &str,
    settings: Settings,
    game: &GameKind,
) -> Result<Entrant, String> {
    let (ask, served, fields): (Protocol, _, &[&str]) = match protocol {
        "uci" => {
            (uci::ask, Some(chess::PROFILE.name), &["time_ms", "depth", "max_nodes", "threads"])
        }
        "gtp" => (gtp::ask, Some(go::PROFILE.name), &["time_ms"]),
        "gomocup" => {
            (gomocup::ask, Some(mnk::GOMOKU.name), &["time_ms", "depth", "max_nodes", "threads"])
        }
        _ => (lines::ask, None, &[]),
    };
    if let Some(served) = served {
        if served != game.profile.name {
            return Err(format!("{protocol} is for {served}; any game can be played over lines"));
        }
        if let Some(field) =
            extras(json!(settings.query)).keys().find(|it| !fields.contains(&it.as_str()))
        {
            return Err(format!(
                "{protocol} cannot pass {field} on; use the program's own flags or options"
            ));
        }
    }
    if !settings.options.is_empty() && ["gtp", "lines"].contains(&protocol) {
        return Err(format!("{protocol} has no options; use the program's own flags"));
    }
    if protocol == "gtp" && settings.query.time_ms.is_some_and(|it| it % 1000 != 0) {
        eprintln!(
            "GTP counts whole seconds, so the time of {name} is rounded up. For less, use its own flags."
        );
    }
    let words = shlex::split(command).ok_or("the command has a quote that is not closed")?;
    let (program, arguments) = words.split_first().ok_or("the command is missing")?;
    let (program, arguments) = (program.clone(), arguments.to_vec());
    let make = move || -> Box<dyn Player> {
        Box::new(Outside {
            program: program.clone(),
            arguments: arguments.clone(),
            ask,
            settings: settings.clone(),
            process: None,
            knows: Knows::Nothing,
            counted: Duration::ZERO,
            waited: Duration::ZERO,
        })
    };
    Ok(Entrant { name, make: Box::new(make) })
}

struct Outside {
    program: String,
    arguments: Vec<String>,
    ask: Protocol,
    settings: Settings,
    /// It is started when it is first asked, and again after a forfeit.
    process: Option<Process>,
    knows: Knows,
    /// The CPU time of the process that earlier games have had.
    counted: Duration,
    /// The time that this game's moves took, for where CPU time is not known.
    waited: Duration,
}

impl Player for Outside {
    fn choose(&mut self, table: &Table, _: &mut Searcher) -> Result<Choice, Failure> {
        let mut patience =
            Duration::from_millis(self.settings.time_ms().unwrap_or(UNTIMED_MS)) * 2 + GRACE;
        let mut process = match self.process.take() {
            Some(process) => process,
            None => {
                patience += GRACE;
                self.knows = Knows::Nothing;
                self.counted = Duration::ZERO;
                let unstarted = |error| {
                    InputError::invalid("", format!("{} cannot be run: {error}", self.program))
                };
                Process::start(&self.program, &self.arguments).map_err(unstarted)?
            }
        };
        let asked = Instant::now();
        let mut exchange =
            Exchange { process: &mut process, asked, patience, should_stop: table.should_stop };
        let chosen = (self.ask)(&mut exchange, &self.settings, table, self.knows);
        self.waited += asked.elapsed();
        self.knows = Knows::Moves(table.moves.len() + 1);
        if !matches!(chosen, Err(Failure::Forfeit(_))) {
            self.process = Some(process);
        }
        chosen.map(Choice::of)
    }

    fn end_game(&mut self) -> Duration {
        self.knows = Knows::EarlierGames;
        let waited = std::mem::take(&mut self.waited);
        let total = self.process.as_ref().and_then(Process::cpu_time);
        total.map_or(waited, |total| {
            total.saturating_sub(std::mem::replace(&mut self.counted, total))
        })
    }
}
