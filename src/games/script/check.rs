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
use super::payoffs::draws;
use super::position::objection;
use super::rules::{Hook, Rules};
use super::secrets::Secrets;
use crate::games::Setup;
use crate::input::{InputError, is_spelling_of};
use crate::search::general::{Actor, MAX_SIDES, Payoffs, winners};
use crate::search::random::Random;

/// No more games are begun after this.
const TIME: Duration = Duration::from_secs(3);
/// Keys are compared among this many states.
const MAX_KEYS: usize = 20_000;

/// How the random games went.
#[derive(Default)]
pub(crate) struct Tally {
    pub games: u32,
    pub plies: u64,
    /// The games that each side won, alone or with others, and those that none did.
    pub wins: [u32; MAX_SIDES],
    pub draws: u32,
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
        let tally = Tally { notes: notes(rules)?, ..Tally::default() };
        let sides = script.profile.sides.len();
        let secrets = rules.has(Hook::Observe).then(|| Secrets::new(rules, sides));
        let mut check = Check {
            rules,
            sides,
            secrets,
            random: Random::new(seed),
            futures: HashMap::new(),
            estimates: Vec::new(),
            largest_result: 0.0,
            last_estimates: [None; 2],
            forecasts: Default::default(),
            tally,
        };
        let began = Instant::now();
        while check.tally.games < games && began.elapsed() < TIME {
            check.game(&rules.parse(&defaults)?)?;
        }
        if check.tally.repeated == check.tally.games {
            let what = "the game never ends: result stayed null until a state stood three times, in every game";
            return Err(rules.fault(Some(Hook::Result), None, what.to_owned()));
        }
        check.compare_units()?;
        check.compare_viewpoints()?;
        check.tally.notes.extend(check.secrets.map_or(Ok(Vec::new()), Secrets::finish)?);
        Ok(check.tally)
    }))
}

/// What other frameworks call a function of ours.
const OTHER_NAMES: [(&str, &str); 12] = [
    ("playerView", "observe"),
    ("getObservation", "observe"),
    ("observation", "observe"),
    ("informationState", "observe"),
    ("redact", "observe"),
    ("viewFor", "observe"),
    ("resample", "determinize"),
    ("heuristic", "evaluate"),
    ("evaluation", "evaluate"),
    ("rollout", "playout"),
    ("chanceOutcomes", "chances"),
    ("moveName", "name"),
];

/// Members that seem meant for the engine, which does not use them. One that was to hide something is a fault.
fn notes(rules: &Rules) -> Called<Vec<String>> {
    let known = || Hook::NAMES.into_iter().chain(DATA_FIELDS);
    let is_set = |name: &String| {
        rules.time(None, || rules.game.get::<_, Option<JsValue>>(name)).is_ok_and(|it| it.is_some())
    };
    let fields: Vec<String> = rules.game.keys().flatten().filter(is_set).collect();
    let mut notes = Vec::new();
    for field in fields.iter().filter(|&field| known().all(|name| name != field)) {
        let is_near =
            |name: &&str| strsim::jaro_winkler(&field.to_lowercase(), &name.to_lowercase()) > 0.88;
        let other =
            OTHER_NAMES.iter().find(|(name, _)| is_spelling_of(field, name)).map(|&(_, ours)| ours);
        let meant = other.or_else(|| known().find(is_near));
        let Some(meant) = meant.filter(|meant| fields.iter().all(|it| it != meant)) else {
            continue;
        };
        let note = format!("the engine does not use {field}; did you mean {meant}?");
        if meant == "observe" {
            return Err(rules.fault(
                None,
                None,
                format!("{note} Without it, every player sees the whole state"),
            ));
        }
        notes.push(note);
    }
    if !rules.has(Hook::Observe) && (rules.has(Hook::Determinize) || rules.has(Hook::Reveal)) {
        let what =
            "it has determinize or reveal but no observe, so every player sees the whole state";
        return Err(rules.fault(None, None, what.to_owned()));
    }
    notes.extend(rules.odd_scale().map(|size| {
        format!("a typical evaluate is {size:.3}, which is not in the engine's units, so the engine rescales it.")
    }));
    Ok(notes)
}

struct Check<'a, 'js> {
    rules: &'a Rules<'js>,
    sides: usize,
    secrets: Option<Secrets<'a, 'js>>,
    random: Random,
    /// For each key, the near future of the first state that had it, and that state.
    futures: HashMap<Fingerprint, (Fingerprint, String)>,
    tally: Tally,
    /// The size of each estimate, and of the largest result.
    estimates: Vec<f64>,
    largest_result: f64,
    /// For each of the first two sides: the last estimate on its turn in this game, and those of earlier
    /// games with their results.
    last_estimates: [Option<f64>; 2],
    forecasts: [Vec<[f64; 2]>; 2],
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
            if let Some(payoffs) = rules.outcome(&state, self.sides)? {
                for (pairs, last) in self.forecasts.iter_mut().zip(&mut self.last_estimates) {
                    pairs.extend(last.take().map(|estimate| [estimate, payoffs[0]]));
                }
                self.largest_result = self.largest_result.max(largest(payoffs));
                let winners = winners(&payoffs[..self.sides]);
                self.tally.draws += u32::from(winners.clone().count() == 0);
                winners.for_each(|side| self.tally.wins[side] += 1);
                return Ok(());
            }
            if seen.iter().filter(|&&earlier| earlier == identity).count() == 2 {
                self.tally.draws += 1;
                self.tally.repeated += 1;
                return Ok(());
            }
            let (side, moves) = rules.choice(&state, self.sides)?;
            let chosen = &rules.random_move(&state, self.sides, &mut self.random)?;
            if side != Actor::Luck && rules.counts_repetitions {
                seen.push(identity)
            } else {
                seen.clear()
            }
            self.look_at_moves(&state, side, &moves)?;
            if let Some(secrets) = &mut self.secrets {
                secrets.look_at(&state, (side, &moves), chosen, &mut self.random)?;
            }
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

