//! What `check` asks of a game with hidden information.

use std::collections::BTreeSet;

use rquickjs::Value as JsValue;

use super::fault::{Called, shortened};
use super::fingerprint::Fingerprint;
use super::payoffs::draws;
use super::rules::{Hook, Rules};
use crate::search::general::Actor;
use crate::search::random::Random;

pub(super) struct Secrets<'a, 'js> {
    rules: &'a Rules<'js>,
    sides: usize,
    /// Whether some observation has been seen to fit more than one state.
    hides_something: bool,
    /// What looks like a leak, though a game may mean it.
    doubts: BTreeSet<&'static str>,
}

impl<'a, 'js> Secrets<'a, 'js> {
    pub fn new(rules: &'a Rules<'js>, sides: usize) -> Self {
        Self { rules, sides, hides_something: false, doubts: BTreeSet::new() }
    }

    /// Checks an unfinished `state`, in which the move `chosen` is about to be played.
    pub fn look_at(
        &mut self,
        state: &JsValue<'js>,
        (actor, moves): (Actor, &[(JsValue<'js>, Option<f64>)]),
        chosen: &JsValue<'js>,
        random: &mut Random,
    ) -> Called<()> {
        let rules = self.rules;
        for viewer in (0..self.sides).map(Some).chain([None]) {
            rules.view(&rules.parse(&rules.observe(state, viewer)?)?, self.sides)?;
            if viewer.map(Actor::Side) != Some(actor) {
                let revealed = rules.parse(&rules.reveal(state, chosen, viewer)?)?;
                if moves.is_empty() && self.fingerprint(&revealed)? == self.fingerprint(chosen)? {
                    self.doubts.insert("reveal shows the whole of luck's move. If that is a shuffled deck, return null for it.");
                }
            }
        }
        let Actor::Side(side) = actor else { return Ok(()) };
        let observation = rules.parse(&rules.observe(state, Some(side))?)?;
        let seen = self.fingerprint(&observation)?;
        let fault =
            |what: String| Err(rules.fault(Some(Hook::Determinize), Some(&observation), what));
        let sample = rules.determinize(&observation, side, draws(random))?;
        if self.fingerprint(&observation)? != seen {
            return fault("determinize changed the observation that it was given".to_owned());
        }
        self.hides_something |= rules.fingerprint(Hook::Determinize, &observation, &sample)?.0
            != self.fingerprint(state)?;
        let again = rules.observe(&sample, Some(side))?;
        if self.fingerprint(&rules.parse(&again)?)? != seen {
            return fault(format!(
                "determinize changed what the side sees, to {}",
                shortened(&again)
            ));
        }
        let watched = |state| self.fingerprint(&rules.parse(&rules.observe(state, None)?)?);
        if watched(state)? != watched(&sample)? {
            self.doubts.insert("observe shows a spectator what the side to move cannot see, so a player must not get that id.");
        }
        if rules.outcome(&sample, self.sides)?.is_some() {
            return Err(rules.wrong_sample(&observation));
        }
        let (sampled_actor, sampled_moves) = rules.choice(&sample, self.sides)?;
        if sampled_actor != actor {
            return Err(rules.wrong_sample(&observation));
        }
        if self.sorted(moves)? != self.sorted(&sampled_moves)? {
            return fault("determinize changed the moves that the side may play, which must follow from what it sees".to_owned());
        }
        Ok(())
    }

    /// The notes, unless nothing turned out to be hidden.
    pub fn finish(self) -> Called<Vec<String>> {
        let what =
            "observe gives the whole state away: determinize rebuilt the true one every time";
        if self.hides_something {
            Ok(self.doubts.into_iter().map(String::from).collect())
        } else {
            Err(self.rules.fault(Some(Hook::Observe), None, what.to_owned()))
        }
    }

    fn fingerprint(&self, value: &JsValue<'js>) -> Called<Fingerprint> {
        Ok(self.rules.fingerprint(Hook::Observe, value, value)?.0)
    }

    fn sorted(&self, moves: &[(JsValue<'js>, Option<f64>)]) -> Called<Vec<Fingerprint>> {
        let mut all =
            moves.iter().map(|(legal, _)| self.fingerprint(legal)).collect::<Called<Vec<_>>>()?;
        all.sort_unstable();
        Ok(all)
    }
}
