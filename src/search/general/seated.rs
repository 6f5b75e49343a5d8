//! A world as the textbook's maxⁿ and paranoid search see it.

use std::cell::Cell;

use super::{Actor, Prospect, World};
use crate::search::plan::{Algorithm, Plan};
use crate::search::random::Random;
use crate::search::textbook::{self, MaxN, Multiplayer, Paranoid};
use crate::search::{Game, Line, Report, Searcher, Side};

/// The root's mover is the first side, and all the others are the second.
#[derive(Clone)]
pub(crate) struct Seated<'a, W> {
    pub world: W,
    root_player: usize,
    /// Set once the search meets what rules a proof out.
    is_in_doubt: &'a Cell<bool>,
}

impl<'a, W: World> Seated<'a, W> {
    pub fn new(world: W, is_in_doubt: &'a Cell<bool>) -> Self {
        let root_player = if let Actor::Side(side) = world.actor() { side } else { 0 };
        Self { world, root_player, is_in_doubt }
    }

    /// Whether luck is to make a move that is not listed. One draw then stands for them all.
    pub fn is_sampled(&self) -> bool {
        self.world.actor() == Actor::Luck && self.world.move_count() == 0
    }
}

impl<W: World> Game for Seated<'_, W> {
    type Move = usize;
    type Value = f64;

    fn to_move(&self) -> Side {
        if self.player() == self.root_player { Side::First } else { Side::Second }
    }

    fn legal_moves(&self) -> impl Iterator<Item = usize> {
        0..self.world.move_count().max(1)
    }

    fn play(&self, nth: usize) -> Self {
        self.is_in_doubt.set(self.is_in_doubt.get() || self.is_sampled());
        let world = if self.is_sampled() {
            self.world.draw(&mut Random::new(0))
        } else {
            self.world.play(nth)
        };
        Self { world, ..*self }
    }

    fn final_value(&self) -> Option<f64> {
        (self.world.actor() == Actor::Nobody).then(|| {
            let payoffs = self.world.payoffs();
            let is_provable =
                self.world.sides() == 1 || (self.world.sides() == 2 && payoffs[0] == -payoffs[1]);
            self.is_in_doubt.set(self.is_in_doubt.get() || !is_provable);
            payoffs[self.root_player]
        })
    }

    fn estimate(&self) -> f64 {
        let own = self.world.payoffs()[self.root_player];
        if self.to_move() == Side::First { own } else { -own }
    }
}

impl<W: World> Multiplayer for Seated<'_, W> {
    type Payoffs = Vec<f64>;

    fn player(&self) -> usize {
        if let Actor::Side(side) = self.world.actor() { side } else { self.root_player }
    }

    fn maximiser(&self) -> usize {
        self.root_player
    }

    fn payoffs(&self) -> Vec<f64> {
        self.world.payoffs()[..self.world.sides()].to_vec()
    }

    fn odds(&self, nth: usize) -> Option<f64> {
        (self.world.actor() == Actor::Luck)
            .then(|| if self.is_sampled() { 1.0 } else { self.world.probability(nth) })
    }
}

pub(super) fn lines<W: World>(
    searcher: &mut Searcher,
    root: &W,
    plan: Plan<usize>,
) -> Report<usize, Prospect> {
    // A cut hides leaves that might not sum to zero.
    let is_paranoid = plan.algorithm == Algorithm::Paranoid;
    let is_in_doubt = Cell::new(root.key().is_none() || (is_paranoid && root.sides() > 1));
    let root = Seated::new(root.clone(), &is_in_doubt);
    let report = if is_paranoid {
        textbook::lines(searcher, &root, Paranoid, plan)
    } else {
        textbook::lines(searcher, &root, MaxN, plan)
    };
    let spread = report.lines.iter().map(|line| line.score.abs()).fold(0.0, f64::max);
    let chance = 1.0 / root.world.sides() as f64;
    report.map(|line| Line {
        exact: line.exact && !is_in_doubt.get(),
        outcome: None,
        ..line.rescored(|payoff| Prospect { payoff, chance, spread })
    })
}