    /// Margins and payoffs have units of their own, so an estimate in others cannot be rescaled.
    fn compare_units(&mut self) -> Called<()> {
        self.estimates.sort_by(f64::total_cmp);
        let typical = self.estimates.get(self.estimates.len() / 2).copied().unwrap_or(0.0);
        let most = self.largest_result;
        // A few games may all have been close.
        let is_sure = most > 0.0 && self.tally.games >= 20;
        if (self.rules.has_margin || self.rules.has_payoffs) && is_sure && typical > 3.0 * most {
            let what = format!(
                "evaluate must be in the units of result, but is typically {typical:.0} where no result was over {most}"
            );
            return Err(self.rules.fault(Some(Hook::Evaluate), None, what));
        }
        Ok(())
    }

    /// An estimate for the side to move foretells the result on one side's turns, and its opposite on the other's.
    fn compare_viewpoints(&self) -> Called<()> {
        const SURE: f64 = 4.0;
        let [first, second] =
            self.forecasts.each_ref().map(|pairs| correlation(pairs) * (pairs.len() as f64).sqrt());
        if !self.rules.has_payoffs && first.max(second) > SURE && first.min(second) < -SURE {
            let what = "evaluate is reversed on one side's turns: it must be for the first side, whoever is to move";
            return Err(self.rules.fault(Some(Hook::Evaluate), None, what.to_owned()));
        }
        Ok(())
    }

    fn look_at(&self, state: &JsValue<'js>) -> Called<()> {
        if let Some(objection) = objection(self.rules, state)? {
            let what = format!("check refused a state that play reached, saying {objection:?}");
            return Err(self.rules.fault(Some(Hook::Check), Some(state), what));
        }
        self.rules.features(state)?;
        self.rules.view_for(state, None, self.sides).map(drop)
    }

    fn look_at_moves(
        &mut self,
        state: &JsValue<'js>,
        actor: Actor,
        moves: &[(JsValue<'js>, Option<f64>)],
    ) -> Called<()> {
        let rules = self.rules;
        let outlook = rules.outlook(state, self.sides)?;
        self.estimates.push(largest(outlook));
        if let Actor::Side(side @ 0..2) = actor {
            self.last_estimates[side] = Some(outlook[0]);
        }
        let lister = if actor == Actor::Luck { Hook::Chances } else { Hook::Moves };
        let mut listed = Vec::new();
        let mut names = HashMap::new();
        for (legal, probability) in moves {
            let (own, _) = rules.fingerprint(lister, state, legal)?;
            listed.push(own);
            let name = rules.detail(state, legal, *probability)?["name"].take();
            if !name.is_null() && names.insert(name.clone(), own).is_some_and(|other| other != own)
            {
                return Err(rules.fault(
                    Some(Hook::Name),
                    Some(state),
                    format!("name gave {name} for two moves"),
                ));
            }
        }
        if actor != Actor::Luck
            && let Some(suggested) = rules.drawn(Hook::Playout, state, draws(&mut self.random))?
            && !listed.contains(&rules.fingerprint(Hook::Playout, state, &suggested)?.0)
        {
            return Err(rules.misshapen(
                Hook::Playout,
                state,
                &suggested,
                "one of the legal moves",
            ));
        }
        Ok(())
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

    fn compare_key(&mut self, state: &JsValue<'js>, side: Actor) -> Called<()> {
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
        let result = self.rules.outcome(state, self.sides)?;
        let hash = result
            .iter()
            .flatten()
            .map(|payoff| payoff.to_bits())
            .fold(Fingerprint::default(), Fingerprint::then);
        if result.is_some() || plies == 0 {
            return Ok(hash);
        }
        let (side, moves) = self.rules.choice(state, self.sides)?;
        let after = |(legal, _): &(JsValue<'js>, _)| {
            self.future(&self.rules.play(state, legal)?, plies - 1)
        };
        let mut futures = moves.iter().map(after).collect::<Called<Vec<_>>>()?;
        futures.sort_unstable();
        futures.dedup();
        Ok(futures.into_iter().fold(hash.then(code(side)), Fingerprint::then_all))
    }
}

fn correlation(pairs: &[[f64; 2]]) -> f64 {
    let means =
        [0, 1].map(|at| pairs.iter().map(|pair| pair[at]).sum::<f64>() / pairs.len() as f64);
    let product = |a: usize, b: usize| {
        pairs.iter().map(|it| (it[a] - means[a]) * (it[b] - means[b])).sum::<f64>()
    };
    product(0, 1) / (product(0, 0) * product(1, 1)).sqrt().max(f64::EPSILON)
}

fn largest(payoffs: Payoffs) -> f64 {
    payoffs.into_iter().map(f64::abs).fold(0.0, f64::max)
}

fn code(actor: Actor) -> u64 {
    if let Actor::Side(side) = actor { side as u64 } else { u64::MAX }
}
