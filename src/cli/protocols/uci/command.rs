//! The lines that a GUI sends.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::history::History;
use super::options::{OPTIONS, Settings, UciOption};
use crate::engine::bot::TimeControl;
use crate::engine::level::FULL_STRENGTH;
use crate::games::chess::Position;
use crate::search::{Limits, MAX_DEPTH, Searchable, Side};

/// How many more moves a clock is assumed to be for, unless the GUI says fewer.
const EXPECTED_MOVES: u64 = 24;
/// The most that a clock gives to one move. It is the share of two hours, so only a clock of days meets it.
const LONGEST_SHARE_MS: u64 = 300_000;
/// A hard choice may take this many shares, but no more than half of the clock.
const MOST_SHARES: u64 = 4;
const MAX_PERFT_DEPTH: u64 = 12;
/// The time that a search is left once the input has ended, or another `go` waits for it.
const PATIENCE: Duration = Duration::from_secs(300);
/// A search whose only limit is `mate` is left less, since there may be no mate to find.
const MATE_PATIENCE: Duration = Duration::from_secs(5);
/// A `movetime` is waited for in full, up to this.
const LONGEST_PATIENCE: Duration = Duration::from_secs(3600);

pub(super) enum Command {
    Identify,
    IsReady,
    Set(&'static UciOption, u64),
    NewGame,
    Position(Result<Box<History>, String>),
    Go(Result<Go, String>),
    Perft(u32),
    PonderHit,
    Stop,
    Quit,
    Nothing,
}

impl Command {
    /// The protocol has unknown words skipped, so a command may begin anywhere in its line.
    pub fn read(line: &str, settings: &Settings) -> Result<Self, String> {
        let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let command = (0..words.len()).find_map(|start| Self::beginning(&words[start..], settings));
        command.or(words.is_empty().then_some(Ok(Self::Nothing))).unwrap_or_else(|| {
            let known =
                "uci, isready, setoption, ucinewgame, position, go, ponderhit, stop and quit";
            Err(format!("unknown command {:?}; the commands are {known}", line.trim()))
        })
    }

    /// The command that the first of `words` begins, if any.
    fn beginning(words: &[&str], settings: &Settings) -> Option<Result<Self, String>> {
        Some(match *words {
            ["uci", ..] => Ok(Self::Identify),
            ["isready", ..] => Ok(Self::IsReady),
            ["setoption", ref rest @ ..] => read_option(rest),
            ["position", ref rest @ ..] => {
                let (board, moves) = split_at_word(rest, "moves");
                let fen = board.strip_prefix(&["fen"]).unwrap_or(board).join(" ");
                Ok(Self::Position(History::read(&fen, moves, settings.chess960 != 0).map(Box::new)))
            }
            ["go", "perft", depth] => number_within("perft", depth, &(1..=MAX_PERFT_DEPTH))
                .map(|depth| Self::Perft(depth as u32)),
            ["go", ref rest @ ..] => Ok(Self::Go(Go::read(rest))),
            ["ponderhit", ..] => Ok(Self::PonderHit),
            ["stop", ..] => Ok(Self::Stop),
            ["quit", ..] => Ok(Self::Quit),
            ["ucinewgame", ..] => Ok(Self::NewGame),
            ["debug" | "register", ..] => Ok(Self::Nothing),
            _ => return None,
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

fn read_option(words: &[&str]) -> Result<Command, String> {
    let (name, value) = split_at_word(words, "value");
    let name = name.strip_prefix(&["name"]).unwrap_or(name).join(" ");
    let value = value.join(" ");
    let Some(option) = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(&name)) else {
        let known: Vec<_> = OPTIONS.iter().map(|option| option.name).collect();
        return Err(format!("unknown option {name:?}; the options are {}", known.join(", ")));
    };
    let value = match &option.range {
        Some(range) => number_within(option.name, &value, range)?,
        None => (value.to_lowercase().parse::<bool>().map(u64::from))
            .map_err(|_| format!("{} must be true or false, not {value:?}", option.name))?,
    };
    Ok(Command::Set(option, value))
}

/// What `go` asks for. Times are in milliseconds, and by side where there are two.
pub(super) struct Go {
    /// The answer waits for `stop`.
    pub infinite: bool,
    /// The position is a guess. The answer waits for `ponderhit`, and so does the clock.
    pub ponders: bool,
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
        let infinite = has_any(&["infinite"])
            || !has_any(&["wtime", "btime", "movetime", "depth", "nodes", "mate"]);
        Ok(Self {
            infinite,
            ponders: has_any(&["ponder"]),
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

    pub fn is_on_the_clock(&self) -> bool {
        !self.infinite && self.clocks != [None; 2]
    }

    fn has_only_mate(&self) -> bool {
        let others = [self.move_time, self.depth, self.nodes];
        self.mate.is_some() && others == [None; 3] && !self.is_on_the_clock()
    }

    /// How long the search may keep later commands, or the exit, waiting.
    pub fn patience(&self) -> Duration {
        match self.move_time {
            Some(time) => PATIENCE + Duration::from_millis(time).min(LONGEST_PATIENCE),
            None if self.has_only_mate() => MATE_PATIENCE,
            None => PATIENCE,
        }
    }

    /// The depth that is sure to find the wanted mate. Pruning can hide a longer one at any depth.
    fn mate_depth(&self) -> Option<u64> {
        let plies = u64::from(Position::SHORT_WIN_PLIES);
        (self.has_only_mate() && self.mate? <= plies.div_ceil(2)).then_some(plies)
    }

    pub fn limits(&self, started: Instant, mover: Side, settings: &Settings) -> Limits {
        let is_paced = self.paced_share(mover, settings).is_some();
        let most = self.clock(mover).map(|clock| {
            let share = share_of(clock, settings);
            let extended = (MOST_SHARES * share).min(clock.left / 2).min(LONGEST_SHARE_MS);
            if is_paced { extended.max(share) } else { share }
        });
        let time = self.move_time.into_iter().chain(most).min();
        Limits {
            deadline: time.and_then(|time| started.checked_add(less_overhead(time, settings))),
            depth: self.depth.or(self.mate_depth()).map(|depth| depth.min(MAX_DEPTH.into()) as u32),
            nodes: self.nodes,
        }
    }

    /// The move's share of the clock, if the search may take more or less. A lower level tells of no depths to go by.
    pub fn paced_share(&self, mover: Side, settings: &Settings) -> Option<Duration> {
        let is_paced =
            self.is_on_the_clock() && settings.playing_level() == u64::from(FULL_STRENGTH);
        let clock = self.clock(mover).filter(|_| is_paced)?;
        Some(less_overhead(share_of(clock, settings), settings))
    }

    fn clock(&self, mover: Side) -> Option<TimeControl> {
        Some(TimeControl {
            left: self.clocks[mover.index()].or(self.clocks[(!mover).index()])?,
            moves_to_go: self.moves_to_go.unwrap_or(0),
            increment: self.increments[mover.index()].unwrap_or(0),
            ..TimeControl::default()
        })
    }
}

fn share_of(clock: TimeControl, settings: &Settings) -> u64 {
    let share = clock.share(EXPECTED_MOVES);
    // Pondering pays for some moves with the opponent's time.
    let bonus = if settings.ponder != 0 { share / 4 } else { 0 };
    share.saturating_add(bonus).min(clock.share(1)).min(LONGEST_SHARE_MS)
}

/// However short the time, a millisecond's search beats an unsearched move.
fn less_overhead(time_ms: u64, settings: &Settings) -> Duration {
    Duration::from_millis(time_ms.saturating_sub(settings.overhead_ms).max(1))
}
