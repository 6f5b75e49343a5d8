//! Which search to run, and what to ask of it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Limits, scramble, textbook};

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Algorithm {
    /// The tuned search.
    #[default]
    Auto,
    /// Textbook minimax.
    Minimax,
    /// Textbook negamax.
    Negamax,
    /// Minimax that leaves a node at the first winning child.
    FirstWin,
    /// Textbook alpha-beta.
    AlphaBeta,
    /// Textbook minimax with chance nodes.
    Expectiminimax,
    /// Monte Carlo tree search.
    Mcts,
    /// For several players, each of whom takes what is best for itself.
    MaxN,
    /// For several players, where all the others play against the root's player.
    Paranoid,
}

impl Algorithm {
    pub(crate) const NAMED: [(&str, Self); 9] = [
        ("auto", Self::Auto),
        ("minimax", Self::Minimax),
        ("negamax", Self::Negamax),
        ("first_win", Self::FirstWin),
        ("alpha_beta", Self::AlphaBeta),
        ("expectiminimax", Self::Expectiminimax),
        ("mcts", Self::Mcts),
        ("max_n", Self::MaxN),
        ("paranoid", Self::Paranoid),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// The textbook search of that name for games without chance.
    pub(crate) fn textbook(self) -> Option<textbook::Algorithm> {
        match self {
            Self::Auto | Self::Expectiminimax | Self::Mcts | Self::MaxN | Self::Paranoid => None,
            Self::Minimax => Some(textbook::Algorithm::Minimax),
            Self::Negamax => Some(textbook::Algorithm::Negamax),
            Self::FirstWin => Some(textbook::Algorithm::FirstWin),
            Self::AlphaBeta => Some(textbook::Algorithm::AlphaBeta),
        }
    }
}

/// One search to run, in a game whose moves are `M`.
pub(crate) struct Plan<'a, M> {
    pub algorithm: Algorithm,
    pub limits: Limits,
    /// How many of the best moves to value.
    pub lines: usize,
    /// Search just these legal moves, each given once. Empty for all.
    pub only: &'a [M],
    pub book: bool,
    /// What playouts and lots are drawn from.
    pub seed: u64,
    /// Whether to choose among the best moves by their traps and by lot, and not by their order.
    pub varies: bool,
    /// Whether it is for an analysis, which keeps the moves that only drag a game on.
    pub is_analysis: bool,
    /// Whether its scores are to be compared with those of another search to the same depth.
    pub compares_by_depth: bool,
}

impl<M> Clone for Plan<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M> Copy for Plan<'_, M> {}

impl<M> Plan<'_, M> {
    /// The tuned search for that many lines, with no limits and no book.
    pub fn of(lines: usize) -> Self {
        Self {
            algorithm: Algorithm::Auto,
            limits: Limits::default(),
            lines,
            only: &[],
            book: false,
            seed: 0,
            varies: false,
            is_analysis: false,
            compares_by_depth: false,
        }
    }

    /// This plan for other moves, which may be of another type.
    pub fn among<N>(self, only: &[N]) -> Plan<'_, N> {
        let Self {
            algorithm,
            limits,
            lines,
            book,
            seed,
            varies,
            is_analysis,
            compares_by_depth,
            ..
        } = self;
        Plan { algorithm, limits, lines, only, book, seed, varies, is_analysis, compares_by_depth }
    }

    /// Whether a game with a trained network gets best-first minimax, whose lines have no one depth.
    pub fn allows_best_first(self) -> bool {
        self.algorithm == Algorithm::Auto && self.limits.depth.is_none() && !self.compares_by_depth
    }

    /// The moves to search, out of those that are `legal`.
    pub fn allowed(self, legal: impl Iterator<Item = M>) -> impl Iterator<Item = M>
    where
        M: PartialEq,
    {
        legal.filter(move |legal| self.only.is_empty() || self.only.contains(legal))
    }

    /// The rank of the `nth` move among equals, the highest first. It is the same for all, unless the
    /// plan varies. `salt` tells positions apart, so that one seed serves a whole game.
    pub fn lot(self, salt: u64, nth: usize) -> u64 {
        let draws = self.varies && self.lines == 1;
        if draws { scramble(scramble(scramble(self.seed) ^ salt) ^ nth as u64) } else { 0 }
    }
}
