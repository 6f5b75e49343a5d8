//! Plays random games of a script, to find what is wrong with it before a player does.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rquickjs::Value as JsValue;

use super::Script;
use super::fault::{Called, reported};
use super::fingerprint::Fingerprint;
use super::interpreter::{Interpreter, SMALL_HEAP};
use super::manifest::DATA_FIELDS;
use super::position::objection;
use super::rules::{Hook, Rules};
use crate::games::Setup;
use crate::input::InputError;
use crate::search::random::{Random, below, weighted};
use crate::search::{Score, Side};

/// No more games are begun after this.
const TIME: Duration = Duration::from_secs(3);
/// Keys are compared among this many states.
const MAX_KEYS: usize = 20_000;

/// How the random games went.
#[derive(Default)]
pub(crate) struct Tally {
    pub games: u32,
    pub plies: u64,
    pub wins: [u32; 2],
    /// The games drawn by a third occurrence.
    pub repeated: u32,
    /// What may be a mistake, but breaks no rule.
    pub notes: Vec<String>,
}

/// Plays up to `games` games under the default rules, and stops at the first fault.
pub(crate) fn play_at_random(
    script: &Arc<Script>,
    games: u32,
    seed: u64,
) -> Result<Tally, InputError> {
    let defaults = serde_json::Value::from(script.rules.clone()).to_string();
    reported(Interpreter::once(&script.source, SMALL_HEAP, |rules| {
        let tally = Tally { notes: misspelt_fields(rules), ..Tally::default() };
        let mut check = Check { rules, random: Random::new(seed), futures: HashMap::new(), tally };
        let began = Instant::now();
        while check.tally.games < games && began.elapsed() < TIME {
            check.game(&rules.parse(&defaults)?)?;
        }
        if check.tally.repeated == check.tally.games {
            let what = "the game never ends: result stayed null until a state stood three times, in every game";
            return Err(rules.fault(Some(Hook::Result), None, what.to_owned()));
        }
        Ok(check.tally)
    }))
}

fn misspelt_fields(rules: &Rules) -> Vec<String> {
    let known = || Hook::NAMES.into_iter().chain(DATA_FIELDS);
    let note = |field: String| {
        let is_near =
            |name: &&str| strsim::jaro_winkler(&field.to_lowercase(), &name.to_lowercase()) > 0.88;
        let meant = known().find(is_near).filter(|_| known().all(|name| name != field))?;
        Some(format!("the engine does not use {field}; did you mean {meant}?"))
    };
    rules.game.keys::<String>().flatten().filter_map(note).collect()
}

struct Check<'a, 'js> {
    rules: &'a Rules<'js>,
    random: Random,
    /// For each key, the near future of the first state that had it, and that state.
    futures: HashMap<Fingerprint, (Fingerprint, String)>,
    tally: Tally,
}

