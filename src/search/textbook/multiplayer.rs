//! The searches for more than two players, where a leaf has a payoff for each.

use std::ops::Deref;

use super::Method;
use super::walk::{Observer, Walk};
use crate::search::{Game, Stop};

/// A game of several players. As a two-sided [`Game`], it is the root's player as MAX against all the
/// others as MIN, and its values are the root player's payoffs.
pub(crate) trait Multiplayer: Game<Value = f64> {
    /// A number for each player.
    type Payoffs: Deref<Target = [f64]>;

    /// Whose turn it is, from 0.
    fn player(&self) -> usize;

    /// What each player gets if the search goes no further.
    fn payoffs(&self) -> Self::Payoffs;
}

impl<G: Multiplayer, O: Observer<G>> Walk<'_, G, O> {
    /// Max^n: each player takes the child that pays itself most, and the first of any that tie.
    fn max_n(&mut self, position: &G, depth: u32, root_player: usize) -> Result<G::Payoffs, Stop> {
        let mut best = position.payoffs();
        self.node(position, depth, Self::FULL_WINDOW, |walk| {
            let player = position.player();
            let mut most = f64::NEG_INFINITY;
            for candidate in position.legal_moves() {
                let payoffs = walk.max_n(&position.play(candidate), depth - 1, root_player)?;
                if payoffs[player] > most {
                    most = walk.prefer(candidate, payoffs[player]);
                    best = payoffs;
                }
            }
            Ok(best[root_player])
        })?;
        Ok(best)
    }

    /// The root's player supposes that the others want only to hold its payoff down. That leaves two
    /// sides and one number, so alpha-beta applies.
    fn paranoid(&mut self, position: &G, depth: u32) -> Result<f64, Stop> {
        self.alpha_beta(position, depth, f64::NEG_INFINITY, f64::INFINITY)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct MaxN;

impl<G: Multiplayer> Method<G> for MaxN {
    fn value<O: Observer<G>>(
        self,
        walk: &mut Walk<G, O>,
        root: &G,
        depth: u32,
    ) -> Result<f64, Stop> {
        Ok(walk.max_n(root, depth, root.player())?[root.player()])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Paranoid;

impl<G: Multiplayer> Method<G> for Paranoid {
    fn value<O: Observer<G>>(
        self,
        walk: &mut Walk<G, O>,
        root: &G,
        depth: u32,
    ) -> Result<f64, Stop> {
        walk.paranoid(root, depth)
    }
}
