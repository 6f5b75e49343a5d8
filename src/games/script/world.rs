//! A scripted game as the general searches see it: a state that stays in the interpreter.

use std::rc::Rc;

use rquickjs::Value as JsValue;
use serde_json::Value;

use super::fault::Called;
use super::payoffs::draws;
use super::rules::{Hook, Rules};
use super::run::{NODE_BYTES, Run};
use crate::games::general::searches::Written;
use crate::search::Key;
use crate::search::general::{Actor, Payoffs, World};
use crate::search::random::Random;

/// Once a call has failed, every world is a finished game.
#[derive(Clone)]
pub(super) struct ScriptWorld<'a, 'js>(Rc<Known<'a, 'js>>);

struct Known<'a, 'js> {
    run: &'a Run<'a, 'js>,
    state: JsValue<'js>,
    actor: Actor,
    moves: Vec<(JsValue<'js>, Option<f64>)>,
    result: Payoffs,
    held_bytes: usize,
}

impl Drop for Known<'_, '_> {
    fn drop(&mut self) {
        self.run.release(self.held_bytes);
    }
}

impl<'a, 'js> ScriptWorld<'a, 'js> {
    pub fn new(run: &'a Run<'a, 'js>, state: JsValue<'js>) -> Self {
        let ask = |rules: &Rules<'js>| match rules.outcome(&state, run.sides)? {
            Some(result) => Ok((Actor::Nobody, Vec::new(), result)),
            None => rules
                .choice(&state, run.sides)
                .map(|(actor, moves)| (actor, moves, Payoffs::default())),
        };
        let (actor, moves, result) =
            run.attempt(ask).unwrap_or((Actor::Nobody, Vec::new(), Payoffs::default()));
        let held_bytes = NODE_BYTES + run.state_bytes() + size_of_val(&*moves);
        run.hold(held_bytes);
        Self(Rc::new(Known { run, state, actor, moves, result, held_bytes }))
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
        if world.0.actor != Actor::Side(side) {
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
        self.0.actor
    }

    fn move_count(&self) -> usize {
        self.0.moves.len()
    }

    fn move_id(&self, nth: usize) -> u64 {
        self.0.moves.get(nth).map_or(0, |(chosen, _)| self.0.run.move_id(&self.0.state, chosen))
    }

    fn probability(&self, nth: usize) -> f64 {
        self.0.moves.get(nth).and_then(|&(_, odds)| odds).unwrap_or(0.0)
    }

    fn play(&self, nth: usize) -> Self {
        self.after(|_| Ok(self.0.moves.get(nth).map(|(chosen, _)| chosen.clone())))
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

    fn payoffs(&self) -> Payoffs {
        let Known { run, state, actor, result, .. } = &*self.0;
        let estimate = || run.attempt(|rules| rules.outlook(state, run.sides));
        (*actor != Actor::Nobody).then(estimate).flatten().unwrap_or(*result)
    }

    fn key(&self) -> Option<Key> {
        let Known { run, state, actor, .. } = &*self.0;
        if run.rules.counts_repetitions {
            return None;
        }
        if run.rules.has(Hook::Key) && *actor != Actor::Nobody {
            let mover = if let Actor::Side(side) = actor { *side as u64 } else { u64::MAX };
            return Some(run.attempt(|rules| rules.key(state))?.then(mover).key());
        }
        Some(run.attempt(|rules| rules.fingerprint(Hook::Play, state, state))?.0.key())
    }
}

impl Written for ScriptWorld<'_, '_> {
    fn write_move(&self, nth: usize) -> Value {
        self.0
            .moves
            .get(nth)
            .map_or(Value::Null, |(chosen, _)| self.0.run.write_move(&self.0.state, chosen))
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.run.sketch(&self.0.state)
    }
}
