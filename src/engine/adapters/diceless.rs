//! The adapter for games in which only the players move.

use serde_json::Value;

use super::{annotated, only_moves};
use crate::engine::state::{self, AnyState, Found, Phase, Progress};
use crate::games::{Ending, Notation, Reason, Refusal};
use crate::input::InputError;
use crate::search::plan::{Algorithm, Plan};
use crate::search::{
    Game, Key, Report, Score, Searchable, Searcher, Side, auto, is_third_occurrence, mcts, textbook,
};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

#[derive(Clone)]
pub(super) struct Diceless<P> {
    position: P,
    /// The earlier positions that could still be repeated.
    earlier: Vec<Key>,
}

impl<P: Notation + Searchable> Diceless<P> {
    pub fn new(position: P) -> Self {
        Self { position, earlier: Vec::new() }
    }

    fn remembering(&self) -> Remembering<'_, P> {
        Remembering { position: self.position.clone(), earlier: &self.earlier }
    }

    fn found(&self, report: Report<P::Move>) -> Found {
        report.map(|line| annotated(&self.position, line, |score| (score.into(), None)))
    }
}

impl<P: Notation + Searchable> AnyState for Diceless<P> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn notation(&self) -> &dyn state::AnyNotation {
        &self.position
    }

    fn phase(&self) -> Phase {
        let repetition = || {
            is_third_occurrence(&self.position, &self.earlier)
                .then(|| Ending::new(None, Reason::Repetition))
        };
        Ending::of(&self.position).or_else(repetition).map_or(Phase::Decision, Phase::Over)
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let chosen = self.position.read_move(text)?;
        let (written, child) = (self.position.write_move(chosen), self.position.play(chosen));
        if P::REPEATS {
            self.earlier.push(self.position.repetition_key());
            // Past a draw for want of progress the history settles nothing, and need not grow.
            let kept = if child.plies_to_draw() == 0 { 0 } else { child.reversible_plies() };
            self.earlier.drain(..self.earlier.len().saturating_sub(kept));
        }
        self.position = child;
        Ok(written)
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        let only = only_moves(&self.position, plan);
        let (plan, root) = (plan.among(&only), (&self.position, &*self.earlier));
        if let Some(method) = plan.algorithm.textbook() {
            return Ok(self.found(textbook::lines(searcher, &self.remembering(), method, plan)));
        }
        let mut forward = progress.map(|progress| move |report| progress(self.found(report)));
        let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        let search = if plan.algorithm == Algorithm::Mcts { mcts::planned } else { auto::planned };
        Ok(self.found(search(searcher, root, plan, progress)))
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let child = self.position.read_move(legal).map(|legal| self.position.play(legal));
        let worth = |child: P| {
            let value = child.final_value().unwrap_or_else(|| child.estimate());
            let is_extra_turn = child.to_move() == self.position.to_move();
            f64::from(if is_extra_turn { value } else { -value })
        };
        Ok(child.map_or(0.0, worth))
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        let method = plan.algorithm.textbook().unwrap_or(textbook::Algorithm::AlphaBeta);
        let root = self.remembering();
        trace::record(searcher, &root, root.to_move(), method, plan)
    }

    fn playing_on(&self) -> Box<dyn AnyState> {
        Box::new(Self::new(self.position.unclaimed()))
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
