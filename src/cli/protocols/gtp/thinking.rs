//! The commands that search: choosing a move, and analysing until the next command.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::commands::{Engine, Reply, SYNTAX_ERROR, colour};
use super::game::Rules;
use crate::cli::protocols::LONGEST_MOVE_MS;
use crate::engine::bot::{Order, TimeControl};
use crate::engine::level::fresh_seed;
use crate::engine::{Clock, DEFAULT_TIME_MS, Position, Query};
use crate::games::go::vertex::Vertex;
use crate::games::state::{Found, ValuedMove};
use crate::input::plain_text;
use crate::search::mcts::score_as_mean;
use crate::search::{Limits, Side};

/// Kept back on each move, for the pipe and the GUI.
const LAG_MS: u64 = 100;
/// The main time is spread over a move for every three empty points, and at least this many.
const FEWEST_MOVES_AHEAD: usize = 15;
/// It resigns after this many moves in a row with a lower chance than this, over so many playouts.
const MOVES_TO_RESIGN: u32 = 3;
const HOPELESS_CHANCE: f64 = 0.04;
const LEAST_PLAYOUTS: u64 = 100;
/// The moves that an analysis shows.
const SHOWN_MOVES: usize = 20;
/// An analysis that nobody stops ends after this long.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(3600);

/// Any input ends an analysis.
#[derive(Default)]
pub(super) struct Interrupts {
    /// The lines that have been read and not yet obeyed. The end of the input counts as one.
    pub waiting: AtomicUsize,
    is_analysing: AtomicBool,
}

impl Interrupts {
    pub fn should_stop(&self) -> bool {
        self.is_analysing.load(Relaxed) && self.waiting.load(Relaxed) > 0
    }
}

/// What `lz-analyze` asks for.
pub(super) struct Analysis {
    position: Position,
    interval: Duration,
}

impl Engine {
    /// The move for `side`, and whether its game looks hopeless.
    pub fn think(&mut self, side: Side) -> Reply<(Value, bool)> {
        self.think_in(&self.game.turn_of(side)?)
    }

    fn think_in(&mut self, position: &Position) -> Reply<(Value, bool)> {
        let empty_points = self.game.points_with('.').len();
        let clock = self.clocks[position.to_move().index()];
        let query = Query {
            time_ms: clock
                .map(|it| budget_ms(it, empty_points, self.query.time_ms))
                .or(self.query.time_ms),
            seed: self.query.seed.or_else(|| Some(fresh_seed())),
            ..self.query
        };
        let limits = query.limits(Clock::local(&query), DEFAULT_TIME_MS);
        // Under superko, what was found of a position holds only for its own past.
        self.bot.new_game();
        let found = self.bot.go(position, Order { limits, strength: query, lines: 1 }, None)?;
        let Some(best) = found.lines.into_iter().next() else { return Ok(("pass".into(), false)) };
        // Against a handicap every game starts out hopeless.
        let is_late = 3 * empty_points < 2 * self.game.size.pow(2);
        let is_sure = best.outcome.is_some() || found.playouts >= Some(LEAST_PLAYOUTS);
        Ok((best.first.text.clone(), is_late && is_sure && chance(&best) < HOPELESS_CHANCE))
    }

    fn make(&mut self, side: Side, chosen: &Value, started: Instant) -> Reply {
        self.game.play(side, chosen)?;
        let spent = started.elapsed().as_millis() as u64 + 1;
        self.clocks[side.index()].iter_mut().for_each(|clock| clock.spend(spent));
        Ok(plain_text(chosen))
    }

    pub fn genmove(&mut self, words: &[&str]) -> Reply {
        let side = colour(words)?;
        let started = Instant::now();
        let (chosen, is_hopeless) = self.think(side)?;
        let streak = &mut self.hopeless_moves[side.index()];
        *streak = if is_hopeless { *streak + 1 } else { 0 };
        if *streak >= MOVES_TO_RESIGN && chosen != "pass" {
            return Ok("resign".to_owned());
        }
        self.make(side, &chosen, started)
    }

