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

    /// The player whose payoffs are the values, where a search begins here.
    fn maximiser(&self) -> usize {
        self.player()
    }

    /// How likely luck is to pick a move, if luck is to move.
    fn odds(&self, _outcome: Self::Move) -> Option<f64> {
        None
    }

    /// What each player gets if the search goes no further.
    fn payoffs(&self) -> Self::Payoffs;
}

impl<G: Multiplayer, O: Observer<G>> Walk<'_, G, O> {
    /// Max^n: each player takes the child that pays itself most, and the first of any that tie. Luck averages.
    fn max_n(&mut self, position: &G, depth: u32, root_player: usize) -> Result<Vec<f64>, Stop> {
        let mut best = Vec::new();
        self.node(position, depth, Self::FULL_WINDOW, |walk| {
            let player = position.player();
            let mut most = f64::NEG_INFINITY;
            for candidate in position.legal_moves() {
                let payoffs = walk.max_n(&position.play(candidate), depth - 1, root_player)?;
                if let Some(odds) = position.odds(candidate) {
                    best.resize(payoffs.len(), 0.0);
                    best.iter_mut().zip(payoffs).for_each(|(sum, own)| *sum += odds * own);
                } else if payoffs[player] > most {
                    most = walk.prefer(candidate, payoffs[player]);
                    best = payoffs;
                }
            }
            Ok(best[root_player])
        })?;
        Ok(if best.is_empty() { position.payoffs().to_vec() } else { best })
    }

    /// The root's player supposes that the others want only to hold its payoff down. That leaves two
    /// sides and one number, so alpha-beta applies between moves of luck.
    fn paranoid(&mut self, position: &G, depth: u32, alpha: f64, beta: f64) -> Result<f64, Stop> {
        let is_leaf = depth == 0 || position.final_value().is_some();
        if is_leaf || position.legal_moves().next().and_then(|first| position.odds(first)).is_none()
        {
            return self.alpha_beta_over(position, depth, (alpha, beta), Self::paranoid);
        }
        let (lowest, highest) = Self::FULL_WINDOW;
        self.node(position, depth, Self::FULL_WINDOW, |walk| {
            position.legal_moves().try_fold(0.0, |sum, outcome| {
                let value = walk.paranoid(&position.play(outcome), depth - 1, lowest, highest)?;
                Ok(sum + position.odds(outcome).unwrap_or(0.0) * value)
            })
        })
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
        Ok(walk.max_n(root, depth, root.maximiser())?[root.maximiser()])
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
        walk.paranoid(root, depth, f64::NEG_INFINITY, f64::INFINITY)
    }
}
