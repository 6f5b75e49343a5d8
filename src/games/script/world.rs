//! A scripted game as the general searches see it: a state that stays in the interpreter.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rquickjs::Value as JsValue;
use serde_json::Value;

use super::fault::Called;
use super::payoffs::draws;
use super::rules::{Choice, Hook, Rules};
use super::run::{NODE_BYTES, Run};
use crate::games::general::searches::Written;
use crate::learn::value::{Layout, Trainee};
use crate::search::Key;
use crate::search::general::{Actor, Payoffs, World};
use crate::search::random::Random;

/// Once a call has failed, every world is a finished game.
#[derive(Clone)]
pub(super) struct ScriptWorld<'a, 'js>(Rc<Known<'a, 'js>>);

struct Known<'a, 'js> {
    run: &'a Run<'a, 'js>,
    state: JsValue<'js>,
    result: Option<Payoffs>,
    /// Asked for only as needed, since a leaf is valued without its moves.
    choice: OnceCell<Choice<'js>>,
    held_bytes: Cell<usize>,
}

impl Drop for Known<'_, '_> {
    fn drop(&mut self) {
        self.run.release(self.held_bytes.get());
    }
}

impl<'a, 'js> ScriptWorld<'a, 'js> {
    pub fn new(run: &'a Run<'a, 'js>, state: JsValue<'js>) -> Self {
        let result = run.attempt(|rules| rules.outcome(&state, run.sides));
        let result = result.unwrap_or(Some(Payoffs::default()));
        let held_bytes = Cell::new(NODE_BYTES + run.state_bytes());
        run.hold(held_bytes.get());
        Self(Rc::new(Known { run, state, result, choice: OnceCell::new(), held_bytes }))
    }

    fn choice(&self) -> &Choice<'js> {
        let Known { run, state, result, choice, held_bytes } = &*self.0;
        choice.get_or_init(|| {
            let ask = || run.attempt(|rules| rules.choice(state, run.sides));
            let choice =
                result.is_none().then(ask).flatten().unwrap_or((Actor::Nobody, Vec::new()));
            run.hold(size_of_val(&*choice.1));
            held_bytes.set(held_bytes.get() + size_of_val(&*choice.1));
            choice
        })
    }

    /// The world that the script makes up from an `observation` of `side`.
    pub fn sample(
        run: &'a Run<'a, 'js>,
        observation: &JsValue<'js>,
        side: usize,
        random: &mut Random,
    ) -> Self {
        let state = run.attempt(|rules| rules.determinize(observation, side, draws(random)));
        let world = Self::new(run, state.unwrap_or_else(|| observation.clone()));
        if world.actor() != Actor::Side(side) {
            run.attempt(|rules| Err::<(), _>(rules.wrong_sample(observation)));
        }
        world
    }

    fn after(
        &self,
        chosen: impl FnOnce(&Rules<'js>) -> Called<Option<JsValue<'js>>>,
    ) -> Option<Self> {
        let Known { run, state, .. } = &*self.0;
        let chosen = run.attempt(chosen)??;
        Some(Self::new(run, run.play(state, &chosen)?))
    }

    /// What follows a failed call.
    fn ended(&self) -> Self {
        Self::new(self.0.run, self.0.state.clone())
    }
}

impl World for ScriptWorld<'_, '_> {
    fn sides(&self) -> usize {
        self.0.run.sides
    }

    fn actor(&self) -> Actor {
        self.choice().0
    }

    fn is_over(&self) -> bool {
        self.0.result.is_some()
    }

    fn move_count(&self) -> usize {
        self.choice().1.len()
    }

    fn move_id(&self, nth: usize) -> u64 {
        self.choice().1.get(nth).map_or(0, |(chosen, _)| self.0.run.move_id(&self.0.state, chosen))
    }

    fn probability(&self, nth: usize) -> f64 {
        self.choice().1.get(nth).and_then(|&(_, odds)| odds).unwrap_or(0.0)
    }

    fn play(&self, nth: usize) -> Self {
        self.after(|_| Ok(self.choice().1.get(nth).map(|(chosen, _)| chosen.clone())))
            .unwrap_or_else(|| self.ended())
    }

    fn draw(&self, random: &mut Random) -> Self {
        self.after(|rules| rules.drawn(Hook::Luck, &self.0.state, draws(random)))
            .unwrap_or_else(|| self.ended())
    }

    fn play_suggested(&self, random: &mut Random) -> Option<Self> {
        let has_hook = self.0.run.rules.has(Hook::Playout);
        has_hook
            .then(|| self.after(|rules| rules.drawn(Hook::Playout, &self.0.state, draws(random))))?
    }

    fn has_estimate(&self) -> bool {
        self.0.run.rules.has(Hook::Evaluate)
    }

    fn has_network(&self) -> bool {
        self.0.run.rules.evaluator.get().is_some()
    }

    fn payoffs(&self) -> Payoffs {
        let Known { run, state, result, .. } = &*self.0;
        result.or_else(|| run.attempt(|rules| rules.outlook(state, run.sides))).unwrap_or_default()
    }

    fn key(&self) -> Option<Key> {
        let Known { run, state, .. } = &*self.0;
        if run.rules.counts_repetitions {
            return None;
        }
        if run.rules.has(Hook::Key) && !self.is_over() {
            let mover = if let Actor::Side(side) = self.actor() { side as u64 } else { u64::MAX };
            return Some(run.attempt(|rules| rules.key(state))?.then(mover).key());
        }
        Some(run.attempt(|rules| rules.fingerprint(Hook::Play, state, state))?.0.key())
    }
}

impl Written for ScriptWorld<'_, '_> {
    fn write_move(&self, nth: usize) -> Value {
        self.choice()
            .1
            .get(nth)
            .map_or(Value::Null, |(chosen, _)| self.0.run.write_move(&self.0.state, chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.run.sketch(&self.0.state)
    }
}

impl Trainee for ScriptWorld<'_, '_> {
    fn json(&self) -> (Value, Option<Value>) {
        let Known { run, state, .. } = &*self.0;
        let read = run
            .attempt(|rules| Ok((rules.json(Hook::Play, state, state)?, rules.features(state)?)));
        let (state, features) = read.unwrap_or_default();
        (state.parse().unwrap_or_default(), features)
    }

    fn read_inputs(&self, layout: &Layout, inputs: &mut Vec<u16>) {
        self.0.run.attempt(|rules| rules.read_inputs(layout, &self.0.state, inputs));
    }

    fn repetition_key(&self) -> Option<Key> {
        let Known { run, state, .. } = &*self.0;
        let key = || run.attempt(|rules| Ok(rules.fingerprint(Hook::Play, state, state)?.0.key()));
        run.rules.counts_repetitions.then(key)?
    }
}
