//! One search, from `go` to `bestmove`.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use cozy_chess::Move;

use super::Output;
use super::command::Go;
use super::history::History;
use super::options::Settings;
use super::signals::Signals;
use super::wdl::wdl;
use crate::engine::level::FULL_STRENGTH;
use crate::engine::{BestMove, Catalogue, Query};
use crate::games::chess::Composed;
use crate::games::{Notation, Reason, Registry};
use crate::search::plan::Plan;
use crate::search::score::{WIN, is_win, plies_to_end};
use crate::search::{Game, Job, Limits, Line, Report, Score, Searcher, auto, is_third_occurrence};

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
    pub fn run(&self, searcher: &mut Searcher) -> io::Result<()> {
        let position = &self.history.position;
        for text in &self.go.only {
            if let Err(why) = position.parse_move(text) {
                self.output.say(format!("info string passing over illegal move {text}: {why}"))?;
            }
        }
        self.explain_ending()?;
        let report = self.weakened(searcher).unwrap_or_else(|| self.search(searcher));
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
        // Where nobody can mate there is nothing to search, but a GUI may want a move all the same.
        let any = self.only().into_iter().chain(position.legal_moves()).next();
        let line = report.lines.first();
        let Some(best) = line.map(|line| line.first).or(any) else {
            return self.output.say("bestmove 0000");
        };
        let reply = line.and_then(|line| line.continuation.first());
        let ponder = reply.filter(|_| self.settings.ponder != 0);
        let ponder = ponder.map(|&reply| format!(" ponder {}", position.play(best).uci(reply)));
        self.output.say(format!("bestmove {}{}", position.uci(best), ponder.unwrap_or_default()))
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

    /// The choice of a level below full strength, which the catalogue makes as it does for any game.
    fn weakened(&self, searcher: &mut Searcher) -> Option<Report<Move>> {
        let level = u8::try_from(self.settings.playing_level())
            .ok()
            .filter(|&level| level < FULL_STRENGTH)?;
        let (position, limits) = (&self.history.position, self.limits);
        let mut catalogue = Catalogue::default();
        catalogue.register::<Composed>();
        let open = |history: &History| catalogue.open("chess", history.setup.clone()).ok();
        let mut game = open(&self.history)
            .filter(|game| !game.is_over())
            .or_else(|| open(&History::starting_at(position.playing_on())))?;
        let only: Vec<_> =
            self.only().into_iter().map(|legal| position.write_move(legal)).collect();
        if !only.is_empty() {
            game.only(&only).ok()?;
        }
        let query = Query {
            time_ms: limits.deadline.map(|deadline| (deadline - self.started).as_millis() as u64),
            depth: limits.depth,
            max_nodes: limits.nodes.or(Some(u64::MAX)),
            level: Some(level),
            ..Query::default()
        };
        let BestMove { best_move, pv, score, exact, nodes, depth, stopped_by, .. } =
            game.best_move(searcher, &query).ok()?;
        let (first, score) = (position.read_move(&best_move?).ok()?, score? as Score);
        let reply = pv.get(1).and_then(|text| position.play(first).read_move(text).ok());
        let line = Line { continuation: Vec::from_iter(reply), ..Line::new(first, score, exact) };
        Some(Report::new(vec![line], nodes, depth, stopped_by))
    }

    fn search(&self, searcher: &mut Searcher) -> Report<Move> {
        let limits = self.limits;
        let mut progress = |report: Report<Move>| {
            let is_wanted_mate = |line: &Line<Move>| {
                let moves = moves_to_mate(line.score).filter(|_| is_win(line.score));
                moves.zip(self.go.mate).is_some_and(|(found, wanted)| u64::from(found) <= wanted)
            };
            if self.inform(&report).is_err() || report.lines.iter().any(is_wanted_mate) {
                self.signals.stop();
            }
        };
        let plan = Plan { limits, ..Plan::<Move>::of(self.settings.lines as usize) };
        let (position, earlier, only) =
            (self.history.position.playing_on(), self.history.earlier.clone(), self.only());
        let search =
            Arc::new(move |searcher: &mut Searcher, progress: Option<&mut dyn FnMut(_)>| {
                auto::planned(searcher, (&position, &earlier), plan.among(&only), progress)
            });
        let help = search.clone();
        let job: Job = Arc::new(move |searcher, _| drop(help(searcher, None)));
        // A node limit is for a search that repeats.
        let threads = if limits.nodes.is_some() { 1 } else { self.settings.threads as usize };
        searcher.with_threads(
            Some(threads),
            || Some(job),
            |searcher| search(searcher, Some(&mut progress)),
        )
    }

    /// The legal ones of `searchmoves`.
    fn only(&self) -> Vec<Move> {
        let position = &self.history.position;
        let named: Vec<_> =
            self.go.only.iter().flat_map(|text| position.parse_move(text)).collect();
        position.legal_moves().filter(|legal| named.contains(legal)).collect()
    }

    fn inform(&self, report: &Report<Move>) -> io::Result<()> {
        let (elapsed, Report { depth, nodes, .. }) = (self.started.elapsed(), report);
        let speed = u128::from(*nodes) * 1_000_000 / elapsed.as_micros().max(1);
        for (line, rank) in report.lines.iter().zip(1..) {
            let score = self.score_text(line.score, line.exact);
            self.output.say(format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {} pv {}",
                elapsed.as_millis(),
                self.spell(line)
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

    fn spell(&self, line: &Line<Move>) -> String {
        let mut position = self.history.position.clone();
        let spell = |&legal: &Move| {
            let text = position.uci(legal);
            position = position.play(legal);
            text
        };
        [line.first].iter().chain(&line.continuation).map(spell).collect::<Vec<_>>().join(" ")
    }
}

fn moves_to_mate(score: Score) -> Option<u32> {
    plies_to_end(score).map(|plies| plies.div_ceil(2))
}
