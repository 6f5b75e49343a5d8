//! The adapter for games in which each turn begins with a roll.

use serde_json::Value;

use super::annotated;
use crate::engine::state::{self, AnyState, Found, Phase, Progress};
use crate::games::{Dice, Ending, Equity, Refusal, WithDice};
use crate::input::InputError;
use crate::search::mcts::{self, WithLuck};
use crate::search::plan::{Algorithm, Plan};
use crate::search::textbook::Expectiminimax;
use crate::search::{Report, Searcher};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

#[derive(Clone)]
pub(super) struct Rolling<P>(pub P);

impl<P: WithDice> Rolling<P> {
    fn found(&self, report: Report<P::Move, Equity>) -> Found {
        let split = |Equity { points, probabilities }| (points, Some(probabilities));
        report.map(|line| annotated(&self.0, line, split))
    }

    /// MCTS, with the game's estimate in place of random play.
    fn sample(&self, searcher: &mut Searcher, plan: Plan<P::Move>, progress: Progress) -> Found {
        let found =
            |report: Report<_, _>| report.map(|line| annotated(&self.0, line, |it| (it, None)));
        let mut forward = progress.map(|progress| move |report| progress(found(report)));
        let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        let model = WithLuck { max_result: P::MAX_RESULT, playout_plies: 0 };
        found(mcts::sample(searcher, (&self.0, &[]), model, plan, progress))
    }
}

impl<P: WithDice> AnyState for Rolling<P> {
    fn duplicate(&self) -> Box<dyn AnyState> {
        Box::new(self.clone())
    }

    fn notation(&self) -> &dyn state::AnyNotation {
        &self.0
    }

    fn phase(&self) -> Phase {
        let unfinished = if self.0.is_chance() { Phase::Chance } else { Phase::Decision };
        Ending::of(&self.0).map_or(unfinished, Phase::Over)
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let (rolled, chosen) = self.0.read_turn(text)?;
        self.0 = rolled.play(chosen);
        Ok(rolled.write_move(chosen))
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        let only: Vec<_> = plan.only.iter().flat_map(|text| self.0.read_move(text)).collect();
        let plan = plan.among(&only);
        if plan.algorithm == Algorithm::Mcts {
            return Ok(self.sample(searcher, plan, progress));
        }
        let mut forward = progress.map(|progress| move |report| progress(self.found(report)));
        let progress = forward.as_mut().map(|forward| forward as &mut dyn FnMut(_));
        Ok(self.found(self.0.search(searcher, plan, progress)))
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        Ok(self.0.read_move(legal).map_or(0.0, |legal| -self.0.play(legal).estimate()))
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        trace::record(searcher, &self.0, self.0.to_move(), Expectiminimax, plan)
    }

    fn dice(&self) -> Option<Dice> {
        self.0.dice()
    }

    fn roll(&mut self, dice: Dice) {
        self.0 = self.0.rolled(dice);
    }

    fn roll_in(&self, text: &Value) -> Option<Dice> {
        P::roll_in(text)
    }

    #[cfg(feature = "server")]
    fn forced_pass(&self) -> Option<Value> {
        let first = (self.phase() == Phase::Decision).then(|| self.0.legal_moves().next())??;
        self.0.is_pass(first).then(|| self.0.write_move(first))
    }
}

impl<P: WithDice> Traced for P {
    fn edge(&self, chosen: P::Move) -> Edge {
        let probability = self.is_chance().then(|| self.probability(chosen));
        Edge { probability, ..Edge::of_move(self.write_move(chosen)) }
    }

    fn is_chance_node(&self) -> bool {
        self.is_chance() && self.final_value().is_none()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        Some(crate::games::Notation::sketch(self))
    }
}
