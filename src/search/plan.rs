//! Which search to run, and what to ask of it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Limits, textbook};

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
    /// For a tree with several players, each of whom takes what is best for itself.
    MaxN,
    /// For such a tree, where all the others play against the root's player.
    Paranoid,
}

impl Algorithm {
    pub(crate) const NAMED: [(&str, Self); 7] = [
        ("auto", Self::Auto),
        ("minimax", Self::Minimax),
        ("negamax", Self::Negamax),
        ("first_win", Self::FirstWin),
        ("alpha_beta", Self::AlphaBeta),
        ("expectiminimax", Self::Expectiminimax),
        ("mcts", Self::Mcts),
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::MaxN => "max_n",
            Self::Paranoid => "paranoid",
            for_games => Self::NAMED[for_games as usize].0,
        }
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
#[derive(Clone, Copy)]
pub(crate) struct Plan<M> {
    pub algorithm: Algorithm,
    pub limits: Limits,
    /// How many of the best moves to value.
    pub lines: usize,
    /// Value this legal move and no other.
    pub only: Option<M>,
    pub book: bool,
    /// What playouts are drawn from.
    pub seed: u64,
}

impl<M> Plan<M> {
    /// The same plan, with its move read into another type.
    pub fn read<N>(self, read: impl FnOnce(M) -> Option<N>) -> Plan<N> {
        let Self { algorithm, limits, lines, only, book, seed } = self;
        Plan { algorithm, limits, lines, only: only.and_then(read), book, seed }
    }
}
