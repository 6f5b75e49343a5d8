//! What `INFO` sets: the clock, the memory and the rule.

use std::time::{Duration, Instant};

use crate::cli::TABLE_BYTES;
use crate::cli::protocols::LONGEST_MOVE_MS;
use crate::engine::MAX_THREADS;
use crate::engine::bot::TimeControl;
use crate::search::{Limits, MAX_DEPTH};

const DEFAULT_TURN_MS: u64 = 1000;
/// A twentieth of a move's time is kept back for the pipe and the manager, but no more than this.
const MAX_LAG: Duration = Duration::from_millis(100);
/// What is left of the game's time is spread over this many moves, if there is room for them.
const MOVES_AHEAD: usize = 20;
/// The memory that the process needs beside its table.
const OTHER_BYTES: u64 = 24 << 20;
/// The bit of `rule` for exactly five in a row. The others are continuous games, renju and caro.
const EXACTLY_FIVE: u64 = 1;

/// `None` is no limit, or nothing said.
#[derive(Default)]
pub(super) struct Settings {
    turn_ms: Option<u64>,
    match_ms: Option<u64>,
    /// By our own count.
    clock: Option<TimeControl>,
    /// By the manager's, for the next move. It holds whatever else is sent before that move.
    stated: Option<TimeControl>,
    memory_bytes: Option<u64>,
    nodes: Option<u64>,
    depth: Option<u64>,
    rule: u64,
    pub threads: Option<u16>,
}

impl Settings {
    /// Takes in a key and its value. The protocol says to ignore an unknown key.
    pub fn set(&mut self, text: &str) -> Result<(), String> {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        // A clock that has run out may be negative.
        let number = value.trim().parse::<i64>().map(|number| number.max(0) as u64);
        let number =
            number.map_err(|_| format!("{key} is unchanged: {value:?} is not a whole number"));
        let limit = || number.clone().map(|number| (number > 0).then_some(number));
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn_ms = Some(number?),
            "timeout_match" if self.match_ms != limit()? => {
                self.match_ms = limit()?;
                self.restart_clock();
            }
            "time_left" => self.stated = Some(TimeControl::sudden_death(number?)),
            "max_memory" => self.memory_bytes = limit()?,
            "max_node" => self.nodes = limit()?,
            "max_depth" => self.depth = limit()?,
            "thread_num" => self.threads = limit()?.map(|it| it.min(MAX_THREADS.into()) as u16),
            "rule" => self.rule = number?,
            _ => {}
        }
        Ok(())
    }

    pub fn overline_wins(&self) -> Result<bool, String> {
        match self.rule {
            0 => Ok(true),
            EXACTLY_FIVE => Ok(false),
            rule => Err(format!(
                "rule {rule} is not supported; use 0 for five or more, or 1 for exactly five"
            )),
        }
    }

    pub fn table_bytes(&self) -> u64 {
        let room = self.memory_bytes.map_or(u64::MAX, |bytes| bytes.saturating_sub(OTHER_BYTES));
        1 << room.clamp(1 << 20, TABLE_BYTES as u64).ilog2()
    }

    pub fn limits(&self, started: Instant, empty_cells: usize) -> Limits {
        let moves_left = (empty_cells / 2 + 1).min(MOVES_AHEAD) as u64;
        let share = self.stated.or(self.clock).map_or(u64::MAX, |clock| clock.share(moves_left));
        let unstated = if self.match_ms.is_some() { LONGEST_MOVE_MS } else { DEFAULT_TURN_MS };
        let time = Duration::from_millis(
            self.turn_ms.unwrap_or(unstated).min(share).clamp(1, LONGEST_MOVE_MS),
        );
        Limits {
            deadline: Some(started + time - (time / 20).min(MAX_LAG)),
            depth: self.depth.map(|depth| depth.min(MAX_DEPTH.into()) as u32),
            nodes: self.nodes,
        }
    }

    /// Takes off the time of one move, as some managers never send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.clock = self.stated.take().or(self.clock);
        self.clock.iter_mut().for_each(|clock| clock.spend(time.as_millis() as u64 + 1));
    }

    pub fn restart_clock(&mut self) {
        self.clock = self.match_ms.map(TimeControl::sudden_death);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds of each move of a game that fills the board.
    fn times(infos: &[&str]) -> Vec<u128> {
        let mut settings = Settings::default();
        let now = Instant::now();
        infos.iter().for_each(|info| settings.set(info).unwrap());
        let spend = |empty_cells| {
            let time = settings.limits(now, empty_cells).deadline.unwrap() - now;
            settings.spend(time);
            time.as_millis()
        };
        (1..=225).rev().step_by(2).map(spend).collect()
    }

    #[test]
    fn no_clock_runs_out() {
        assert_eq!(times(&[]), [950; 113]);
        assert_eq!(times(&["timeout_turn 5000", "timeout_match 0"]), [4900; 113]);
        assert_eq!(times(&["timeout_turn 0"]), [0; 113]);
        assert_eq!(times(&["timeout_turn 5000", "time_left -20"]), [0; 113]);
        assert_eq!(times(&["timeout_turn 3000", "time_left 500", "timeout_match 180000"])[0], 23);
        let whole: u128 = times(&["timeout_turn 30000", "timeout_match 180000"]).iter().sum();
        assert!((170_000..180_000).contains(&whole), "{whole}");
    }

    #[test]
    fn a_clock_of_days_gives_a_move_half_a_minute() {
        for info in ["timeout_turn 86400000", "timeout_match 2147483647"] {
            assert_eq!(times(&[info]), [29_900; 113], "{info}");
        }
    }
}
