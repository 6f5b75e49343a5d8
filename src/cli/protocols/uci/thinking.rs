//! One search, from `go` to `bestmove`.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::Output;
use super::command::Go;
use super::history::History;
use super::options::Settings;
use super::pace::Pace;
use super::signals::Signals;
use super::wdl::wdl;
use crate::engine::bot::{Bot, Order};
use crate::engine::level::FULL_STRENGTH;
use crate::engine::{GameKind, Position, Query};
use crate::games::adapter::erase_after;
use crate::games::state::{Found, ValuedMove};
use crate::games::{Notation, Reason, chess};
use crate::input::{InputError, plain_text};
use crate::search::score::{WIN, is_win, plies_to_end};
use crate::search::{Game, Limits, Score, is_third_occurrence};

pub(super) struct Thought {
    pub history: History,
    pub go: Go,
    pub limits: Limits,
    pub started: Instant,
    pub settings: Settings,
    pub output: Output,
    pub signals: Arc<Signals>,
}

impl Thought {
    pub fn run(&self, bot: &mut Bot) -> io::Result<()> {
        let position = &self.history.position;
        for text in &self.go.only {
            if let Err(why) = position.parse_move(text) {
                self.output.say(format!("info string passing over illegal move {text}: {why}"))?;
            }
        }
        self.explain_ending()?;
        let report = self.search(bot).map_err(io::Error::other)?;
        if self.signals.is_past_cutoff() {
            self.output.say(
                "info string the search was cut short, as the input ended or another go came",
            )?;
        }
        self.inform(&report)?;
        self.signals.wait_for_release();
        // Some GUIs forget at `ponderhit` what they were told before it.
        if self.go.ponders {
            self.inform(&report)?;
        }
        let line = report.lines.first();
        // Where nobody can mate there is nothing to search, but a GUI may want a move all the same.
        let any = || position.legal_moves().next().map(|legal| position.write_move(legal));
        let best =
            line.map(|line| line.first.text.clone()).or(self.only().first().cloned()).or_else(any);
        let best = best.map_or("0000".to_owned(), |best| plain_text(&best));
        let reply = line.and_then(|line| line.continuation.first());
        let ponder = reply.filter(|_| self.settings.ponder != 0);
        let ponder = ponder.map_or(String::new(), |it| format!(" ponder {}", plain_text(&it.text)));
        self.output.say(format!("bestmove {best}{ponder}"))
    }

    /// Says why the game is over, if it is.
    fn explain_ending(&self) -> io::Result<()> {
        let History { position, earlier, .. } = &self.history;
        let repetition = is_third_occurrence(position, earlier).then_some(Reason::Repetition);
        let (why, score) = match position.end().or(repetition) {
            None => return Ok(()),
            Some(Reason::Checkmate) => ("the game is over by checkmate", Some(-WIN)),
            Some(Reason::Stalemate) => ("the game is drawn by stalemate", Some(0)),
            Some(Reason::FiftyMoves) => ("a draw can be claimed by the fifty-move rule", None),
            Some(Reason::Repetition) => ("a draw can be claimed by repetition", None),
            Some(_) => ("the game is drawn by insufficient material", Some(0)),
        };
        self.output.say(format!("info string {why}"))?;
        let Some(score) = score else { return Ok(()) };
        self.output.say(format!("info depth 0 score {}", self.score_text(score, true)))
    }

    fn search(&self, bot: &mut Bot) -> Result<Found, InputError> {
        let History { position, earlier, .. } = &self.history;
        let state = erase_after(position.playing_on(), earlier.clone());
        let mut position = Position::new(&GameKind::new(chess::PROFILE, chess::open), state);
        let only = self.only();
        if !only.is_empty() {
            position.only(&only)?;
        }
        let share = self.go.paced_share(self.history.position.to_move(), &self.settings);
        let mut pace = share.map(Pace::new);
        let mut watcher = |report: Found| {
            if let Some((pace, best)) = pace.as_mut().zip(report.lines.first()) {
                let allowance = pace.allowance(&best.first.text, best.score);
                self.signals.set_due(self.started.elapsed() >= allowance);
            }
            let is_wanted_mate = |line: &ValuedMove| {
                let score = line.score as Score;
                let moves = moves_to_mate(score).filter(|_| is_win(score));
                moves.zip(self.go.mate).is_some_and(|(found, wanted)| u64::from(found) <= wanted)
            };
            if self.inform(&report).is_err() || report.lines.iter().any(is_wanted_mate) {
                self.signals.stop();
            }
        };
        let strength = Query {
            // With no level at all, equal moves are not drawn by lot.
            level: Some(self.settings.playing_level() as u8).filter(|&level| level < FULL_STRENGTH),
            threads: Some(self.settings.threads as u16),
            ..Query::default()
        };
        let order = Order { limits: self.limits, strength, lines: self.settings.lines as usize };
        bot.go(&position, order, Some(&mut watcher))
    }

    /// The legal ones of `searchmoves`.
    fn only(&self) -> Vec<Value> {
        let position = &self.history.position;
        let named: Vec<_> =
            self.go.only.iter().flat_map(|text| position.parse_move(text)).collect();
        let legal = position.legal_moves().filter(|legal| named.contains(legal));
        legal.map(|legal| position.write_move(legal)).collect()
    }

    fn inform(&self, report: &Found) -> io::Result<()> {
        let elapsed = self.started.elapsed();
        let Found { depth, nodes, .. } = report;
        let speed = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
        for (line, rank) in report.lines.iter().zip(1..) {
            let score = self.score_text(line.score as Score, line.exact);
            self.output.say(format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {} pv {}",
                elapsed.as_millis(),
                spell(line)
            ))?;
        }
        Ok(())
    }

    fn score_text(&self, score: Score, exact: bool) -> String {
        let mut text = match moves_to_mate(score) {
            Some(moves) => format!("mate {}", score.signum() * moves as Score),
            None => format!("cp {score}"),
        };
        if self.settings.show_wdl != 0 {
            let [win, draw, loss] = wdl(&self.history.position, score, exact);
            text += &format!(" wdl {win} {draw} {loss}");
        }
        text
    }
}

fn spell(line: &ValuedMove) -> String {
    let moves = std::iter::once(&line.first).chain(&line.continuation);
    moves.map(|it| plain_text(&it.text)).collect::<Vec<_>>().join(" ")
}

fn moves_to_mate(score: Score) -> Option<u32> {
    plies_to_end(score).map(|plies| plies.div_ceil(2))
}
