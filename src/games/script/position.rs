//! A scripted game outside a search: a state as JSON, with all that the script says of it.

use std::sync::Arc;

use rquickjs::Value as JsValue;
use serde_json::Value;

use super::fault::{Called, shortened};
use super::fingerprint::NotJson;
use super::manifest::kind;
use super::payoffs::draws;
use super::rules::{Hook, Rules};
use super::world::ScriptWorld;
use super::{Batch, Script};
use crate::games::observed::{Observed, check_sample};
use crate::games::state::State;
use crate::games::view::View;
use crate::games::{Opened, Refusal, Sides, Start};
use crate::input::{InputCode, InputError, is_same, plain_text, quoted};
use crate::learn::value::{Network, Task};
use crate::search::general::{Actor, Payoffs};
use crate::search::random::Random;
use crate::search::{Key, Searcher};

/// The most JSON that one position may come to: its state, view, moves and their details.
pub(super) const MAX_BYTES: usize = 256 << 10;
/// The most that the positions of one game may come to, since a review holds them all.
const MAX_GAME_BYTES: usize = 8 << 20;

/// What happens next.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Of(usize),
    Luck,
    Over(Payoffs),
    /// It is drawn, as the state has stood three times.
    Repeated,
}

/// Reading it runs no script.
#[derive(Clone)]
pub(crate) struct Position {
    pub(super) script: Arc<Script>,
    pub(super) rules: Arc<Value>,
    pub(super) sides: Sides,
    /// It takes the place of `evaluate`.
    pub(super) network: Option<Arc<Network>>,
    pub(super) described: Arc<Described>,
    /// The states before this one, since luck last moved.
    earlier: Option<Arc<Earlier>>,
    /// The JSON of this game's positions so far.
    game_bytes: usize,
}

/// A state and what the script says of it. JSON is kept as text, which is a tenth of the size.
pub(super) struct Described {
    state: String,
    key: Key,
    turn: Turn,
    counts_repetitions: bool,
    pub moves: String,
    pub details: String,
    pub view: String,
}

/// A list that later positions share.
struct Earlier {
    key: Key,
    before: Option<Arc<Earlier>>,
}

impl Drop for Earlier {
    /// One link at a time, as recursion would overflow the stack on a very long game.
    fn drop(&mut self) {
        while let Some(mut before) = self.before.take().and_then(Arc::into_inner) {
            self.before = before.before.take();
        }
    }
}

impl Position {
    /// The position that a caller asks to start from.
    pub fn open(script: &Arc<Script>, start: &mut Start) -> Opened {
        let _batch = Batch::begin();
        let position = Self::first(script, start)?;
        if let Some((observation, side)) = start.observation(position.sides)? {
            let sample = position.sample(&observation.to_string(), side)?.with_network_of(start);
            return Ok(Box::new(Observed::new(
                &sample,
                observation.clone(),
                sample.view(),
                Some(Box::new(sample.clone())),
            )));
        }
        start.check_turn(position.sides, position.turn().actor())?;
        Ok(Box::new(position))
    }

    /// Does a `task` of training from the first position.
    pub fn perform(
        script: &Arc<Script>,
        start: &mut Start,
        task: &mut Task,
    ) -> Result<(), InputError> {
        let position = Self::first(script, start)?;
        position.explore(position.state(), &mut Searcher::new(0), None, false, |_, run, state| {
            task.run(&ScriptWorld::new(run, state));
        })
    }

    fn first(script: &Arc<Script>, start: &mut Start) -> Result<Self, InputError> {
        let rules = script.rules_for(start)?;
        let sides =
            Batch::run(script, |script| script.sides_under(&script.parse(&rules.to_string())?))?;
        let sides = sides.unwrap_or(script.profile.sides);
        let given = start.observation(sides)?.map(|it| it.0).or(start.board());
        if given.is_some_and(|board| board.to_string().len() > MAX_BYTES) {
            return Err(InputError::invalid_board("a state may have at most 256 kB of JSON"));
        }
        let described = first_state(script, &rules, sides.len(), start)?;
        let position = Self {
            script: script.clone(),
            network: None,
            rules: rules.into(),
            sides,
            game_bytes: described.bytes(),
            described: described.into(),
            earlier: None,
        };
        Ok(position.with_network_of(start))
    }

    fn with_network_of(self, start: &mut Start) -> Self {
        let json = || ((*self.rules).clone(), self.state().parse().unwrap_or_default());
        Self { network: start.network_for(json), ..self }
    }

    /// A position that the script makes up from an `observation` of `side`, who is to move in it.
    pub(super) fn sample(&self, observation: &str, side: usize) -> Result<Self, InputError> {
        let described = Batch::run(&self.script, |script| {
            let observation = script.parse(observation)?;
            let state = script.determinize(&observation, side, draws(&mut Random::new(0)))?;
            describe(script, (Hook::Determinize, &observation), &state, self.sides.len(), |_| false)
        })?;
        let sample =
            Self { described: described.into(), earlier: None, game_bytes: 0, ..self.clone() };
        check_sample(&sample, side).map(|()| sample)
    }