impl<'js> Check<'_, 'js> {
    fn game(&mut self, defaults: &JsValue<'js>) -> Called<()> {
        let rules = self.rules;
        let mut state = rules.call(Hook::Start, defaults, None)?;
        let mut seen = Vec::new();
        rules.fingerprint(Hook::Start, defaults, &state)?;
        self.tally.games += 1;
        for _ in 0..Setup::MAX_MOVES {
            let (identity, _) = rules.fingerprint(Hook::Play, &state, &state)?;
            self.look_at(&state)?;
            if let Some(result) = rules.result(&state)? {
                self.tally.wins[usize::from(result < 0)] += u32::from(result != 0);
                return Ok(());
            }
            if seen.iter().filter(|&&earlier| earlier == identity).count() == 2 {
                self.tally.repeated += 1;
                return Ok(());
            }
            let (side, moves) = self.rules.choice(&state)?;
            let odds = moves.iter().filter_map(|&(_, probability)| probability);
            let bits = self.random.bits();
            let (chosen, _) =
                &moves[side.map_or_else(|| weighted(bits, odds), |_| below(bits, moves.len()))];
            if side.is_some() {
                seen.push(identity)
            } else {
                seen.clear()
            }
            self.look_at_moves(&state, side, &moves)?;
            if rules.fingerprint(Hook::Play, &state, &state)?.0 != identity {
                let what = "moves, result or another function changed the state that it was given";
                return Err(rules.fault(Some(Hook::Moves), Some(&state), what.to_owned()));
            }
            let child = self.play_twice(&state, chosen)?;
            self.compare_key(&state, side)?;
            (state, self.tally.plies) = (child, self.tally.plies + 1);
        }
        let what =
            format!("the game never ends: result was still null after {} moves", Setup::MAX_MOVES);
        Err(rules.fault(Some(Hook::Result), Some(&state), what))
    }

    fn look_at(&self, state: &JsValue<'js>) -> Called<()> {
        if let Some(objection) = objection(self.rules, state)? {
            let what = format!("check refused a state that play reached, saying {objection:?}");
            return Err(self.rules.fault(Some(Hook::Check), Some(state), what));
        }
        self.rules.view(state).map(drop)
    }

    fn look_at_moves(
        &self,
        state: &JsValue<'js>,
        side: Option<Side>,
        moves: &[(JsValue<'js>, Option<f64>)],
    ) -> Called<()> {
        self.rules.evaluate(state)?;
        moves.iter().try_for_each(|(legal, probability)| {
            self.rules.fingerprint(side.map_or(Hook::Chances, |_| Hook::Moves), state, legal)?;
            self.rules.detail(state, legal, *probability).map(drop)
        })
    }

    /// Plays a move on the state, and again on a copy that has been through JSON, as between requests.
    fn play_twice(&self, state: &JsValue<'js>, chosen: &JsValue<'js>) -> Called<JsValue<'js>> {
        let rules = self.rules;
        let copy = |value| rules.parse(&rules.json(Hook::Play, state, value)?);
        let (state_copy, chosen_copy) = (copy(state)?, copy(chosen)?);
        let (child, _) = rules.play_audited(state, chosen)?;
        let (again, _) = rules.play_audited(&state_copy, &chosen_copy)?;
        if rules.fingerprint(Hook::Play, state, &child)?
            != rules.fingerprint(Hook::Play, state, &again)?
        {
            let what = "play gave two results for one move: it must not depend on a global, or on which object is which";
            return Err(rules.fault(Some(Hook::Play), Some(state), what.to_owned()));
        }
        Ok(child)
    }

    fn compare_key(&mut self, state: &JsValue<'js>, side: Option<Side>) -> Called<()> {
        if !self.rules.has(Hook::Key) || self.futures.len() >= MAX_KEYS {
            return Ok(());
        }
        let key = self.rules.key(state)?.then(code(side));
        let future = self.future(state, 2)?;
        let quoted = self.rules.quoted(state).unwrap_or_default();
        match self.futures.entry(key).or_insert((future, quoted)) {
            (first, other) if *first != future => {
                let what = format!("key confuses two states whose futures differ: one is {other}");
                Err(self.rules.fault(Some(Hook::Key), Some(state), what))
            }
            _ => Ok(()),
        }
    }

    /// A hash of the turns and results within `plies`. Mirror images have the same.
    fn future(&self, state: &JsValue<'js>, plies: u32) -> Called<Fingerprint> {
        let result = self.rules.result(state)?;
        let hash = Fingerprint::default().then(result.unwrap_or(Score::MAX).cast_unsigned().into());
        if result.is_some() || plies == 0 {
            return Ok(hash);
        }
        let (side, moves) = self.rules.choice(state)?;
        let after = |(legal, _): &(JsValue<'js>, _)| {
            self.future(&self.rules.play(state, legal)?, plies - 1)
        };
        let mut futures = moves.iter().map(after).collect::<Called<Vec<_>>>()?;
        futures.sort_unstable();
        futures.dedup();
        Ok(futures.into_iter().fold(hash.then(code(side)), Fingerprint::then_all))
    }
}

fn code(side: Option<Side>) -> u64 {
    side.map_or(2, |side| side.index() as u64)
}
