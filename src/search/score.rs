//! The scale that positions are valued on.
//!
//! A score is for the side to move. A forced win in `n` plies is `WIN - n`, so preferring the higher
//! score means taking the fastest win and the slowest loss.

use std::ops::Neg;

/// The value of a position for the side to move.
pub type Score = i32;

/// The score of a game already won.
pub const WIN: Score = 30_000;
/// No estimate lies further from zero than this.
pub const MAX_ESTIMATE: Score = 20_000;
/// Beyond every score, with room to shift by a ply at each level and still fit the table's 16 bits.
pub(crate) const INFINITY: Score = 31_000;

/// The score of a forced win in `plies`.
pub const fn win_in(plies: u32) -> Score {
    WIN - plies as Score
}

/// The score of a forced loss in `plies`.
pub const fn loss_in(plies: u32) -> Score {
    -win_in(plies)
}

/// Whether `score` is a forced win.
pub const fn is_win(score: Score) -> bool {
    score > MAX_ESTIMATE
}

/// Whether `score` is a forced loss.
pub const fn is_loss(score: Score) -> bool {
    score < -MAX_ESTIMATE
}

/// The plies to the end of a forced win or loss.
pub const fn plies_to_end(score: Score) -> Option<u32> {
    if is_win(score) || is_loss(score) { Some(WIN.abs_diff(score.abs())) } else { None }
}

/// 1 for a forced win, -1 for a forced loss, 0 for anything else.
const fn decisive_sign(score: Score) -> Score {
    is_win(score) as Score - is_loss(score) as Score
}

/// What the textbook searches need of a value: a [`Score`], or a fraction.
pub trait Value: Copy + PartialOrd + Neg<Output = Self> {
    /// Greater than every value.
    const INFINITY: Self;
    /// Less than every value.
    const NEG_INFINITY: Self;
    /// The value of a draw.
    const ZERO: Self;

    /// This result, reached `plies` later.
    fn delayed(self, _plies: usize) -> Self {
        self
    }

    /// The plies to the end, if this value stands for a forced win or loss.
    fn plies_to_end(self) -> Option<u32> {
        None
    }
}

impl Value for Score {
    const INFINITY: Self = INFINITY;
    const NEG_INFINITY: Self = -INFINITY;
    const ZERO: Self = 0;

    fn delayed(self, plies: usize) -> Self {
        self - decisive_sign(self) * plies as Score
    }

    fn plies_to_end(self) -> Option<u32> {
        plies_to_end(self)
    }
}

impl Value for f64 {
    const INFINITY: Self = f64::INFINITY;
    const NEG_INFINITY: Self = f64::NEG_INFINITY;
    const ZERO: Self = 0.0;
}

/// A range, both ends included, that is proven to hold a position's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The mover gets at least this.
    pub lower: Score,
    /// The mover gets at most this.
    pub upper: Score,
}

impl Bounds {
    /// All that holds of every unfinished game: it lasts at least one more ply.
    pub const UNKNOWN: Self = Self { lower: loss_in(1), upper: win_in(1) };

    /// The range of a value that is known.
    pub const fn exact(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.lower >= self.upper
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    pub(crate) fn clamp(self, score: Score) -> Score {
        score.max(self.lower).min(self.upper)
    }

    /// A score to return at once, if these bounds leave nothing to learn between `alpha` and `beta`.
    pub(crate) fn cutoff(self, alpha: Score, beta: Score) -> Option<Score> {
        if self.lower >= beta || self.is_exact() {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// What a fail-soft search between `alpha` and `beta` has shown by returning `score`.
    pub(crate) fn shown_by(score: Score, alpha: Score, beta: Score) -> Self {
        Self {
            lower: if score > alpha { score } else { -INFINITY },
            upper: if score < beta { score } else { INFINITY },
        }
    }

    /// This range as the other side sees it.
    pub(crate) fn flipped(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }

    pub(crate) fn shifted(self, by: Score) -> Self {
        Self { lower: self.lower + by, upper: self.upper + by }
    }
}

/// The edge from a position to its child: the one place where scores change hands.
///
/// Win distances are always counted from the position that holds the score, so they go into the
/// table as they are. Signs flip only if the side changed, which it does not on an extra turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub same_side: bool,
}

impl Step {
    /// The child's score as the parent sees it.
    #[inline(always)]
    pub fn score(self, child: Score) -> Score {
        if self.same_side { child } else { -child }.delayed(1)
    }

    /// The child's bounds as the parent sees them.
    #[inline(always)]
    pub fn bounds(self, child: Bounds) -> Bounds {
        let (lower, upper) =
            if self.same_side { (child.lower, child.upper) } else { (child.upper, child.lower) };
        Bounds { lower: self.score(lower), upper: self.score(upper) }
    }

    /// The parent's window as the child sees it.
    #[inline(always)]
    pub fn window(self, alpha: Score, beta: Score) -> (Score, Score) {
        let (alpha, beta) = (alpha + decisive_sign(alpha), beta + decisive_sign(beta));
        if self.same_side { (alpha, beta) } else { (-beta, -alpha) }
    }
}
