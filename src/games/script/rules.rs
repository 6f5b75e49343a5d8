//! A script's functions. Each call is timed, and what it returns is checked.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use rquickjs::{Array, Atom, Ctx, Function, Object, Value};

use super::direct;
use super::fault::{Called, Fault, shortened};
use super::fingerprint::{Fingerprint, Fingerprinter, NotJson};
use super::globals::ScriptRandom;
use super::interpreter::thrown;
use super::payoffs::draws;
use super::probe::{EstimateUse, Habits};
use super::source::Source;
use super::watchdog::Stopwatch;
use crate::learn::value::Evaluator;
use crate::search::Score;
use crate::search::general::Actor;
use crate::search::random::{Random, weighted};
use crate::search::score::MAX_ESTIMATE;

pub(super) const NO_GAME: &str = "it must end in `export default { … }`, with the game";
/// Where a game is simply won or lost, estimates are left as they are if their typical size is in this
/// range. Others would be lost to rounding or to the limit, so they are brought to `USUAL_ESTIMATE`.
const FAIR_ESTIMATES: std::ops::RangeInclusive<f64> = 8.0..=4000.0;
const USUAL_ESTIMATE: f64 = 200.0;
const MAX_MOVES: usize = 4096;
/// How far from 1 a sum of probabilities may be.
const TOLERANCE: f64 = 1e-6;

/// The functions of a game. The first five are required.
#[derive(Clone, Copy)]
pub(super) enum Hook {
    Start,
    ToMove,
    Moves,
    Play,
    Result,
    Evaluate,
    Key,
    Chances,
    Check,
    View,
    Cells,
    Luck,
    Observe,
    Determinize,
    Reveal,
    Name,
    Playout,
    Features,
    Sides,
}

impl Hook {
    const REQUIRED: usize = 5;
    /// From this one on, a member that is no function is the script's own business.
    const FIRST_LENIENT: usize = Self::Luck as usize;
    pub const NAMES: [&str; 19] = [
        "start",
        "toMove",
        "moves",
        "play",
        "result",
        "evaluate",
        "key",
        "chances",
        "check",
        "view",
        "cells",
        "luck",
        "observe",
        "determinize",
        "reveal",
        "name",
        "playout",
        "features",
        "sides",
    ];

    fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// The moves of luck, with their probabilities.
pub(super) type Chances<'js> = Vec<(Value<'js>, f64)>;

/// Who moves, and each move that is listed, with any probability.
pub(super) type Choice<'js> = (Actor, Vec<(Value<'js>, Option<f64>)>);

pub(super) struct Rules<'js> {
    pub game: Object<'js>,
    functions: [Option<Function<'js>>; Hook::NAMES.len()],
    fingerprinter: Fingerprinter<'js>,
    pub has_margin: bool,
    pub has_payoffs: bool,
    /// Whether a state's third occurrence is a draw.
    pub counts_repetitions: bool,
    typical_estimate: Option<f64>,
    pub estimate_sign: f64,
    pub random: OnceCell<ScriptRandom<'js>>,
    pub evaluator: OnceCell<RefCell<Evaluator>>,
    /// The names of the fields that a network reads.
    pub input_names: OnceCell<Vec<Atom<'js>>>,
    stopwatch: Arc<Stopwatch>,
    source: Arc<Source>,
    pub heap_bytes: usize,
}

