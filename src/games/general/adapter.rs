//! Erases the type of a [`GeneralGame`].

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::GeneralGame;
use super::searches::{self, Written};
use crate::games::notation::by_spelling;
use crate::games::observed::{Observed, check_sample};
use crate::games::state::{Draws, Found, Phase, Progress, State, below, plain_drawing};
use crate::games::{Ending, Opened, Refusal, Sides, Start};
use crate::input::{InputError, plain_text};
use crate::learn::value::{Evaluator, Network, Task, Trainee, json_id};
use crate::search::general::{Actor, Payoffs, Sampler, World};
use crate::search::plan::Plan;
use crate::search::random::Random;
use crate::search::{Key, Searcher};
use crate::teaching::trace::{Trace, TracePlan};

/// The position that a caller asks for: what `make` gives, or else what an observation tells.
pub(crate) fn open<G: GeneralGame>(
    sides: Sides,
    start: &mut Start,
    make: impl Fn(&mut Start) -> Result<G, InputError>,
) -> Opened {
    // With an observation there is no board, and this only reads the rules.
    let game = make(start)?;
    let network = start.network_for(|| (game.rules(), json!(game)));
    let state = Listed::new(game, sides.len(), network);
    if let Some((observation, side)) = start.observation(sides)? {
        let mut sample = state.sample(observation, side)?;
        sample.network = start.network_for(|| (sample.game.rules(), json!(sample.game)));
        return Ok(Box::new(Observed::new(
            &sample,
            observation.clone(),
            None,
            Some(Box::new(sample.clone())),
        )));
    }
    start.check_turn(sides, state.actor())?;
    Ok(Box::new(state))
}

/// Does a `task` of training from the first state of a `game`.
pub(crate) fn perform(sides: Sides, game: impl GeneralGame, task: &mut Task) {
    task.run(&Listed::new(game, sides.len(), None));
}

/// A state, with its moves and any probabilities.
#[derive(Clone)]
struct Listed<G: GeneralGame> {
    game: G,
    sides: usize,
    moves: Vec<(G::Move, f64)>,
    network: Option<Arc<Network>>,
}

fn hash(salt: u8, value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (salt, value).hash(&mut hasher);
    hasher.finish()
}

impl<G: GeneralGame> Listed<G> {
    fn new(game: G, sides: usize, network: Option<Arc<Network>>) -> Self {
        let moves = match game.actor() {
            Actor::Side(_) => game.moves().into_iter().map(|legal| (legal, 0.0)).collect(),
            Actor::Luck => game.chances(),
            Actor::Nobody => Vec::new(),
        };
        Self { game, sides, moves, network }
    }

    fn after(&self, chosen: &G::Move) -> Self {
        Self::new(self.game.play(chosen), self.sides, self.network.clone())
    }

    fn determinized(&self, observation: &Value, side: usize, random: &mut Random) -> Option<Self> {
        G::determinize(observation, side, &mut |count| random.below(count))
            .map(|game| Self::new(game, self.sides, self.network.clone()))
    }

    fn read(&self, text: &Value) -> Option<G::Move> {
        if self.moves.is_empty() {
            return G::Move::deserialize(text).ok();
        }
        let find = |is_meant: &dyn Fn(Value) -> bool| {
            self.moves.iter().find(|(legal, _)| is_meant(json!(legal)))
        };
        let found = find(&|legal| legal == *text)
            .or_else(|| find(&|legal| plain_text(&legal) == plain_text(text)));
        found.map(|(legal, _)| legal.clone())
    }

    fn sample(&self, observation: &Value, side: usize) -> Result<Self, InputError> {
        let unreadable =
            || InputError::invalid("observation", "observation is not one that this game gives");
        let sample =
            self.determinized(observation, side, &mut Random::new(0)).ok_or_else(unreadable)?;
        check_sample(&sample, side).map(|()| sample)
    }
}

impl<G: GeneralGame> World for Listed<G> {
    fn sides(&self) -> usize {
        self.sides
    }

    fn actor(&self) -> Actor {
        self.game.actor()
    }

    fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn move_id(&self, nth: usize) -> u64 {
        hash(0, &self.moves[nth].0)
    }

    fn probability(&self, nth: usize) -> f64 {
        self.moves[nth].1
    }

    fn play(&self, nth: usize) -> Self {
        self.after(&self.moves[nth].0)
    }

    fn draw(&self, random: &mut Random) -> Self {
        self.game
            .luck(&mut |count| random.below(count))
            .map_or_else(|| self.clone(), |drawn| self.after(&drawn))
    }

    fn play_suggested(&self, random: &mut Random) -> Option<Self> {
        self.game.playout(&mut |count| random.below(count)).map(|chosen| self.after(&chosen))
    }

    fn has_estimate(&self) -> bool {
        self.game.evaluate().is_some()
    }

