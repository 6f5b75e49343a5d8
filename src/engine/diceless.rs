//! The erased state of any game without dice.

use serde_json::Value;

use super::EngineError;
use super::state::{AnyState, Findings, Plan, Progress, Valued};
use super::trace::{self, Edge, Trace, TracePlan, Traced};
use crate::games::{Ending, Notation, Reason, Receiver};
use crate::search::{
    self, Game, Key, Line, Options, Report, Score, Searchable, Searcher, Side, is_third_occurrence,
    textbook,
};

pub(super) struct Eraser;

impl Receiver for Eraser {
    type Output = Box<dyn AnyState>;

    fn receive<P: Notation + Searchable>(self, position: P) -> Self::Output {
        Box::new(Diceless { position, earlier: Vec::new() })
    }
}

#[derive(Clone)]
struct Diceless<P> {
    position: P,
    /// The earlier positions that could still be repeated.
    earlier: Vec<Key>,
}

impl<P: Notation + Searchable> Diceless<P> {
    fn remembering(&self) -> Remembering<'_, P> {
        Remembering { position: self.position.clone(), earlier: &self.earlier }
    }

    fn findings(&self, report: Report<P::Move>) -> Findings {
        let valued = |line: Line<P::Move>| {
            let moves = std::iter::once(line.first).chain(line.continuation);
            let written = moves.scan(self.position.clone(), |position, next| {
                let text = position.write_move(next);
                *position = position.play(next);
                Some(text)
            });
            Valued {
                chosen: self.position.write_move(line.first),
                detail: self.position.move_detail(line.first),
                line: written.collect(),
                score: line.score.into(),
                exact: line.exact,
                outcome: line.outcome,
                probabilities: None,
            }
        };
        let Report { lines, nodes, depth, stopped_by } = report;
        Findings { moves: lines.into_iter().map(valued).collect(), nodes, depth, stopped_by }
    }
}

impl<P: Notation + Searchable> AnyState for Diceless<P> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn to_move(&self) -> Side {
        self.position.to_move()
    }

    fn ending(&self) -> Option<Ending> {
        let repetition = || {
            is_third_occurrence(&self.position, &self.earlier)
                .then(|| Ending::new(None, Reason::Repetition))
        };
        self.position.ending().or_else(repetition)
    }

    fn board(&self) -> Value {
        self.position.board()
    }

    fn rules(&self) -> Value {
        self.position.rules()
    }

    fn drawing(&self) -> String {
        self.position.drawing()
    }

    fn legal_moves(&self) -> Vec<Value> {
        self.position.legal_moves().map(|legal| self.position.write_move(legal)).collect()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        self.position.legal_moves().map(|legal| self.position.move_detail(legal)).collect()
    }

    fn play(&mut self, text: &Value) -> Result<Value, String> {
        let chosen = self.position.read_move(text)?;
        let (written, child) = (self.position.write_move(chosen), self.position.play(chosen));
        if P::REPEATS {
            self.earlier.push(self.position.repetition_key());
            self.earlier.drain(..self.earlier.len().saturating_sub(child.reversible_plies()));
        }
        self.position = child;
        Ok(written)
    }

    fn search(&self, searcher: &mut Searcher, plan: Plan, progress: Progress) -> Findings {
        let only = plan.only.and_then(|text| self.position.read_move(text).ok());
        self.findings(match plan.algorithm.textbook() {
            Some(algorithm) => textbook::lines(
                searcher,
                &self.remembering(),
                algorithm,
                plan.limits,
                plan.lines,
                only,
            ),
            None => {
                let mut forward =
                    progress.map(|progress| move |report| progress(self.findings(report)));
                let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
                let options = Options {
                    lines: plan.lines,
                    only,
                    book: plan.book,
                    earlier: &self.earlier,
                    progress,
                };
                search::auto(searcher, &self.position, plan.limits, options)
            }
        })
    }

    fn playing_on(&self) -> Box<dyn AnyState> {
        Eraser.receive(self.position.unclaimed())
    }

    fn glance(&self, legal: &Value) -> f64 {
        let child = self.position.read_move(legal).map(|legal| self.position.play(legal));
        let worth = |child: P| {
            let value = child.final_value().unwrap_or_else(|| child.estimate());
            f64::from(if child.to_move() == self.to_move() { value } else { -value })
        };
        child.map_or(0.0, worth)
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, EngineError> {
        let algorithm = plan.algorithm.textbook().unwrap_or(textbook::Algorithm::AlphaBeta);
        trace::record(searcher, &self.remembering(), self.to_move(), algorithm, plan)
    }
}

/// A position that knows the game before it, so that the textbook searches see draws by repetition.
#[derive(Clone)]
struct Remembering<'a, P> {
    position: P,
    earlier: &'a [Key],
}

impl<P: Searchable> Game for Remembering<'_, P> {
    type Move = P::Move;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.position.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = P::Move> {
        self.position.legal_moves()
    }

    fn play(&self, chosen: P::Move) -> Self {
        Self { position: self.position.play(chosen), earlier: self.earlier }
    }

    fn final_value(&self) -> Option<Score> {
        self.position
            .final_value()
            .or_else(|| is_third_occurrence(&self.position, self.earlier).then_some(0))
    }

    fn estimate(&self) -> Score {
        self.position.estimate()
    }
}

impl<P: Notation + Searchable> Traced for Remembering<'_, P> {
    fn edge(&self, chosen: P::Move) -> Edge {
        Edge::of_move(self.position.write_move(chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(self.position.sketch())
    }
}