    /// The position after the move that `text` names, and that move as the script gave it.
    pub fn after(&self, text: &Value) -> Result<(Self, Value), Refusal> {
        if self.turn() == Turn::Repeated {
            return Err("the game is over".to_owned().into());
        }
        let chosen = self.nth_of(text).map(|nth| self.legal_moves().swap_remove(nth));
        // Where luck's moves are too many to list, there is nothing to check one against.
        let is_unlisted = self.turn() == Turn::Luck && self.described.moves == "[]";
        let chosen = chosen
            .or(is_unlisted.then(|| text.clone()))
            .ok_or_else(|| "it is not legal".to_owned())?;
        let link = || Arc::new(Earlier { key: self.described.key, before: self.earlier.clone() });
        let earlier = (self.turn() != Turn::Luck && self.described.counts_repetitions).then(link);
        let is_third = |key| keys(&earlier).filter(|&seen| seen == key).count() >= 2;
        let described = Batch::run(&self.script, |script| {
            let state = script.parse(self.state())?;
            let (child, _) = script.play_audited(&state, &script.parse(&chosen.to_string())?)?;
            describe(script, (Hook::Play, &state), &child, self.sides.len(), is_third)
        })
        .map_err(Refusal::Failed)?;
        let game_bytes = self.game_bytes + described.bytes();
        if game_bytes > MAX_GAME_BYTES {
            let detail = "this game's positions come to over 8 MB; start again from its last board";
            return Err(Refusal::Failed(InputError::new(InputCode::TooLarge, "", detail)));
        }
        Ok((Self { described: described.into(), earlier, game_bytes, ..self.clone() }, chosen))
    }

    /// Where the move that `text` names stands among the legal ones. A terminal spells any move as
    /// text, reads digits as a number, and a person leaves brackets out, so those are tried if nothing is equal and no move has that name.
    pub fn nth_of(&self, text: &Value) -> Option<usize> {
        let moves = self.legal_moves();
        let spelling = plain_text(text);
        let find = |wanted: &Value| moves.iter().position(|legal| is_same(legal, wanted));
        let words = spelling.split([',', ' ']).filter(|word| !word.is_empty());
        let listed: Value =
            words.map(|word| word.parse().unwrap_or_else(|_| Value::from(word))).collect();
        let spelt = || find(&spelling.parse().ok()?).or_else(|| find(&spelling.as_str().into()));
        let named = || {
            let typed = text.as_str()?.trim();
            let details = self.legal_move_details();
            let only = |is_like: fn(&str, &str) -> bool| {
                let is_meant = |&nth: &usize| {
                    details[nth]["name"].as_str().is_some_and(|name| is_like(name, typed))
                };
                let mut meant = (0..details.len()).filter(is_meant);
                meant.next().filter(|_| meant.next().is_none())
            };
            only(|name, typed| name == typed)
                .or_else(|| only(|name, typed| name.to_lowercase() == typed.to_lowercase()))
        };
        find(text).or_else(named).or_else(spelt).or_else(|| find(&listed))
    }

    /// The script's estimate for each side.
    pub fn estimate(&self) -> Result<Payoffs, InputError> {
        Batch::run(&self.script, |script| {
            script.use_network(self.network.as_ref());
            script.outlook(&script.parse(self.state())?, self.sides.len())
        })
    }

    pub(super) fn has_estimate(&self) -> bool {
        self.network.is_some() || self.script.has_estimate
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn turn(&self) -> Turn {
        self.described.turn
    }

    /// The states since luck last moved, oldest first.
    pub fn earlier(&self) -> Vec<Key> {
        let mut earlier: Vec<_> = keys(&self.earlier).collect();
        earlier.reverse();
        earlier
    }

    pub(super) fn state(&self) -> &str {
        &self.described.state
    }
}

impl Turn {
    /// A script's `view`, less an ending that has not come about.
    pub(super) fn trimmed(self, view: View) -> View {
        if matches!(self, Self::Over(_)) { view } else { view.without_ending() }
    }

