//! What each command does. A failure has the protocol's own words, where it has any.

use std::error::Error;
use std::str::FromStr;
use std::time::Instant;

use serde_json::Value;

use super::Args;
use super::game::Game;
use crate::cli::TABLE_BYTES;
use crate::cli::protocols::LONGEST_MOVE_MS;
use crate::engine::bot::{Bot, Order, TimeControl};
use crate::engine::level::fresh_seed;
use crate::engine::{Catalogue, Clock, DEFAULT_TIME_MS, GameKind, Query};
use crate::games::go::vertex::Vertex;
use crate::games::go::{MAX_KOMI, PROFILE, SIZES};
use crate::input::encoding::read_file;
use crate::input::{InputError, plain_text};
use crate::search::plan::Algorithm;
use crate::search::{Searcher, Side};

type Reply<T = String> = Result<T, Box<dyn Error>>;
type Command = fn(&mut Engine, &[&str]) -> Reply;

const SYNTAX_ERROR: &str = "syntax error";
/// The depth of the search that tells which stones are dead.
const SCORING_DEPTH: u32 = 11;
/// A stone is dead if its point leans this far to the other side.
const DEAD: f64 = 0.3;

/// Kept back on each move, for the pipe and the GUI.
const LAG_MS: u64 = 100;
/// The main time is spread over a move for every three empty points, and at least this many.
const FEWEST_MOVES_AHEAD: usize = 15;

