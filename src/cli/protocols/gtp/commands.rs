//! What each command does. A failure has the protocol's own words, where it has any.

use std::error::Error;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value;

use super::Args;
use super::game::{Game, Rules};
use super::thinking::Interrupts;
use crate::cli::TABLE_BYTES;
use crate::engine::bot::{Bot, TimeControl};
use crate::engine::{Catalogue, GameKind, Query};
use crate::games::go::vertex::Vertex;
use crate::games::go::{MAX_KOMI, PROFILE, SIZES, free_stones};
use crate::input::encoding::read_file;
use crate::input::{InputError, plain_text};
use crate::search::Side;

pub(super) type Reply<T = String> = Result<T, Box<dyn Error>>;
type Command = fn(&mut Engine, &[&str]) -> Reply;

pub(super) const SYNTAX_ERROR: &str = "syntax error";

const COMMANDS: [(&str, Command); 27] = [
    ("protocol_version", |_, _| Ok("2".into())),
    ("name", |_, _| Ok("minimaxd".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").into())),
    ("known_command", |_, words| Ok(find(&argument::<String>(words, 0)?).is_some().to_string())),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("quit", |_, _| Ok(String::new())),
    ("boardsize", |engine, words| engine.clear(argument(words, 0)?)),
    ("clear_board", |engine, _| engine.clear(engine.game.size)),
    ("komi", Engine::komi),
    ("fixed_handicap", Engine::fixed_handicap),
    ("place_free_handicap", Engine::place_free_handicap),
    ("set_free_handicap", Engine::set_free_handicap),
    ("loadsgf", Engine::loadsgf),
    ("play", Engine::play),
    ("genmove", Engine::genmove),
    ("kgs-genmove_cleanup", Engine::genmove_cleanup),
    ("kgs-rules", Engine::kgs_rules),
    ("kgs-time_settings", Engine::kgs_time_settings),
    // Its response comes in parts, so the command loop runs it.
    ("lz-analyze", |_, _| Ok(String::new())),
    ("reg_genmove", |engine, words| Ok(plain_text(&engine.think(colour(words)?)?.0))),
    ("undo", |engine, _| engine.game.undo().then(String::new).ok_or("cannot undo".into())),
    ("time_settings", Engine::time_settings),
    ("time_left", Engine::time_left),
    ("all_legal", Engine::all_legal),
    ("showboard", |engine, _| Ok(format!("\n{}", engine.game.position().drawing()))),
    ("final_score", Engine::final_score),
    ("final_status_list", Engine::final_status_list),
];

fn find(name: &str) -> Option<Command> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, command)| command)
}

fn argument<T: FromStr>(words: &[&str], index: usize) -> Reply<T> {
    words.get(index).and_then(|word| word.parse().ok()).ok_or(SYNTAX_ERROR.into())
}

fn real(words: &[&str], index: usize) -> Reply<f64> {
    Some(argument(words, index)?).filter(|it: &f64| it.is_finite()).ok_or(SYNTAX_ERROR.into())
}

/// An argument in seconds. A clock that has run out may be negative.
fn milliseconds(words: &[&str], index: usize) -> Reply<u64> {
    Ok((1000.0 * real(words, index)?) as u64)
}

/// The side that the first argument names.
pub(super) fn colour(words: &[&str]) -> Reply<Side> {
    let word = argument::<String>(words, 0)?.into();
    PROFILE.read_side("", &word).map_err(|_| SYNTAX_ERROR.into())
}

pub(super) struct Engine {
    kind: GameKind,
    pub game: Game,
    pub query: Query,
    pub bot: Bot,
    pub interrupts: Arc<Interrupts>,
    /// For each side, how many of its moves in a row have looked hopeless.
    pub hopeless_moves: [u32; 2],
    /// Whether `time_left` gives the periods of Japanese byo-yomi, and not stones.
    counts_periods: bool,
    time_settings: Option<TimeControl>,
    pub clocks: [Option<TimeControl>; 2],
}

