//! What the searches of one turn found.

use std::time::Duration;

use serde_json::Value;

use crate::games::state::{State, ValuedMove};
use crate::games::{Profile, logistic};

/// A long game's lines would otherwise take more memory than all else in its review.
const MAX_CONTINUATION: usize = 15;
/// MCTS scores a mean result m as 400 × atanh(m), so this scale gives its own chance back.
const PLAYOUT_SCALE: f64 = 200.0;

/// A proven result, for the side that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fate {
    Loss,
    Draw,
    Win,
}

/// A move, and what it is worth to the side that makes it.
#[derive(Clone, Debug)]
pub(super) struct Valued {
    pub first: Value,
    pub continuation: Vec<Value>,
    pub score: f64,
    /// The score that one point stands for, or with payoffs their spread.
    pub unit: f64,
    pub chance: f64,
    pub depth: u32,
    /// The playouts that its worth is the mean of, if it is one.
    pub playouts: Option<f64>,
    pub exact: bool,
    pub fate: Option<Fate>,
    /// The most plies to the end of a forced win or loss, this move included.
    pub plies: Option<u32>,
    /// Whether its worth holds at any depth. With margins, knowing who wins is not enough for that.
    pub is_proven: bool,
}

impl Valued {
    pub fn new(
        line: ValuedMove,
        depth: u32,
        has_playouts: bool,
        state: &dyn State,
        profile: &Profile,
    ) -> Self {
        let mover = state.mover();
        let stake = state.hooks().stake();
        let fate = line.outcome.map(|outcome| match outcome.winner {
            None => Fate::Draw,
            Some(winner) if winner.index() == mover => Fate::Win,
            Some(_) => Fate::Loss,
        });
        let is_won_or_lost = profile.score_unit.has_win_distances();
        let chance = match (fate, line.first.probabilities) {
            (Some(fate), _) => f64::from(fate as u8) / 2.0,
            (None, Some(probabilities)) => probabilities.win,
            (None, None) if has_playouts && is_won_or_lost => logistic(line.score / PLAYOUT_SCALE),
            (None, None) => profile.chance_of_winning(line.score),
        };
        let prospect = line.first.prospect;
        let chance = prospect.map_or(chance, |it| it.chance);
        // Where the stakes can be raised, to lose at once may be right, so only the score grades a move.
        let outcome = line.outcome.filter(|_| stake.is_none());
        let fate = outcome.and(fate);
        let is_proven = line.exact || (is_won_or_lost && fate.is_some());
        let continuation = line.continuation.into_iter().take(MAX_CONTINUATION);
        Self {
            first: line.first.text,
            continuation: continuation.map(|later| later.text).collect(),
            score: line.score,
            unit: prospect.map(|it| it.spread).or(stake.map(|it| it.unit)).unwrap_or(1.0),
            chance,
            depth,
            playouts: line.visits.filter(|_| !is_proven).map(|visits| visits as f64),
            exact: line.exact,
            fate,
            plies: outcome.and_then(|outcome| outcome.plies),
            is_proven,
        }
    }

    /// A move in a game that nobody can win any more.
    pub fn drawn(first: Value) -> Self {
        Self {
            first,
            continuation: Vec::new(),
            score: 0.0,
            unit: 1.0,
            chance: 0.5,
            depth: 0,
            playouts: None,
            exact: true,
            fate: Some(Fate::Draw),
            plies: None,
            is_proven: true,
        }
    }

    pub fn line(&self) -> impl Iterator<Item = &Value> {
        std::iter::once(&self.first).chain(&self.continuation)
    }

    /// Whether it is proven to meet `fate` in at most `plies`.
    pub fn ends_within(&self, fate: Fate, plies: u32) -> bool {
        self.fate == Some(fate) && self.plies.is_some_and(|own| own <= plies)
    }

    /// The plies that its worth is good for.
    pub fn reach(&self) -> u32 {
        if self.is_proven { u32::MAX } else { self.depth }
    }