const COMMANDS: [(&str, Command); 24] = [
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
    ("kgs-genmove_cleanup", Engine::genmove),
    ("reg_genmove", |engine, words| Ok(plain_text(&engine.think(colour(words)?)?))),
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

/// The time for a move, up to `most_ms` if the user has set that.
fn budget_ms(clock: TimeControl, empty_points: usize, most_ms: Option<u64>) -> u64 {
    let share = clock.share((empty_points / 3).max(FEWEST_MOVES_AHEAD) as u64);
    share.saturating_sub(LAG_MS).max(share / 4).clamp(1, most_ms.unwrap_or(LONGEST_MOVE_MS))
}

/// The side that the first argument names.
fn colour(words: &[&str]) -> Reply<Side> {
    let word = argument::<String>(words, 0)?.into();
    PROFILE.read_side("", &word).map_err(|_| SYNTAX_ERROR.into())
}

pub(super) struct Engine {
    kind: GameKind,
    game: Game,
    query: Query,
    bot: Bot,
    time_settings: Option<TimeControl>,
    clocks: [Option<TimeControl>; 2],
}

impl Engine {
    pub fn new(catalogue: &Catalogue, args: Args) -> Result<Self, InputError> {
        let kind = catalogue.named(PROFILE.name)?;
        let Args { strength, time_ms, depth } = args;
        Ok(Self {
            kind: kind.clone(),
            game: Game::new(kind, *SIZES.end(), 7.5)?,
            query: Query { time_ms, depth, ..strength.into() },
            bot: Bot::unstoppable(TABLE_BYTES as u64),
            time_settings: None,
            clocks: [None; 2],
        })
    }

    pub fn obey(&mut self, name: &str, arguments: &[&str]) -> Reply {
        find(name).ok_or("unknown command")?(self, arguments)
    }

    fn clear(&mut self, size: usize) -> Reply {
        self.game = Game::new(&self.kind, size, self.game.komi).map_err(|_| "unacceptable size")?;
        self.clocks = [self.time_settings; 2];
        Ok(String::new())
    }

    /// Any komi must be taken, so one between two whole numbers is the half that gives the same winner.
    fn komi(&mut self, words: &[&str]) -> Reply {
        let komi = real(words, 0)?.clamp(-MAX_KOMI, MAX_KOMI);
        self.game = self.game.with_komi((komi.floor() + komi.ceil()) / 2.0)?;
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

    fn think(&mut self, side: Side) -> Reply<Value> {
        let empty_points = self.game.points_with('.').len();
        let by_clock = self.clocks[side.index()]
            .map(|clock| budget_ms(clock, empty_points, self.query.time_ms));
        let query = Query {
            time_ms: by_clock.or(self.query.time_ms),
            seed: self.query.seed.or_else(|| Some(fresh_seed())),
            ..self.query
        };
        let limits = query.limits(Clock::local(&query), DEFAULT_TIME_MS);
        let order = Order { limits, strength: query, lines: 1 };
        // Under superko, what was found of a position holds only for its own past.
        self.bot.new_game();
        let found = self.bot.go(&self.game.turn_of(side)?, order, None)?;
        Ok(found.lines.into_iter().next().map_or("pass".into(), |line| line.first.text))
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let side = colour(words)?;
        let started = Instant::now();
        let chosen = self.think(side)?;
        self.game.play(side, &chosen)?;
        self.clocks[side.index()]
            .iter_mut()
            .for_each(|it| it.spend(started.elapsed().as_millis() as u64 + 1));
        Ok(plain_text(&chosen))
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        let (left, period) = (milliseconds(words, 0)?, milliseconds(words, 1)?);
        let stones: u64 = argument(words, 2)?;
        let is_unlimited = if period > 0 { stones == 0 } else { left == 0 };
        let period_moves = if period > 0 { stones } else { 0 };
        let mut clock = TimeControl { left, period, period_moves, ..TimeControl::default() };
        // With no main time, this starts the first period.
        clock.spend(0);
        self.time_settings = (!is_unlimited).then_some(clock);
        self.clocks = [self.time_settings; 2];
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        let side = colour(words)?;
        let (left, moves_to_go) = (milliseconds(words, 1)?, argument(words, 2)?);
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

    /// The dead stones, and then the living. Other programs pass with dead stones on the board.
    fn fates(&mut self) -> Reply<[Vec<Vertex>; 2]> {
        let position = self.game.open(&self.game.rows(), self.game.position().to_move(), 0)?;
        let algorithm = Some(Algorithm::Mcts);
        let depth = Some(SCORING_DEPTH);
        let query = Query { algorithm, depth, ..Query::default() };
        let analysis = position.analysis(&mut Searcher::new(TABLE_BYTES), &query, Some(1))?;
        let ownership = analysis.ownership.ok_or("cannot score")?;
        let mut fates = [vec![], vec![]];
        for (mark, sign) in [('X', 1.0), ('O', -1.0)] {
            for stone in self.game.points_with(mark) {
                fates[usize::from(sign * ownership[stone.row][stone.column] > -DEAD)].push(stone);
            }
        }
        Ok(fates)
    }

    fn final_score(&mut self, _words: &[&str]) -> Reply {
        let ([dead, _], mut rows) = (self.fates()?, self.game.rows());
        dead.iter().for_each(|stone| rows[stone.row][stone.column] = '.');
        Ok(
            match self.game.open(&rows, Side::First, 2)?.snapshot().status.extras["margin"].as_f64()
            {
                Some(margin) if margin > 0.0 => format!("B+{margin}"),
                Some(margin) if margin < 0.0 => format!("W+{}", -margin),
                _ => "0".to_owned(),
            },
        )
    }

    /// Stones in seki count as alive.
    fn final_status_list(&mut self, words: &[&str]) -> Reply {
        let fate = match argument::<String>(words, 0)?.to_ascii_lowercase().as_str() {
            "dead" => 0,
            "alive" => 1,
            "seki" => return Ok(String::new()),
            _ => return Err(SYNTAX_ERROR.into()),
        };
        let fates = self.fates()?;
        Ok(self.names(&fates[fate]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_of_days_gives_a_move_half_a_minute_unless_the_user_asks_for_more() {
        let byo_yomi =
            TimeControl { period: 86_400_000, period_moves: 1, ..TimeControl::default() };
        for clock in [byo_yomi, TimeControl::sudden_death(u64::MAX)] {
            assert_eq!(budget_ms(clock, 361, None), 30_000);
            assert_eq!(budget_ms(clock, 361, Some(90_000)), 90_000);
        }
    }
}
