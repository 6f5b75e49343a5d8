//! A game of hidden information as one viewer knows it. It holds nothing of the true state, so what is
//! made from it cannot leak that.

use serde_json::Value;

use super::state::{Found, Phase, Progress, State, plain_drawing};
use super::view::View;
use super::{Refusal, Sides};
use crate::input::InputError;
use crate::search::Searcher;
use crate::search::plan::Plan;
use crate::teaching::trace::{Trace, TracePlan};

#[derive(Clone)]
pub(crate) struct Observed {
    observation: Value,
    view: Option<View>,
    rules: Value,
    sides: Option<Sides>,
    phase: Phase,
    mover: usize,
    /// If the viewer is to move, a state made up from the observation, which has the same moves.
    sample: Option<Box<dyn State>>,
}

impl Observed {
    /// It takes from `state` only what everyone knows: the rules, whose turn it is, and the result.
    pub fn new(
        state: &dyn State,
        observation: Value,
        view: Option<View>,
        sample: Option<Box<dyn State>>,
    ) -> Self {
        Self {
            observation,
            view,
            rules: state.rules(),
            sides: state.sides(),
            phase: state.phase(),
            mover: state.mover(),
            sample,
        }
    }

    fn sample(&self) -> Result<&dyn State, InputError> {
        self.sample
            .as_deref()
            .ok_or_else(|| InputError::invalid("to_move", "it is another side's turn"))
    }
}

/// Why a state that was made up for `side` cannot stand in for the true one, if it is not that side's turn.
pub(crate) fn check_sample(sample: &dyn State, side: usize) -> Result<(), InputError> {
    if sample.phase() == Phase::Decision && sample.mover() == side {
        return Ok(());
    }
    let detail = "by this observation it is not that side's turn; to_move must be the side that has it, and is to choose";
    Err(InputError::invalid("to_move", detail))
}

impl State for Observed {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn phase(&self) -> Phase {
        self.phase.clone()
    }

    fn mover(&self) -> usize {
        self.mover
    }

    fn sides(&self) -> Option<Sides> {
        self.sides
    }

    fn board(&self) -> Value {
        self.observation.clone()
    }

    fn rules(&self) -> Value {
        self.rules.clone()
    }

    fn view(&self) -> Option<View> {
        self.view.clone()
    }

    fn drawing(&self) -> String {
        plain_drawing(self)
    }

    fn legal_moves(&self) -> Vec<Value> {
        self.sample.as_ref().map_or(Vec::new(), |it| it.legal_moves())
    }

    fn legal_move_details(&self) -> Vec<Value> {
        self.sample.as_ref().map_or(Vec::new(), |it| it.legal_move_details())
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        self.sample.as_ref().map_or(Vec::new(), |it| it.suggestions(typed))
    }

    fn move_detail(&self, legal: &Value) -> Value {
        self.sample.as_ref().map_or(Value::Null, |it| it.move_detail(legal))
    }

    /// What follows is the sample's, and only a guess.
    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let sample = self.sample.as_mut().ok_or("it is another side's turn".to_owned())?;
        let played = sample.play(text)?;
        (self.observation, self.view) = (Value::Null, None);
        (self.phase, self.mover) = (sample.phase(), sample.mover());
        Ok(played)
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        self.sample()?.search(searcher, plan, progress)
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        self.sample()?.static_value(legal)
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        self.sample()?.trace(searcher, plan)
    }

    fn is_observed(&self) -> bool {
        true
    }
}