    pub fn actor(self) -> Actor {
        match self {
            Self::Of(side) => Actor::Side(side),
            Self::Luck => Actor::Luck,
            Self::Over(_) | Self::Repeated => Actor::Nobody,
        }
    }
}

impl Described {
    fn bytes(&self) -> usize {
        self.state.len() + self.moves.len() + self.details.len() + self.view.len()
    }
}

fn keys(last: &Option<Arc<Earlier>>) -> impl Iterator<Item = Key> {
    std::iter::successors(last.as_deref(), |link| link.before.as_deref()).map(|link| link.key)
}

/// The game's first state under `rules`, or the board that `start` gives in its place.
fn first_state(
    script: &Arc<Script>,
    rules: &Value,
    sides: usize,
    start: &mut Start,
) -> Result<Described, InputError> {
    let mut doubt = None;
    let name = script.profile.name;
    let described = Batch::run(script, |script| {
        let rules = script.parse(&rules.to_string())?;
        let first = script.call(Hook::Start, &rules, None)?;
        let Some(board) = start.board() else {
            return describe(script, (Hook::Start, &rules), &first, sides, |_| false).map(Ok);
        };
        let first: Value = script.json(Hook::Start, &rules, &first)?.parse().unwrap_or_default();
        let unquoted =
            board.as_str().filter(|_| !first.is_string()).and_then(|text| text.parse().ok());
        let board = unquoted.as_ref().unwrap_or(board);
        let state = script.parse(&board.to_string())?;
        let judge = || match objection(script, &state)? {
            Some(objection) => Ok(Err(InputError::invalid_board(objection))),
            None => describe(script, (Hook::Check, &state), &state, sides, |_| false).map(Ok),
        };
        let Some(unlikeness) = unlikeness(board, &first) else { return judge() };
        let judged = judge();
        // JavaScript takes a missing field for `undefined`, so a script may play on without a word.
        let is_hopeless = first.is_object() && !board.is_object();
        if judged.is_err() || is_hopeless {
            let first = shortened(&first.to_string());
            let detail = format!("{unlikeness}; {name} takes its own state, such as {first}");
            return Ok(Err(InputError::invalid_board(detail)));
        }
        doubt = Some(unlikeness).filter(|_| !script.has(Hook::Check));
        judged
    })??;
    doubt.into_iter().for_each(|doubt| start.warn(doubt));
    Ok(described)
}

/// How `board` is shaped unlike the game's `first` state, if it is.
fn unlikeness(board: &Value, first: &Value) -> Option<String> {
    if kind(board) != kind(first) {
        return Some(format!("the board is {}, not {}", kind(board), kind(first)));
    }
    first.as_object()?.iter().find_map(|(name, usual)| {
        let field = quoted(&name.as_str().into());
        let Some(given) = board.get(name) else {
            return Some(format!(
                "the board has no field {field}, which the game's first state has"
            ));
        };
        let differs = kind(given) != kind(usual) && !given.is_null() && !usual.is_null();
        differs.then(|| format!("the board's {field} is {}, not {}", kind(given), kind(usual)))
    })
}

/// What is wrong with a state that a caller sent.
pub(super) fn objection<'js>(script: &Rules<'js>, state: &JsValue<'js>) -> Called<Option<String>> {
    if let Err(NotJson::Holds(what)) = script.try_fingerprint(state) {
        return Ok(Some(format!("a state may not hold {what}")));
    }
    let said = script.call(Hook::Check, state, None)?;
    match said.as_string().map(|sentence| sentence.to_string()) {
        Some(Ok(sentence)) => Ok(Some(shortened(&sentence)).filter(|it| !it.is_empty())),
        None if said.is_undefined() || said.is_null() || said.as_bool() == Some(false) => Ok(None),
        _ => Err(script.misshapen(Hook::Check, state, &said, "nothing, or a sentence")),
    }
}

/// Asks the script all about a `state`, which came from calling `hook` on `given`.
fn describe<'js>(
    script: &Rules<'js>,
    (hook, given): (Hook, &JsValue<'js>),
    state: &JsValue<'js>,
    sides: usize,
    is_third_occurrence: impl FnOnce(Key) -> bool,
) -> Called<Described> {
    let key = script.fingerprint(hook, given, state)?.0.key();
    let (turn, listed) = match script.outcome(state, sides)? {
        Some(payoffs) => (Turn::Over(payoffs), Vec::new()),
        None if script.counts_repetitions && is_third_occurrence(key) => {
            (Turn::Repeated, Vec::new())
        }
        None => match script.choice(state, sides)? {
            (Actor::Side(side), moves) => (Turn::Of(side), moves),
            (_, outcomes) => (Turn::Luck, outcomes),
        },
    };
    let too_large = || {
        let what = "a state, its view and its moves may come to at most 256 kB of JSON";
        script.fault(Some(hook), Some(given), what.to_owned())
    };
    let lister = if turn == Turn::Luck { Hook::Chances } else { Hook::Moves };
    let mut moves = Vec::new();
    let mut details = Vec::new();
    let mut bytes = 0;
    for (legal, probability) in &listed {
        let text = script.json(lister, state, legal)?;
        let detail = script.detail(state, legal, *probability)?.to_string();
        bytes += text.len() + detail.len();
        if bytes > MAX_BYTES {
            return Err(too_large());
        }
        moves.push(text);
        details.push(detail);
    }
    let [moves, details] = [moves, details].map(|items| format!("[{}]", items.join(",")));
    let viewer = if let Turn::Of(side) = turn { Some(side) } else { None };
    let view = script.view_for(state, viewer, sides)?.map(|view| turn.trimmed(view));
    let view = serde_json::to_string(&view).unwrap_or_default();
    let described = Described {
        state: script.json(hook, given, state)?,
        key,
        turn,
        counts_repetitions: script.counts_repetitions,
        moves,
        details,
        view,
    };
    if described.bytes() > MAX_BYTES { Err(too_large()) } else { Ok(described) }
}
