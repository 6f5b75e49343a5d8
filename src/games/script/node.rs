//! A scripted game inside a search: a state that stays in the interpreter, asked about only as needed.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rquickjs::Value as JsValue;
use serde_json::Value;

use super::fingerprint::Fingerprint;
use super::payoffs::draws;
use super::rules::{Hook, Rules};
use super::run::{NODE_BYTES, Run};
use crate::search::random::Random;
use crate::search::{Key, Score, Side};

/// A prime, so that moves which pack two squares into a number are spread out.
pub(super) const MOVE_INDICES: usize = 4093;

/// A move, by its place among its position's moves.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Move {
    pub nth: u16,
    /// For move ordering: a hash of its value, which is the same in other positions.
    pub(super) index: u16,
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.nth == other.nth
    }
}

impl Move {
    pub fn nth(nth: usize) -> Self {
        Self { nth: nth as u16, index: 0 }
    }
}

/// Once a call has failed, every node is a harmless one, with one move that ends in a draw.
#[derive(Clone)]
pub(crate) struct Node<'a, 'js>(Rc<Known<'a, 'js>>);

struct Known<'a, 'js> {
    run: &'a Run<'a, 'js>,
    state: JsValue<'js>,
    /// For the first side, if the game is over.
    result: Cell<Option<Score>>,
    side: OnceCell<Side>,
    /// If luck is to move, the probability of each of `moves`.
    odds: OnceCell<Option<Vec<f64>>>,
    moves: OnceCell<Vec<JsValue<'js>>>,
    fingerprint: OnceCell<Fingerprint>,
    past: Past<'a, 'js>,
    held_bytes: Cell<usize>,
}

/// What a node could be a repetition of.
enum Past<'a, 'js> {
    /// Nothing: luck has just moved, or the search looks for repetitions itself.
    Nothing,
    /// The game before the search.
    Game,
    Parent(Node<'a, 'js>),
}

impl Drop for Known<'_, '_> {
    fn drop(&mut self) {
        self.run.release(self.held_bytes.get());
    }
}

impl<'a, 'js> Node<'a, 'js> {
    pub(super) fn root(run: &'a Run<'a, 'js>, state: JsValue<'js>, side: Side) -> Self {
        let root =
            Self::new(run, state, if run.earlier.is_some() { Past::Game } else { Past::Nothing });
        root.0.side.get_or_init(|| side);
        root
    }

    fn new(run: &'a Run<'a, 'js>, state: JsValue<'js>, past: Past<'a, 'js>) -> Self {
        let result = Cell::new(run.attempt(|rules| rules.result(&state)).unwrap_or(Some(0)));
        let (side, odds, moves, fingerprint, held_bytes) = Default::default();
        let node = Self(Rc::new(Known {
            run,
            state,
            result,
            side,
            odds,
            moves,
            fingerprint,
            past,
            held_bytes,
        }));
        node.hold(NODE_BYTES + run.state_bytes());
        if node.result().is_none() && node.is_third_occurrence() {
            node.0.result.set(Some(0));
        }
        node
    }

    pub(super) fn play(&self, chosen: Move) -> Self {
        let Known { run, state, .. } = &*self.0;
        let child =
            self.moves().get(usize::from(chosen.nth)).and_then(|chosen| run.play(state, chosen));
        let may_repeat = run.earlier.is_some() && !self.is_chance();
        let past = if may_repeat { Past::Parent(self.clone()) } else { Past::Nothing };
        let child = Self::new(run, child.unwrap_or_else(|| state.clone()), past);
        if child.result().is_some() {
            // A script need not say whose turn it is in a finished game.
            child.0.side.get_or_init(|| self.0.side.get().map_or(Side::First, |&side| !side));
        }
        child
    }

