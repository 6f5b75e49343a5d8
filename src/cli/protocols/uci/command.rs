//! The lines that a GUI sends.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::engine::MAX_THREADS;
use crate::engine::level::FULL_STRENGTH;
use crate::games::Setup;
use crate::games::chess::Position;
use crate::search::{Game, Key, Limits, MAX_DEPTH, Searchable, Side};

/// How many more moves a clock is assumed to be for, unless the GUI says fewer.
const EXPECTED_MOVES: u64 = 24;
const MAX_PERFT_DEPTH: u64 = 12;

pub(super) enum Command {
    Identify,
    IsReady,
    Set(&'static UciOption, u64),
    NewGame,
    Position(Result<Box<History>, String>),
    Go(Result<Go, String>),
    Perft(u32),
    Stop,
    Quit,
    Nothing,
}

impl Command {
    pub fn read(line: &str) -> Result<Self, String> {
        let words: Vec<_> = line.split_whitespace().collect();
        Ok(match words[..] {
            ["uci"] => Self::Identify,
            ["isready"] => Self::IsReady,
            ["setoption", "name", ref rest @ ..] => read_option(rest)?,
            ["position", ref rest @ ..] => Self::Position(History::read(rest).map(Box::new)),
            ["go", "perft", depth] => {
                Self::Perft(number_within("perft", depth, &(1..=MAX_PERFT_DEPTH))? as u32)
            }
            ["go", ref rest @ ..] => Self::Go(Go::read(rest)),
            ["stop" | "ponderhit"] => Self::Stop,
            ["quit"] => Self::Quit,
            ["ucinewgame"] => Self::NewGame,
            [] | ["debug" | "register", ..] => Self::Nothing,
            _ => {
                let known = "uci, isready, setoption, ucinewgame, position, go, stop and quit";
                return Err(format!("unknown command {:?}; the commands are {known}", line.trim()));
            }
        })
    }
}

/// The words before and after `keyword`.
fn split_at_word<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    words
        .iter()
        .position(|&word| word == keyword)
        .map_or((words, &[]), |at| (&words[..at], &words[at + 1..]))
}

fn number_within(name: &str, text: &str, range: &RangeInclusive<u64>) -> Result<u64, String> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        format!(
            "{name} must be a whole number from {} to {}, not {text:?}",
            range.start(),
            range.end()
        )
    })
}

/// The value of `name`, if it is there. Scripts send fractions, and a clock that has run out may be negative.
fn number_after(words: &[&str], name: &str) -> Result<Option<u64>, String> {
    let read = |text: &str| {
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        number.map(|number| number as u64).ok_or(format!("{name} must be a number, not {text:?}"))
    };
    let text = split_at_word(words, name).1.first().unwrap_or(&"");
    words.contains(&name).then(|| read(text)).transpose()
}

#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub hash_megabytes: u64,
    pub threads: u64,
    pub level: u64,
    pub lines: u64,
    pub overhead_ms: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hash_megabytes: 64,
            threads: 1,
            level: FULL_STRENGTH.into(),
            lines: 1,
            overhead_ms: 10,
        }
    }
}

pub(super) struct UciOption {
    name: &'static str,
    range: RangeInclusive<u64>,
    pub setting: fn(&mut Settings) -> &mut u64,
}

pub(super) static OPTIONS: [UciOption; 5] = [
    UciOption { name: "Threads", range: 1..=MAX_THREADS as u64, setting: |all| &mut all.threads },
    UciOption { name: "Hash", range: 1..=16_384, setting: |all| &mut all.hash_megabytes },
    UciOption { name: "Level", range: 1..=FULL_STRENGTH as u64, setting: |all| &mut all.level },
    UciOption { name: "MultiPV", range: 1..=256, setting: |all| &mut all.lines },
    UciOption { name: "Move Overhead", range: 0..=5000, setting: |all| &mut all.overhead_ms },
];

impl UciOption {
    pub fn declaration(&self) -> String {
        let default = *(self.setting)(&mut Settings::default());
        let (min, max) = (self.range.start(), self.range.end());
        format!("option name {} type spin default {default} min {min} max {max}", self.name)
    }
}

fn read_option(words: &[&str]) -> Result<Command, String> {
    let (name, value) = split_at_word(words, "value");
    let name = name.join(" ");
    let Some(option) = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(&name)) else {
        let known: Vec<_> = OPTIONS.iter().map(|option| option.name).collect();
        return Err(format!("unknown option {name:?}; the options are {}", known.join(", ")));
    };
    Ok(Command::Set(option, number_within(option.name, &value.join(" "), &option.range)?))
}

