//! The adapter for games of territory, which bring their own searches.

use serde_json::Value;

use super::{annotated, only_moves};
use crate::engine::state::{self, AnyState, Found, Phase, Progress};
use crate::games::{Ending, Ownership, Refusal, WithTerritory};
use crate::input::InputError;
use crate::search::plan::Plan;
use crate::search::{self, Report, Score, Searcher, Side, mcts, textbook};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

type Search<P, M> = fn(&P, &mut Searcher, Plan<M>, mcts::Progress<M>) -> Report<M, f64>;

#[derive(Clone)]
pub(super) struct Territorial<P>(pub P);

impl<P: WithTerritory> Territorial<P> {
    /// Runs the plan's textbook search, or else the game's `own`.
    fn run(
        &self,
        own: Search<P, P::Move>,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Found {
        let found =
            |report: Report<_, _>| report.map(|line| annotated(&self.0, line, |it| (it, None)));
        let only = only_moves(&self.0, plan);
        let plan = plan.among(&only);
        if let Some(method) = plan.algorithm.textbook() {
            let report = textbook::lines(searcher, self, method, plan);
            return found(report.rescored(f64::from));
        }
        let mut forward = progress.map(|progress| move |report| progress(found(report)));
        let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        found(own(&self.0, searcher, plan, progress))
    }
}

impl<P: WithTerritory> AnyState for Territorial<P> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn notation(&self) -> &dyn state::AnyNotation {
        &self.0
    }

    fn phase(&self) -> Phase {
        let counted = |ending| Phase::Over(Ending { count: Some(self.0.count()), ..ending });
        Ending::of(&self.0).map_or(Phase::Decision, counted)
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let chosen = self.0.read_move(text)?;
        let written = self.0.write_move(chosen);
        self.0 = self.0.play(chosen);
        Ok(written)
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        Ok(self.run(P::choose, searcher, plan, progress))
    }

    fn analyse(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        Ok(self.run(P::analyse, searcher, plan, progress))
    }

    fn ownership(&self, searcher: &mut Searcher, plan: Plan<Value>) -> Option<Ownership> {
        // A textbook search visits the textbook's nodes, and no others.
        plan.algorithm.textbook().is_none().then(|| self.0.ownership(searcher, plan.among(&[])))
    }

    fn ko_and_passes(&self) -> Option<(Value, u8)> {
        Some((self.0.ko().map(|ko| self.0.write_move(ko)).into(), self.0.passes()))
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        let child = self.0.read_move(legal).map(|legal| self.0.play(legal));
        Ok(child.map_or(0, |it| -it.final_value().unwrap_or_else(|| it.estimate())).into())
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        let method = plan.algorithm.textbook().unwrap_or(textbook::Algorithm::AlphaBeta);
        trace::record(searcher, self, self.0.to_move(), method, plan)
    }
}

/// The wrapper is what gets traced, as `Traced` has a blanket impl for games with dice and can have no other.
impl<P: WithTerritory> search::Game for Territorial<P> {
    type Move = P::Move;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.0.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = P::Move> {
        self.0.legal_moves()
    }

    fn play(&self, chosen: P::Move) -> Self {
        Self(self.0.play(chosen))
    }

    fn final_value(&self) -> Option<Score> {
        self.0.final_value()
    }

    fn estimate(&self) -> Score {
        self.0.estimate()
    }
}

impl<P: WithTerritory> Traced for Territorial<P> {
    fn edge(&self, chosen: P::Move) -> Edge {
        Edge::of_move(self.0.write_move(chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(self.0.sketch())
    }
}
