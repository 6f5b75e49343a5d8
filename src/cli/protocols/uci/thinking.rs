//! One search, from `go` to `bestmove`.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use cozy_chess::Move;

use super::Output;
use super::command::{Go, History, Settings};
use crate::engine::level::FULL_STRENGTH;
use crate::engine::{BestMove, Position, Query};
use crate::games::Notation;
use crate::search::plan::Plan;
use crate::search::score::{is_win, plies_to_end};
use crate::search::{Game, Job, Limits, Line, Report, Score, Searcher, auto};

pub(super) struct Thought {
    pub history: History,
    pub go: Go,
    pub started: Instant,
    pub settings: Settings,
    pub output: Output,
    pub should_stop: Arc<AtomicBool>,
}

impl Thought {
    pub fn run(&self, searcher: &mut Searcher) -> io::Result<()> {
        let position = &self.history.position;
        for text in &self.go.only {
            if let Err(why) = position.parse_move(text) {
                self.output.say(format!("info string passing over illegal move {text}: {why}"))?;
            }
        }
        let limits = self.go.limits(self.started, position.to_move(), self.settings.overhead_ms);
        let report =
            self.weakened(searcher, limits).unwrap_or_else(|| self.search(searcher, limits));
        self.inform(&report)?;
        while self.go.infinite && !self.should_stop.load(Ordering::Relaxed) {
            std::thread::park();
        }
        // Where nobody can mate there is nothing to search, but a GUI may want a move all the same.
        let any = self.only().into_iter().chain(position.legal_moves()).next();
        let best = report.lines.first().map(|line| line.first).or(any);
        self.output
            .say(format!("bestmove {}", best.map_or("0000".to_owned(), |best| position.uci(best))))
    }

    /// The choice of a level below full strength, which the catalogue makes as it does for any game.
    fn weakened(&self, searcher: &mut Searcher, limits: Limits) -> Option<Report<Move>> {
        let level =
            u8::try_from(self.settings.level).ok().filter(|&level| level < FULL_STRENGTH)?;
        let position = &self.history.position;
        let open = |history: &History| Position::open("chess", history.setup.clone()).ok();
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
        let BestMove { best_move, score, exact, nodes, depth, stopped_by, .. } =
            game.best_move(searcher, &query).ok()?;
        let (first, score) = (position.read_move(&best_move?).ok()?, score? as Score);
        let line = Line::new(first, score, exact);
        Some(Report::new(vec![line], nodes, depth, stopped_by))
    }

    fn search(&self, searcher: &mut Searcher, limits: Limits) -> Report<Move> {
        let mut progress = |report: Report<Move>| {
            let is_wanted_mate = |line: &Line<Move>| {
                let moves = moves_to_mate(line.score).filter(|_| is_win(line.score));
                moves.zip(self.go.mate).is_some_and(|(found, wanted)| u64::from(found) <= wanted)
            };
            if self.inform(&report).is_err() || report.lines.iter().any(is_wanted_mate) {
                self.should_stop.store(true, Ordering::Relaxed);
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
            let score = match moves_to_mate(line.score) {
                Some(moves) => format!("mate {}", line.score.signum() * moves as Score),
                None => format!("cp {}", line.score),
            };
            self.output.say(format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {} pv {}",
                elapsed.as_millis(),
                self.spell(line)
            ))?;
        }
        Ok(())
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
