//! Traces a game. Its type is erased first, so that the recorder is compiled once and not for each game.

use std::cell::OnceCell;
use std::rc::Rc;

use super::{Edge, Trace, TracePlan, Traced, record};
use crate::input::InputError;
use crate::search::textbook::{Algorithm, Expectiminimax};
use crate::search::{Chance, Game, Score, Searcher, Side, Value};

pub(crate) fn of_game(
    searcher: &mut Searcher,
    root: impl Traced<Value = Score>,
    plan: TracePlan,
) -> Result<Trace, InputError> {
    let method = plan.algorithm.textbook().unwrap_or(Algorithm::AlphaBeta);
    record(searcher, &Erased::<_, false>::new(root.clone()), root.to_move(), method, plan)
}

pub(crate) fn of_game_with_luck<G: Traced + Chance>(
    searcher: &mut Searcher,
    root: G,
    plan: TracePlan,
) -> Result<Trace, InputError> {
    let side = root.to_move();
    if G::LUCK_COSTS_DEPTH {
        record(searcher, &Erased::<_, true>::new(root), side, Expectiminimax, plan)
    } else {
        record(searcher, &Erased::<_, false>::new(root), side, Expectiminimax, plan)
    }
}

/// A position of any game. A move is its place among the legal ones.
#[derive(Clone)]
struct Erased<'a, V, const LUCK_COSTS_DEPTH: bool>(Rc<dyn Node<'a, V> + 'a>);

impl<'a, V, const L: bool> Erased<'a, V, L> {
    fn new(position: impl Traced<Value = V> + 'a) -> Self {
        Self(Rc::new((position, OnceCell::new())))
    }
}

trait Node<'a, V> {
    fn to_move(&self) -> Side;
    fn move_count(&self) -> usize;
    fn play(&self, nth: usize) -> Rc<dyn Node<'a, V> + 'a>;
    fn final_value(&self) -> Option<V>;
    fn estimate(&self) -> V;
    fn edge(&self, nth: usize) -> Edge;
    fn is_chance(&self) -> bool;
    fn sketch(&self) -> Option<Vec<String>>;
}

/// A position, and its moves once they have been asked for.
type Listed<G> = (G, OnceCell<Vec<<G as Game>::Move>>);

fn moves<G: Game>((position, moves): &Listed<G>) -> &[G::Move] {
    moves.get_or_init(|| position.legal_moves().collect())
}

impl<'a, G: Traced + 'a> Node<'a, G::Value> for Listed<G> {
    fn to_move(&self) -> Side {
        self.0.to_move()
    }

    fn move_count(&self) -> usize {
        moves(self).len()
    }

    fn play(&self, nth: usize) -> Rc<dyn Node<'a, G::Value> + 'a> {
        Rc::new((self.0.play(moves(self)[nth]), OnceCell::new()))
    }

    fn final_value(&self) -> Option<G::Value> {
        self.0.final_value()
    }

    fn estimate(&self) -> G::Value {
        self.0.estimate()
    }

    fn edge(&self, nth: usize) -> Edge {
        self.0.edge(moves(self)[nth])
    }

    fn is_chance(&self) -> bool {
        self.0.is_chance_node()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.sketch()
    }
}

impl<V: Value, const L: bool> Game for Erased<'_, V, L> {
    type Move = usize;
    type Value = V;

    fn to_move(&self) -> Side {
        self.0.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = usize> {
        0..self.0.move_count()
    }

    fn play(&self, nth: usize) -> Self {
        Self(self.0.play(nth))
    }

    fn final_value(&self) -> Option<V> {
        self.0.final_value()
    }

    fn estimate(&self) -> V {
        self.0.estimate()
    }
}

impl<const L: bool> Chance for Erased<'_, f64, L> {
    const LUCK_COSTS_DEPTH: bool = L;

    fn is_chance(&self) -> bool {
        self.0.is_chance()
    }

    fn probability(&self, nth: usize) -> f64 {
        self.0.edge(nth).probability.unwrap_or(0.0)
    }
}

impl<V: Value + Into<f64> + From<i16>, const L: bool> Traced for Erased<'_, V, L> {
    fn edge(&self, nth: usize) -> Edge {
        self.0.edge(nth)
    }

    fn is_chance_node(&self) -> bool {
        self.0.is_chance()
    }

    fn sketch(&self) -> Option<Vec<String>> {
        self.0.sketch()
    }
}
