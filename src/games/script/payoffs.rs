//! The functions of a script that the general model adds: several sides, unlisted luck, and what is hidden.

use rquickjs::Value;

use super::fault::Called;
use super::globals::ScriptRandom;
use super::rules::{Hook, Rules};
use crate::games::state::Draws;
use crate::learn::value::Evaluator;
use crate::search::general::{Payoffs, zero_sum};
use crate::search::random::Random;

/// The sums and squares of larger payoffs would lose their digits.
const MAX_PAYOFF: f64 = 1e12;

/// Bits that follow from the next ones of `random`.
pub(super) fn draws(random: &mut Random) -> Draws {
    let mut own = Random::new(random.bits());
    Box::new(move || own.bits() as u32)
}

impl<'js> Rules<'js> {
    /// What each of so many `sides` gets, if the game is over.
    pub fn outcome(&self, state: &Value<'js>, sides: usize) -> Called<Option<Payoffs>> {
        if !self.has_payoffs {
            return Ok(self.result(state)?.map(|result| zero_sum(result.into())));
        }
        let result = self.call(Hook::Result, state, None)?;
        if result.is_null() || result.is_undefined() {
            return Ok(None);
        }
        self.payoffs(Hook::Result, state, &result, sides).map(Some)
    }

    /// The estimate of that. A game with no `evaluate` always looks level.
    pub fn outlook(&self, state: &Value<'js>, sides: usize) -> Called<Payoffs> {
        if !self.has_payoffs {
            return self.evaluate(state).map(zero_sum);
        }
        if let Some(estimate) = self.ask_network(state, Evaluator::payoffs) {
            return estimate;
        }
        if !self.has(Hook::Evaluate) {
            return Ok(Payoffs::default());
        }
        let estimate =
            self.payoffs(Hook::Evaluate, state, &self.call(Hook::Evaluate, state, None)?, sides)?;
        Ok(estimate.map(|payoff| self.estimate_sign * payoff))
    }

    fn payoffs(
        &self,
        hook: Hook,
        state: &Value<'js>,
        given: &Value<'js>,
        sides: usize,
    ) -> Called<Payoffs> {
        let number = |value: &Value| value.as_number().filter(|it| it.abs() <= MAX_PAYOFF);
        let listed = || {
            let list = given.as_array().filter(|list| list.len() == sides)?;
            let mut payoffs = Payoffs::default();
            for (side, payoff) in payoffs.iter_mut().enumerate().take(sides) {
                *payoff = number(&self.time(Some(hook), || list.get(side)).ok()?)?;
            }
            Some(payoffs)
        };
        let lone = number(given).filter(|_| sides <= 2).map(|first| {
            let mut payoffs = zero_sum(first);
            payoffs[sides..].fill(0.0);
            payoffs
        });
        lone.or_else(listed).ok_or_else(|| {
            self.misshapen(
                hook,
                state,
                given,
                &format!("an array of {sides} numbers within ±1e12, one for each side"),
            )
        })
    }

    /// The move that `hook` draws with `bits`, unless it has none.
    pub fn drawn(&self, hook: Hook, state: &Value<'js>, bits: Draws) -> Called<Option<Value<'js>>> {
        let drawn = self.call(hook, state, Some(&self.random(hook, state, bits)?))?;
        Ok((!drawn.is_null() && !drawn.is_undefined()).then_some(drawn))
    }

    /// Whether luck is to make a move that it does not list.
    pub fn awaits_draw(&self, state: &Value<'js>) -> Called<bool> {
        Ok(self.has(Hook::Luck)
            && self.drawn(Hook::Luck, state, draws(&mut Random::new(0)))?.is_some())
    }

    /// The JSON of all that `viewer` knows.
    pub fn observe(&self, state: &Value<'js>, viewer: Option<usize>) -> Called<String> {
        let observation = self.call(Hook::Observe, state, Some(&self.viewer(viewer)))?;
        self.json(Hook::Observe, state, &observation)
    }

    pub fn determinize(
        &self,
        observation: &Value<'js>,
        side: usize,
        bits: Draws,
    ) -> Called<Value<'js>> {
        let state = self.invoke(
            Hook::Determinize,
            [
                observation,
                &self.viewer(Some(side)),
                &self.random(Hook::Determinize, observation, bits)?,
            ],
        )?;
        if state.is_undefined() {
            return Err(self.misshapen(Hook::Determinize, observation, &state, "a whole state"));
        }
        Ok(state)
    }

    /// The JSON of what `viewer` learns of another's move.
    pub fn reveal(
        &self,
        state: &Value<'js>,
        played: &Value<'js>,
        viewer: Option<usize>,
    ) -> Called<String> {
        let revealed = self.invoke(Hook::Reveal, [state, played, &self.viewer(viewer)])?;
        if revealed.is_undefined() {
            Ok("null".to_owned())
        } else {
            self.json(Hook::Reveal, state, &revealed)
        }
    }

    fn viewer(&self, side: Option<usize>) -> Value<'js> {
        let ctx = self.ctx().clone();
        side.map_or(Value::new_null(ctx.clone()), |side| Value::new_int(ctx, side as i32))
    }

    fn random(&self, hook: Hook, state: &Value<'js>, bits: Draws) -> Called<Value<'js>> {
        if let Some(random) = self.random.get() {
            return Ok(random.drawing(bits));
        }
        let made = self
            .time(None, || ScriptRandom::new(self.ctx()))
            .map_err(|error| self.thrown(hook, state, error))?;
        Ok(self.random.get_or_init(|| made).drawing(bits))
    }
}
