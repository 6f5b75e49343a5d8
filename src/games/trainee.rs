//! A game of two sides in Rust, as training sees it.

use std::marker::PhantomData;

use serde_json::Value;

use super::model::Model;
use super::state::Phase;
use super::trained::json_of;
use crate::learn::value::{Trainee, json_id};
use crate::search::general::{Actor, Payoffs, World, zero_sum};
use crate::search::random::Random;
use crate::search::score::MAX_ESTIMATE;
use crate::search::{Key, Side};

pub(crate) struct TwoSided<P, Kind> {
    position: P,
    earlier: Vec<Key>,
    kind: PhantomData<Kind>,
}

impl<P: Clone, Kind> Clone for TwoSided<P, Kind> {
    fn clone(&self) -> Self {
        Self { position: self.position.clone(), earlier: self.earlier.clone(), ..*self }
    }
}

impl<P: Model<Kind>, Kind> TwoSided<P, Kind> {
    pub fn new(position: P) -> Self {
        Self { position, earlier: Vec::new(), kind: PhantomData }
    }

    fn nth(&self, nth: usize) -> Option<P::Move> {
        self.position.legal_moves().nth(nth)
    }
}

impl<P: Model<Kind>, Kind> World for TwoSided<P, Kind> {
    fn sides(&self) -> usize {
        2
    }

    fn actor(&self) -> Actor {
        match self.position.phase(&self.earlier) {
            Phase::Decision => Actor::Side(self.position.to_move().index()),
            Phase::Chance => Actor::Luck,
            Phase::Over(_) => Actor::Nobody,
        }
    }

    fn move_count(&self) -> usize {
        self.position.legal_moves().count()
    }

    fn move_id(&self, nth: usize) -> u64 {
        self.nth(nth).map_or(0, |legal| json_id(&self.position.write_move(legal)))
    }

    fn probability(&self, nth: usize) -> f64 {
        self.nth(nth).and_then(|outcome| self.position.odds(outcome)).unwrap_or(0.0)
    }

    fn play(&self, nth: usize) -> Self {
        let Some(chosen) = self.nth(nth) else { return self.clone() };
        let (position, mut earlier) = (self.position.play(chosen), self.earlier.clone());
        self.position.remember(&position, &mut earlier);
        Self { position, earlier, ..*self }
    }

    /// Its luck is always listed.
    fn draw(&self, _: &mut Random) -> Self {
        self.clone()
    }

    fn payoffs(&self) -> Payoffs {
        let own = self.position.final_value().map_or(0.0, Into::into);
        let own = if own.abs() > MAX_ESTIMATE.into() { own.signum() } else { own };
        zero_sum(if self.position.to_move() == Side::First { own } else { -own })
    }
}

impl<P: Model<Kind>, Kind> Trainee for TwoSided<P, Kind> {
    fn json(&self) -> (Value, Option<Value>) {
        (json_of(&self.position), None)
    }
}