    pub(super) fn run(&self) -> &'a Run<'a, 'js> {
        self.0.run
    }

    pub(super) fn result(&self) -> Option<Score> {
        self.0.result.get()
    }

    /// Where luck is to move, values are for the first side.
    pub(super) fn to_move(&self) -> Side {
        *self.0.side.get_or_init(|| {
            let ask =
                || self.0.run.attempt(|rules| Ok(Side::BOTH[rules.to_move(&self.0.state, 2)?]));
            (!self.is_chance()).then(ask).flatten().unwrap_or(Side::First)
        })
    }

    /// Turns a value for the first side into one for the mover.
    pub(super) fn for_mover<V: std::ops::Neg<Output = V>>(&self, value: V) -> V {
        if self.to_move() == Side::First { value } else { -value }
    }

    pub(super) fn evaluate(&self) -> f64 {
        self.for_mover(self.0.run.attempt(|rules| rules.evaluate(&self.0.state)).unwrap_or(0.0))
    }

    pub fn is_chance(&self) -> bool {
        self.odds().is_some()
    }

    pub fn probability(&self, outcome: Move) -> Option<f64> {
        self.odds()?.get(usize::from(outcome.nth)).copied()
    }

    pub(super) fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        (0..self.moves().len().max(1)).map(Move::nth)
    }

    pub(super) fn index_of(&self, chosen: Move) -> u16 {
        self.moves()
            .get(usize::from(chosen.nth))
            .map_or(0, |it| self.0.run.move_index(&self.0.state, it))
    }

    pub(super) fn state(&self) -> &JsValue<'js> {
        &self.0.state
    }

    /// The position after the move that the script suggests for a playout, if it does.
    pub(super) fn play_suggested(&self, random: u64) -> Option<Self> {
        let Known { run, state, .. } = &*self.0;
        let is_asked = run.rules.has(Hook::Playout) && !self.is_chance();
        let suggest =
            |rules: &Rules<'js>| rules.drawn(Hook::Playout, state, draws(&mut Random::new(random)));
        let chosen = is_asked.then(|| run.attempt(suggest))???;
        Some(Self::new(run, run.play(state, &chosen)?, Past::Nothing))
    }

    /// Equal for states whose JSON is.
    pub(super) fn identity(&self) -> Key {
        self.fingerprint().key()
    }

    /// The script's key, with the side to move in case it left that out.
    pub(super) fn key(&self) -> Key {
        if !self.0.run.rules.has(Hook::Key) {
            return self.identity();
        }
        let key = self.0.run.attempt(|rules| rules.key(&self.0.state)).unwrap_or_default();
        key.then(if self.is_chance() { 2 } else { self.to_move().index() as u64 }).key()
    }

    /// Whether no earlier state can be repeated from here on.
    pub(super) fn has_no_past(&self) -> bool {
        matches!(self.0.past, Past::Nothing) || self.is_chance()
    }

    pub fn has_failed(&self) -> bool {
        self.0.run.has_failed()
    }

    /// Sets what the tuned search is told by `solver_share`, here and in every node of this search.
    pub fn set_solver_share(&self, share: u64) {
        self.0.run.solver_share.set(share);
    }

    pub fn write_move(&self, chosen: Move) -> Value {
        let chosen = self.moves().get(usize::from(chosen.nth));
        chosen.map_or(Value::Null, |chosen| self.0.run.write_move(&self.0.state, chosen))
    }

    /// Each move of a `line` that starts here.
    pub fn write_line(&self, line: impl IntoIterator<Item = Move>) -> Vec<Value> {
        let mut node = self.clone();
        let mut last = None;
        let write = |next| {
            if let Some(last) = last.replace(next) {
                node = node.play(last);
            }
            node.write_move(next)
        };
        line.into_iter().map(write).collect()
    }

    pub fn sketch(&self) -> Option<Vec<String>> {
        self.0.run.sketch(&self.0.state)
    }

    fn odds(&self) -> Option<&[f64]> {
        let Known { run, state, odds, moves, .. } = &*self.0;
        let ask = || {
            let has_luck = run.rules.has(Hook::Chances) && self.result().is_none();
            let chances = has_luck.then(|| run.attempt(|rules| rules.chances(state)))???;
            let (outcomes, odds): (Vec<_>, _) = chances.into_iter().unzip();
            self.hold(outcomes.len() * size_of::<(JsValue, f64)>());
            moves.get_or_init(|| outcomes);
            Some(odds)
        };
        odds.get_or_init(ask).as_deref()
    }

    fn moves(&self) -> &[JsValue<'js>] {
        // Asking about luck fills the moves in, where it is to move.
        self.odds();
        self.0.moves.get_or_init(|| {
            let moves = self.0.run.attempt(|rules| rules.moves(&self.0.state)).unwrap_or_default();
            self.hold(size_of_val(&*moves));
            moves
        })
    }

    fn fingerprint(&self) -> Fingerprint {
        *self.0.fingerprint.get_or_init(|| {
            let Known { run, state, .. } = &*self.0;
            let found = run.attempt(|rules| rules.fingerprint(Hook::Play, state, state));
            found.map(|(fingerprint, _)| fingerprint).unwrap_or_default()
        })
    }

    fn is_third_occurrence(&self) -> bool {
        let mut occurrences = 1;
        let mut node = self;
        // With fewer than two states behind it there is nothing to hash.
        if matches!(&self.0.past, Past::Parent(parent) if matches!(parent.0.past, Past::Nothing)) {
            return false;
        }
        while let Past::Parent(parent) = &node.0.past {
            occurrences += usize::from(parent.fingerprint() == self.fingerprint());
            node = parent;
        }
        if let (Past::Game, Some(earlier)) = (&node.0.past, &self.0.run.earlier) {
            let identity = self.identity();
            occurrences += earlier.iter().filter(|&&seen| seen == identity).count();
        }
        occurrences >= 3
    }

    fn hold(&self, bytes: usize) {
        self.0.held_bytes.set(self.0.held_bytes.get() + bytes);
        self.0.run.hold(bytes);
    }
}