impl Engine {
    pub fn new(catalogue: &Catalogue, args: Args) -> Result<Self, InputError> {
        let kind = catalogue.named(PROFILE.name)?;
        let Args { strength, time_ms, depth } = args;
        let interrupts = Arc::<Interrupts>::default();
        let watched = interrupts.clone();
        Ok(Self {
            kind: kind.clone(),
            game: Game::new(kind, *SIZES.end(), Rules::default())?,
            query: Query { time_ms, depth, ..strength.into() },
            bot: Bot::new(TABLE_BYTES as u64, Arc::new(move || watched.should_stop())),
            interrupts,
            hopeless_moves: [0; 2],
            counts_periods: false,
            time_settings: None,
            clocks: [None; 2],
        })
    }

    pub fn obey(&mut self, name: &str, arguments: &[&str]) -> Reply {
        find(name).ok_or("unknown command")?(self, arguments)
    }

    fn clear(&mut self, size: usize) -> Reply {
        self.game = Game::new(&self.kind, size, self.game.rules.clone())
            .map_err(|_| "unacceptable size")?;
        self.hopeless_moves = [0; 2];
        self.clocks = [self.time_settings; 2];
        Ok(String::new())
    }

    /// Any komi must be taken, so one between two whole numbers is the half that gives the same winner.
    fn komi(&mut self, words: &[&str]) -> Reply {
        let komi = real(words, 0)?.clamp(-MAX_KOMI, MAX_KOMI);
        self.game = self.game.with_rules(Rules {
            komi: komi.floor().midpoint(komi.ceil()),
            ..self.game.rules.clone()
        })?;
        Ok(String::new())
    }

    fn names(&self, vertices: &[Vertex]) -> String {
        vertices.iter().map(|vertex| vertex.name(self.game.size)).collect::<Vec<_>>().join(" ")
    }

    fn give_handicap(&mut self, stones: &[Vertex]) -> Reply {
        if self.game.points_with('.').len() < self.game.size.pow(2) {
            return Err("board not empty".into());
        }
        self.game = self.game.with_handicap(stones)?;
        Ok(self.names(stones))
    }

    fn fixed_handicap(&mut self, words: &[&str]) -> Reply {
        let stones = Vertex::handicap(argument(words, 0)?, self.game.size);
        self.give_handicap(&stones.ok_or("invalid number of stones")?)
    }

    /// The protocol lets it place fewer stones than were asked for.
    fn place_free_handicap(&mut self, words: &[&str]) -> Reply {
        let count = argument(words, 0)?;
        let size = self.game.size;
        if !(2..size * size).contains(&count) {
            return Err("invalid number of stones".into());
        }
        let fixed = (2..=count).rev().find_map(|count| Vertex::handicap(count, size));
        let centre = [size / 2 - 1, size / 2].map(|line| Vertex { row: line, column: line });
        self.give_handicap(&fixed.unwrap_or(centre.into()))
    }

    fn set_free_handicap(&mut self, words: &[&str]) -> Reply {
        let size = self.game.size;
        let mut stones = Vec::new();
        for &word in words {
            let stone = Vertex::read(&word.into(), size).ok().flatten();
            stones.push(stone.filter(|it| !stones.contains(it)).ok_or("bad vertex list")?);
        }
        if !(2..size * size).contains(&stones.len()) {
            return Err("bad vertex list".into());
        }
        self.give_handicap(&stones).map(|_| String::new())
    }

