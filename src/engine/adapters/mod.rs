//! One adapter for each kind of game. This is where a position's type is erased.

mod dice;
mod diceless;
#[cfg(feature = "scripts")]
mod scripted;
mod territory;

use serde_json::Value;

#[cfg(feature = "scripts")]
pub(super) use self::scripted::Scripted;
use super::state::{Annotated, AnyState, ValuedMove};
use crate::games::{Notation, Probabilities, Receiver, WithDice, WithTerritory};
use crate::search::plan::Plan;
use crate::search::{Line, Searchable};

pub(super) struct Eraser;

impl Receiver for Eraser {
    type Output = Box<dyn AnyState>;

    fn receive<P: Notation + Searchable>(self, position: P) -> Self::Output {
        Box::new(diceless::Diceless::new(position))
    }

    fn receive_with_dice<P: WithDice>(self, position: P) -> Self::Output {
        Box::new(dice::Rolling(position))
    }

    fn receive_with_territory<P: WithTerritory>(self, position: P) -> Self::Output {
        Box::new(territory::Territorial(position))
    }
}

/// The moves that a plan is confined to, as the game's own.
fn only_moves<P: Notation>(position: &P, plan: Plan<Value>) -> Vec<P::Move> {
    plan.only.iter().flat_map(|text| position.read_move(text)).collect()
}

/// Writes out a line from `position`. `split` takes its value apart.
fn annotated<P: Notation, V>(
    position: &P,
    Line { first, continuation, score, exact, outcome, visits }: Line<P::Move, V>,
    split: impl FnOnce(V) -> (f64, Option<Probabilities>),
) -> ValuedMove {
    let write = |position: &mut P, next| {
        let text = position.write_move(next);
        *position = position.play(next);
        Some(Annotated { text, ..Annotated::default() })
    };
    let continuation = continuation.into_iter().scan(position.play(first), write).collect();
    let (score, probabilities) = split(score);
    let (text, detail) = (position.write_move(first), position.move_detail(first));
    Line {
        first: Annotated { text, detail, probabilities },
        continuation,
        score,
        exact,
        outcome,
        visits,
    }
}