impl<'js> Rules<'js> {
    pub fn bind(
        game: Value<'js>,
        stopwatch: Arc<Stopwatch>,
        source: Arc<Source>,
        heap_bytes: usize,
    ) -> Called<Self> {
        let ctx = game.ctx().clone();
        let refusal =
            |what: String| Box::new(Fault { file: source.file.clone(), what, ..Fault::default() });
        let failure =
            |error| thrown(&ctx, error, &stopwatch, (&source, "reading the game"), heap_bytes);
        let (Some(game), Some(plain)) =
            (game.into_object(), Object::new(ctx.clone()).map_err(failure)?.get_prototype())
        else {
            return Err(refusal(NO_GAME.to_owned()));
        };
        let read = |name| stopwatch.time(None, || game.get::<_, Value>(name)).map_err(failure);
        let mut functions = [const { None }; _];
        for (index, name) in Hook::NAMES.into_iter().enumerate() {
            let field = read(name)?;
            let is_left_out = field.is_undefined() || field.is_null();
            functions[index] = field.into_function();
            if is_left_out && index < Hook::REQUIRED {
                return Err(refusal(format!("the function {name} is missing")));
            } else if !is_left_out && functions[index].is_none() && index < Hook::FIRST_LENIENT {
                return Err(refusal(format!("{name} must be a function")));
            }
        }
        let has_margin = read("margin")?.as_bool() == Some(true);
        let Habits { has_payoffs, typical_estimate, estimate_use, .. } =
            source.habits.get().copied().unwrap_or_default();
        functions[Hook::Evaluate as usize].take_if(|_| estimate_use == EstimateUse::Ignored);
        let counts_repetitions = read("repetition")?.as_bool().unwrap_or(!has_payoffs);
        Ok(Self {
            game,
            functions,
            fingerprinter: Fingerprinter::new(plain),
            has_margin,
            has_payoffs,
            counts_repetitions,
            typical_estimate,
            estimate_sign: if estimate_use == EstimateUse::Reversed { -1.0 } else { 1.0 },
            random: OnceCell::new(),
            evaluator: OnceCell::new(),
            input_names: OnceCell::new(),
            stopwatch,
            source,
            heap_bytes,
        })
    }

    pub fn has(&self, hook: Hook) -> bool {
        self.functions[hook as usize].is_some()
    }

    /// The work of the script so far, in QuickJS's steps. It is the same on any machine.
    pub fn steps(&self) -> u64 {
        self.stopwatch.steps()
    }

    /// No result is greater.
    pub fn max_result(&self) -> Score {
        if self.has_margin { MAX_ESTIMATE } else { 1 }
    }

    /// The index of the side to move, among so many `sides`.
    pub fn to_move(&self, state: &Value<'js>, sides: usize) -> Called<usize> {
        let side = self.call(Hook::ToMove, state, None)?;
        let index =
            side.as_number().filter(|it| it.fract() == 0.0 && (0.0..sides as f64).contains(it));
        index.map(|index| index as usize).ok_or_else(|| {
            let indices: Vec<_> = (0..sides).map(|index| index.to_string()).collect();
            self.misshapen(Hook::ToMove, state, &side, &indices.join(" or "))
        })
    }

