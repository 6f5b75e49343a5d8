//! The algorithms as they are taught: moves in their legal order, no table, no deepening.
//!
//! `self.node` does the bookkeeping that they share. It answers for a finished game or one at the
//! depth limit, and otherwise runs the body, so that each body below is the algorithm and nothing else.

use super::walk::{Observer, Walk};
use crate::search::{Chance, Game, Stop, Value};

type Found<G> = Result<<G as Game>::Value, Stop>;

impl<G: Game, O: Observer<G>> Walk<'_, G, O> {
    /// The value for MAX: the maximiser takes the highest child, the minimiser the lowest.
    pub(super) fn minimax(&mut self, position: &G, depth: u32) -> Found<G> {
        self.node(position, depth, Self::FULL_WINDOW, |walk| {
            if position.to_move() == walk.maximiser {
                walk.maximise(position, |walk, child| walk.minimax(child, depth - 1))
            } else {
                walk.minimise(position, |walk, child| walk.minimax(child, depth - 1))
            }
        })
    }

    fn maximise(&mut self, position: &G, value_of: impl Fn(&mut Self, &G) -> Found<G>) -> Found<G> {
        let mut best = G::Value::NEG_INFINITY;
        for candidate in position.legal_moves() {
            let value = value_of(self, &position.play(candidate))?;
            if value > best {
                best = self.prefer(candidate, value);
            }
        }
        Ok(best)
    }

    fn minimise(&mut self, position: &G, value_of: impl Fn(&mut Self, &G) -> Found<G>) -> Found<G> {
        let mut best = G::Value::INFINITY;
        for candidate in position.legal_moves() {
            let value = value_of(self, &position.play(candidate))?;
            if value < best {
                best = self.prefer(candidate, value);
            }
        }
        Ok(best)
    }

    /// The value for the mover. As min(a, b) = −max(−a, −b), both sides can maximise.
    pub(super) fn negamax(&mut self, position: &G, depth: u32) -> Found<G> {
        self.mover_node(position, depth, |walk| {
            walk.maximise(position, |walk, child| {
                let value = walk.negamax(child, depth - 1)?;
                Ok(if child.to_move() == position.to_move() { value } else { -value })
            })
        })
    }

    /// Minimax that leaves a node at the first child that wins, though a later one may win sooner.
    pub(super) fn first_win(&mut self, position: &G, depth: u32) -> Found<G> {
        self.node(position, depth, Self::FULL_WINDOW, |walk| {
            let mut best = G::Value::NEG_INFINITY;
            for candidate in position.legal_moves() {
                let value = walk.first_win(&position.play(candidate), depth - 1)?;
                if walk.for_mover(position, value) > best {
                    best = walk.for_mover(position, value);
                    walk.prefer(candidate, value);
                }
                if best > G::Value::ZERO && best.plies_to_end().is_some() {
                    break;
                }
            }
            Ok(walk.for_mover(position, best))
        })
    }

    /// Minimax that stops once a node cannot matter. MAX is already sure of `alpha` elsewhere, and
    /// MIN of `beta`; when they cross, one of the two will never let play come here.
    pub(super) fn alpha_beta(
        &mut self,
        position: &G,
        depth: u32,
        alpha: G::Value,
        beta: G::Value,
    ) -> Found<G> {
        self.alpha_beta_over(position, depth, (alpha, beta), Self::alpha_beta)
    }

    /// One node of alpha-beta, whose children are valued by `search`.
    pub(super) fn alpha_beta_over(
        &mut self,
        position: &G,
        depth: u32,
        (mut alpha, mut beta): (G::Value, G::Value),
        search: impl Fn(&mut Self, &G, u32, G::Value, G::Value) -> Found<G>,
    ) -> Found<G> {
        self.node(position, depth, (alpha, beta), |walk| {
            let maximising = position.to_move() == walk.maximiser;
            let mut best = if maximising { G::Value::NEG_INFINITY } else { G::Value::INFINITY };
            for candidate in position.legal_moves() {
                let value = search(walk, &position.play(candidate), depth - 1, alpha, beta)?;
                if maximising && value > best {
                    best = walk.prefer(candidate, value);
                    alpha = if best > alpha { best } else { alpha };
                } else if !maximising && value < best {
                    best = walk.prefer(candidate, value);
                    beta = if best < beta { best } else { beta };
                }
                if alpha > beta || (alpha == beta && walk.prune_on_equal) {
                    break;
                }
            }
            Ok(best)
        })
    }
}

impl<G: Chance, O: Observer<G>> Walk<'_, G, O> {
    /// Minimax in which a chance node is worth the average of its children, weighted by probability.
    pub(super) fn expectiminimax(&mut self, position: &G, depth: u32) -> Found<G> {
        self.node(position, depth, Self::FULL_WINDOW, |walk| {
            if position.is_chance() {
                let depth = depth - u32::from(G::LUCK_COSTS_DEPTH);
                let weighted = position.legal_moves().map(|outcome| {
                    Ok(position.probability(outcome)
                        * walk.expectiminimax(&position.play(outcome), depth)?)
                });
                weighted.sum()
            } else if position.to_move() == walk.maximiser {
                walk.maximise(position, |walk, child| walk.expectiminimax(child, depth - 1))
            } else {
                walk.minimise(position, |walk, child| walk.expectiminimax(child, depth - 1))
            }
        })
    }
}