/// A position, and those before it that could come again.
#[derive(Clone)]
pub(super) struct History {
    pub position: Position,
    pub earlier: Vec<Key>,
    /// The same game, as the catalogue takes it.
    pub setup: Setup,
}

impl Default for History {
    fn default() -> Self {
        Self::starting_at(Position::start())
    }
}

impl History {
    fn read(words: &[&str]) -> Result<Self, String> {
        let (board, moves) = split_at_word(words, "moves");
        let fen = board.strip_prefix(&["fen"]).unwrap_or(board).join(" ");
        let (position, warning) = Position::read_fen(&fen, None).map_err(|error| error.detail)?;
        let mut history = Self::starting_at(position);
        for &text in moves {
            let legal = history
                .position
                .parse_move(text)
                .map_err(|why| format!("illegal move {text}: {why}"))?;
            history.earlier.push(history.position.repetition_key());
            history.setup.moves.push(text.into());
            history.position = history.position.play(legal);
            if history.position.reversible_plies() == 0 {
                history = Self::starting_at(history.position);
            }
        }
        history.setup.warnings.extend(warning);
        Ok(history)
    }

    /// The positions that have stood twice, and could again.
    pub fn repeated(&self) -> HashSet<Key> {
        let mut seen = HashSet::from([self.position.repetition_key()]);
        self.earlier.iter().copied().filter(|&key| !seen.insert(key)).collect()
    }

    pub fn starting_at(position: Position) -> Self {
        let setup = Setup { board: Some(position.fen().into()), ..Setup::default() };
        Self { position, earlier: Vec::new(), setup }
    }
}

/// What `go` asks for. Times are in milliseconds, and by side where there are two.
pub(super) struct Go {
    /// The answer waits for `stop`.
    pub infinite: bool,
    /// The search may end at a mate in this many moves.
    pub mate: Option<u64>,
    /// If there are any, the only moves to choose from.
    pub only: Vec<String>,
    clocks: [Option<u64>; 2],
    increments: [Option<u64>; 2],
    moves_to_go: Option<u64>,
    move_time: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
}

impl Go {
    /// The protocol has unknown words passed over.
    fn read(words: &[&str]) -> Result<Self, String> {
        let number = |name| number_after(words, name);
        let is_move = |word: &&&str| word.contains(|symbol: char| symbol.is_ascii_digit());
        let has_any = |names: &[&str]| names.iter().any(|name| words.contains(name));
        let infinite = has_any(&["infinite", "ponder"])
            || !has_any(&["wtime", "btime", "movetime", "depth", "nodes", "mate"]);
        Ok(Self {
            infinite,
            mate: number("mate")?.filter(|_| !infinite),
            only: split_at_word(words, "searchmoves")
                .1
                .iter()
                .take_while(is_move)
                .map(|&word| word.to_owned())
                .collect(),
            clocks: [number("wtime")?, number("btime")?],
            increments: [number("winc")?, number("binc")?],
            moves_to_go: number("movestogo")?,
            move_time: number("movetime")?,
            depth: number("depth")?,
            nodes: number("nodes")?,
        })
    }

    pub fn limits(&self, started: Instant, mover: Side, overhead_ms: u64) -> Limits {
        let time = self.move_time.into_iter().chain(self.share_of_clock(mover)).min();
        // However short the time, a millisecond's search beats an unsearched move.
        let time = time.map(|time| Duration::from_millis(time.saturating_sub(overhead_ms).max(1)));
        Limits {
            deadline: time.and_then(|time| started.checked_add(time)),
            depth: self.depth.map(|depth| depth.min(MAX_DEPTH.into()) as u32),
            nodes: self.nodes,
        }
    }

    /// An even share of the clock and most of the increment, but never so much as to risk the flag.
    fn share_of_clock(&self, mover: Side) -> Option<u64> {
        let clock = self.clocks[mover.index()].or(self.clocks[(!mover).index()])?;
        let moves = self
            .moves_to_go
            .filter(|&moves| moves > 0)
            .map_or(EXPECTED_MOVES, |moves| moves.min(EXPECTED_MOVES));
        let increment = self.increments[mover.index()].unwrap_or(0);
        Some((clock / moves + increment / 4 * 3).min(clock / 4 * 3))
    }
}
