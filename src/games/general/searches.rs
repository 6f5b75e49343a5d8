//! Runs the general searches on a world, and writes what they find as JSON.

use std::cell::Cell;
use std::sync::Arc;

use serde_json::Value;

use crate::games::state::{Annotated, Found, Progress, State};
use crate::input::InputError;
use crate::search::general::{self, Actor, Prospect, Sampler, Seated, World};
use crate::search::plan::{Algorithm, Plan};
use crate::search::textbook::{MaxN, Multiplayer, Paranoid};
use crate::search::{Line, Searcher, Side, with_lines};
use crate::teaching::trace::{self, Edge, Trace, TracePlan, Traced};

/// A world that can be shown.
pub(crate) trait Written: World {
    fn write_move(&self, nth: usize) -> Value;

    fn sketch(&self) -> Option<Vec<String>> {
        None
    }
}

/// Searches `root`, whose moves are those of `state`.
pub(crate) fn search<W: Written>(
    state: &dyn State,
    searcher: &mut Searcher,
    (root, sampler): (&W, Option<Sampler<W>>),
    plan: Plan<Value>,
    progress: Progress,
) -> Found {
    let moves: Vec<_> = (0..root.move_count()).map(|nth| root.write_move(nth)).collect();
    let only: Vec<_> =
        plan.only.iter().filter_map(|text| moves.iter().position(|it| it == text)).collect();
    let details: Vec<_> = state.legal_moves().into_iter().zip(state.legal_move_details()).collect();
    let written =
        |Line { first, continuation, score, exact, outcome, visits }: Line<usize, Prospect>| {
            let write = |(world, last): &mut (W, usize), nth| {
                *world = world.play(std::mem::replace(last, nth));
                Some(Annotated { text: world.write_move(nth), ..Annotated::default() })
            };
            let continuation =
                continuation.into_iter().scan((root.clone(), first), write).collect();
            let text = moves.get(first).cloned().unwrap_or_default();
            let is_own = |(legal, _): &&(Value, Value)| *legal == text;
            let detail = details.get(first).filter(is_own).or_else(|| details.iter().find(is_own));
            let detail = detail.map(|(_, detail)| detail.clone()).unwrap_or_default();
            let first = Annotated { text, detail, prospect: Some(score), ..Annotated::default() };
            Line { first, continuation, score: score.payoff, exact, outcome, visits }
        };
    with_lines(progress, written, |progress| {
        general::search(searcher, root, sampler, plan.among(&only), progress)
    })
}

pub(crate) fn trace(
    searcher: &mut Searcher,
    root: impl Written,
    plan: TracePlan,
) -> Result<Trace, InputError> {
    let unused = Cell::default();
    let root = Seated::new(root, &unused);
    if plan.algorithm == Algorithm::Paranoid {
        trace::record(searcher, &root, Side::First, Paranoid, plan)
    } else {
        trace::record(searcher, &root, Side::First, MaxN, plan)
    }
}

impl<W: Written> Traced for Seated<'_, W> {
    fn edge(&self, nth: usize) -> Edge {
        let named = || Edge { name: Some("one draw".to_owned()), ..Edge::default() };
        let edge =
            if self.is_sampled() { named() } else { Edge::of_move(self.world.write_move(nth)) };
        Edge { probability: self.odds(nth), ..edge }
    }

    fn is_chance_node(&self) -> bool {
        self.world.actor() == Actor::Luck
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.world.sketch()
    }

    fn seat(&self) -> Option<(u8, Option<Arc<[f64]>>)> {
        Some((self.player() as u8, Some(self.payoffs().into())))
    }
}
