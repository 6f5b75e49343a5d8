//! The count at the end of a game, and how a search stands in for it.

use std::sync::{Arc, OnceLock};

use super::judge::dead_stones;
use super::points::Points;
use super::position::Position;
use super::rules::Scoring;
use super::stones::Stones;
use crate::search::Side;

/// A group with more eye space than this is not in seki.
const MAX_SEKI_EYE: u32 = 6;

impl<const W: usize> Position<W> {
    /// This position with its dead stones to be judged, if its rules take them off.
    pub fn judged(mut self) -> Self {
        if self.rules.takes_dead_stones_off() {
            self.dead.get_or_insert_default();
        }
        self
    }

    /// This position with just these `dead` stones, whatever the judge would say.
    pub fn with_dead(&self, dead: Points<W>) -> Self {
        Self { dead: Some(Arc::new(OnceLock::from(dead))), ..self.clone() }
    }

    pub fn dead_stones(&self) -> Points<W> {
        self.dead.as_ref().map_or(Points::NONE, |it| *it.get_or_init(|| dead_stones(self.stones)))
    }

    pub fn living_stones(&self) -> Stones<W> {
        let dead = self.dead_stones();
        Stones { sides: self.stones.sides.map(|stones| stones - dead), ..self.stones }
    }

    /// What black would win by if the game ended now.
    pub fn black_margin(&self) -> f64 {
        let living = self.living_stones();
        let [black, white] = if self.rules.scoring == Scoring::Territory {
            let territories = territories(living);
            Side::BOTH.map(|side| {
                let removed = (self.stones.of(!side) - living.of(!side)).len();
                territories[side.index()].len() + self.prisoners[side.index()] + removed
            })
        } else {
            living.areas().map(Points::len)
        };
        f64::from(black) - f64::from(white) - self.rules.compensation()
    }

    /// Whether a lead in the count would outlast one more stone in the leader's own territory.
    pub fn can_spare_a_stone(&self) -> bool {
        self.rules.scoring != Scoring::Territory || self.black_margin().abs() > 1.0
    }

    /// The root of a search, which plays the game out and counts its area. Unless it `values_count`,
    /// the judge is not asked, and a pass merely gives up the turn.
    pub fn search_root(&self, values_count: bool) -> Self {
        let mut root = self.clone().judged();
        if self.rules.scoring == Scoring::Territory {
            // Area also counts each stone played. The mover may get to play one more than the other side.
            let played = |side: Side| self.stones.of(side).len() + self.prisoners[(!side).index()];
            let last_move = self.for_mover(0.5);
            root.komi +=
                f64::from(played(Side::First)) - f64::from(played(Side::Second)) + last_move;
        }
        if self.rules.takes_dead_stones_off() && !values_count {
            root = Self { passes: 0, dead: None, ignores_pass: true, ..root };
        }
        root
    }
}

/// Each side's territory, once the dead stones are off. A group in seki has none. Such a group is found
/// by filling the neutral points, since it shares one that neither side can fill with another weak group.
fn territories<const W: usize>(stones: Stones<W>) -> [Points<W>; 2] {
    let areas = stones.areas();
    let mut neutral = stones.board - areas[0] - areas[1];
    let mut filled = stones;
    // A side fills first from its groups with most liberties, so that a seki keeps those that it shares.
    for least_liberties in [6, 4, 3, 2] {
        for _ in 0..stones.board.len() {
            let before = neutral;
            for point in before.iter() {
                let is_safe = |side: Side, after: &Stones<W>| {
                    let chain = Points::only(point).flood(after.of(side));
                    after.of(!side) == filled.of(!side)
                        && after.liberties(chain).len() >= least_liberties
                };
                let fill = |side| filled.place(side, point).filter(|after| is_safe(side, after));
                if let Some(after) = Side::BOTH.into_iter().find_map(fill) {
                    neutral.remove(point);
                    filled = after;
                }
            }
            if neutral == before {
                break;
            }
        }
    }
    let territories = areas.map(|area| area & stones.empty());
    // The groups of a side that border one of some `points`, and have little eye space.
    let weak_groups = |side: Side, points: Points<W>| {
        let territory = territories[side.index()];
        let groups = (filled.of(side) | territory).parts_at(points.adjacent());
        let weak = groups.filter(|&group| (group & territory).len() <= MAX_SEKI_EYE);
        weak.fold(Points::NONE, |all, group| all | group)
    };
    let shared = Side::BOTH
        .into_iter()
        .fold(neutral, |left, side| left & weak_groups(side, neutral).adjacent());
    Side::BOTH.map(|side| territories[side.index()] - weak_groups(side, shared))
}