    pub fn moves(&self, state: &Value<'js>) -> Called<Vec<Value<'js>>> {
        self.items(Hook::Moves, state, &self.move_list(state)?)
    }

    /// The moves, as the script gives them.
    pub fn move_list(&self, state: &Value<'js>) -> Called<Array<'js>> {
        let moves = self.call(Hook::Moves, state, None)?;
        let expected = "an array of 1 to 4096 moves, since result says that the game goes on";
        self.array(Hook::Moves, state, &moves, expected)
    }

    pub fn play(&self, state: &Value<'js>, chosen: &Value<'js>) -> Called<Value<'js>> {
        let child = self.call(Hook::Play, state, Some(chosen))?;
        if child.is_undefined() {
            return Err(self.misshapen(Hook::Play, state, &child, "the new state"));
        }
        Ok(child)
    }

    /// Plays a move, and makes sure that the old state is left as it was and that the new one is JSON.
    pub fn play_audited(
        &self,
        state: &Value<'js>,
        chosen: &Value<'js>,
    ) -> Called<(Value<'js>, usize)> {
        let (before, _) = self.fingerprint(Hook::Play, state, state)?;
        let child = self.play(state, chosen)?;
        if self.fingerprint(Hook::Play, state, state)?.0 != before {
            let what = "play changed the state that it was given; it must return a new one";
            return Err(self.fault(Some(Hook::Play), None, what.to_owned()));
        }
        let (_, values) = self.fingerprint(Hook::Play, state, &child)?;
        Ok((child, values))
    }

    /// For the first side, if the game is over.
    pub fn result(&self, state: &Value<'js>) -> Called<Option<Score>> {
        let result = self.call(Hook::Result, state, None)?;
        let is_fit = |it: &f64| it.fract() == 0.0 && it.abs() <= self.max_result().into();
        let expected = if result.is_array() {
            "the same kind of result in every game (for arrays, make sides a function)"
        } else if self.has_margin {
            "null, or a whole number within ±20000"
        } else {
            "null, 1, 0 or -1"
        };
        match result.as_number().filter(is_fit) {
            None if result.is_null() || result.is_undefined() => Ok(None),
            None => Err(self.misshapen(Hook::Result, state, &result, expected)),
            Some(result) => Ok(Some(result as Score)),
        }
    }

    /// For the first side. A game with no `evaluate` always looks level.
    pub fn evaluate(&self, state: &Value<'js>) -> Called<f64> {
        let is_in_results = self.has_margin || self.has(Hook::Chances);
        let learned = |it: &mut Evaluator| if is_in_results { it.payoffs()[0] } else { it.score() };
        if let Some(estimate) = self.ask_network(state, learned) {
            return estimate;
        }
        if !self.has(Hook::Evaluate) {
            return Ok(0.0);
        }
        let estimate = self.call(Hook::Evaluate, state, None)?;
        let number = estimate.as_number().filter(|number| !number.is_nan());
        let number =
            number.ok_or_else(|| self.misshapen(Hook::Evaluate, state, &estimate, "a number"))?;
        Ok(self.estimate_sign
            * match self.odd_scale() {
                Some(typical) if self.has(Hook::Chances) => (number / typical / 2.0).tanh(),
                Some(typical) => number / typical * USUAL_ESTIMATE,
                None => number,
            })
    }

    /// The typical size of an estimate, if that is not in the units of the search.
    pub fn odd_scale(&self) -> Option<f64> {
        let is_odd = |size: &f64| {
            if self.has(Hook::Chances) { *size > 1.0 } else { !FAIR_ESTIMATES.contains(size) }
        };
        self.typical_estimate.filter(|size| !self.has_margin && is_odd(size))
    }

    pub fn key(&self, state: &Value<'js>) -> Called<Fingerprint> {
        let key = self.call(Hook::Key, state, None)?;
        if !key.is_string() && !key.is_number() {
            return Err(self.misshapen(Hook::Key, state, &key, "a string or a number"));
        }
        Ok(self.fingerprint(Hook::Key, state, &key)?.0)
    }

    /// What luck may do, if it moves next. An outcome that cannot happen is left out.
    pub fn chances(&self, state: &Value<'js>) -> Called<Option<Chances<'js>>> {
        const EXPECTED: &str = "null, or an array of {move, probability}";
        let listed = self.call(Hook::Chances, state, None)?;
        if listed.is_null() || listed.is_undefined() {
            return Ok(None);
        }
        let read = |item: &Value<'js>| {
            let item = item.as_object()?;
            let fields = || Ok((item.get("move")?, item.get("probability")?));
            let (outcome, probability): (Value, _) = self.time(Some(Hook::Chances), fields).ok()?;
            (!outcome.is_undefined() && probability >= 0.0).then_some((outcome, probability))
        };
        let chances: Option<Chances> = self
            .items(Hook::Chances, state, &self.array(Hook::Chances, state, &listed, EXPECTED)?)?
            .iter()
            .map(read)
            .collect();
        let mut chances =
            chances.ok_or_else(|| self.misshapen(Hook::Chances, state, &listed, EXPECTED))?;
        let sum: f64 = chances.iter().map(|&(_, probability)| probability).sum();
        if (sum - 1.0).abs() > TOLERANCE {
            let what = format!("chances gave probabilities that sum to {sum}, not to 1");
            return Err(self.fault(Some(Hook::Chances), Some(state), what));
        }
        chances.retain(|&(_, probability)| probability > 0.0);
        Ok(Some(chances))
    }

    /// What may happen next in an unfinished game.
    pub fn choice(&self, state: &Value<'js>, sides: usize) -> Called<Choice<'js>> {
        Ok(match self.chances(state)? {
            Some(chances) => {
                (Actor::Luck, chances.into_iter().map(|(it, odds)| (it, Some(odds))).collect())
            }
            None if self.awaits_draw(state)? => (Actor::Luck, Vec::new()),
            None => {
                let moves = self.moves(state)?.into_iter().map(|legal| (legal, None));
                (Actor::Side(self.to_move(state, sides)?), moves.collect())
            }
        })
    }

    /// Any legal move, or what luck does.
    pub fn random_move(
        &self,
        state: &Value<'js>,
        sides: usize,
        random: &mut Random,
    ) -> Called<Value<'js>> {
        let (actor, mut moves) = self.choice(state, sides)?;
        if moves.is_empty() {
            let drawn = self.drawn(Hook::Luck, state, draws(random))?;
            let what = "luck gave a move with one random and null with another".to_owned();
            return drawn.ok_or_else(|| self.fault(Some(Hook::Luck), Some(state), what));
        }
        let odds = moves.iter().filter_map(|&(_, probability)| probability);
        let nth = if actor == Actor::Luck {
            weighted(random.bits(), odds)
        } else {
            random.below(moves.len())
        };
        Ok(moves.swap_remove(nth).0)
    }

    /// Calls a function. One that the script does not have returns `undefined`.
    #[inline]
    pub fn call(
        &self,
        hook: Hook,
        state: &Value<'js>,
        more: Option<&Value<'js>>,
    ) -> Called<Value<'js>> {
        match more {
            Some(more) => self.invoke(hook, [state, more]),
            None => self.invoke(hook, [state]),
        }
    }

