//! A game of two sides in Rust, with a value network in the place of its estimate.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Notation, Reason, Start};
use crate::learn::value::{Evaluator, Network};
use crate::search::score::MAX_ESTIMATE;
use crate::search::{
    Bounds, Chance, Game, Key, Priority, Score, Searchable, Side, Stochastic, Threat,
};

#[derive(Clone)]
pub(crate) struct Trained<P> {
    position: P,
    network: Arc<Network>,
    /// The network's estimate for the first side, in the units of the game's search.
    estimate: fn(&mut Evaluator) -> f64,
}

/// What a network sees of a position.
pub(super) fn json_of(position: &impl Notation) -> Value {
    json!({"board": position.board(), "to_move": position.to_move().index()})
}

impl<P: Notation> Trained<P> {
    /// `position` with the network that `start` has for it, if it has one.
    pub fn new(position: &P, start: &mut Start, has_win_distances: bool) -> Option<Self> {
        let network = start.network_for(|| (position.rules(), json_of(position)))?;
        let estimate =
            if has_win_distances { Evaluator::score } else { |it: &mut Evaluator| it.payoffs()[0] };
        Some(Self { position: position.clone(), network, estimate })
    }

    fn with(&self, position: P) -> Self {
        Self { position, network: self.network.clone(), ..*self }
    }

    fn for_mover(&self) -> f64 {
        let estimate = (self.estimate)(&mut Evaluator::of(&self.network, &json_of(&self.position)));
        if self.position.to_move() == Side::First { estimate } else { -estimate }
    }
}

/// The two types of [`Game::Value`].
pub(crate) trait Estimate {
    fn near(estimate: f64) -> Self;
}

impl Estimate for Score {
    fn near(estimate: f64) -> Self {
        (estimate.round() as Self).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }
}

impl Estimate for f64 {
    fn near(estimate: f64) -> Self {
        estimate
    }
}

/// Methods that only ask the position.
macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $kind),*) -> $result {
            self.position.$name($($argument),*)
        })*
    };
}

impl<P: Notation<Value: Estimate>> Game for Trained<P> {
    type Move = P::Move;
    type Value = P::Value;

    forward! {
        fn to_move() -> Side;
        fn legal_moves() -> impl Iterator<Item = P::Move>;
        fn final_value() -> Option<P::Value>;
    }

    fn play(&self, chosen: P::Move) -> Self {
        self.with(self.position.play(chosen))
    }

    fn estimate(&self) -> P::Value {
        Estimate::near(self.for_mover())
    }
}

/// It leaves `PRUNING` off, whose margins were set for the game's own estimate.
impl<P: Notation + Searchable> Searchable for Trained<P> {
    const MOVE_INDICES: usize = P::MOVE_INDICES;
    const MARGIN: bool = P::MARGIN;
    const BANKS: bool = P::BANKS;
    const REPEATS: bool = P::REPEATS;
    const REDUCTIONS: bool = P::REDUCTIONS;
    const THREATS: bool = P::THREATS;
    const PLAYOUT_PLIES: u32 = 0;
    const IS_TRAINED: bool = true;

    fn fine_estimate(&self) -> f64 {
        self.for_mover().clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into())
    }

    fn move_index(chosen: P::Move) -> u16 {
        P::move_index(chosen)
    }

    forward! {
        fn key() -> Key;
        fn candidates() -> impl Iterator<Item = (P::Move, Priority)>;
        fn shortlist() -> Option<impl Iterator<Item = (P::Move, Priority)>>;
        fn bounds() -> Bounds;
        fn banked() -> Score;
        fn plies_left() -> Option<u32>;
        fn solver_share() -> u64;
        fn is_cheap(goal: Score) -> bool;
        fn proof_cost(prover: Side, goal: Score) -> Option<Priority>;
        fn book() -> Option<(P::Move, Score)>;
        fn is_forced() -> bool;
        fn counts_repetitions() -> bool;
        fn reversible_plies() -> usize;
        fn plies_to_draw() -> u32;
        fn repetition_key() -> Key;
        fn threats(kind: Threat) -> impl Iterator<Item = (P::Move, Priority)>;
        fn is_threatened(kind: Threat) -> bool;
        fn prior(chosen: P::Move) -> f32;
    }
}

impl<P: Notation + Chance> Chance for Trained<P> {
    const LUCK_COSTS_DEPTH: bool = P::LUCK_COSTS_DEPTH;

    forward! {
        fn is_chance() -> bool;
        fn probability(outcome: P::Move) -> f64;
    }
}

impl<P: Notation + Stochastic> Stochastic for Trained<P> {
    forward! {
        fn max_result() -> Score;
        fn key() -> Option<Key>;
    }
}

impl<P: Notation<Value: Estimate>> Notation for Trained<P> {
    forward! {
        fn board() -> Value;
        fn write_move(legal: P::Move) -> Value;
        fn rules() -> Value;
        fn read_move(text: &Value) -> Result<P::Move, String>;
        fn suggestion(legal: P::Move, typed: &Value) -> (String, usize);
        fn move_detail(legal: P::Move) -> Value;
        fn sketch() -> Vec<String>;
        fn drawing() -> String;
        fn reason() -> Reason;
        fn winning_line() -> Option<Vec<u16>>;
        fn position_id() -> Option<String>;
    }

    fn unclaimed(&self) -> Self {
        self.with(self.position.unclaimed())
    }
}
