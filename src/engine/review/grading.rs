//! From the worth of two moves to a grade.

use super::Grade;
use super::verdict::{Fate, Valued};
use crate::games::Profile;

/// In a game that is simply won or lost, the fall in winning chance that makes a mistake.
const MISTAKE_IN_CHANCE: f64 = 0.1;
/// A move with a lower chance than this is unlikely to hide a forced win.
const MAY_STILL_WIN: f64 = 0.35;

/// How many mistakes better `first` is than `second`.
pub(super) fn mistakes_between(first: &Valued, second: &Valued, profile: &Profile) -> f64 {
    if profile.score_unit.has_win_distances() {
        (first.chance - second.chance) / MISTAKE_IN_CHANCE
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

pub(super) struct Judgement {
    pub grade: Grade,
    /// What the move lost, where 1 is the least that makes a blunder.
    blunders: f64,
}

impl Judgement {
    pub fn of(best: &Valued, played: &Valued, profile: &Profile) -> Self {
        let blunder = if profile.score_unit.has_win_distances() { 1.5 } else { 2.5 };
        let lost = mistakes_lost(best, played, profile);
        // A win that is longer than the other move's search was deep may be there too.
        let may_win_too =
            played.chance > MAY_STILL_WIN && !best.ends_within(Fate::Win, played.depth);
        let lost = match (best.fate, played.fate) {
            (Some(could), Some(did)) if did < could => lost.max(blunder),
            _ if passes_up_win_in_one(best, played) || allows_win_in_one(best, played) => {
                lost.max(1.0)
            }
            (Some(Fate::Win), None) if may_win_too => lost.min(1.0_f64.next_down()),
            _ => lost,
        };
        let grade = match lost {
            _ if played.score >= best.score => return Self { grade: Grade::Best, blunders: 0.0 },
            ..0.5 => Grade::Good,
            ..1.0 => Grade::Inaccuracy,
            _ if lost < blunder => Grade::Mistake,
            _ => Grade::Blunder,
        };
        Self { grade, blunders: lost / blunder }
    }

    pub fn accuracy(&self) -> f64 {
        100.0 * (-self.blunders).exp2()
    }
}

pub(super) fn rounded(number: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (number * scale).round() / scale
}