    /// The same, with any number of arguments. A fault quotes the first.
    #[inline]
    pub fn invoke<const N: usize>(
        &self,
        hook: Hook,
        arguments: [&Value<'js>; N],
    ) -> Called<Value<'js>> {
        let Some(function) = &self.functions[hook as usize] else {
            return Ok(Value::new_undefined(self.ctx().clone()));
        };
        self.time(Some(hook), || direct::call(function, &self.game, arguments))
            .map_err(|error| self.thrown(hook, arguments[0], error))
    }

    /// Times anything that may run the script's code. Even reading a field may, through a getter.
    #[inline]
    pub fn time<T>(
        &self,
        hook: Option<Hook>,
        call: impl FnOnce() -> rquickjs::Result<T>,
    ) -> rquickjs::Result<T> {
        self.stopwatch.time(hook, call)
    }

    /// The fingerprint and the size of a `value` that came from calling `hook` on `state`.
    pub fn fingerprint(
        &self,
        hook: Hook,
        state: &Value<'js>,
        value: &Value<'js>,
    ) -> Called<(Fingerprint, usize)> {
        self.try_fingerprint(value).map_err(|error| match error {
            NotJson::Threw(error) => self.thrown(hook, state, error),
            NotJson::Holds(what) => {
                let name = hook.name();
                let what =
                    format!("{name} returned a value that does not survive JSON: it holds {what}");
                self.fault(Some(hook), Some(state), what)
            }
        })
    }

    pub fn try_fingerprint(&self, value: &Value<'js>) -> Result<(Fingerprint, usize), NotJson> {
        self.stopwatch.time(None, || self.fingerprinter.of(value))
    }

    /// The JSON of a `value` that came from calling `hook` on `state`.
    pub fn json(&self, hook: Hook, state: &Value<'js>, value: &Value<'js>) -> Called<String> {
        self.fingerprint(hook, state, value)?;
        let text = self
            .time(Some(hook), || self.ctx().json_stringify(value))
            .and_then(|text| text.map(|it| it.to_string()).transpose());
        Ok(text.map_err(|error| self.thrown(hook, state, error))?.unwrap_or_default())
    }