    /// The players disagree about the dead stones, so it plays as if none will be taken off, and does not
    /// pass while it can take a liberty of one.
    pub fn genmove_cleanup(&mut self, words: &[&str]) -> Reply {
        let side = colour(words)?;
        let started = Instant::now();
        let rules = Rules {
            scoring: "tromp_taylor".into(),
            komi: self.game.whole_komi(),
            ..self.game.rules.clone()
        };
        let mut position = self.game.with_rules(rules)?.turn_of(side)?;
        let (mut chosen, _) = self.think_in(&position)?;
        if chosen == "pass" {
            let theirs = self.game.points_with(if side == Side::First { 'O' } else { 'X' });
            let mut dead = self.dead_stones()?;
            dead.retain(|stone| theirs.contains(stone));
            let touches_dead = |text: &Value| {
                let Ok(Some(point)) = Vertex::read(text, self.game.size) else { return false };
                dead.iter()
                    .any(|it| it.row.abs_diff(point.row) + it.column.abs_diff(point.column) == 1)
            };
            let attacks: Vec<_> =
                position.legal_moves().into_iter().flatten().filter(touches_dead).collect();
            if position.only(&attacks).is_ok() {
                (chosen, _) = self.think_in(&position)?;
            }
        }
        self.make(side, &chosen, started)
    }

    /// Reads `[colour] [[interval] centiseconds]`.
    pub fn read_analysis(&self, words: &[&str]) -> Reply<Analysis> {
        let named = colour(words).ok().filter(|_| words[0].starts_with(char::is_alphabetic));
        let centiseconds: u32 = match words[usize::from(named.is_some())..] {
            [] => 100,
            [number] | ["interval", number] => number.parse().map_err(|_| SYNTAX_ERROR)?,
            _ => return Err(SYNTAX_ERROR.into()),
        };
        let position = self.game.turn_of(named.unwrap_or(self.game.position().to_move()))?;
        Ok(Analysis { position, interval: 10 * Duration::from_millis(centiseconds.into()) })
    }

    /// Writes lines of `info`, until there is more input or nothing more to learn.
    pub fn analyse(
        &mut self,
        Analysis { position, interval }: Analysis,
        output: &mut impl Write,
    ) -> Reply<()> {
        let limits = Limits::default().until(Instant::now() + LONGEST_ANALYSIS);
        let order = Order { limits, strength: self.query.at_full_strength(), lines: SHOWN_MOVES };
        let mut said: Option<Instant> = None;
        let mut watcher = |found: Found| {
            if said.is_none_or(|at| at.elapsed() >= interval) {
                // An output that has closed is noticed at the last line.
                let _ = inform(&found, output);
                said = Some(Instant::now());
            }
        };
        self.bot.new_game();
        self.interrupts.is_analysing.store(true, Relaxed);
        let found = self.bot.go(&position, order, Some(&mut watcher));
        self.interrupts.is_analysing.store(false, Relaxed);
        Ok(inform(&found?, output)?)
    }
}

fn chance(line: &ValuedMove) -> f64 {
    score_as_mean(line.score).midpoint(1.0)
}

/// One line with every move that has been tried, as Leela Zero writes it. Chances are in ten-thousandths.
fn inform(found: &Found, output: &mut impl Write) -> std::io::Result<()> {
    let tried =
        found.lines.iter().enumerate().filter(|(order, it)| *order == 0 || it.visits > Some(0));
    let info = |(order, line): (usize, &ValuedMove)| {
        let moves = std::iter::once(&line.first).chain(&line.continuation);
        let pv: Vec<_> = moves.map(|it| plain_text(&it.text)).collect();
        let visits = line.visits.unwrap_or(0);
        let winrate = (10_000.0 * chance(line)).round();
        format!(
            "info move {} visits {visits} winrate {winrate} order {order} pv {}",
            pv[0],
            pv.join(" ")
        )
    };
    let line = tried.map(info).collect::<Vec<_>>().join(" ");
    // An empty line would end the response.
    if !line.is_empty() {
        writeln!(output, "{line}")?;
    }
    output.flush()
}

/// The time for a move, up to `most_ms` if the user has set that.
fn budget_ms(clock: TimeControl, empty_points: usize, most_ms: Option<u64>) -> u64 {
    let share = clock.share((empty_points / 3).max(FEWEST_MOVES_AHEAD) as u64);
    share.saturating_sub(LAG_MS).max(share / 4).clamp(1, most_ms.unwrap_or(LONGEST_MOVE_MS))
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
