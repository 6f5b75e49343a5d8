//! From the worth of two moves to a grade.

use super::Grade;
use super::verdict::{Fate, Valued};
use crate::games::Profile;

/// In a game that is simply won or lost, the fall in winning chance that makes a mistake.
const MISTAKE_IN_CHANCE: f64 = 0.1;
/// A move with a lower chance than this is unlikely to hide a forced win.
const MAY_STILL_WIN: f64 = 0.35;
/// A loss that playouts found may be off by this many standard errors, and by this many mistakes that
/// no number of playouts removes. `tools/go/grades.py` measures the grades that follow.
const STANDARD_ERRORS: f64 = 2.0;
const PLAYOUT_BIAS: f64 = 0.2;
/// A tree that is shallower than the game trusts has yet to read its fights out, so a fault must be this many greater.
const SHALLOW_BIAS: f64 = 2.0;
/// The standard deviation of a playout's margin, in mistakes.
const MARGIN_SPREAD: f64 = 4.0;

/// How many mistakes better `first` is than `second`.
pub(super) fn mistakes_between(first: &Valued, second: &Valued, profile: &Profile) -> f64 {
    if profile.score_unit.has_win_distances() {
        (first.chance - second.chance) / MISTAKE_IN_CHANCE
    } else if profile.has_payoffs {
        // Where each move's payoff is certain, the gap between them is the only scale there is.
        let gap = first.score - second.score;
        gap / (profile.mistake * first.unit.max(second.unit).max(gap.abs() / 2.0).max(f64::EPSILON))
    } else {
        (first.score - second.score) / (profile.mistake * first.unit)
    }
}

pub(super) fn mistakes_lost(best: &Valued, played: &Valued, profile: &Profile) -> f64 {
    mistakes_between(best, played, profile).max(0.0)
}

pub(super) fn passes_up_win_in_one(best: &Valued, played: &Valued) -> bool {
    best.ends_within(Fate::Win, 1) && !played.ends_within(Fate::Win, 1)
}

/// Whether `played` allows a win in one that could be put off.
pub(super) fn allows_win_in_one(best: &Valued, played: &Valued) -> bool {
    played.ends_within(Fate::Loss, 2) && !best.ends_within(Fate::Loss, 2)
}

/// How far off the loss between two moves may be, in mistakes. Only playouts give a measure of that.
fn margin_of_error(best: &Valued, played: &Valued, profile: &Profile) -> f64 {
    if best.playouts.is_none() && played.playouts.is_none() {
        return 0.0;
    }
    let variance = |valued: &Valued| {
        (valued.playouts.map(|count| count * profile.playout_worth))
            .map_or(0.0, |count| playout_variance(valued, count, profile) / count.max(1.0))
    };
    STANDARD_ERRORS * (variance(best) + variance(played)).sqrt() + PLAYOUT_BIAS
}

/// The variance of one of the `count` playouts of `valued`, in mistakes.
fn playout_variance(valued: &Valued, count: f64, profile: &Profile) -> f64 {
    if profile.score_unit.has_win_distances() {
        // Two wins and two losses are added, or a few playouts that agree would seem certain.
        let chance = (valued.chance * count + 2.0) / (count + 4.0);
        chance * (1.0 - chance) / MISTAKE_IN_CHANCE.powi(2)
    } else {
        // A result swings by a point at least, and a margin by several mistakes.
        profile.mistake.recip().max(MARGIN_SPREAD).powi(2)
    }
}

pub(super) struct Judgement {
    pub grade: Grade,
    /// What the move lost, where 1 is the least that makes a blunder. An unclear move has no such number.
    pub blunders: Option<f64>,
}

impl Judgement {
    /// The judgement of a move that had no alternative.
    pub const FORCED: Self = Self { grade: Grade::Best, blunders: Some(0.0) };

    pub fn of(best: &Valued, played: &Valued, profile: &Profile) -> Self {
        let blunder = if profile.score_unit.has_win_distances() { 1.5 } else { 2.5 };
        let lost = mistakes_lost(best, played, profile);
        let error = margin_of_error(best, played, profile);
        let is_shallow = error > 0.0 && best.reach().min(played.reach()) < profile.trusted_depth;
        let least = lost - error - if is_shallow { SHALLOW_BIAS } else { 0.0 };
        // A win that is longer than the other move's search was deep may be there too.
        let may_win_too =
            played.chance > MAY_STILL_WIN && !best.ends_within(Fate::Win, played.depth);
        let least = match (best.fate, played.fate) {
            (Some(could), Some(did)) if did < could => least.max(blunder),
            _ if passes_up_win_in_one(best, played) || allows_win_in_one(best, played) => {
                least.max(1.0)
            }
            (Some(Fate::Win), None) if may_win_too => least.min(1.0_f64.next_down()),
            _ => least,
        };
        let (grade, lost) = match least {
            ..0.5 if lost + error >= 1.0 => return Self { grade: Grade::Unclear, blunders: None },
            _ if played.score >= best.score => (Grade::Best, 0.0),
            ..0.5 => (Grade::Good, lost),
            ..1.0 => (Grade::Inaccuracy, least),
            _ if least < blunder => (Grade::Mistake, least),
            _ => (Grade::Blunder, least),
        };
        Self { grade, blunders: Some(lost / blunder) }
    }
}

/// The accuracy of moves that each lost so many `blunders`, if there are any. It goes by the root mean
/// square, since a plain mean lets easy moves hide the few that lost the game.
pub(super) fn accuracy(blunders: &[f64]) -> Option<f64> {
    let squares: f64 = blunders.iter().map(|lost| lost * lost).sum();
    let typical = (squares / blunders.len() as f64).sqrt();
    (!blunders.is_empty()).then(|| rounded(100.0 * (-typical).exp2(), 1))
}

pub(super) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale
}