    pub fn parse(&self, json: &str) -> Called<Value<'js>> {
        self.time(None, || self.ctx().json_parse(json)).map_err(|error| {
            thrown(
                self.ctx(),
                error,
                &self.stopwatch,
                (&self.source, "reading a state"),
                self.heap_bytes,
            )
        })
    }

    /// Says that `hook` returned the wrong shape.
    pub fn misshapen(
        &self,
        hook: Hook,
        state: &Value<'js>,
        returned: &Value<'js>,
        expected: &str,
    ) -> Box<Fault> {
        let returned = match returned.as_number() {
            Some(number) => number.to_string(),
            None => self.quoted(returned).unwrap_or_else(|| returned.type_name().to_owned()),
        };
        let what = format!("{} must return {expected}, not {returned}", hook.name());
        self.fault(Some(hook), Some(state), what)
    }

    /// A fault that is placed at the first line of `hook`.
    pub fn fault(
        &self,
        hook: Option<Hook>,
        state: Option<&Value<'js>>,
        what: String,
    ) -> Box<Fault> {
        let (file, line) = hook.and_then(|hook| self.place_of(hook)).unzip();
        let file = file.unwrap_or_else(|| self.source.file.clone());
        let state = state.and_then(|state| self.quoted(state));
        Box::new(Fault { file, line, what, state, ..Fault::default() })
    }

    /// Says that `determinize` made a state in which its side is not to choose.
    pub fn wrong_sample(&self, observation: &Value<'js>) -> Box<Fault> {
        let what = "determinize gave a state in which it is not that side's turn".to_owned();
        self.fault(Some(Hook::Determinize), Some(observation), what)
    }

    pub fn quoted(&self, value: &Value<'js>) -> Option<String> {
        let text =
            self.time(None, || self.ctx().json_stringify(value)).map_err(|_| self.ctx().catch());
        text.ok()??.to_string().ok().as_deref().map(shortened)
    }

    fn array(
        &self,
        hook: Hook,
        state: &Value<'js>,
        list: &Value<'js>,
        expected: &str,
    ) -> Called<Array<'js>> {
        let array = list.as_array().filter(|array| (1..=MAX_MOVES).contains(&array.len()));
        array.cloned().ok_or_else(|| self.misshapen(hook, state, list, expected))
    }

    pub fn item(
        &self,
        hook: Hook,
        state: &Value<'js>,
        array: &Array<'js>,
        index: usize,
    ) -> Called<Value<'js>> {
        self.time(Some(hook), || array.get(index)).map_err(|error| self.thrown(hook, state, error))
    }

    fn items(&self, hook: Hook, state: &Value<'js>, array: &Array<'js>) -> Called<Vec<Value<'js>>> {
        let read = || {
            let mut items = Vec::with_capacity(array.len());
            for index in 0..array.len() {
                items.push(array.get(index)?);
            }
            Ok(items)
        };
        self.time(Some(hook), read).map_err(|error| self.thrown(hook, state, error))
    }

    pub fn thrown(&self, hook: Hook, state: &Value<'js>, error: rquickjs::Error) -> Box<Fault> {
        let mut fault = thrown(
            self.ctx(),
            error,
            &self.stopwatch,
            (&self.source, hook.name()),
            self.heap_bytes,
        );
        if let Some((file, line)) = self.place_of(hook).filter(|_| fault.line.is_none()) {
            (fault.file, fault.line) = (file, Some(line));
        }
        fault.state = self.quoted(state);
        fault
    }

    /// The file and the line where a function begins.
    fn place_of(&self, hook: Hook) -> Option<(String, u32)> {
        let function = self.functions[hook as usize].as_ref()?;
        self.time(None, || Ok((function.get("fileName")?, function.get("lineNumber")?))).ok()
    }

    pub fn ctx(&self) -> &Ctx<'js> {
        self.game.ctx()
    }
}