    fn has_network(&self) -> bool {
        self.network.is_some()
    }

    fn payoffs(&self) -> Payoffs {
        if let Some(network) = self.network.as_ref().filter(|_| !self.is_over()) {
            return Evaluator::of(network, &json!(self.game)).payoffs();
        }
        let known = if self.actor() == Actor::Nobody {
            Some(self.game.payoffs())
        } else {
            self.game.evaluate()
        };
        std::array::from_fn(|side| {
            known.as_ref().and_then(|it| it.get(side).copied()).unwrap_or(0.0)
        })
    }

    fn key(&self) -> Option<Key> {
        Some(Key::new(u128::from(hash(0, &self.game)) << 64 | u128::from(hash(1, &self.game))))
    }
}

impl<G: GeneralGame> Trainee for Listed<G> {
    fn json(&self) -> (Value, Option<Value>) {
        (json!(self.game), None)
    }

    fn lasting_move_id(&self, nth: usize) -> u64 {
        json_id(&self.write_move(nth))
    }
}

impl<G: GeneralGame> Written for Listed<G> {
    fn write_move(&self, nth: usize) -> Value {
        json!(self.moves[nth].0)
    }
}

impl<G: GeneralGame> State for Listed<G> {
    fn duplicate(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn phase(&self) -> Phase {
        match self.actor() {
            Actor::Side(_) => Phase::Decision,
            Actor::Luck => Phase::Chance,
            Actor::Nobody => Phase::Over(Ending::paying(&self.payoffs()[..self.sides])),
        }
    }

    fn mover(&self) -> usize {
        if let Actor::Side(side) = self.actor() { side } else { 0 }
    }

    fn board(&self) -> Value {
        json!(self.game)
    }

    fn rules(&self) -> Value {
        self.game.rules()
    }

    fn drawing(&self) -> String {
        plain_drawing(self)
    }

    fn legal_moves(&self) -> Vec<Value> {
        self.moves.iter().map(|(legal, _)| json!(legal)).collect()
    }

    fn legal_move_details(&self) -> Vec<Value> {
        let is_luck = self.actor() == Actor::Luck;
        self.moves
            .iter()
            .map(|(_, odds)| if is_luck { json!({"probability": odds}) } else { json!({}) })
            .collect()
    }

    fn suggestions(&self, typed: &Value) -> Vec<(String, usize)> {
        self.legal_moves().iter().map(|legal| by_spelling(plain_text(legal), typed)).collect()
    }

    fn move_detail(&self, legal: &Value) -> Value {
        let mut listed = self.legal_moves().into_iter().zip(self.legal_move_details());
        listed.find(|(known, _)| known == legal).map_or(json!({}), |(_, detail)| detail)
    }

    fn play(&mut self, text: &Value) -> Result<Value, Refusal> {
        let chosen = self.read(text).ok_or("it is not legal".to_owned())?;
        *self = self.after(&chosen);
        Ok(json!(chosen))
    }

    fn search(
        &self,
        searcher: &mut Searcher,
        plan: Plan<Value>,
        progress: Progress,
    ) -> Result<Found, InputError> {
        if !G::IS_HIDDEN {
            return Ok(searches::search(self, searcher, (self, None), plan, progress));
        }
        let side = self.mover();
        let observation = self.game.observe(Some(side));
        let root = self.sample(&observation, side)?;
        let sampler: Sampler<Self> =
            &|random| root.determinized(&observation, side, random).unwrap_or_else(|| root.clone());
        Ok(searches::search(&root, searcher, (&root, Some(sampler)), plan, progress))
    }

    fn static_value(&self, legal: &Value) -> Result<f64, InputError> {
        Ok(self.read(legal).map_or(0.0, |legal| self.after(&legal).payoffs()[self.mover()]))
    }

    fn trace(&self, searcher: &mut Searcher, plan: TracePlan) -> Result<Trace, InputError> {
        searches::trace(searcher, self.clone(), plan)
    }

    fn draw_unlisted(&self, mut bits: Draws) -> Result<Option<Value>, InputError> {
        Ok(self.game.luck(&mut |count| below(&mut bits, count)).map(|drawn| json!(drawn)))
    }

    fn observed(&self, viewer: Option<usize>) -> Opened {
        let observation = self.game.observe(viewer);
        let mover = viewer.filter(|&side| self.actor() == Actor::Side(side));
        let sample = mover.map(|side| self.sample(&observation, side)).transpose()?;
        Ok(Box::new(Observed::new(self, observation, None, sample.map(|it| Box::new(it) as _))))
    }

    fn reveal(&self, played: &Value, viewer: Option<usize>) -> Result<Value, InputError> {
        Ok(self.read(played).map_or(Value::Null, |played| self.game.reveal(&played, viewer)))
    }
}
