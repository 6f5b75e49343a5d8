//! A scripted game as the searches see it, without luck and with it.

use super::node::{MOVE_INDICES, Move, Node};
use crate::search::score::{MAX_ESTIMATE, WIN};
use crate::search::{Chance, Game, Key, Priority, Score, Searchable, Side, Stochastic};

/// A game without luck, whose results are margins if `MARGIN`.
#[derive(Clone)]
pub(crate) struct WithoutLuck<'a, 'js, const MARGIN: bool>(pub Node<'a, 'js>);

impl<const MARGIN: bool> Game for WithoutLuck<'_, '_, MARGIN> {
    type Move = Move;
    type Value = Score;

    fn to_move(&self) -> Side {
        self.0.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.0.legal_moves()
    }

    fn play(&self, chosen: Move) -> Self {
        Self(self.0.play(chosen))
    }

    fn final_value(&self) -> Option<Score> {
        self.0.result().map(|result| self.0.for_mover(if MARGIN { result } else { result * WIN }))
    }

    fn estimate(&self) -> Score {
        self.fine_estimate().round() as Score
    }
}

impl<const MARGIN: bool> Searchable for WithoutLuck<'_, '_, MARGIN> {
    const MOVE_INDICES: usize = MOVE_INDICES;
    const MARGIN: bool = MARGIN;
    /// A state holds its score so far, so a repetition gains nothing.
    const BANKS: bool = false;
    const REPEATS: bool = true;

    fn fine_estimate(&self) -> f64 {
        self.0.evaluate().clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into())
    }

    fn key(&self) -> Key {
        self.0.key()
    }

    fn move_index(chosen: Move) -> u16 {
        chosen.index
    }

    fn candidates(&self) -> impl Iterator<Item = (Move, Priority)> {
        let indexed = |legal| Move { index: self.0.index_of(legal), ..legal };
        self.legal_moves().map(move |legal| (indexed(legal), 0))
    }

    fn solver_share(&self) -> u64 {
        self.0.run().solver_share.get()
    }

    fn counts_repetitions(&self) -> bool {
        self.0.run().rules.counts_repetitions
    }

    fn reversible_plies(&self) -> usize {
        if self.counts_repetitions() { usize::MAX } else { 0 }
    }

    fn repetition_key(&self) -> Key {
        self.0.identity()
    }
}

/// A game with `chances`, whose values are expected results. Its nodes must count repetitions.
#[derive(Clone)]
pub(crate) struct WithLuck<'a, 'js>(pub Node<'a, 'js>);

impl Game for WithLuck<'_, '_> {
    type Move = Move;
    type Value = f64;

    fn to_move(&self) -> Side {
        self.0.to_move()
    }

    fn legal_moves(&self) -> impl Iterator<Item = Move> {
        self.0.legal_moves()
    }

    fn play(&self, chosen: Move) -> Self {
        Self(self.0.play(chosen))
    }

    fn final_value(&self) -> Option<f64> {
        self.0.result().map(|result| self.0.for_mover(result).into())
    }

    /// Short of the greatest result, so that a sure win always looks better than a guess.
    fn estimate(&self) -> f64 {
        let most = 0.999 * f64::from(self.max_result());
        self.0.evaluate().clamp(-most, most)
    }
}

impl Chance for WithLuck<'_, '_> {
    /// Otherwise a game in which luck moves again and again would never reach the limit.
    const LUCK_COSTS_DEPTH: bool = true;

    fn is_chance(&self) -> bool {
        self.0.is_chance()
    }

    fn probability(&self, outcome: Move) -> f64 {
        self.0.probability(outcome).unwrap_or(0.0)
    }

    fn play_suggested(&self, random: u64) -> Option<Self> {
        self.0.play_suggested(random).map(Self)
    }
}

impl Stochastic for WithLuck<'_, '_> {
    fn key(&self) -> Option<Key> {
        self.0.has_no_past().then(|| self.0.key())
    }

    fn max_result(&self) -> Score {
        self.0.run().rules.max_result()
    }
}