    /// The worth of `earlier`, the move that led to the position where this one is best.
    pub fn backed_up(&self, earlier: &Value, same_side: bool) -> Self {
        let continuation = self.line().take(MAX_CONTINUATION).cloned().collect();
        Self { first: earlier.clone(), continuation, ..self.shifted(1, same_side) }
    }

    /// The worth of the best answer to this move, if its line holds one.
    pub fn answer(&self, same_side: bool) -> Option<Self> {
        let (first, rest) = self.continuation.split_first()?;
        let first = first.clone();
        let continuation = rest.to_vec();
        Some(Self { first, continuation, ..self.shifted(-1, same_side) })
    }

    /// This worth, seen from `plies` earlier, by the same side or the other.
    pub fn shifted(&self, plies: i32, same_side: bool) -> Self {
        let delay = if self.plies.is_some() { f64::from(plies) * self.score.signum() } else { 0.0 };
        let moved = Self {
            score: self.score - delay,
            plies: self.plies.map(|own| own.saturating_add_signed(plies)),
            depth: self.depth.saturating_add_signed(plies).max(1),
            ..self.clone()
        };
        if same_side {
            return moved;
        }
        let fate = self.fate.map(|fate| match fate {
            Fate::Loss => Fate::Win,
            Fate::Draw => Fate::Draw,
            Fate::Win => Fate::Loss,
        });
        Self { score: 0.0 - moved.score, chance: 1.0 - self.chance, fate, ..moved }
    }

    /// Takes `other` in its place, if that proves more.
    pub fn learn(&mut self, other: &Self) {
        if (other.exact, other.is_proven) > (self.exact, self.is_proven) {
            self.clone_from(other);
        }
    }
}

/// The engine's move and the one played.
#[derive(Clone, Debug)]
pub(super) struct Verdict {
    pub best: Valued,
    pub played: Valued,
    /// `best` as a hint gives it, where that is what the review must show and `best` was valued afresh.
    pub hinted: Option<Valued>,
    /// Whether `best` turned out to lose, which proves nothing of the position's other moves.
    pub is_refuted: bool,
    /// Whether the clock stopped a search.
    pub was_cut_short: bool,
    /// The time that it was allowed.
    pub slot: Duration,
}

impl Verdict {
    pub fn is_exact(&self) -> bool {
        self.best.exact && self.played.exact
    }

    pub fn reach(&self) -> u32 {
        self.best.reach().min(self.played.reach())
    }

    /// Higher for a verdict that is more to be trusted.
    pub fn firmness(&self) -> impl Ord {
        (u8::from(self.best.is_proven) + u8::from(self.played.is_proven), self.reach())
    }

    /// What is proven of the position itself.
    pub fn proof(&self) -> Option<Valued> {
        if self.best.is_proven && !self.is_refuted {
            return Some(self.best.clone());
        }
        // One forced win wins the position, though another may be faster.
        let wins = self.played.ends_within(Fate::Win, u32::MAX);
        wins.then(|| Valued { exact: false, ..self.played.clone() })
    }

    /// The best move, and the move played at no higher a score. Where the move played came out ahead,
    /// it becomes the best, unless the review `follows_hint`: then the two are taken to tie.
    pub fn ranked(self, follows_hint: bool) -> (Valued, Valued) {
        let Self { best, mut played, is_refuted, .. } = self;
        if played.first == best.first {
            let mut both = best;
            both.learn(&played);
            return (both.clone(), both);
        }
        if played.score > best.score {
            let is_ceiling = best.exact || (best.is_proven && !is_refuted && !played.is_proven);
            if !follows_hint && !is_ceiling {
                return (played.clone(), played);
            }
            let Valued { first, continuation, .. } = played;
            played = Valued { first, continuation, exact: false, ..best.clone() };
        }
        (best, played)
    }
}
