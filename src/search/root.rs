//! The root's moves, each with an estimate from PVS and proven bounds.

use std::cmp::Reverse;

use super::plan::Plan;
use super::score::{Bounds, INFINITY, Score, is_loss, is_win, plies_to_end};
use super::{Line, Outcome, Priority, Searchable};
use crate::search::sort::sort_by_key;

#[derive(Clone)]
pub(super) struct RootMove<M> {
    pub chosen: M,
    /// Off the game's shortlist: worth a search only if all else loses.
    pub unlikely: bool,
    pub priority: Priority,
    /// Of two equal estimates, the one with the higher lot leads.
    pub lot: u64,
    pub bounds: Bounds,
    pub estimate: Score,
    /// The score to report while `estimate` is only a fail-high bound, which serves to rank the move.
    pub stand_in: Option<Score>,
    /// The nodes spent on it so far.
    pub nodes: u64,
    pub continuation: Vec<M>,
}

impl<M> RootMove<M> {
    pub fn score(&self) -> Score {
        self.bounds.clamp(self.estimate)
    }
}

/// The root's moves, best first. The first `wanted` have values; the rest are only known to be no better.
pub(super) struct Root<'a, G: Searchable> {
    pub position: &'a G,
    pub moves: Vec<RootMove<G::Move>>,
    pub wanted: usize,
}

impl<'a, G: Searchable> Root<'a, G> {
    pub fn new(position: &'a G, plan: Plan<G::Move>) -> Self {
        let mut ranked = position.candidates().collect::<Vec<_>>();
        let wanted = plan.lines;
        if !plan.only.is_empty() {
            ranked = plan.only.iter().map(|&only| (only, 0)).collect();
        } else if wanted > 1 {
            let others: Vec<_> = position
                .legal_moves()
                .filter(|&legal| ranked.iter().all(|&(seen, _)| seen != legal))
                .collect();
            ranked.extend(others.into_iter().map(|legal| (legal, Priority::MIN)));
        }
        sort_by_key(&mut ranked, |&(_, priority)| Reverse(priority));
        let shortlist = position.shortlist().filter(|_| plan.only.is_empty());
        let shortlist: Option<Vec<_>> =
            shortlist.map(|list| list.map(|(likely, _)| likely).collect());
        let estimate = position.estimate();
        let salt = if plan.varies { position.key().lock() } else { 0 };
        let root_move = |(nth, (chosen, priority))| RootMove {
            chosen,
            priority,
            lot: plan.lot(salt, nth),
            unlikely: shortlist.as_ref().is_some_and(|list| !list.contains(&chosen)),
            bounds: Bounds { lower: -INFINITY, upper: INFINITY },
            estimate,
            stand_in: None,
            nodes: 0,
            continuation: Vec::new(),
        };
        let mut moves: Vec<_> = ranked.into_iter().enumerate().map(root_move).collect();
        sort_by_key(&mut moves, |candidate| candidate.unlikely);
        Self { position, wanted: wanted.clamp(1, moves.len().max(1)), moves }
    }

    /// Whether the wanted moves have exact values, and no other can be better.
    pub fn is_solved(&self) -> bool {
        self.first_open_rank().is_none()
    }

    /// The plies within which the first move still in doubt is proven to win or lose.
    pub fn decided_within(&self) -> Option<u32> {
        let Bounds { lower, upper } = self.bounds_from(self.first_open_rank()?);
        if is_win(lower) {
            plies_to_end(lower)
        } else {
            plies_to_end(upper).filter(|_| is_loss(upper))
        }
    }

    /// Records that `chosen` is worth at least `score`.
    pub fn record_floor(&mut self, chosen: G::Move, score: Score) {
        for candidate in self.moves.iter_mut().filter(|candidate| candidate.chosen == chosen) {
            candidate.bounds.lower = candidate.bounds.lower.max(score);
        }
        self.rank();
    }

    /// Records that `best` is worth exactly `score`, and so no other move is worth more.
    pub fn record_best(&mut self, best: G::Move, score: Score) {
        self.moves
            .iter_mut()
            .for_each(|candidate| candidate.bounds.upper = candidate.bounds.upper.min(score));
        self.record_floor(best, score);
    }

    /// The wanted moves. A lone one speaks for the position, so it is exact only if nothing is better.
    pub fn lines(&self) -> Vec<Line<G::Move>> {
        let line = |leader: &RootMove<G::Move>| {
            let upper =
                if self.wanted == 1 { self.bounds_from(0).upper } else { leader.bounds.upper };
            let bounds = Bounds { lower: leader.bounds.lower, upper };
            let score = leader.bounds.clamp(leader.stand_in.unwrap_or(leader.estimate));
            let proven = bounds.is_exact() || bounds.lower > 0 || bounds.upper < 0;
            Line {
                first: leader.chosen,
                continuation: leader.continuation.clone(),
                score,
                exact: bounds.is_exact(),
                outcome: proven.then(|| Outcome::of(score, self.position.to_move())),
                visits: None,
            }
        };
        self.moves.iter().take(self.wanted).map(line).collect()
    }

    /// Sorts by score. Among equals, one that is sure of its score comes first.
    pub fn rank(&mut self) {
        sort_by_key(&mut self.moves, |candidate| {
            Reverse((candidate.score(), candidate.bounds.lower == candidate.score()))
        });
    }

    /// The first wanted rank whose move or value is not certain.
    pub fn first_open_rank(&self) -> Option<usize> {
        let mut best_below = -INFINITY;
        let ranks = self.moves.iter().enumerate().rev().filter(|(rank, candidate)| {
            best_below = best_below.max(candidate.bounds.upper);
            *rank < self.wanted && candidate.bounds.lower < best_below
        });
        ranks.map(|(rank, _)| rank).min()
    }

    /// The bounds on the best of the moves from `rank` on.
    pub fn bounds_from(&self, rank: usize) -> Bounds {
        self.moves[rank..].iter().fold(Bounds::exact(-INFINITY), |best, other| Bounds {
            lower: best.lower.max(other.bounds.lower),
            upper: best.upper.max(other.bounds.upper),
        })
    }
}