    /// Loads a game up to, and not including, a move's number. It answers whose turn it is, as GUIs expect.
    fn loadsgf(&mut self, words: &[&str]) -> Reply {
        let before = if words.len() > 1 { argument(words, 1)? } else { usize::MAX };
        let failure = |why: &dyn Error| format!("cannot load file: {why}");
        let sgf = read_file(argument::<String>(words, 0)?).map_err(|why| failure(&why))?;
        self.game = Game::from_sgf(&self.kind, sgf, before.saturating_sub(1))
            .map_err(|why| failure(&why))?;
        Ok(PROFILE.side_name(self.game.position().to_move()).into())
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        let side = colour(words)?;
        let vertex = argument::<String>(words, 1)?;
        if !vertex.eq_ignore_ascii_case("resign") {
            self.game.play(side, &vertex.into()).map_err(|_| "illegal move")?;
        }
        Ok(String::new())
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        let (left, period) = (milliseconds(words, 0)?, milliseconds(words, 1)?);
        let stones: u64 = argument(words, 2)?;
        let is_unlimited = if period > 0 { stones == 0 } else { left == 0 };
        let period_moves = if period > 0 { stones } else { 0 };
        let mut clock = TimeControl { left, period, period_moves, ..TimeControl::default() };
        // With no main time, this starts the first period.
        clock.spend(0);
        self.counts_periods = false;
        self.time_settings = (!is_unlimited).then_some(clock);
        self.clocks = [self.time_settings; 2];
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        let side = colour(words)?;
        let left = milliseconds(words, 1)?;
        let count: u64 = argument(words, 2)?;
        let moves_to_go = if self.counts_periods { count.min(1) } else { count };
        // With no limit, some controllers still say that no time is left.
        if self.time_settings.is_some() || left > 0 {
            let settings = self.time_settings.unwrap_or_default();
            self.clocks[side.index()] = Some(TimeControl { left, moves_to_go, ..settings });
        }
        Ok(String::new())
    }

    fn all_legal(&mut self, words: &[&str]) -> Reply {
        let moves = self.game.turn_of(colour(words)?)?.legal_moves().unwrap_or_default();
        let points = moves.iter().filter_map(Value::as_str).filter(|&name| name != "pass");
        Ok(points.collect::<Vec<_>>().join(" "))
    }

    fn kgs_time_settings(&mut self, words: &[&str]) -> Reply {
        let system = argument::<String>(words, 0)?.to_ascii_lowercase();
        match (system.as_str(), &words[1..]) {
            ("none", _) => self.time_settings(&["0", "1", "0"])?,
            ("absolute", &[main, ..]) => self.time_settings(&[main, "0", "0"])?,
            ("canadian", rest) => self.time_settings(rest)?,
            ("byoyomi", &[main, period, periods, ..]) => {
                let has_periods = argument::<u64>(&[periods], 0)? > 0;
                self.time_settings(&[main, if has_periods { period } else { "0" }, "1"])?
            }
            _ => return Err(SYNTAX_ERROR.into()),
        };
        self.counts_periods = system == "byoyomi";
        Ok(String::new())
    }

    fn kgs_rules(&mut self, words: &[&str]) -> Reply {
        let name = argument::<String>(words, 0)?.to_ascii_lowercase();
        let (scoring, ko) = match name.as_str() {
            "chinese" | "aga" | "new_zealand" => ("area", "superko"),
            "japanese" | "korean" => ("territory", "simple"),
            _ => return Err("unknown rules".into()),
        };
        let free_stones = free_stones(&name);
        let rules =
            Rules { scoring: scoring.into(), ko: ko.into(), free_stones, ..self.game.rules };
        self.game = self.game.with_rules(rules)?;
        Ok(String::new())
    }

    /// The stones that the judge would take off.
    pub fn dead_stones(&self) -> Reply<Vec<Vertex>> {
        let dead = self.game.counted()?.snapshot().extras["dead"].take();
        let names = dead.as_array().into_iter().flatten();
        Ok(names.flat_map(|name| Vertex::read(name, self.game.size)).flatten().collect())
    }

    fn final_score(&mut self, _words: &[&str]) -> Reply {
        Ok(match self.game.counted()?.snapshot().status.extras["margin"].as_f64() {
            Some(margin) if margin > 0.0 => format!("B+{margin}"),
            Some(margin) if margin < 0.0 => format!("W+{}", -margin),
            _ => "0".to_owned(),
        })
    }

    /// Stones in seki count as alive.
    fn final_status_list(&mut self, words: &[&str]) -> Reply {
        let wants_dead = match argument::<String>(words, 0)?.to_ascii_lowercase().as_str() {
            "dead" => true,
            "alive" => false,
            "seki" => return Ok(String::new()),
            _ => return Err(SYNTAX_ERROR.into()),
        };
        let dead = self.dead_stones()?;
        let mut stones = [self.game.points_with('X'), self.game.points_with('O')].concat();
        stones.retain(|stone| dead.contains(stone) == wants_dead);
        Ok(self.names(&stones))
    }
}
